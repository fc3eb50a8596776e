import { t } from "../language.js";
import { Signal } from "../signal.js";
import { button, type Child, el, fill } from "./dom.js";

/** A window at the side of the screen. */
export class Panel {
  readonly element: HTMLElement;
  readonly closed = new Signal();
  readonly #heading = el("h2");
  readonly #body = el("div", { className: "body" });

  constructor(readonly name: string) {
    const header = el(
      "header",
      {},
      this.#heading,
      button("×", () => this.close(), { ariaLabel: t("Close"), className: "close" }),
    );
    this.element = el("section", { className: "panel frame", ariaLabel: name, hidden: true }, header, this.#body);
    this.#heading.textContent = name;
  }

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  fill(...children: Child[]): void {
    fill(this.#body, ...children);
  }

  open(heading = this.name): void {
    this.#heading.textContent = heading;
    this.element.hidden = false;
  }

  close(): void {
    if (!this.isOpen) return;
    this.element.hidden = true;
    this.closed.emit();
  }

  toggle(): void {
    this.isOpen ? this.close() : this.open();
  }
}
