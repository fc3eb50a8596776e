import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { el } from "../dom.js";
import { ask } from "../kit/modal.js";
import { redraw } from "../kit/redraw.js";
import { Shelf } from "./shelf.js";
import { bagOf, type Goods, isInBag } from "./stacks.js";

/** Has the player point out so many of something in the bag: for a trade, a letter or a script's slot. */
export async function chooseFromBag(
  game: Game,
  verb: string,
  fits: (goods: Goods) => boolean,
): Promise<Goods | undefined> {
  const chosen = await ask<Goods>(t("Choose an item"), (answer) => {
    const element = el("div", { className: "body stock" });
    const section = {
      title: t("Your bag"),
      stacks: bagOf(game).filter(fits),
      empty: t("You have nothing that goes here."),
      acts: (goods: Goods) => [{ label: verb, run: () => answer(goods) }],
    };
    const draw = (): void => redraw(element, () => shelf.draw([section]));
    const shelf = new Shelf(game, draw);
    draw();
    return [element];
  });
  return chosen && isInBag(game, chosen) ? chosen : undefined;
}
