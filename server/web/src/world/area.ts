import type { Point } from "passerby-client";

/** A rectangle, of tiles or of pixels. */
export interface Area extends Point {
  width: number;
  height: number;
}

export function cornersOf({ x, y, width, height }: Area): Point[] {
  return [x, x + width].flatMap((across) => [y, y + height].map((down) => ({ x: across, y: down })));
}

export function boundsOf(points: Point[]): Area {
  const [across, down] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...across), Math.min(...down)];
  return { x, y, width: Math.max(...across) - x, height: Math.max(...down) - y };
}

export function overlap(a: Area, b: Area): Area {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

export function overlaps(a: Area, b: Area): boolean {
  const { width, height } = overlap(a, b);
  return width > 0 && height > 0;
}

export function* tilesIn({ x, y, width, height }: Area): Generator<Point> {
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) yield { x: column, y: row };
  }
}
