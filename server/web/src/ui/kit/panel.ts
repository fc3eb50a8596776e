import { Signal } from "../../signal.js";
import { type Child, el } from "../dom.js";
import { header, isTyping } from "./parts.js";
import { redraw } from "./redraw.js";

/** Holds the open panels, the newest last. The style sheet shows as many of the newest as there is room for. */
export const dock = el("div", { className: "dock" });

const open = new Set<Panel>();

/** False if none was open. */
export function closePanels(): boolean {
  const any = open.size > 0;
  for (const panel of open) panel.close();
  return any;
}

/** A window at the side of the screen. Its content is built only while it is open. */
export class Panel {
  readonly element: HTMLElement;
  readonly opened = new Signal();
  readonly closed = new Signal();
  readonly #heading = el("h2", { dir: "auto" });
  readonly #body = el("div", { className: "body" });

  constructor(
    readonly name: string,
    private readonly content: () => Child[],
  ) {
    this.element = el(
      "section",
      { className: "panel frame", tabIndex: -1 },
      header(this.#heading, () => this.close()),
      this.#body,
    );
    this.retitle(name);
  }

  get isOpen(): boolean {
    return open.has(this);
  }

  retitle(title: string): void {
    this.#heading.textContent = this.element.ariaLabel = title;
  }

  refresh(): void {
    if (this.isOpen) redraw(this.#body, this.content);
  }

  /** For when it shows something else altogether. */
  turnPage(): void {
    this.refresh();
    this.#body.scrollTop = 0;
  }

  /** Also brings it out from behind others. */
  open(): void {
    const isNew = !this.isOpen;
    open.add(this);
    if (this.element.offsetParent === null) dock.append(this.element);
    if (isNew) this.opened.emit();
    this.refresh();
    // Tab then leads to its controls.
    if (!isTyping()) this.element.focus({ preventScroll: true });
  }

  close(): void {
    if (!open.delete(this)) return;
    this.element.remove();
    this.closed.emit();
  }

  toggle(): void {
    this.element.offsetParent === null ? this.open() : this.close();
  }
}

/** A panel that the player opens, and not the world. It takes the place of the last such. */
export class Screen extends Panel {
  static closeAll(): void {
    for (const panel of open) if (panel instanceof Screen) panel.close();
  }

  override open(): void {
    if (!this.isOpen) Screen.closeAll();
    super.open();
  }
}
