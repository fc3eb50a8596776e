// The sample game, with what it takes to set a scene quickly.
import { toValues } from "passerby-client";
import { browserFor, Visitor } from "./browser.js";
import { Daemon, Folder, until } from "./support.js";

const rig = `.var ref; .var player.has_relented, 0; .receive rig, rig, what, who;
rig:    find_player ref, who; attach ref;
        ifequal what, "kill", slay; ifequal what, "teach", teach; ifequal what, "relent", relent;
        ifequal what, "crypt", crypt; start_quest what; return;
slay:   kill player; return;
teach:  add player.xp, 20; return;
crypt:  enter_instance ["crypt", "lair"], "stairs", 30m, 2m; return;
relent: set player.has_relented, 1; return;`;

/** Has many long choices, and thinks about the answer until he is told to relent. */
const ponderer = `.var player.has_relented, 0; .var choices, ["Think"]; .var n; .on talk, more;
more:   push choices, "Choice {n}, which is so long that no telephone has room for it on one line";
        add n, 1; ifless n, 11, more;
        select n, "Which?", choices;
think:  wait 50ms; ifequal player.has_relented, 0, think; say "I have thought.";`;

/** Without flood limits, since scenes are set faster than anyone plays. */
const unhurried = { chat_interval_ms: 0, player_output_bytes_per_s: 1_000_000 };

export function riggedSample(t) {
  const game = Folder.withSample(t);
  game.write("scripts/systems/rig.npc", rig);
  game.write("scripts/town/banker.npc", ponderer);
  // Its window would be in the way of every new character.
  game.edit("scripts/systems/creation.npc", ".on login, begin;", "");
  return game;
}

/** Has something happen to a player who is in the stagehand's view, or about to be. */
export async function rigFor(stagehand, who, what) {
  await until(`${who} to be near`, () => stagehand.view.find(who));
  stagehand.send("custom", { kind: "rig", values: toValues(what, who) });
}

export function countIn(client, item) {
  return client.latest.inventory.items.reduce((sum, each) => sum + (each.item === item ? each.count : 0), 0);
}

/** Ann plays in the browser. Mary Bo stands beside her, and is played through the library. */
export class Scene {
  static async open(t, options) {
    const daemon = await Daemon.start(t, riggedSample(t), unhurried);
    const [browser, mary] = await Promise.all([browserFor(t), daemon.join("Mary Bo")]);
    const ann = await Visitor.register(browser, daemon, "Ann", { unpainted: true, ...options });
    return Object.assign(new Scene(), { daemon, browser, ann, mary });
  }

  rig(what) {
    return rigFor(this.mary, "Ann", what);
  }

  give(name, goods) {
    for (const [item, count] of Object.entries(goods)) this.daemon.ctl("give", name, item, `${count}`);
  }

  /** From Mary Bo to Ann. */
  async post(letter) {
    this.mary.send("mail", { to: "Ann", ...letter });
    await this.mary.next("mailSent");
  }

  /** Mary Bo leads it. */
  async gather(kind, guests) {
    for (const guest of guests) {
      this.mary.send(kind, { order: { case: "invite", value: guest.view.self.entity.name } });
      await guest.next("invitation");
      guest.send(kind, { order: { case: "accept", value: "Mary Bo" } });
      await until(`a ${kind}`, () => guest.latest[kind]);
    }
  }
}
