// How items look: as a square, or as a line with all that there is to know.
import type { Picture } from "../../art.js";
import { figure } from "../../format.js";
import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { button, type Child, el } from "../dom.js";
import { glyph } from "../kit/glyphs.js";
import { describe, type Goods, traitsOf } from "./stacks.js";

/** Without a picture, the name's first letters. */
export function icon(picture: Picture | undefined, name: string): HTMLElement {
  if (!picture) return el("span", { className: "icon", ariaHidden: "true" }, [...name].slice(0, 2).join(""));
  const { source, frame } = picture.frames[0];
  const canvas = el("canvas", { className: "icon", width: frame.width, height: frame.height });
  canvas.getContext("2d")?.drawImage(source.resource, -frame.x, -frame.y);
  return canvas;
}

function itemIcon({ art }: Game, { item }: Goods): HTMLElement {
  return icon(art.picture("items", item), art.itemName(item));
}

export function slot(game: Game, goods: Goods, onclick: () => void): HTMLButtonElement {
  return button([itemIcon(game, goods), goods.count > 1 && el("small", {}, figure(goods.count))], onclick, {
    className: goods.broken ? "slot broken" : "slot",
    title: [describe(game, goods), ...traitsOf(game, goods)].join("\n"),
    ariaLabel: describe(game, goods),
  });
}

/** The picture, and beside it the name, the count and the traits. */
export function particulars(game: Game, goods: Goods): Child[] {
  return [
    itemIcon(game, goods),
    el(
      "span",
      { className: "wide lines" },
      el("strong", { dir: "auto" }, describe(game, goods)),
      el("small", { className: "quiet" }, traitsOf(game, goods).join(", ")),
    ),
  ];
}

/** What changes hands. With `remove`, each line has a button for that. */
export function parcel(game: Game, contents: Goods[], remove?: (goods: Goods) => void): HTMLElement {
  const line = (goods: Goods): HTMLElement => {
    const ariaLabel = t("Remove {item}", { item: describe(game, goods) });
    const remover = remove && button(glyph("close"), () => remove(goods), { ariaLabel, className: "close" });
    return el("li", { className: "row entry" }, ...particulars(game, goods), remover);
  };
  return el("ul", {}, ...contents.map(line));
}
