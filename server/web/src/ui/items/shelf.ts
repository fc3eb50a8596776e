import type { Game } from "../../game.js";
import { t, titleOf, translated } from "../../language.js";
import { button, type Child, el, fill, show } from "../dom.js";
import { CountPicker } from "../kit/count.js";
import { nothing, row } from "../kit/parts.js";
import { redraw } from "../kit/redraw.js";
import { particulars, slot } from "./slots.js";
import { countAmong, type Goods, nameOf, traitsOf } from "./stacks.js";

export interface Act {
  label: string;
  run(): void;
  disabled?: boolean;
}

export interface Section {
  title: string;
  stacks: Goods[];
  /** What to say while it has none. */
  empty: string;
  /** What can be done with so many of a stack, the likeliest first. */
  acts(goods: Goods): Act[];
  /** With it, the stacks are lines and not squares. */
  price?(goods: Goods): string;
  /** How many can be picked. By default, all that the section has. */
  most?(goods: Goods): number;
}

function keyOf({ title }: Section, { item, slot, worn }: Goods): string {
  return [title, item, slot, worn].join("/");
}

/** Items to pick from, and a card for the picked one, with a count and what can be done. */
export class Shelf {
  readonly #stock = el("div", { className: "body stock" });
  readonly #about = el("div", { className: "lines" });
  readonly #count = new CountPicker(() => this.#drawActs());
  readonly #acts = el("div", { className: "row acts" });
  readonly #card = el(
    "div",
    { className: "card pinned", role: "group", ariaLabel: t("Picked item"), tabIndex: -1 },
    this.#about,
    this.#count.element,
    this.#acts,
  );
  #key = "";
  #picked: { section: Section; stack: Goods } | undefined;

  constructor(
    private readonly game: Game,
    private readonly refresh: () => void,
  ) {}

  /** The stock scrolls, with `after` at its end, and the card stays in sight. */
  draw(sections: Section[], ...after: Child[]): Child[] {
    const all = sections.flatMap((section) => section.stacks.map((stack) => ({ section, stack })));
    this.#picked = all.find(({ section, stack }) => keyOf(section, stack) === this.#key);
    if (!this.#picked) this.forget();
    this.#drawCard();
    fill(this.#stock, ...sections.map((each) => this.#section(each)), ...after);
    return [this.#stock, this.#card];
  }

  forget(): void {
    this.#key = "";
  }

  #section(section: Section): HTMLElement {
    const { title, stacks, empty, price } = section;
    const entries = stacks.map((stack) => this.#entry(section, stack));
    return el(
      "div",
      { role: "group", ariaLabel: title, className: "lines" },
      el("h3", {}, title),
      stacks.length === 0 ? nothing(empty) : el("div", { className: price ? "list" : "slots" }, ...entries),
    );
  }

  #entry(section: Section, stack: Goods): HTMLElement {
    const key = keyOf(section, stack);
    const pick = (): void => {
      this.#key = key === this.#key ? "" : key;
      this.#count.set(1);
      this.refresh();
      this.#stock.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
      // Its buttons would otherwise be a whole bag of Tabs away.
      this.#card.focus({ preventScroll: true });
    };
    const price = section.price && el("span", { className: "price" }, section.price(stack));
    const entry = price
      ? button([...particulars(this.game, stack), price], pick, { className: "row entry" })
      : slot(this.game, stack, pick);
    Object.assign(entry, { name: key, ariaPressed: `${key === this.#key}` });
    return stack.worn ? el("figure", {}, entry, el("figcaption", {}, titleOf(stack.worn))) : entry;
  }

  #drawCard(): void {
    const { game } = this;
    show(this.#card, this.#picked !== undefined);
    if (!this.#picked) return;
    const { section, stack } = this.#picked;
    const { description = "", equip } = game.art.item(stack.item) ?? {};
    const rival = game.client.latest.inventory?.equipment.find(({ worn }) => worn === equip && !stack.worn);
    const held = countAmong(game, section.stacks, stack);
    fill(
      this.#about,
      row(...particulars(game, { ...stack, count: held })),
      description !== "" && el("em", {}, translated(description)),
      rival &&
        el(
          "small",
          { className: "quiet" },
          t("You wear: {item}", { item: [nameOf(game, rival), ...traitsOf(game, rival)].join(", ") }),
        ),
    );
    this.#count.limit(section.most?.(stack) ?? held);
    this.#drawActs();
  }

  #drawActs(): void {
    const acts = this.#picked?.section.acts({ ...this.#picked.stack, count: this.#count.value }) ?? [];
    redraw(this.#acts, () =>
      acts.map(({ label, run, disabled }, index) =>
        button(label, () => this.#count.check() && run(), { disabled, className: index === 0 ? "primary" : "" }),
      ),
    );
  }
}
