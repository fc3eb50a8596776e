import type { Sighting, wire } from "passerby-client";
import type { Game } from "../../game.js";
import type { Actions } from "../../input/actions.js";
import { t, titleOf } from "../../language.js";
import { isFoe, nameOf } from "../../world/label.js";
import { button, type Child, el, show } from "../dom.js";
import { glyph } from "../kit/glyphs.js";
import { bar, row } from "../kit/parts.js";
import { redraw } from "../kit/redraw.js";
import type { People } from "../social/people.js";
import { afflictions, nameplate } from "./vitals.js";

/** The frame of whoever has been picked. */
export class Target {
  readonly element = el("section", { className: "vitals target frame", ariaLabel: t("Target"), hidden: true });
  /** A click acts at once, but one who picks by key needs a button for that. */
  #pickedByKey = 0;
  #drawn = "";

  constructor(
    private readonly game: Game,
    private readonly actions: Actions,
    private readonly people: People,
  ) {
    game.frame.listen(() => this.#draw());
  }

  /** Goes through all that is in view, from the nearest on. */
  pickNext(step: 1 | -1): void {
    const { game } = this;
    const { objects, self } = game.client.view;
    const distance = (each: Sighting): number => game.distanceTo(each.at(game.tick));
    const others = [...objects.values()].filter((each) => each !== self).sort((a, b) => distance(a) - distance(b));
    const index = others.findIndex(({ entity }) => entity.id === this.#pickedByKey && entity.id === game.targetId);
    const next = others.at(index < 0 ? 0 : (index + step) % others.length);
    if (!next) return;
    game.targetId = this.#pickedByKey = next.entity.id;
    this.actions.aim = next.at(game.tick);
    this.#draw();
    this.element.querySelector("button")?.focus();
  }

  #draw(): void {
    const entity = this.game.target?.entity;
    const isByKey = entity?.id === this.#pickedByKey;
    const isShown = entity !== undefined && (isByKey || entity.kind === "player" || !!entity.master || isFoe(entity));
    show(this.element, isShown);
    const state = JSON.stringify([entity?.id, entity?.name, entity?.vitals, isByKey]);
    if (!isShown || state === this.#drawn) return;
    this.#drawn = state;
    const { vitals, kind } = entity;
    redraw(this.element, () => [
      nameplate(this.#nameOf(entity), vitals?.stats.find(({ name }) => name === "level")?.value),
      vitals && bar(titleOf("hp"), vitals.hp, vitals.maxHp),
      afflictions(vitals?.statuses ?? []),
      kind === "player" ? this.#dealings(entity) : isByKey && this.#engagement(entity),
    ]);
  }

  #nameOf(entity: wire.Entity): string {
    return entity.item === undefined ? nameOf(entity) : this.game.art.itemName(entity.item);
  }

  #dealings({ id, name = "" }: wire.Entity): Child {
    return row(
      button(t("Trade"), () => this.people.trade(id, name), { className: "wide" }),
      button(glyph("more"), () => this.people.offerActs(name), { ariaLabel: t("More") }),
    );
  }

  #engagement(entity: wire.Entity): Child {
    const verb = isFoe(entity) ? t("Attack") : entity.kind === "item" ? t("Pick up") : t("Talk");
    return button(verb, () => this.actions.engage(this.game.target));
  }
}
