import { type Fields, isRecord, type Json } from "../api/json.js";
import { type Child, el, note, table } from "./elements.js";

const mostEntries = 200;
const mostColumns = 12;
/** In characters. Two of these fit side by side. */
const longestShortPair = 24;

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** In the operator's own time zone. */
export function moment(when: string | number): HTMLElement {
  const date = new Date(when);
  if (Number.isNaN(date.getTime())) return el("time", {}, `${when}`);
  return el("time", { dateTime: date.toISOString(), title: date.toISOString() }, dates.format(date));
}

/** Any value, to be read: a record as names and values, and a list of records as a table. */
export function readable(value: Json | undefined): Child {
  if (value === undefined) return undefined;
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value === "" || (typeof value === "object" && !hasParts(value)))
    return el("span", { className: "quiet" }, "none");
  if (isRecord(value)) return bounded(Object.entries(value), pairs);
  if (!Array.isArray(value)) return `${value}`;
  return value.every(isRecord) ? bounded(value, records) : bounded(value, list);
}

/** A sheet's body: the plain fields together, and then each list or record under its name. */
export function sections(fields: Fields): Child[] {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  const plain = entries.filter(([, value]) => !hasParts(value));
  return [
    plain.length > 0 && bounded(plain, pairs),
    ...entries
      .filter(([, value]) => hasParts(value))
      .slice(0, mostEntries)
      .map(([name, value]) => el("section", { ariaLabel: name }, el("h3", {}, name), readable(value))),
  ];
}

/** The names that any of them has, as many as a table can show. */
export function columnsOf(rows: Fields[]): string[] {
  return [...new Set(rows.flatMap(Object.keys))].slice(0, mostColumns);
}

function hasParts(value: Json | undefined): boolean {
  return typeof value === "object" && Object.keys(value ?? {}).length > 0;
}

function bounded<Entry>(entries: Entry[], view: (some: Entry[]) => HTMLElement): HTMLElement {
  const [shown, rest] = [view(entries.slice(0, mostEntries)), entries.length - mostEntries];
  return rest > 0 ? el("div", {}, shown, note(`And ${rest.toLocaleString()} more.`)) : shown;
}

function pairs(entries: [string, Json | undefined][]): HTMLElement {
  const all = entries.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, readable(value))));
  for (const pair of all) pair.classList.toggle("long", pair.textContent.length > longestShortPair);
  return el("dl", {}, ...all);
}

function records(rows: Fields[]): HTMLElement {
  const columns = columnsOf(rows);
  return table(
    columns,
    rows.map((row) => columns.map((name) => readable(row[name]))),
  );
}

function list(values: Json[]): HTMLElement {
  return el("ul", { className: "values" }, ...values.map((value) => el("li", {}, readable(value))));
}
