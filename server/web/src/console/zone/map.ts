import type { Thing, ZoneMap } from "../api/answers.js";
import { el, fill } from "../parts/elements.js";
import type { Place } from "../parts/sheet.js";
import { penFor, swatch } from "./drawing.js";

const kinds = [
  { kind: "item", label: "items", colour: "#9ece6a" },
  { kind: "npc", label: "NPCs", colour: "#f2c45a" },
  { kind: "player", label: "players", colour: "#7aa2f7" },
];
const mostNames = 60;
const linePx = 11;
const reachPx = 14;

type Point = [x: number, y: number];

/** Every other row or column of a staggered or hexagonal map is half a tile further on. */
function shiftAt({ grid, cell }: ZoneMap, x: number, y: number): Point {
  if (!grid || grid.orientation === "isometric" || cell > 1) return [0, 0];
  const isEven = Math.floor(grid.stagger_x ? x : y) % 2 === 0;
  const shift = isEven === grid.stagger_even ? 0.5 : 0;
  return grid.stagger_x ? [0, shift] : [shift, 0];
}

export class LiveMap {
  readonly #canvas = el("canvas", { ariaLabel: "The zone from above" });
  readonly #legend = el("p", { className: "legend" });
  readonly parts = [this.#legend, this.#canvas];
  #shown: { thing: Thing; left: number; top: number }[] = [];

  constructor(onPick: (place: Place, thing: Thing) => void) {
    this.#canvas.onpointermove = (event) => {
      const thing = this.#thingAt(event);
      this.#canvas.title = thing ? `${thing.name} at ${thing.x}, ${thing.y}` : "";
      this.#canvas.style.cursor = thing ? "pointer" : "";
    };
    this.#canvas.onclick = (event) => {
      const thing = this.#thingAt(event);
      if (thing) onPick({ x: event.clientX, y: event.clientY }, thing);
    };
  }

  show(map: ZoneMap): void {
    const counts = kinds.map(({ kind, label, colour }) => {
      const count = map.objects.filter((thing) => thing.kind === kind).length;
      return el("span", {}, swatch(colour), `${label}: ${count.toLocaleString()}`);
    });
    const unlisted = map.unlisted > 0 && el("span", {}, `not drawn: ${map.unlisted.toLocaleString()}`);
    fill(this.#legend, ...counts.reverse(), unlisted);

    const pen = penFor(this.#canvas);
    const { clientWidth, clientHeight } = this.#canvas;
    // A tile to spare, for rows that are shifted.
    const scale = Math.min(clientWidth / (map.width + 1), clientHeight / (map.height + 1));
    const [left, top] = [(clientWidth - map.width * scale) / 2, (clientHeight - map.height * scale) / 2];
    const onCanvas = (x: number, y: number): Point => [left + (x - map.x) * scale, top + (y - map.y) * scale];
    drawGround(pen, map, onCanvas);

    this.#shown = map.objects.map((thing) => {
      const [right, down] = shiftAt(map, thing.x, thing.y);
      const [left, top] = onCanvas(thing.x + right, thing.y + down);
      return { thing, left, top };
    });
    const radius = Math.max(1.5, Math.min(scale * 0.35, 5));
    this.#drawThings(pen, radius);
    if (map.objects.length <= mostNames) this.#drawNames(pen, radius);
  }

  /** Players last, so that no crowd hides them. */
  #drawThings(pen: CanvasRenderingContext2D, radius: number): void {
    for (const { kind, colour } of kinds) {
      pen.fillStyle = colour;
      for (const { left, top } of this.#shown.filter(({ thing }) => thing.kind === kind)) {
        pen.beginPath();
        pen.arc(left, top, radius, 0, 2 * Math.PI);
        pen.fill();
      }
    }
  }

  /** Players first, and none over another. */
  #drawNames(pen: CanvasRenderingContext2D, radius: number): void {
    const taken: { x: number; y: number; width: number }[] = [];
    for (const { kind, colour } of [...kinds].reverse()) {
      pen.fillStyle = colour;
      for (const { thing, left, top } of this.#shown.filter(({ thing }) => thing.kind === kind)) {
        const { width } = pen.measureText(thing.name);
        const [x, y] = [Math.max(0, Math.min(left - width / 2, this.#canvas.clientWidth - width)), top - radius - 3];
        if (taken.some((each) => Math.abs(each.y - y) < linePx && each.x < x + width && x < each.x + each.width))
          continue;
        taken.push({ x, y, width });
        pen.fillText(thing.name, x, y);
      }
    }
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

function drawGround(pen: CanvasRenderingContext2D, map: ZoneMap, onCanvas: (x: number, y: number) => Point): void {
  // Like cells are drawn in runs, unless each column has a shift of its own.
  const runs = map.grid?.stagger_x ? /./g : /#+|\.+/g;
  for (const [row, cells] of map.walls.split("\n").entries()) {
    for (const { index, 0: run } of cells.matchAll(runs)) {
      const [right, down] = shiftAt(map, map.x + index, map.y + row);
      // Whole pixels leave no seams.
      const corner = (x: number, y: number): Point =>
        onCanvas(
          map.x + Math.min(x * map.cell, map.width) + right,
          map.y + Math.min(y * map.cell, map.height) + down,
        ).map(Math.round) as Point;
      const [[x0, y0], [x1, y1]] = [corner(index, row), corner(index + run.length, row + 1)];
      pen.fillStyle = run.startsWith("#") ? "#3d4460" : "#1c2030";
      pen.fillRect(x0, y0, x1 - x0, y1 - y0);
    }
  }
}
