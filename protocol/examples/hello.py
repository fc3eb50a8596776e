"""Registers, and talks to an NPC in view. Usage: hello.py NAME [PORT]"""
import json
import socket
import sys

name = sys.argv[1]
port = int(sys.argv[2]) if len(sys.argv) > 2 else 7777
server = socket.create_connection(("127.0.0.1", port))


def send(**command: object) -> None:
    server.sendall(json.dumps(command).encode() + b"\n")


send(register={"name": name, "password": "open sesame"})
for line in server.makefile(encoding="utf-8"):
    message = json.loads(line)
    if "welcome" in message:
        print(f"{name} is in {message['welcome']['zone']}")
        send(look={})
    elif "view" in message:
        npcs = [o for o in message["view"]["objects"] if o["kind"] == "npc"]
        send(talk={"target": min(npc["id"] for npc in npcs)})
    elif "dialogue" in message:
        page = message["dialogue"]
        print(page["text"], *page["choices"], sep="\n  ")
        last = max(len(page["choices"]) - 1, 0)
        send(answer={"prompt": page["prompt"], "choice": last})
    elif "farewell" in message:
        break
    elif "error" in message:
        sys.exit(message["error"]["message"])
