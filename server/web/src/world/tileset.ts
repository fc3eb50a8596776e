import type { catalogue, Point } from "passerby-client";
import { Matrix, type Sprite, type Texture } from "pixi.js";
import type { Images } from "../images.js";

const idBits = 0x0fffffff;
const turnedByAThird = 0x10000000;
const flipped = { across: 0x80000000, down: 0x40000000, diagonally: 0x20000000 };

export function idOf(gid: number): number {
  return gid & idBits;
}

export function isTransposed(gid: number): boolean {
  return (gid & flipped.diagonally) !== 0;
}

/** On a hexagonal map, two of a gid's bits turn its tile. Gives the gid without them, and the angle in radians. */
export function turnOfHexagon(gid: number): [number, number] {
  const sixths = (gid & flipped.diagonally ? 1 : 0) + (gid & turnedByAThird ? 2 : 0);
  return [gid & ~(flipped.diagonally | turnedByAThird), (sixths * Math.PI) / 3];
}

/** Stretches a tile over the parallelogram with these three corners, flipped as its gid says. */
export function lay(sprite: Sprite, gid: number, topLeft: Point, topRight: Point, bottomLeft: Point): void {
  const place = (x: number, y: number): Point => {
    let [u, v] = isTransposed(gid) ? [y, x] : [x, y];
    if (gid & flipped.across) u = 1 - u;
    if (gid & flipped.down) v = 1 - v;
    return {
      x: topLeft.x + u * (topRight.x - topLeft.x) + v * (bottomLeft.x - topLeft.x),
      y: topLeft.y + u * (topRight.y - topLeft.y) + v * (bottomLeft.y - topLeft.y),
    };
  };
  const [origin, right, down] = [place(0, 0), place(1, 0), place(0, 1)];
  const { width, height } = sprite.texture;
  sprite.setFromMatrix(
    new Matrix(
      (right.x - origin.x) / width,
      (right.y - origin.y) / width,
      (down.x - origin.x) / height,
      (down.y - origin.y) / height,
      origin.x,
      origin.y,
    ),
  );
}

/** One of a map's tilesets, whose tiles are cut out as they are needed. */
export class Tileset {
  readonly #details: Map<number, catalogue.Tile>;
  readonly #textures = new Map<number, Texture | undefined>();

  constructor(
    readonly layout: catalogue.Tileset,
    private readonly images: Images,
  ) {
    this.#details = new Map(layout.tiles.map((each) => [each.id, each]));
  }

  isAnimated(id: number): boolean {
    return (this.#details.get(id)?.frames.length ?? 0) > 0;
  }

  /** Nothing if its art is missing. */
  texture(id: number, now = 0): Texture | undefined {
    const shown = this.#frameOf(id, now);
    if (!this.#textures.has(shown)) this.#textures.set(shown, this.#cut(shown));
    return this.#textures.get(shown);
  }

  #frameOf(id: number, now: number): number {
    const frames = this.#details.get(id)?.frames ?? [];
    let time = now % frames.reduce((sum, frame) => sum + frame.ms, 0);
    for (const frame of frames) {
      time -= frame.ms;
      if (time < 0) return frame.tile;
    }
    return id;
  }

  #cut(id: number): Texture | undefined {
    const own = this.#details.get(id);
    const whole = this.images.source(own?.image);
    if (whole && own?.corner && own.size) {
      // A tile whose size the file does not give has its tileset's, which is that of the largest.
      const { x, y } = own.corner;
      return this.images.cut(
        own.image,
        x,
        y,
        Math.min(own.size.x, whole.width - x),
        Math.min(own.size.y, whole.height - y),
      );
    }
    const { image, tileSize: tile, margin, spacing } = this.layout;
    const source = this.images.source(image);
    if (!source || !tile) return undefined;
    const columns = Math.floor((source.width - margin + spacing) / (tile.x + spacing));
    const x = margin + (id % columns) * (tile.x + spacing);
    const y = margin + Math.floor(id / columns) * (tile.y + spacing);
    return this.images.cut(image, x, y, tile.x, tile.y);
  }
}
