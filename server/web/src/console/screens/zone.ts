import type { Answers, ZoneRow } from "../api/answers.js";
import { ask } from "../api/ask.js";
import { remember } from "../parts/address.js";
import { type Child, card, el, field, fill, form, note, table } from "../parts/elements.js";
import { Live, live } from "../parts/live.js";
import { patch } from "../parts/patch.js";
import { moment } from "../parts/values.js";
import { LiveMap } from "../zone/map.js";
import { PhaseChart } from "../zone/phases.js";
import { PoolPicture } from "../zone/pool.js";
import { inspectName, inspectThing } from "./object-sheet.js";

export function zoneScreen(choices: URLSearchParams): HTMLElement {
  const picker = el("select");
  const name = el("input", { required: true, placeholder: "A name, or click on the map" });
  const cards = el("div", { className: "cards" }, note("Loading…"));
  let chosen = choices.get("zone");
  let shown: string | undefined;
  const turnTo = (zone: string | undefined): void => {
    if (picker.value !== zone) picker.value = zone ?? "";
    if (zone !== shown) fill(cards, ...(zone ? cardsOf(zone) : []));
    shown = zone;
  };
  picker.onchange = () => {
    chosen = picker.value;
    remember("zone", { zone: chosen });
    turnTo(chosen);
  };

  const show = ({ zones }: Answers["status"]): void => {
    const options = zones.map(
      ({ zone, map, players }) => new Option(`${zone === map ? zone : `${map} ${zone}`} (${players})`, zone),
    );
    patch(picker, ...options);
    // An instance may have ended, and a zone be away while its node restarts.
    const running = [chosen, shown].find((wanted) => zones.some(({ zone }) => zone === wanted));
    turnTo(running ?? busiest(zones)?.zone);
  };
  const controls = form(
    () => inspectName(name, name.value.trim()),
    field("Zone", picker),
    field("Inspect", name),
    el("button", {}, "Show"),
  );
  return el(
    "div",
    { className: "stack" },
    controls,
    new Live({ read: () => ask("status"), show, everyMs: 1000 }),
    cards,
  );
}

function busiest(zones: ZoneRow[]): ZoneRow | undefined {
  return [...zones].sort((a, b) => b.players - a.players || b.npcs - a.npcs)[0];
}

function cardsOf(zone: string): HTMLElement[] {
  const drawn = <Name extends "map" | "phases" | "pool">(
    name: Name,
    everyMs: number,
    picture: { parts: Child[]; show(answer: Answers[Name]): void },
  ): HTMLElement =>
    new Live({ read: () => ask(name, { zone }), show: (answer) => picture.show(answer), everyMs }, ...picture.parts);
  const map = new LiveMap((place, thing) => inspectThing(place, zone, thing));
  return [
    card("Map", "map", drawn("map", 250, map)),
    card("Tick time", "phases", drawn("phases", 1000, new PhaseChart())),
    card("Pool", "pool", drawn("pool", 1000, new PoolPicture())),
    card(
      "Costliest script lines",
      "scripts",
      live(() => ask("profile", { zone }), costliestLines, 2000),
    ),
    card(
      "Recent faults",
      "faults",
      live(() => ask("faults"), recentFaults, 1000),
    ),
  ];
}

function costliestLines({ lines, cost_per_tick: total }: Answers["profile"]): Child[] {
  const rows = lines.map(({ line, source, cost_per_tick: cost }) => [
    el("meter", { max: total, value: cost }),
    cost.toLocaleString(),
    line.replace(/^.*scripts\//, ""),
    el("code", {}, source),
  ]);
  return [rows.length > 0 ? table(["Share", "A tick", "Line", "Source"], rows) : note("No script has run lately.")];
}

function recentFaults({ faults }: Answers["faults"]): Child[] {
  return faults.length > 0 ? faults.map(({ time, text }) => el("pre", {}, moment(time), "\n", text)) : [note("None.")];
}
