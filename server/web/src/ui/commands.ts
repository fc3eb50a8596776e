import type { Client } from "passerby-client";

export const help = [
  "/w NAME TEXT whispers; put a name with spaces in quotes. /p, /g and /world speak to your party, your guild and everyone.",
  "/party invite, kick or promote NAME; /party leave.",
  "/guild create, invite, kick, promote, demote or handover NAME; /guild leave; /guild show.",
  "/ignore NAME, /unignore NAME.",
  "/copy NUMBER goes to another copy of a crowded map.",
  "/logout; /logout everywhere also ends your sessions on other devices.",
];

const channels = new Map([
  ["p", "party"],
  ["g", "guild"],
  ["world", "world"],
]);
const partyOrders = ["invite", "accept", "kick", "promote"] as const;
const guildOrders = ["create", "invite", "accept", "kick", "promote", "demote", "handOver"] as const;

/** The first word, or what is in quotes, and the rest. */
function split(line: string): [string, string] {
  const [, quoted, word, rest] = /^(?:"([^"]*)"|(\S*))\s*(.*)$/s.exec(line.trim()) ?? [];
  return [quoted ?? word ?? "", rest ?? ""];
}

function orderGroup(client: Client, group: "party" | "guild", line: string): boolean {
  const [word, value] = split(line);
  if (word === "leave") return client.send(group, { order: { case: "leave", value: true } });
  if (group === "party") {
    const order = partyOrders.find((each) => each === word);
    return order !== undefined && client.send("party", { order: { case: order, value } });
  }
  if (word === "show") return client.send("guild", { order: { case: "show", value: true } });
  const order = guildOrders.find((each) => each.toLowerCase() === word);
  return order !== undefined && client.send("guild", { order: { case: order, value } });
}

/** Sends a line that was typed into the chat. False if it is a command that does not exist. */
export function sendLine(client: Client, line: string): boolean {
  // The server itself reads what game masters type.
  if (!line.startsWith("/") || /^\/gm(\s|$)/i.test(line)) return client.send("chat", { text: line });
  const [command, rest] = split(line.slice(1));
  if (channels.has(command)) return client.send("chat", { channel: channels.get(command), text: rest });
  if (command === "logout")
    return (rest === "" || rest === "everywhere") && client.send("logout", { everywhere: rest !== "" });
  if (command === "copy") return /^\d{1,3}$/.test(rest) && client.send("changeCopy", { copy: Number(rest) });
  if (command === "party" || command === "guild") return orderGroup(client, command, rest);
  if (command === "ignore" || command === "unignore")
    return client.send("ignore", { name: rest, stop: command === "unignore" });
  const [to, text] = split(rest);
  return command === "w" && to !== "" && client.send("chat", { to, text });
}
