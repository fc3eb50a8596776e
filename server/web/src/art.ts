import { type catalogue, fetchCatalogue, type Point, type wire } from "passerby-client";
import type { Texture } from "pixi.js";
import { headroomOf, Images } from "./images.js";
import { translated } from "./language.js";

export interface Picture {
  frames: [Texture, ...Texture[]];
  /** With 4, the frames are as many runs: east, south, west and north. */
  directions?: number;
  /** As a share of a frame's size. */
  anchor: Point;
  pixelsPerTile: number;
  flat?: boolean;
  /** The clear pixels above its head. */
  headroom?: number;
}

export interface Layer {
  picture: Picture;
  /** Such as "#a04020". */
  tint?: string;
}

type Catalogue = Omit<catalogue.Catalogue, "$typeName">;

export function hashOf(text: string): number {
  return [...text].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % 1_000_003, 7);
}

/** The catalogue, with its pictures ready to draw. */
export class Art {
  readonly #pictures = new Map<string, Picture>();
  readonly #players: Picture[] = [];

  private constructor(
    readonly catalogue: Catalogue,
    readonly images: Images,
  ) {
    for (const entry of catalogue.pictures) {
      const picture = this.#cut(entry);
      if (picture && entry.group === "players") this.#players.push(picture);
      else if (picture) this.#pictures.set(`${entry.group}/${entry.key}`, picture);
    }
  }

  static none(): Art {
    return new Art(
      { maps: [], items: [], skills: [], pictures: [], languages: [], commands: [], walkSpeed: 0 },
      new Images(),
    );
  }

  async refreshed(root: URL): Promise<Art> {
    const catalogue = await fetchCatalogue(root);
    if (JSON.stringify(catalogue) === JSON.stringify(this.catalogue)) return this;
    await this.images.load(catalogue.pictures.map((each) => each.image));
    return new Art(catalogue, this.images);
  }

  item(key: string): catalogue.Item | undefined {
    return this.catalogue.items.find((each) => each.key === key);
  }

  itemName(key: string): string {
    return translated(this.item(key)?.name ?? key);
  }

  /** From the bottom up. `usual` stands in for a look that is empty, or has no picture at all. */
  layersOf(figure: wire.Figure | undefined, usual?: Picture): Layer[] {
    const drawable = (names: string[] = []): Layer[] =>
      names.flatMap((name) => {
        const [, key = name, tint] = /^(.*)(#[0-9a-f]{6})$/i.exec(name) ?? [];
        const picture = this.picture("looks", key);
        return picture ? { picture, tint } : [];
      });
    const own = drawable(figure?.look);
    return [...(own.length === 0 && usual ? [{ picture: usual }] : own), ...drawable(figure?.worn)];
  }

  /** The group is a field of the game's art.json. */
  picture(group: string, key: string): Picture | undefined {
    return this.#pictures.get(`${group}/${key}`);
  }

  pictureOf({ kind, name = "", item = "", npcKind = "" }: wire.Entity): Picture | undefined {
    if (kind === "player") return this.#players[hashOf(name) % this.#players.length];
    if (kind === "item") return this.picture("items", item);
    for (const words = name.split(" "); words.length > 0; words.pop()) {
      const named = this.picture("npcs", words.join(" "));
      if (named) return named;
    }
    return this.picture("kinds", npcKind);
  }

  #cut({
    image,
    cell,
    anchor,
    firstCell,
    frames,
    directions,
    pixelsPerTile,
    flat,
  }: catalogue.Picture): Picture | undefined {
    const source = this.images.source(image);
    if (!source || !cell || !anchor) return undefined;
    const columns = Math.floor(source.width / cell.x);
    const [first, ...rest] = Array.from({ length: frames * directions }, (_, frame) => firstCell + frame).flatMap(
      (index) =>
        this.images.cut(image, (index % columns) * cell.x, Math.floor(index / columns) * cell.y, cell.x, cell.y) ?? [],
    );
    if (!first) return undefined;
    const share = { x: anchor.x / cell.x, y: anchor.y / cell.y };
    return { frames: [first, ...rest], directions, anchor: share, pixelsPerTile, flat, headroom: headroomOf(first) };
  }
}
