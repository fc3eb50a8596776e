import type { catalogue, Point } from "passerby-client";

/** The server's, to the thousandth of a tile. */
const halfDiagonal = Math.round(1000 * Math.SQRT1_2) / 1000;
const measures = {
  staggered: { halfWidth: halfDiagonal, halfHeight: halfDiagonal, rowPitch: halfDiagonal },
  hexagonal: { halfWidth: 0.5, halfHeight: 0.577, rowPitch: 0.866 },
};
const ofSquares = { halfWidth: 0.5, halfHeight: 0.5, rowPitch: 1 };

/** How a map's columns and rows cover the ground, on which positions lie. It follows the server's. */
export class Tiling {
  readonly orientation: string;
  readonly hasSquares: boolean;
  protected readonly measures: typeof ofSquares;

  constructor(protected readonly layout?: catalogue.Grid) {
    this.orientation = layout?.orientation ?? "orthogonal";
    this.hasSquares = this.orientation !== "staggered" && this.orientation !== "hexagonal";
    this.measures = this.hasSquares ? ofSquares : measures[this.orientation as keyof typeof measures];
  }

  tileOf(position: Point): Point {
    if (this.hasSquares) return { x: Math.floor(position.x), y: Math.floor(position.y) };
    const { halfWidth, halfHeight, rowPitch } = this.measures;
    const { x, y } = this.turned(position);
    const nearestIn = (row: number): Point =>
      this.turned({ x: Math.floor((x / halfWidth - this.#shiftOf(row)) / 2), y: row });
    const gap = (tile: Point): number =>
      Math.hypot(this.centreOf(tile).x - position.x, this.centreOf(tile).y - position.y);
    const rowBefore = Math.floor((y - halfHeight) / rowPitch);
    const [one, other] = [nearestIn(rowBefore), nearestIn(rowBefore + 1)];
    return gap(other) < gap(one) ? other : one;
  }

  centreOf(tile: Point): Point {
    const { halfWidth, halfHeight, rowPitch } = this.measures;
    const { x, y } = this.turned(tile);
    return this.turned({ x: (2 * x + 1 + this.#shiftOf(y)) * halfWidth, y: halfHeight + y * rowPitch });
  }

  /** As positions. */
  corners(tile: Point): Point[] {
    const { halfWidth: x, halfHeight: y, rowPitch } = this.measures;
    const shoulder = rowPitch - y;
    const half = this.hasSquares
      ? [
          { x, y: -y },
          { x, y },
        ]
      : [
          { x: 0, y: -y },
          { x, y: -shoulder },
          { x, y: shoulder },
        ];
    const centre = this.centreOf(tile);
    return [1, -1].flatMap((sign) =>
      half
        .map((each) => this.turned(each))
        .map((each) => ({ x: centre.x + sign * each.x, y: centre.y + sign * each.y })),
    );
  }

  /** From a tile's centre to those of the tiles that share a side with it. */
  get sides(): Point[] {
    const { halfWidth, rowPitch } = this.measures;
    const along = { x: 2 * halfWidth, y: 0 };
    const slanting = [-halfWidth, halfWidth].map((x) => ({ x, y: rowPitch }));
    const half = this.hasSquares
      ? [along, { x: 0, y: 1 }]
      : [...(this.orientation === "hexagonal" ? [along] : []), ...slanting];
    return [-1, 1].flatMap((sign) => half.map(({ x, y }) => this.turned({ x: sign * x, y: sign * y })));
  }

  neighbours(tile: Point): Point[] {
    const { x, y } = this.centreOf(tile);
    return this.sides.map((side) => this.tileOf({ x: x + side.x, y: y + side.y }));
  }

  /** Between the map's axes, and those in which rows are what is shifted. */
  protected turned({ x, y }: Point): Point {
    return this.layout?.staggerX ? { x: y, y: x } : { x, y };
  }

  #shiftOf(row: number): number {
    return this.hasSquares ? 0 : (row & 1) ^ Number(this.layout?.staggerEven);
  }
}
