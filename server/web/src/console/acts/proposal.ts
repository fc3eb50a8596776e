import type { ActName } from "../api/answers.js";
import type { Arguments } from "../api/ask.js";
import { button, el, form } from "../parts/elements.js";
import { blank, type Suggest } from "./blanks.js";
import { acts, type Blank } from "./catalogue.js";
import { type Order, openOrders, orderFor } from "./orders.js";
import { Receipt } from "./receipts.js";

export interface Proposal {
  act: ActName;
  /** Whom or what it is done to, and what any blanks begin with. */
  given: Arguments;
  suggestions?: Partial<Record<Blank, Suggest>>;
  onDone?: () => void;
}

export function actButton(proposal: Proposal, label = acts[proposal.act].verb): HTMLElement {
  return button(label, (self) => propose(proposal, self));
}

/** Goes on with what was unanswered when the page was last left. */
export function resumeOrders(): void {
  for (const order of openOrders()) send(order);
}

/** Says what the act will do, and takes its arguments. A refusal is shown here, beside what was typed. */
function propose({ act, given, suggestions, onDone }: Proposal, opener: HTMLElement): void {
  const { verb, submits = verb, title, effect, blanks = [], isFinal } = acts[act];
  const inputs = el("fieldset", {}, ...blanks.map((name) => blank(name, given[name], suggestions?.[name])));
  const problem = el("p", { className: "problem", role: "alert" });
  const cancel = button("Cancel", () => dialog.close(), { autofocus: isFinal && blanks.length === 0 });
  const confirm = el("button", { className: isFinal ? "danger" : "primary" }, submits);
  const setBusy = (isBusy: boolean): void => {
    inputs.disabled = confirm.disabled = isBusy;
    // What has been sent cannot be cancelled.
    cancel.textContent = isBusy ? "Close" : "Cancel";
  };

  const submit = async (): Promise<void> => {
    const typed = Object.fromEntries(new FormData(body)) as Arguments;
    const receipt = send(orderFor(act, { ...given, ...typed }));
    problem.textContent = "";
    setBusy(true);
    const { state, message } = await receipt.outcome;
    if (state === "done") onDone?.();
    if (state !== "refused" || !dialog.matches(":modal")) return dialog.close();
    receipt.element.remove();
    problem.textContent = message;
    setBusy(false);
    (inputs.querySelector<HTMLElement>("[name]") ?? cancel).focus();
  };

  const footer = el("footer", {}, confirm, cancel);
  const body = form(submit, el("h2", {}, title(given)), el("p", {}, effect), inputs, problem, footer);
  const dialog = el("dialog", { ariaLabel: title(given), onclose: () => dialog.remove() }, body);
  // From outside a sheet, it would close that.
  (opener.closest(".sheet") ?? document.body).append(dialog);
  dialog.showModal();
}

function undoButton({ act, fields }: Order): HTMLElement | undefined {
  const { undo } = acts[act];
  if (!undo) return undefined;
  const given = Object.fromEntries(Object.entries(fields).filter(([name]) => undo.keeps.includes(name)));
  const control = actButton({ act: undo.act, given, onDone: () => control.remove() }, "Undo");
  return control;
}

function send(order: Order): Receipt {
  return Receipt.of(order, undoButton(order));
}
