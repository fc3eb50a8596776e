import { button, el, fill, form } from "../ui/dom.js";
import { type Answers, type Api, ApiError } from "./api.js";
import { card, heading, row } from "./card.js";
import { LiveMap } from "./map.js";
import { PhaseChart } from "./phases.js";
import { PoolPicture } from "./pool.js";

export class Dashboard {
  readonly #state = el("b", { role: "status" });
  readonly #facts = el("span", { className: "quiet" });
  readonly #zones = el("select", { ariaLabel: "Zone", onchange: () => this.#phases.forget() });
  readonly #map = new LiveMap((name) => this.#inspect(name));
  readonly #phases = new PhaseChart();
  readonly #pool = new PoolPicture();
  readonly #scripts = el("table");
  readonly #faults = el("div");
  readonly #name = el("input", { ariaLabel: "Name", placeholder: "A name, or click on the map" });
  readonly #object = el("pre");
  readonly element = el(
    "main",
    {},
    el("header", {}, el("h1", {}, "Passerby"), this.#zones, this.#state, this.#facts),
    this.#map.element,
    this.#phases.element,
    this.#pool.element,
    card("Costliest script lines", "scripts", this.#scripts),
    card("Recent faults", "faults", this.#faults),
    card(
      "Inspect",
      "inspect",
      form(
        () => this.#inspect(this.#name.value),
        this.#name,
        button("Inspect", () => this.#inspect(this.#name.value)),
      ),
      this.#object,
    ),
  );

  constructor(private readonly api: Api) {
    this.#poll("status", 1000, (status) => this.#showStatus(status));
    this.#poll("faults", 2000, (answer) => this.#showFaults(answer));
    this.#poll("map", 250, (map) => this.#map.show(map));
    this.#poll("phases", 1000, (phases) => this.#phases.show(phases));
    this.#poll("pool", 1000, (pool) => this.#pool.show(pool));
    this.#poll("profile", 2000, (profile) => this.#showScripts(profile));
  }

  /** A page that nobody sees costs the server nothing. */
  async #poll<Name extends keyof Answers>(
    name: Name,
    pauseMs: number,
    show: (answer: Answers[Name]) => void,
  ): Promise<never> {
    const isOfZone = name !== "status" && name !== "faults";
    for (;;) {
      const zone = this.#zones.value;
      const isDue = !document.hidden && (zone !== "" || !isOfZone);
      try {
        const answer = isDue && (await this.api.ask(name, isOfZone ? { zone } : {}));
        if (answer && (!isOfZone || zone === this.#zones.value)) show(answer);
      } catch (error) {
        if (name === "status") this.#setState(error instanceof ApiError ? error.message : "no answer");
      }
      await new Promise((resolve) => setTimeout(resolve, isDue ? pauseMs : 250));
    }
  }

  #setState(state: string): void {
    this.#state.textContent = state;
    this.#state.className = state === "ok" ? "good" : "bad";
  }

  #showStatus({ status, build, uptime_s, players, recording, zones }: Answers["status"]): void {
    this.#setState(status);
    const uptime = `${Math.floor(uptime_s / 3600)} h ${Math.floor(uptime_s / 60) % 60} min`;
    this.#facts.textContent = `${players} online · up ${uptime} · ${build}${recording ? " · recording" : ""}`;
    const options = zones.map(({ zone, map, players: count }) => {
      const option = [...this.#zones.options].find(({ value }) => value === zone) ?? el("option", { value: zone });
      option.textContent = `${zone === map ? zone : `${map} ${zone}`} (${count})`;
      return option;
    });
    const chosen = this.#zones.value;
    fill(this.#zones, ...options);
    if (this.#zones.value !== chosen) this.#phases.forget();
  }

  #showScripts({ lines, cost_per_tick: total }: Answers["profile"]): void {
    const rows = lines.map(({ line, source, cost_per_tick: cost }) =>
      row(
        el("meter", { max: total, value: cost }),
        cost.toLocaleString(),
        line.replace(/^.*scripts\//, ""),
        el("code", {}, source),
      ),
    );
    fill(
      this.#scripts,
      ...(rows.length > 0 ? [heading("Share", "A tick", "Line", ""), ...rows] : [row("No script has run lately.")]),
    );
  }

  #showFaults({ faults }: Answers["faults"]): void {
    const entries = faults.map(({ time, text }) => el("pre", {}, el("time", {}, `${time}\n`), text));
    const next = el("div", {}, ...(entries.length > 0 ? entries : ["None."]));
    // To replace the same text would undo a selection.
    if (next.textContent !== this.#faults.textContent) fill(this.#faults, next);
  }

  async #inspect(name: string): Promise<void> {
    this.#name.value = name;
    this.#object.textContent = await this.api.ask("inspect", { name }).then(
      ({ objects }) => objects.map((each) => JSON.stringify(each, undefined, 2)).join("\n"),
      (error: Error) => error.message,
    );
  }
}
