import { actButton } from "../acts/proposal.js";
import type { Answers, Row } from "../api/answers.js";
import { ask } from "../api/ask.js";
import { type Fields, spell } from "../api/json.js";
import { remember } from "../parts/address.js";
import { button, type Child, card, el, field, fill, form, note, table } from "../parts/elements.js";
import { Live, live } from "../parts/live.js";
import { Pages } from "../parts/pages.js";
import { openSheet, type Place } from "../parts/sheet.js";
import { columnsOf, moment, readable, sections } from "../parts/values.js";

export function tablesScreen(choices: URLSearchParams): HTMLElement {
  /** Its values are `TABLE` and `TABLE.INDEX`. */
  const order = el("select");
  const key = el("input", { required: true, placeholder: 'Ann, 7 or ["spring", 7]' });
  const tableName = (): string => order.value.split(".")[0] ?? "";
  const controls = form(
    () => openRow(key, tableName(), key.value.trim()),
    field("Table", order),
    field("Key", key),
    el("button", {}, "Find"),
  );
  const result = el("div");

  const showRows = (): void => {
    const [wanted, name] = [{ table: order.value }, tableName()];
    remember("tables", wanted);
    const pages = new Pages(
      (paging) => ask("rows", { ...wanted, ...paging }),
      ({ rows }) => (rows.length > 0 ? listOf(name, rows) : note("There are no rows here.")),
    );
    fill(result, pages.element);
  };
  order.onchange = showRows;

  const show = ({ tables }: Answers["tables"]): void => {
    if (order.length > 0) return;
    const names = tables.flatMap(({ table, indexes }) => [table, ...indexes.map((index) => `${table}.${index}`)]);
    fill(order, ...names.map((name) => new Option(name, name, false, name === choices.get("table"))));
    controls.hidden = names.length === 0;
    if (names.length > 0) showRows();
    else fill(result, note("No script of this game declares a table."));
  };
  return card("Tables", "listing", new Live({ read: () => ask("tables"), show }, controls, result));
}

/** Without those that every row is given. */
function ownFields({ key, version, expires, items, ...fields }: Row): Fields {
  return fields;
}

function listOf(name: string, rows: Row[]): HTMLElement {
  const columns = columnsOf(rows.map(ownFields));
  const holdsItems = rows.some(({ items }) => items.length > 0);
  const cellsOf = (row: Row): Child[] => [
    button(spell(row.key), (self) => openRow(self, name, spell(row.key)), { className: "link" }),
    ...columns.map((column) => el("div", { className: "brief" }, readable(row[column]))),
    ...(holdsItems ? [row.items.map(({ count, item }) => `${count} ${item}`).join(", ")] : []),
  ];
  return table(["Key", ...columns, ...(holdsItems ? ["Items"] : [])], rows.map(cellsOf));
}

function openRow(place: Place, table: string, key: string): void {
  const view = ({ row }: Answers["row"]): Child[] => {
    // With the version, an act is refused if a script has changed the row since.
    const given = { table, row: key, version: `${row.version}` };
    return [
      el(
        "p",
        { className: "quiet" },
        `version ${row.version}`,
        ...(row.expires ? [", expires ", moment(row.expires * 1000)] : []),
      ),
      el(
        "div",
        { className: "row" },
        actButton({ act: "put-row", given: { ...given, json: spell(ownFields(row), 2) } }),
        actButton({ act: "delete-row", given }),
      ),
      ...sections({ ...ownFields(row), items: row.items.length > 0 ? row.items : undefined }),
    ];
  };
  openSheet(
    place,
    `${key} of ${table}`,
    live(() => ask("row", { table, row: key }), view),
  );
}
