import type { Point } from "passerby-client";
import type { Area } from "./area.js";
import { Grid } from "./grid.js";

/** About 27 × 15, whose corners are just within the usual view radius. */
const tilesOnScreen = 405;
/** A telephone shows fewer, so that a finger can hit what stands on one. */
const leastTileSide = 32;
/** How far the character's feet stay from each edge of the clearing. */
const elbowRoom = { top: 90, side: 40, bottom: 16 };

/** Which part of the map is on the screen. Screen lengths are CSS pixels. */
export class Camera {
  zoom = 1;
  /** Where the map's origin is on the screen. */
  offset: Point = { x: 0, y: 0 };
  /** The part of the screen that no frame covers. The character is kept within it, even at a map's edge. */
  clearing: DOMRectReadOnly | undefined;
  #grid = new Grid({});
  #screen: Point = { x: 1, y: 1 };

  /** In the map's pixels. */
  get visible(): Area {
    return { ...this.#toPixels({ x: 0, y: 0 }), width: this.#screen.x / this.zoom, height: this.#screen.y / this.zoom };
  }

  follow(position: Point, grid: Grid, screen: Point): void {
    const tileOnScreen = Math.max((screen.x * screen.y) / tilesOnScreen, leastTileSide ** 2);
    const ideal = Math.sqrt(tileOnScreen / grid.tileArea) * devicePixelRatio;
    // Whole device pixels keep the art sharp, and the tiles free of seams.
    this.zoom = (ideal < 0.75 ? 1 / Math.round(1 / ideal) : Math.round(ideal)) / devicePixelRatio;
    this.#grid = grid;
    this.#screen = screen;
    const [area, centre] = [grid.bounds, grid.toPixels(position)];
    const along = (axis: "x" | "y", length: number): number => {
      const half = screen[axis] / this.zoom / 2;
      const middle =
        length < 2 * half
          ? area[axis] + length / 2
          : Math.min(Math.max(centre[axis], area[axis] + half), area[axis] + length - half);
      return Math.round((half - middle) * this.zoom * devicePixelRatio) / devicePixelRatio;
    };
    this.offset = { x: along("x", area.width), y: along("y", area.height) };
    if (this.clearing) this.#keepWithin(this.clearing, this.toScreen(position));
  }

  toScreen(position: Point): Point {
    const { x, y } = this.#grid.toPixels(position);
    return { x: x * this.zoom + this.offset.x, y: y * this.zoom + this.offset.y };
  }

  toGround(onScreen: Point): Point {
    return this.#grid.fromPixels(this.#toPixels(onScreen));
  }

  #keepWithin({ left, right, top, bottom }: DOMRectReadOnly, { x, y }: Point): void {
    this.offset.x += Math.round(Math.min(Math.max(x, left + elbowRoom.side), right - elbowRoom.side) - x);
    this.offset.y += Math.round(Math.min(Math.max(y, top + elbowRoom.top), bottom - elbowRoom.bottom) - y);
  }

  #toPixels({ x, y }: Point): Point {
    return { x: (x - this.offset.x) / this.zoom, y: (y - this.offset.y) / this.zoom };
  }
}
