import type { catalogue, Point } from "passerby-client";
import { Matrix } from "pixi.js";
import { type Area, boundsOf, cornersOf } from "./area.js";
import { Tiling } from "./tiling.js";

/** Where a map's ground lies in its pixels, as Tiled draws it. */
export class Grid extends Tiling {
  /** Both in pixels: the rectangle round one tile, and that round the map. */
  readonly cell: Point;
  readonly bounds: Area;
  /** How many pixels across the screen are a tile's length. Figures are scaled by it. */
  readonly unit: number;
  readonly #projection: Matrix;

  constructor({
    grid,
    tileSize = { x: 16, y: 16 },
    area,
  }: Pick<catalogue.Scene, "grid" | "area"> & { tileSize?: Point }) {
    super(grid);
    const even = (length: number): number => Math.max(length & ~1, 2);
    this.cell = this.hasSquares ? tileSize : { x: even(tileSize.x), y: even(tileSize.y) };
    const { x: width, y: height } = this.cell;
    if (this.orientation === "isometric") {
      this.#projection = new Matrix(width / 2, height / 2, -width / 2, height / 2);
    } else {
      this.#projection = this.hasSquares ? new Matrix(width, 0, 0, height) : this.#projectShiftedRows(tileSize);
    }
    this.unit = Math.hypot(this.#projection.a, this.#projection.c);
    const { x = 0, y = 0, width: columns = 1, height: rows = 1 } = area ?? {};
    // The second row or column from an edge may stick out further than the first.
    const ends = (first: number, count: number): number[] =>
      [0, 1, count - 2, count - 1].filter((index) => index >= 0 && index < count).map((index) => first + index);
    this.bounds = boundsOf(ends(x, columns).flatMap((x) => ends(y, rows).flatMap((y) => this.outlineOf({ x, y }))));
  }

  /** How many pixels a tile covers. */
  get tileArea(): number {
    const { a, b, c, d } = this.#projection;
    return a * d - b * c;
  }

  toPixels(position: Point): Point {
    const { x, y } = this.#projection.apply(position);
    return { x, y };
  }

  fromPixels(pixels: Point): Point {
    const { x, y } = this.#projection.applyInverse(pixels);
    return { x, y };
  }

  /** In pixels. */
  outlineOf(tile: Point): Point[] {
    return this.corners(tile).map((corner) => this.toPixels(corner));
  }

  /** Of the rectangle round the tile, in pixels. */
  topLeftOf(tile: Point): Point {
    const { x, y } = this.toPixels(this.centreOf(tile));
    return { x: Math.round(x - this.cell.x / 2), y: Math.round(y - this.cell.y / 2) };
  }

  /** The columns and rows that a rectangle of pixels lies on. */
  tilesUnder(pixels: Area): Area {
    const { x, y, width, height } = boundsOf(cornersOf(pixels).map((each) => this.tileOf(this.fromPixels(each))));
    return { x: x - 1, y: y - 1, width: width + 3, height: height + 3 };
  }

  /** How a direction on the ground looks, in radians. */
  angleOnScreen({ x, y }: Point): number {
    const { a, b, c, d } = this.#projection;
    return Math.atan2(b * x + d * y, a * x + c * y);
  }

  /** The direction on the ground for a key's. On an isometric map, two keys together follow the tiles' edges. */
  headingFor({ x, y }: Point): Point {
    return this.orientation === "isometric" ? { x: y + x, y: y - x } : { x, y };
  }

  #projectShiftedRows(tileSize: Point): Matrix {
    const { halfWidth, halfHeight, rowPitch } = this.measures;
    const side = this.layout?.hexSide ?? 0;
    const cell = this.turned(this.cell);
    const perRow = Math.max(Math.trunc((this.turned(tileSize).y - side) / 2) + side, 1) / rowPitch;
    const scale = this.turned({ x: cell.x / (2 * halfWidth), y: perRow });
    const offset = this.turned({ x: 0, y: cell.y / 2 - halfHeight * perRow });
    return new Matrix(scale.x, 0, 0, scale.y, offset.x, offset.y);
  }
}
