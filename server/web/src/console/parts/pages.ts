import type { Arguments } from "../api/ask.js";
import { button, type Child, el } from "./elements.js";
import { type Live, live } from "./live.js";

const rowsOnAPage = 25;

/** One page at a time of a command that has pages. */
export class Pages<Page extends { next?: string }> {
  readonly element: Live<unknown>;
  /** The `after` of each page but the first, up to the one that is wanted. */
  #trail: string[] = [];

  constructor(read: (paging: Arguments) => Promise<Page>, view: (page: Page) => Child, everyMs?: number) {
    this.element = live(
      () => read({ limit: `${rowsOnAPage}`, after: this.#trail.at(-1) ?? "" }),
      (page) => [this.#turner(this.#trail, page.next), view(page)],
      everyMs,
    );
  }

  rewind(): void {
    this.#turnTo([]);
  }

  #turnTo(trail: string[]): void {
    this.#trail = trail;
    this.element.refresh();
  }

  #turner(trail: string[], next: string | undefined): HTMLElement {
    // A button that was really disabled would drop the focus at the last page.
    const turn = (label: string, to: string[] | false): HTMLElement =>
      button(label, () => to && this.#turnTo(to), { ariaDisabled: `${!to}` });
    return el(
      "nav",
      { className: "pages", ariaLabel: "Pages", hidden: trail.length === 0 && next === undefined },
      turn("Previous", trail.length > 0 && trail.slice(0, -1)),
      el("span", { ariaLive: "polite" }, `Page ${trail.length + 1}`),
      turn("Next", next !== undefined && [...trail, next]),
    );
  }
}
