import type { wire } from "passerby-client";
import type { Game } from "../game.js";
import { t, titleOf, translated } from "../language.js";
import { button, el } from "./dom.js";
import { countField, countIn, type Outlet, selectionOf, slot, slots, stackName, traitsOf } from "./items.js";
import { Panel } from "./panel.js";

/** What the character carries and wears, and their stats. */
export class Bag {
  readonly panel = new Panel(t("Bag"));
  readonly #stats = el("dl", { className: "stats" });
  readonly #sheet = el("details", {}, el("summary", {}, t("Stats")), this.#stats);
  #picked: wire.Stack | undefined;

  constructor(
    private readonly game: Game,
    private readonly outlets: (Outlet & { panel: Panel })[],
  ) {
    game.client.on("inventory", () => this.#draw());
    game.client.on("sheet", ({ stats }) => {
      this.#stats.replaceChildren(
        ...stats.flatMap(({ name, value }) => [el("dt", {}, titleOf(name)), el("dd", {}, `${value}`)]),
      );
    });
    game.redrawn.listen(() => this.#draw());
    for (const outlet of outlets) {
      outlet.changed.listen(() => {
        if (outlet.panel.isOpen) this.panel.open();
        this.#draw();
      });
    }
  }

  #draw(): void {
    const { items = [], equipment = [] } = this.game.client.latest.inventory ?? {};
    const old = this.#picked;
    const picked = [...items, ...equipment].find(
      (each) => each.item === old?.item && each.slot === old.slot && each.worn === old.worn,
    );
    const pick = (stack: wire.Stack): void => {
      this.#picked = stack;
      this.#draw();
    };
    const places = new Set([
      ...this.game.art.catalogue.items.map((each) => each.equip),
      ...equipment.map((each) => each.worn),
    ]);
    const worn = [...places].flatMap((place) => {
      const stack = equipment.find((each) => each.worn === place);
      const box = stack ? slot(this.game, stack, () => pick(stack)) : el("span", { className: "slot" });
      return place ? el("figure", {}, box, el("figcaption", {}, titleOf(place))) : [];
    });
    this.panel.fill(
      el("div", { className: "worn", role: "group", ariaLabel: t("Equipment") }, ...worn),
      slots(this.game, items, pick),
      picked
        ? this.#card(picked)
        : el("p", { className: "quiet" }, items.length > 0 ? t("Pick an item to use it.") : t("Your bag is empty.")),
      this.#sheet,
    );
  }

  #card(stack: wire.Stack): HTMLElement {
    const { client, art } = this.game;
    const item = art.item(stack.item);
    const count = countField(1, stack.count);
    const choice = selectionOf(this.game, stack, 1);
    const buttons = stack.worn
      ? [button(t("Take off"), () => client.send("unequip", { worn: stack.worn }))]
      : [
          stack.count > 1 && count,
          ...this.outlets
            .flatMap((each) => each.actionFor(stack) ?? [])
            .map(({ label, act }) => button(label, () => act(countIn(count)))),
          Boolean(item?.equip) && button(t("Equip"), () => client.send("equip", choice)),
          item?.usable && button(t("Use"), () => client.send("use", choice)),
          stack.bound
            ? button(
                t("Destroy"),
                () =>
                  confirm(t("Destroy {item} for good?", { item: stackName(this.game, stack) })) &&
                  client.send("destroy", { ...choice, count: countIn(count) }),
              )
            : button(t("Drop"), () => client.send("drop", { ...choice, count: countIn(count) })),
        ];
    return el(
      "div",
      { className: "card" },
      el("strong", {}, stackName(this.game, stack)),
      Boolean(item?.description) && el("em", {}, translated(item?.description ?? "")),
      el("span", { className: "quiet" }, traitsOf(this.game, stack).join(", ")),
      el("div", { className: "row" }, ...buttons),
    );
  }
}
