import type { catalogue, Point } from "passerby-client";

const mostTilesSearched = 4096;

/** Which tiles the map blocks. Scripts may have changed some, so the server has the last word. */
export class Terrain {
  static readonly unknown = new Terrain();

  constructor(private readonly scene?: catalogue.Scene) {}

  isBlocked(x: number, y: number): boolean {
    return this.scene?.area !== undefined && (this.#bitAt(this.scene.blocked, x, y) ?? true);
  }

  /** Whether the line touches no wall, apart from the tiles of its ends. Low walls do not count. */
  hasSight(from: Point, to: Point): boolean {
    const isWall = (x: number, y: number): boolean => this.isBlocked(x, y) && !this.#bitAt(this.scene?.lowWalls, x, y);
    const goal = { x: Math.floor(to.x), y: Math.floor(to.y) };
    for (let x = Math.floor(from.x), y = Math.floor(from.y); x !== goal.x || y !== goal.y; ) {
      const ahead = { x: x + Math.sign(goal.x - x), y: y + Math.sign(goal.y - y) };
      // The tile's next edge along each axis, in units that make the two comparable.
      const across = Math.abs((Math.max(x, ahead.x) - from.x) * (to.y - from.y));
      const down = Math.abs((Math.max(y, ahead.y) - from.y) * (to.x - from.x));
      const next = {
        x: ahead.y === y || across <= down ? ahead.x : x,
        y: ahead.x === x || down <= across ? ahead.y : y,
      };
      if (next.x !== x && next.y !== y && (isWall(next.x, y) || isWall(x, next.y))) return false;
      ({ x, y } = next);
      if ((x !== goal.x || y !== goal.y) && isWall(x, y)) return false;
    }
    return true;
  }

  /** The centre of the tile, fewest steps away, from which the target is in range and in sight. */
  spotToReach(from: Point, target: Point, range: number): Point | undefined {
    const start = { x: Math.floor(from.x) + 0.5, y: Math.floor(from.y) + 0.5 };
    const found = new Map([[`${start.x},${start.y}`, start]]);
    for (const { x, y } of found.values()) {
      if (Math.hypot(x - target.x, y - target.y) <= range && this.hasSight({ x, y }, target)) return { x, y };
      for (const next of [-1, 1].flatMap((step) => [
        { x: x + step, y },
        { x, y: y + step },
      ])) {
        if (found.size < mostTilesSearched && !this.isBlocked(next.x, next.y)) found.set(`${next.x},${next.y}`, next);
      }
    }
    return undefined;
  }

  /** Takes a short step as the server does: whole, or else its part along one axis. */
  slide(from: Point, dx: number, dy: number): Point {
    const across = { x: from.x + dx, y: from.y };
    const down = { x: from.x, y: from.y + dy };
    // One who stands on a tile that a script has opened may go on within it.
    const isFree = ({ x, y }: Point): boolean =>
      (Math.floor(x) === Math.floor(from.x) && Math.floor(y) === Math.floor(from.y)) || !this.isBlocked(x, y);
    const whole = { x: across.x, y: down.y };
    if ([whole, across, down].every(isFree)) return whole;
    return (Math.abs(dy) > Math.abs(dx) ? [down, across] : [across, down]).find(isFree) ?? from;
  }

  /** Nothing off the map. */
  #bitAt(bits: Uint8Array | undefined, x: number, y: number): boolean | undefined {
    const area = this.scene?.area;
    if (!area) return undefined;
    const column = Math.floor(x) - area.x;
    const row = Math.floor(y) - area.y;
    if (column < 0 || row < 0 || column >= area.width || row >= area.height) return undefined;
    const index = row * area.width + column;
    return ((bits?.[index >> 3] ?? 0) & (1 << (index & 7))) !== 0;
  }
}
