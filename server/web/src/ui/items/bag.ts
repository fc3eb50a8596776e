import { figure } from "../../format.js";
import type { Game } from "../../game.js";
import { t, titleOf } from "../../language.js";
import { el } from "../dom.js";
import { confirmed } from "../kit/modal.js";
import { Screen } from "../kit/panel.js";
import { type Act, Shelf } from "./shelf.js";
import { bagOf, describe, type Goods, isInBag, selectionOf } from "./stacks.js";

function actsFor(game: Game, goods: Goods): Act[] {
  const { equip, usable } = game.art.item(goods.item) ?? {};
  const selection = selectionOf(game, goods);
  const item = describe(game, goods);
  const [kind, verb, question] = goods.bound
    ? (["destroy", t("Destroy"), t("Destroy {item} for good?", { item })] as const)
    : (["drop", t("Drop"), t("Drop {item}? Anyone can take it from the ground.", { item })] as const);
  const discard = async (): Promise<void> => {
    if ((await confirmed(question, verb)) && isInBag(game, goods)) void game.orders.send(kind, selection);
  };
  return [
    ...(equip ? [{ label: t("Equip"), run: () => game.orders.send("equip", selection) }] : []),
    // An item's script need not answer, so there is nothing to wait for.
    ...(usable ? [{ label: t("Use"), run: () => game.client.send("use", selection) }] : []),
    { label: verb, run: discard },
  ];
}

/** What the character carries and wears, and their stats. */
export function bag(game: Game): Screen {
  const { client } = game;
  const stats = el("dl", { className: "stats" });
  const sheet = el("details", {}, el("summary", {}, t("Stats")), stats);
  const shelf = new Shelf(game, () => screen.refresh());
  const screen: Screen = new Screen(t("Bag"), () =>
    shelf.draw(
      [
        {
          title: t("Equipment"),
          stacks: client.latest.inventory?.equipment ?? [],
          empty: t("You wear nothing."),
          acts: ({ worn }) => [{ label: t("Take off"), run: () => game.orders.send("unequip", { worn }) }],
        },
        { title: t("Carried"), stacks: bagOf(game), empty: t("Your bag is empty."), acts: (it) => actsFor(game, it) },
      ],
      sheet,
    ),
  );
  game.watch(["inventory"], () => screen.refresh());
  screen.closed.listen(() => shelf.forget());
  client.on("sheet", (sheet) =>
    stats.replaceChildren(
      ...sheet.stats.flatMap(({ name, value }) => [el("dt", {}, titleOf(name)), el("dd", {}, figure(value))]),
    ),
  );
  return screen;
}
