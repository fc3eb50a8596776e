import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, Folder } from "../web/support.js";

/** What `passerby new` makes, with a player's script that answers clients. */
export function newGame(t) {
  const game = new Folder(t);
  execFileSync(join(build, "passerby"), ["new", game.root]);
  game.write("scripts/player.npc", readFileSync(new URL("player.npc", import.meta.url)));
  return game;
}
