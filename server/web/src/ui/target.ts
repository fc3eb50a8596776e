import type { wire } from "passerby-client";
import type { Game } from "../game.js";
import type { Actions } from "../input/actions.js";
import { isFoe } from "../world/label.js";
import type { Chat } from "./chat.js";
import { button, el, fill, show, titleOf } from "./dom.js";
import { bar } from "./vitals.js";

/** The frame of the foe or the player that has been picked. */
export function target(game: Game, actions: Actions, chat: Chat): HTMLElement {
  const element = el("section", { className: "vitals frame", ariaLabel: "Target", hidden: true });
  const dealings = ({ id, name = "" }: wire.Entity): HTMLElement =>
    el(
      "div",
      { className: "row" },
      button("Trade", () => actions.approach("trade", id)),
      button("Invite", () => game.client.send("party", { order: { case: "invite", value: name } })),
      button("Whisper", () => chat.begin(`/w "${name}" `)),
      button("Attack", () => actions.attack(id)),
    );

  let drawn = "";
  game.frame.listen(() => {
    const entity = game.target?.entity;
    const isShown = entity !== undefined && (entity.kind === "player" || isFoe(entity));
    show(element, isShown);
    // A button that is replaced while it is being pressed loses the click.
    const state = JSON.stringify([entity?.id, entity?.name, entity?.vitals]);
    if (!isShown || state === drawn) return;
    drawn = state;
    const { name, vitals, kind } = entity;
    const level = vitals?.stats.find((each) => each.name === "level")?.value;
    fill(
      element,
      el("h2", {}, el("bdi", {}, name), level !== undefined && el("small", {}, `Level ${level}`)),
      vitals && bar("hp", vitals.hp, vitals.maxHp),
      Boolean(vitals?.statuses.length) && el("p", { className: "price" }, vitals?.statuses.map(titleOf).join(", ")),
      kind === "player" && dealings(entity),
    );
  });
  return element;
}
