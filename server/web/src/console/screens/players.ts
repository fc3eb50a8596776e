import type { Player } from "../api/answers.js";
import { ask } from "../api/ask.js";
import { remember } from "../parts/address.js";
import { badge, button, type Child, card, el, field, form, note, table } from "../parts/elements.js";
import { Pages } from "../parts/pages.js";
import { inspectPlayer } from "./object-sheet.js";

const typingPauseMs = 150;

export function playersScreen(choices: URLSearchParams): HTMLElement {
  const search = el("input", { type: "search", placeholder: "Any part of a name", value: choices.get("part") ?? "" });
  const part = (): string => search.value.trim();
  const pages = new Pages(
    (paging) => ask("players", { part: part(), ...paging }),
    ({ players }) =>
      players.length > 0
        ? table(["Name", "State", "Role", "Account"], players.map(cellsOf))
        : note(part() ? `No name has “${part()}” in it.` : "Nobody has made a character yet."),
    3000,
  );

  let timer: number | undefined;
  const find = (): void => {
    clearTimeout(timer);
    if (!search.isConnected) return;
    remember("players", { part: part() });
    pages.rewind();
  };
  search.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(find, typingPauseMs);
  };
  return card("Players", "listing", form(find, field("Search", search)), pages.element);
}

function cellsOf({ name, account, online, role, banned, muted }: Player): (Child | Child[])[] {
  return [
    button(name, (self) => inspectPlayer(self, name), { className: "link" }),
    [
      online ? badge("online", "good") : badge("offline", "quiet"),
      muted && badge("muted", "warning"),
      banned && badge("banned", "bad"),
    ],
    role,
    `${account}`,
  ];
}
