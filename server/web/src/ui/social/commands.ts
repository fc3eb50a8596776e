import type { Game } from "../../game.js";
import { t } from "../../language.js";
import type { Outcome } from "../../orders.js";
import { logOut } from "../account/logout.js";
import { readName, splitName, unquoted } from "./names.js";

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

/** Nothing for a command that does not exist, or lacks a part. */
type Sent = Promise<Outcome> | undefined;

const partyOrders = ["invite", "accept", "decline", "kick", "promote"] as const;
const guildOrders = ["create", "invite", "accept", "decline", "kick", "promote", "demote", "handOver"] as const;

/** The first word as the server compares commands, and the rest. */
function splitWord(line: string): [word: string, rest: string] {
  const [word, rest] = splitName(line);
  return [word.normalize("NFKC").toLowerCase(), rest];
}

function orderGroup({ orders }: Game, group: "party" | "guild", line: string): Sent {
  const [word, rest] = splitWord(line);
  const value = readName(rest);
  if (word === "leave") return orders.send(group, { order: { case: "leave", value: true } });
  if (value === "") return undefined;
  if (group === "party") {
    const order = partyOrders.find((each) => each === word);
    return order && orders.send("party", { order: { case: order, value } });
  }
  const order = guildOrders.find((each) => each.toLowerCase() === word);
  return order && orders.send("guild", { order: { case: order, value } });
}

/** `line` is what follows the slash. */
export function sendCommand(game: Game, line: string): Sent {
  const { orders, art } = game;
  const [command, rest] = splitWord(line);
  if (command === "gm") return orders.send("chat", { text: `/gm ${rest}`.trim() });
  if (art.catalogue.commands.includes(command))
    return orders.send("chat", { text: `/${command} ${unquoted(rest)}`.trim() });
  switch (command) {
    case "p":
      return orders.send("chat", { channel: "party", text: rest });
    case "g":
      return orders.send("chat", { channel: "guild", text: rest });
    case "world":
      return orders.send("chat", { channel: "world", text: rest });
    case "w": {
      const [to, text] = splitName(rest);
      return to === "" ? undefined : orders.send("chat", { to, text });
    }
    case "party":
    case "guild":
      return orderGroup(game, command, rest);
    case "ignore":
    case "unignore":
      return orders.send("ignore", { name: readName(rest), stop: command === "unignore" });
    case "copy":
      return /^\d{1,3}$/.test(rest) ? orders.send("changeCopy", { copy: Number(rest) }) : undefined;
    case "logout":
      if (!/^(everywhere)?$/i.test(rest)) return undefined;
      return logOut(game, rest !== "").then(() => "done");
    default:
      return undefined;
  }
}
