import type { Client } from "passerby-client";

import { t } from "../language.js";

/** `own` are the commands of the game's scripts. */
export function help(own: string[]): string[] {
  return [
    t(
      "/w NAME TEXT whispers; put a name with spaces in quotes. /p, /g and /world speak to your party, your guild and everyone.",
    ),
    t("/party invite, kick or promote NAME; /party leave."),
    t("/guild create, invite, kick, promote, demote or handover NAME; /guild leave; /guild show."),
    t("/ignore NAME, /unignore NAME."),
    t("/copy NUMBER goes to another copy of a crowded map."),
    t("/logout; /logout everywhere also ends your sessions on other devices."),
    ...(own.length > 0
      ? [t("This game also has {commands}.", { commands: own.map((each) => `/${each}`).join(", ") })]
      : []),
  ];
}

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
export function sendLine(client: Client, line: string, own: string[]): boolean {
  const [command, rest] = split(line.slice(1));
  const isForTheServer = ["gm", ...own].includes(command.normalize("NFKC").toLowerCase());
  if (!line.startsWith("/")) return client.send("chat", { text: line });
  if (isForTheServer) return client.send("chat", { text: `/${command} ${rest}`.trim() });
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
