import { actButton } from "../acts/proposal.js";
import type { Inspected, Thing } from "../api/answers.js";
import { ask } from "../api/ask.js";
import { badge, type Child, el, note } from "../parts/elements.js";
import { live } from "../parts/live.js";
import { openSheet, type Place } from "../parts/sheet.js";
import { sections } from "../parts/values.js";
import { ledgerLink } from "./ledger.js";

/** Namesakes in 256 rooms could be thousands. */
const mostNamesakes = 20;

/** All that have this name. */
export function inspectName(place: Place, name: string): void {
  open(place, name, async () => (await ask("inspect", { name })).objects);
}

/** Wherever they are, or go while the sheet is open. */
export function inspectPlayer(place: Place, name: string): void {
  open(place, name, async () => (await ask("inspect", { name })).objects.filter(({ kind }) => kind === "player"));
}

/** That very one, of all its namesakes. */
export function inspectThing(place: Place, zone: string, { name, kind, id }: Thing): void {
  if (kind === "player") inspectPlayer(place, name);
  else open(place, name, async () => [(await ask("object", { zone, id: `${id}` })).object]);
}

function open(place: Place, title: string, read: () => Promise<Inspected[]>): void {
  const view = (objects: Inspected[]): Child[] => {
    const playerFirst = objects.sort((a, b) => Number(b.kind === "player") - Number(a.kind === "player"));
    return [
      objects.length !== 1 &&
        note(
          `${objects.length} have this name.${objects.length > mostNamesakes ? ` These are the first ${mostNamesakes}.` : ""}`,
        ),
      ...playerFirst.slice(0, mostNamesakes).map(describe),
    ];
  };
  openSheet(place, title, live(read, view));
}

function describe(object: Inspected): HTMLElement {
  const { name, kind, zone, x, y, online, banned, muted, dead, hidden, ...rest } = object;
  const isPlayer = kind === "player";
  const summary = el(
    "p",
    { className: "row" },
    el("span", {}, `${kind} in ${zone}${x === undefined ? "" : `, at ${x.toFixed(1)}, ${y?.toFixed(1)}`}`),
    isPlayer && (online === false ? badge("offline", "quiet") : badge("online", "good")),
    dead === true && badge("dead", "bad"),
    hidden === true && badge("hidden", "quiet"),
    muted && badge(`muted ${muted}`, "warning"),
    banned && badge(`banned ${banned}`, "bad"),
  );
  // What an operator came for is first.
  const { role, account, letters, bag, equipment, bank, stats } = rest;
  const body = sections({ role, account, letters, bag, equipment, bank, stats, ...rest });
  return el("article", { className: "object stack" }, summary, isPlayer && actsOn(object), ...body);
}

function actsOn({ name, muted, banned, bag = [] }: Inspected): HTMLElement {
  const given = { name };
  return el(
    "div",
    { className: "row" },
    actButton({ act: muted ? "unmute" : "mute", given }),
    actButton({ act: "kick", given }),
    actButton({ act: banned ? "unban" : "ban", given }),
    actButton({ act: "give", given, suggestions: { item: everyItem } }),
    actButton({
      act: "take",
      given,
      suggestions: {
        item: async () => (await everyItem()).filter(({ value }) => bag.some(({ item }) => item === value)),
      },
    }),
    ledgerLink("character", name, "Ledger"),
  );
}

async function everyItem(): Promise<HTMLOptionElement[]> {
  return (await ask("items")).items.map(({ item, name }) => new Option(name, item));
}
