import type { LedgerLine } from "../api/answers.js";
import { ask } from "../api/ask.js";
import { addressOf, remember } from "../parts/address.js";
import { button, type Child, card, el, field, fill, form, note, select, table } from "../parts/elements.js";
import { live } from "../parts/live.js";
import { Pages } from "../parts/pages.js";
import { moment } from "../parts/values.js";

/** An audit reads every holding. */
const auditPatienceMs = 30 * 60_000;

export function ledgerLink(of: "character" | "item", subject: string, label = subject): HTMLElement {
  return el("a", { href: addressOf("ledger", { of, subject }) }, label);
}

export function ledgerScreen(choices: URLSearchParams): HTMLElement {
  const of = select({ character: "A character", item: "An item" }, choices.get("of"));
  const subject = el("input", { required: true, pattern: ".*\\S.*", value: choices.get("subject") ?? "" });
  const result = el(
    "div",
    {},
    note("Name a character, an item, or a single item's id, to see its moves, newest first."),
  );
  const showMoves = (): void => {
    const wanted = { of: of.value, subject: subject.value.trim() };
    remember("ledger", wanted);
    const pages = new Pages(
      (paging) => ask("moves", { ...wanted, ...paging }),
      ({ lines }) =>
        lines.length > 0
          ? table(["Time", "Item", "Count", "From", "To", "Cause", "In"], lines.map(cellsOf))
          : note(`The ledger has no moves of ${wanted.subject}.`),
    );
    fill(result, pages.element);
  };
  if (subject.value) showMoves();

  const controls = form(
    showMoves,
    field("Moves of", of),
    field("Name or id", subject),
    el("button", { className: "primary" }, "Show"),
    button("Check the books", () => fill(result, audit())),
  );
  return card("Ledger", "listing", controls, result);
}

function cellsOf({
  time,
  item,
  count,
  id,
  from,
  from_name,
  to,
  to_name,
  cause,
  in: owner,
}: LedgerLine): (Child | Child[])[] {
  return [
    moment(time),
    [ledgerLink("item", item), " ", id !== null && ledgerLink("item", `#${id}`)],
    count.toLocaleString(),
    holder(from, from_name) ?? el("span", { className: "good" }, "new"),
    holder(to, to_name) ?? el("span", { className: "bad" }, "gone"),
    cause,
    owner,
  ];
}

function holder(key: string | null, character: string | null): Child {
  return character ? ledgerLink("character", character) : (key ?? undefined);
}

function audit(): HTMLElement {
  return live(
    () => ask("ledger", { of: "audit" }, { patienceMs: auditPatienceMs }),
    ({ message, totals }) => {
      const rows = Object.entries(totals).map(([item, total]) => [ledgerLink("item", item), total.toLocaleString()]);
      return [
        el("p", { className: "message good" }, message),
        rows.length > 0 && table(["Item", "In the world"], rows),
      ];
    },
  );
}
