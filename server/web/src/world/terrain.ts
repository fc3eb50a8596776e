import type { catalogue, Point } from "passerby-client";

/** Which tiles the map blocks. Scripts may have changed some, so the server has the last word. */
export class Terrain {
  static readonly unknown = new Terrain();

  constructor(private readonly scene?: catalogue.Scene) {}

  isBlocked(x: number, y: number): boolean {
    const area = this.scene?.area;
    if (!area) return false;
    const column = Math.floor(x) - area.x;
    const row = Math.floor(y) - area.y;
    if (column < 0 || row < 0 || column >= area.width || row >= area.height) return true;
    const index = row * area.width + column;
    return ((this.scene.blocked[index >> 3] ?? 0) & (1 << (index & 7))) !== 0;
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
}
