import type { Point } from "passerby-client";
import type { Area, Zone } from "./zone.js";

/** About 27 × 15, whose corners are just within the usual view radius. */
const tilesOnScreen = 405;
/** At a map's top edge the character stays this far down the screen, so that the frames there do not hide it. */
const clearOfTheFrames = 190;

/** Which part of the map is on the screen. Screen lengths are CSS pixels. */
export class Camera {
  zoom = 1;
  /** Where the map's origin is on the screen. */
  offset: Point = { x: 0, y: 0 };
  #tile: Point = { x: 1, y: 1 };
  #screen: Point = { x: 1, y: 1 };

  get visible(): Area {
    return {
      ...this.toTiles({ x: 0, y: 0 }),
      width: this.#screen.x / this.#tile.x,
      height: this.#screen.y / this.#tile.y,
    };
  }

  follow(centre: Point, { area, tile }: Zone, screen: Point): void {
    const ideal = Math.sqrt((screen.x * screen.y) / (tilesOnScreen * tile.x * tile.y)) * devicePixelRatio;
    // Whole device pixels keep the art sharp, and the tiles free of seams.
    this.zoom = (ideal < 0.75 ? 1 / Math.round(1 / ideal) : Math.round(ideal)) / devicePixelRatio;
    this.#tile = { x: tile.x * this.zoom, y: tile.y * this.zoom };
    this.#screen = screen;
    const along = (axis: "x" | "y", length: number): number => {
      const half = screen[axis] / this.#tile[axis] / 2;
      const middle =
        length < 2 * half
          ? area[axis] + length / 2
          : Math.min(Math.max(centre[axis], area[axis] + half), area[axis] + length - half);
      return Math.round((half - middle) * this.#tile[axis] * devicePixelRatio) / devicePixelRatio;
    };
    this.offset = { x: along("x", area.width), y: along("y", area.height) };
    const shortfall = Math.min(clearOfTheFrames, screen.y / 2) - this.toScreen(centre).y;
    if (shortfall > 0) this.offset.y += Math.round(shortfall);
  }

  toScreen({ x, y }: Point): Point {
    return { x: x * this.#tile.x + this.offset.x, y: y * this.#tile.y + this.offset.y };
  }

  toTiles({ x, y }: Point): Point {
    return { x: (x - this.offset.x) / this.#tile.x, y: (y - this.offset.y) / this.#tile.y };
  }
}
