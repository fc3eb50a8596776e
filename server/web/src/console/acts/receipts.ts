import { button, type Child, el, fill } from "../parts/elements.js";
import { refreshAll } from "../parts/live.js";
import { acts } from "./catalogue.js";
import { carryOut, type Order, type Outcome } from "./orders.js";

const mostSettled = 3;

const tray = el("aside", { className: "receipts", popover: "manual", role: "log", ariaLabel: "Answers" });
const waiting = new Map<string, Receipt>();

/** Carries an order out, and shows how that goes, on whichever screen the operator is by then. */
export class Receipt {
  readonly #text = el("p", { className: "message" }, "Sending…");
  readonly #buttons = el("footer");
  readonly element = el("article", { className: "waiting" });
  readonly outcome: Promise<Outcome>;

  /** `undo` is offered once it is done. */
  static of(order: Order, undo: Child): Receipt {
    return waiting.get(order.key) ?? new Receipt(order, undo);
  }

  private constructor(order: Order, undo: Child) {
    const { title, blanks = [] } = acts[order.act];
    const details = blanks.flatMap((name) => (name !== "json" && order.fields[name]) || []).join(" · ");
    const heading = el("p", {}, el("b", {}, title(order.fields)), " ", el("span", { className: "quiet" }, details));
    this.element.append(heading, this.#text, this.#buttons);
    tray.append(this.element);
    this.outcome = this.#follow(order, undo);
  }

  async #follow(order: Order, undo: Child): Promise<Outcome> {
    const patience = new AbortController();
    const stop = button("Stop trying", () => {
      stop.disabled = true;
      patience.abort();
    });
    fill(this.#buttons, stop);
    waiting.set(order.key, this);
    raiseTray();
    const outcome = await carryOut(order, patience.signal, (why) => {
      this.#text.textContent = `${why}. Trying again; it will be done only once.`;
    });
    waiting.delete(order.key);

    this.element.className = outcome.state;
    this.#text.textContent = outcome.message;
    const dismiss = button("×", () => this.element.remove(), { className: "icon", ariaLabel: "Dismiss" });
    fill(this.#buttons, outcome.state === "done" && undo, dismiss);
    const earlier = [...tray.querySelectorAll("article:not(.waiting)")].filter((each) => each !== this.element);
    for (const old of earlier.slice(0, 1 - mostSettled)) old.remove();
    raiseTray();
    refreshAll();
    return outcome;
  }
}

/** Above any sheet, as the popover that was shown last. */
function raiseTray(): void {
  if (!tray.isConnected) document.body.append(tray);
  tray.togglePopover(false);
  tray.togglePopover(true);
}
