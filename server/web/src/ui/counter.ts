import type { Point, wire } from "passerby-client";
import type { Game } from "../game.js";
import { t } from "../language.js";
import { Signal } from "../signal.js";
import { button, el } from "./dom.js";
import { countField, countIn, itemIcon, type Outlet, selectionOf, slots } from "./items.js";
import { Panel } from "./panel.js";

/** The server does not say when a counter closes, so it is closed after a few steps. */
const stepsAway = 3;

/** A shop or the bank: a player is at one of them at most. */
export class Counter implements Outlet {
  readonly panel = new Panel(t("Counter"));
  readonly changed = new Signal();
  #open: { shop?: wire.Shop; where: Point | undefined } | undefined;

  constructor(private readonly game: Game) {
    const { client } = game;
    client.on("shop", (shop) => this.#showShop(shop));
    client.on("bank", (bank) => this.#showBank(bank));
    client.on("welcome", () => this.panel.close());
    client.on("dialogue", () => this.panel.close());
    client.on("error", ({ code }) => (code === "no_shop" || code === "no_bank") && this.panel.close());
    game.frame.listen(() => this.#open?.where && game.distanceTo(this.#open.where) > stepsAway && this.panel.close());
    this.panel.closed.listen(() => {
      this.#open = undefined;
      this.changed.emit();
    });
  }

  actionFor(stack: wire.Stack): ReturnType<Outlet["actionFor"]> {
    const shop = this.#open?.shop;
    const price = shop?.buys.find((each) => each.item === stack.item)?.price;
    if (!this.#open || (shop && price === undefined)) return undefined;
    return {
      label: shop ? t("Sell for {price}", { price: price ?? 0 }) : t("Deposit"),
      act: (count) => this.game.client.send(shop ? "sell" : "deposit", selectionOf(this.game, stack, count)),
    };
  }

  #begin(heading: string, shop?: wire.Shop): void {
    this.#open = { shop, where: this.game.client.view.self?.at(this.game.tick) };
    this.panel.open(heading);
    this.changed.emit();
  }

  #showShop(shop: wire.Shop): void {
    const { art, client } = this.game;
    const rows = shop.sells.map(({ item, price }) => {
      const count = countField(1, 9999);
      return el(
        "li",
        { className: "row" },
        itemIcon(this.game, item),
        el(
          "span",
          { className: "wide" },
          art.itemName(item),
          el("small", { className: "price" }, `${price} ${art.itemName(shop.currency)}`),
        ),
        (art.item(item)?.stack ?? 1) > 1 && count,
        button(t("Buy"), () => client.send("buy", { item, count: countIn(count) }), {
          ariaLabel: t("Buy {item}", { item: art.itemName(item) }),
        }),
      );
    });
    const wanted = shop.buys.map(({ item }) => art.itemName(item)).join(", ");
    this.panel.fill(
      el("ul", {}, ...rows),
      wanted !== "" && el("p", { className: "quiet" }, t("Buys from your bag: {items}.", { items: wanted })),
    );
    this.#begin(shop.name, shop);
  }

  #showBank({ items }: wire.Bank): void {
    const withdraw = (stack: wire.Stack): void =>
      void this.game.client.send("withdraw", selectionOf(this.game, stack, stack.count));
    this.panel.fill(
      slots(this.game, items, withdraw),
      el("p", { className: "quiet" }, t("Pick an item here to take it out, or in your bag to deposit it.")),
    );
    this.#begin(t("Bank"));
  }
}
