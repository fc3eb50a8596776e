import { el, fill } from "../ui/dom.js";
import type { Answers, Thing } from "./api.js";
import { card, penFor, swatch } from "./card.js";

const colours = new Map([
  ["player", "#7aa2f7"],
  ["npc", "#f2c45a"],
  ["item", "#9ece6a"],
]);
const mostNames = 60;
const reachPx = 12;

export class LiveMap {
  readonly #canvas = el("canvas", { ariaLabel: "The zone from above" });
  readonly #legend = el("p", { className: "legend" });
  readonly element = card("Map", "map", this.#legend, this.#canvas);
  #shown: { thing: Thing; left: number; top: number }[] = [];

  constructor(onPick: (name: string) => void) {
    this.#canvas.onpointermove = (event) => {
      const thing = this.#thingAt(event);
      this.#canvas.title = thing ? `${thing.name} at ${thing.x}, ${thing.y}` : "";
      this.#canvas.style.cursor = thing ? "pointer" : "";
    };
    this.#canvas.onclick = (event) => {
      const thing = this.#thingAt(event);
      if (thing) onPick(thing.name);
    };
  }

  show(map: Answers["map"]): void {
    const pen = penFor(this.#canvas);
    const { clientWidth, clientHeight } = this.#canvas;
    const scale = Math.min(clientWidth / map.width, clientHeight / map.height);
    const [left, top] = [(clientWidth - map.width * scale) / 2, (clientHeight - map.height * scale) / 2];
    const edge = (cells: number, limit: number): number => Math.round(Math.min(cells * map.cell, limit) * scale);

    pen.translate(Math.round(left), Math.round(top));
    pen.fillStyle = "#1c2030";
    pen.fillRect(0, 0, map.width * scale, map.height * scale);
    pen.fillStyle = "#3d4460";
    for (const [y, cells] of map.walls.split("\n").entries()) {
      for (const { index, 0: wall } of cells.matchAll(/#+/g)) {
        const [x0, y0] = [edge(index, map.width), edge(y, map.height)];
        pen.fillRect(x0, y0, edge(index + wall.length, map.width) - x0, edge(y + 1, map.height) - y0);
      }
    }

    pen.textAlign = "center";
    const radius = Math.max(1.5, Math.min(scale * 0.35, 5));
    this.#shown = map.objects.map((thing) => {
      const [x, y] = [(thing.x - map.x) * scale, (thing.y - map.y) * scale];
      pen.fillStyle = colours.get(thing.kind) ?? "white";
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fill();
      if (map.objects.length <= mostNames) pen.fillText(thing.name, x, y - radius - 3);
      return { thing, left: left + x, top: top + y };
    });

    const count = (kind: string): number => map.objects.filter((thing) => thing.kind === kind).length;
    fill(
      this.#legend,
      ...[...colours].map(([kind, colour]) => el("span", {}, swatch(colour), `${kind}s: ${count(kind)}`)),
    );
  }

  #thingAt({ offsetX, offsetY }: MouseEvent): Thing | undefined {
    let [nearest, least]: [Thing | undefined, number] = [undefined, reachPx];
    for (const { thing, left, top } of this.#shown) {
      const distance = Math.hypot(left - offsetX, top - offsetY);
      if (distance < least) [nearest, least] = [thing, distance];
    }
    return nearest;
  }
}
