import type { catalogue, Point, View } from "passerby-client";
import { Tiling } from "./tiling.js";

const mostTilesSearched = 4096;
/** In tiles. A line is looked at so often, and must pass a wall by so much. */
const sightStep = 0.04;

function isSame(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

/** Which tiles are blocked. The server has the last word. */
export class Terrain {
  static readonly unknown = new Terrain();
  readonly tiling: Tiling;

  constructor(
    private readonly scene?: catalogue.Scene,
    private readonly edits?: View["changedTiles"],
  ) {
    this.tiling = new Tiling(scene?.grid);
  }

  isBlocked(column: number, row: number): boolean {
    if (!this.scene?.area) return false;
    return this.edits?.isBlocked(column, row) ?? this.#bitAt(this.scene.blocked, column, row) ?? true;
  }

  /** A low one is not. */
  isWall({ x, y }: Point): boolean {
    return this.isBlocked(x, y) && !this.#bitAt(this.scene?.lowWalls, x, y);
  }

  /** Whether the line touches no wall, apart from the tiles of its ends. It errs towards no. */
  hasSight(from: Point, to: Point): boolean {
    const ends = [from, to].map((end) => this.tiling.tileOf(end));
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const step = { x: ((to.x - from.x) / length) * sightStep, y: ((to.y - from.y) / length) * sightStep };
    for (let steps = 1; steps < length / sightStep; steps++) {
      for (const aside of [-1, 1]) {
        const tile = this.tiling.tileOf({
          x: from.x + steps * step.x - aside * step.y,
          y: from.y + steps * step.y + aside * step.x,
        });
        if (this.isWall(tile) && !ends.some((end) => isSame(end, tile))) return false;
      }
    }
    return true;
  }

  /** The centre of the tile, fewest steps away, from which the target is in range and in sight. */
  spotToReach(from: Point, target: Point, range: number): Point | undefined {
    const start = this.tiling.tileOf(from);
    const found = new Map([[`${start.x},${start.y}`, start]]);
    for (const tile of found.values()) {
      const centre = this.tiling.centreOf(tile);
      if (Math.hypot(centre.x - target.x, centre.y - target.y) <= range && this.hasSight(centre, target)) return centre;
      for (const next of this.tiling.neighbours(tile)) {
        if (found.size < mostTilesSearched && !this.isBlocked(next.x, next.y)) found.set(`${next.x},${next.y}`, next);
      }
    }
    return undefined;
  }

  /** Takes a short step as the server does: whole, or else its longest part along a side of the tiles. */
  slide(from: Point, dx: number, dy: number): Point {
    const here = this.tiling.tileOf(from);
    const after = ({ x, y }: Point): Point => ({ x: from.x + x, y: from.y + y });
    const isFree = (step: Point): boolean => {
      const tile = this.tiling.tileOf(after(step));
      return isSame(tile, here) || !this.isBlocked(tile.x, tile.y);
    };
    const parts = this.tiling.sides
      .map(({ x, y }) => ({ along: { x: -y, y: x }, share: dy * x - dx * y }))
      .filter(({ share }) => share > 0)
      .sort((a, b) => b.share - a.share)
      .map(({ along, share }) => ({ x: along.x * share, y: along.y * share }));
    // A square's corner is not cut.
    const whole = { x: dx, y: dy };
    const step = isFree(whole) && (!this.tiling.hasSquares || parts.every(isFree)) ? whole : parts.find(isFree);
    return step ? after(step) : from;
  }

  /** Nothing off the map. */
  #bitAt(bits: Uint8Array | undefined, x: number, y: number): boolean | undefined {
    const area = this.scene?.area;
    if (!area) return undefined;
    const [column, row] = [x - area.x, y - area.y];
    if (column < 0 || row < 0 || column >= area.width || row >= area.height) return undefined;
    const index = row * area.width + column;
    return ((bits?.[index >> 3] ?? 0) & (1 << (index & 7))) !== 0;
  }
}
