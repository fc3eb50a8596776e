import type { wire } from "passerby-client";
import type { Game } from "../game.js";
import type { Actions } from "../input/actions.js";
import { t, titleOf } from "../language.js";
import { isFoe, nameOf } from "../world/label.js";
import type { Chat } from "./chat.js";
import { button, el, fill, show } from "./dom.js";
import { bar } from "./vitals.js";

/** The frame of the foe or the player that has been picked. */
export function target(game: Game, actions: Actions, chat: Chat): HTMLElement {
  const element = el("section", { className: "vitals frame", ariaLabel: t("Target"), hidden: true });
  const dealings = ({ id, name = "" }: wire.Entity): HTMLElement =>
    el(
      "div",
      { className: "row" },
      button(t("Trade"), () => actions.approach("trade", id)),
      button(t("Invite"), () => game.client.send("party", { order: { case: "invite", value: name } })),
      button(t("Whisper"), () => chat.begin(`/w "${name}" `)),
      button(t("Attack"), () => actions.attack(id)),
    );

  let drawn = "";
  game.frame.listen(() => {
    const entity = game.target?.entity;
    const isShown = entity !== undefined && (entity.kind === "player" || entity.master !== undefined || isFoe(entity));
    show(element, isShown);
    // A button that is replaced while it is being pressed loses the click.
    const state = JSON.stringify([entity?.id, entity?.name, entity?.vitals]);
    if (!isShown || state === drawn) return;
    drawn = state;
    const { vitals, kind } = entity;
    const level = vitals?.stats.find((each) => each.name === "level")?.value;
    fill(
      element,
      el(
        "h2",
        {},
        el("bdi", {}, nameOf(entity)),
        level !== undefined && el("small", {}, t("Level {level}", { level })),
      ),
      vitals && bar(titleOf("hp"), vitals.hp, vitals.maxHp),
      Boolean(vitals?.statuses.length) && el("p", { className: "price" }, vitals?.statuses.map(titleOf).join(", ")),
      kind === "player" && dealings(entity),
    );
  });
  return element;
}
