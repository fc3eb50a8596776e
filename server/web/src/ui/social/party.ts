import type { wire } from "passerby-client";
import type { Game } from "../../game.js";
import { t, titleOf } from "../../language.js";
import type { Outcome } from "../../orders.js";
import { button, type Child, el } from "../dom.js";
import { Screen } from "../kit/panel.js";
import { bar, nothing, picker, row } from "../kit/parts.js";
import { redraw } from "../kit/redraw.js";
import { memberLine } from "./members.js";
import { nameForm } from "./names.js";
import type { People } from "./people.js";

export function lootRules(): Record<string, string> {
  return { turns: t("Loot goes by turns"), killer: t("Loot goes to the killer"), free: t("Loot is free for all") };
}

export class Party {
  readonly screen = new Screen(t("Party"), () => this.#content());
  /** The others' health, always in sight. */
  readonly frames = el("aside", { className: "companions", ariaLabel: t("Your party") });
  readonly #invite = nameForm(t("Name to invite"), t("Invite"), (name) => this.#order("invite", name));
  readonly #health = new Map<string, wire.PartyHealth>();

  constructor(
    private readonly game: Game,
    private readonly people: People,
  ) {
    game.client.on("partyHealth", (health) => this.#health.set(health.name, health));
    game.client.on("party", ({ members }) => {
      for (const name of this.#health.keys()) if (!members.some((it) => it.name === name)) this.#health.delete(name);
    });
    game.watch(["party", "partyHealth"], () => {
      this.screen.refresh();
      const others = game.client.latest.party?.members.filter(({ name }) => name !== game.name) ?? [];
      redraw(this.frames, () => others.map((each) => this.#frame(each)));
    });
  }

  #order(kind: "invite" | "kick" | "promote" | "loot", value: string): Promise<Outcome> {
    return this.game.orders.send("party", { order: { case: kind, value } });
  }

  #healthOf({ name, online }: wire.Member): Pick<wire.PartyHealth, "zone" | "hp" | "maxHp"> | undefined {
    return online ? this.#health.get(name) : undefined;
  }

  /** Pressing it picks them, as for a cure. */
  #frame(member: wire.Member): HTMLElement {
    const { game } = this;
    const health = this.#healthOf(member);
    const pick = (): void => {
      game.targetId = game.client.view.find(member.name)?.entity.id ?? game.targetId;
    };
    const face = [
      el("bdi", {}, member.name),
      el("small", { className: "quiet" }, member.online ? titleOf(health?.zone ?? "") : t("away")),
      el("progress", { value: health ? health.hp / Math.max(health.maxHp, 1) : 0, ariaLabel: titleOf("hp") }),
    ];
    return button(face, pick, { name: member.name, tabIndex: -1 });
  }

  #content(): Child[] {
    const { game } = this;
    const { members = [], leader, loot = "" } = game.client.latest.party ?? {};
    if (members.length === 0) return [nothing(t("You are in no party. Invite someone to begin one.")), this.#invite];
    const leads = leader === game.name;
    const line = (member: wire.Member): Child => {
      const { name } = member;
      const health = this.#healthOf(member);
      const deeds = [
        { label: t("Make leader"), run: () => this.#order("promote", name) },
        { label: t("Kick"), run: () => this.#order("kick", name) },
      ];
      const notes = [name === leader && t("Leader"), health && titleOf(health.zone)].filter(Boolean);
      return memberLine(
        game,
        member,
        () => this.people.offerActs(name, leads ? deeds : []),
        el("small", { className: "quiet" }, notes.join(" · ")),
        health && bar(titleOf("hp"), health.hp, health.maxHp),
      );
    };
    const rule = picker(t("Loot"), Object.entries(lootRules()), loot, async (value) => {
      if ((await this.#order("loot", value)) !== "done") this.screen.refresh();
    });
    Object.assign(rule, { disabled: !leads, className: "wide" });
    const leave = button(t("Leave"), () => game.orders.send("party", { order: { case: "leave", value: true } }));
    return [leads && this.#invite, el("ul", {}, ...members.map(line)), row(rule, leave)];
  }
}
