import type { Point, wire } from "passerby-client";
import { figure } from "../../format.js";
import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { type Child, el } from "../dom.js";
import { Panel } from "../kit/panel.js";
import { type Section, Shelf } from "./shelf.js";
import { bagOf, countAmong, type Goods, merged, selectionOf } from "./stacks.js";

/** The server does not say when a counter closes, so it is closed after a few steps. */
const stepsAway = 3;
const mostBought = 9999;

function shop(game: Game, shelf: Shelf, { currency, sells, buys }: wire.Shop): Child[] {
  const purse = countAmong(game, bagOf(game), { item: currency, count: 1 });
  const sum = (amount: number): string => `${figure(amount)} ${game.art.itemName(currency)}`;
  const cost = (prices: wire.Price[], { item, count }: Goods): number =>
    count * (prices.find((each) => each.item === item)?.price ?? 0);
  const wares: Section = {
    title: t("For sale"),
    stacks: sells.map(({ item }) => ({ item, count: 1 })),
    empty: t("Nothing is for sale here."),
    price: (ware) => sum(cost(sells, ware)),
    most: (ware) => Math.min(Math.floor(purse / cost(sells, ware)) || 1, mostBought),
    acts: (goods) => [
      {
        label: t("Buy for {price}", { price: sum(cost(sells, goods)) }),
        run: () => game.orders.send("buy", { item: goods.item, count: goods.count }),
        disabled: cost(sells, goods) > purse,
      },
    ],
  };
  const wanted: Section = {
    title: t("Sell from your bag"),
    stacks: merged(game, bagOf(game)).filter(({ item }) => buys.some((each) => each.item === item)),
    empty: t("This shop buys: {items}.", { items: buys.map(({ item }) => game.art.itemName(item)).join(", ") }),
    price: (goods) => sum(cost(buys, { ...goods, count: 1 })),
    acts: (goods) => [
      {
        label: t("Sell for {price}", { price: sum(cost(buys, goods)) }),
        run: () => game.orders.send("sell", selectionOf(game, goods)),
      },
    ],
  };
  return [
    el("p", { className: "purse price" }, t("You have {sum}.", { sum: sum(purse) })),
    ...shelf.draw(buys.length > 0 ? [wares, wanted] : [wares]),
  ];
}

function bank(game: Game, shelf: Shelf, { items }: wire.Bank): Child[] {
  const moving = (kind: "deposit" | "withdraw", label: string) => (goods: Goods) => [
    { label, run: () => game.orders.send(kind, selectionOf(game, goods)) },
  ];
  return shelf.draw([
    {
      title: t("In the bank"),
      stacks: items,
      empty: t("Pick an item of your bag to deposit it."),
      acts: moving("withdraw", t("Withdraw")),
    },
    {
      title: t("Your bag"),
      stacks: bagOf(game),
      empty: t("Your bag is empty."),
      acts: moving("deposit", t("Deposit")),
    },
  ]);
}

/** Shows a shop or the bank: a player is at one of them at most. */
export function serveCounters(game: Game): void {
  const { client } = game;
  let visit: { content: () => Child[]; where: Point | undefined } | undefined;
  const panel = new Panel("", () => visit?.content() ?? []);
  const shelf = new Shelf(game, () => panel.refresh());
  const begin = (title: string, content: () => Child[]): void => {
    visit = { content, where: client.view.self?.at(game.tick) };
    panel.retitle(title);
    panel.isOpen ? panel.refresh() : panel.open();
  };
  client.on("shop", (offer) => begin(offer.name, () => shop(game, shelf, offer)));
  client.on("bank", (holdings) => begin(t("Bank"), () => bank(game, shelf, holdings)));
  game.watch(["inventory"], () => panel.refresh());

  client.on("welcome", () => panel.close());
  client.on("dialogue", () => panel.close());
  client.on("error", ({ code }) => (code === "no_shop" || code === "no_bank") && panel.close());
  game.frame.listen(() => visit?.where && game.distanceTo(visit.where) > stepsAway && panel.close());
  panel.closed.listen(() => {
    visit = undefined;
    shelf.forget();
  });
}
