import type { wire } from "passerby-client";
import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { button, type Child, el } from "../dom.js";

/** A line of a party's or a guild's list. Another's can be pressed. */
export function memberLine(game: Game, { name, online }: wire.Member, onclick: () => void, ...details: Child[]): Child {
  const face = [
    el("span", { className: online ? "dot online" : "dot" }),
    el("span", { className: "wide lines" }, el("strong", {}, el("bdi", {}, name)), ...details),
    !online && el("small", { className: "quiet" }, t("away")),
  ];
  const className = "row entry";
  return el(
    "li",
    {},
    name === game.name ? el("div", { className }, ...face) : button(face, onclick, { className, name }),
  );
}
