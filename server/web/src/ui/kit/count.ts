import { t } from "../../language.js";
import { button, el, show } from "../dom.js";

/** The one way to say how many. */
export class CountPicker {
  readonly #field = el("input", {
    type: "number",
    inputMode: "numeric",
    min: "1",
    value: "1",
    required: true,
    ariaLabel: t("How many"),
    oninput: () => this.onChange(),
    onfocus: () => this.#field.select(),
  });
  readonly element = el(
    "div",
    { className: "row count" },
    button("−", () => this.set(this.value - 1), { ariaLabel: t("Fewer"), className: "repeats" }),
    this.#field,
    button("+", () => this.set(this.value + 1), { ariaLabel: t("More"), className: "repeats" }),
    button(t("Max"), () => this.set(Number.POSITIVE_INFINITY), { className: "repeats" }),
  );

  constructor(private readonly onChange: () => void) {}

  get value(): number {
    return this.#field.valueAsNumber || 0;
  }

  set(count: number): void {
    this.#field.valueAsNumber = Math.max(Math.min(Math.floor(count), Number(this.#field.max)), 1);
    this.onChange();
  }

  limit(most: number): void {
    if (this.#field.max === `${most}`) return;
    this.#field.max = `${most}`;
    show(this.element, most > 1);
    if (this.value > most) this.set(most);
  }

  /** A count that cannot be is pointed out, and never replaced by another that the player did not mean. */
  check(): boolean {
    return this.#field.reportValidity();
  }
}
