import type { catalogue, Point } from "passerby-client";
import type { Picture } from "../art.js";
import type { Images } from "../images.js";
import { Terrain } from "./terrain.js";
import { idOf, Tileset } from "./tileset.js";

export type Area = Pick<catalogue.Area, "x" | "y" | "width" | "height">;

/** A map, with its images fetched. */
export class Zone {
  readonly terrain: Terrain;
  readonly tilesets: Tileset[];
  readonly area: Area;
  /** In pixels. */
  readonly tile: Point;

  private constructor(
    readonly scene: catalogue.Scene,
    readonly images: Images,
  ) {
    this.terrain = new Terrain(scene);
    this.tilesets = scene.tilesets.map((each) => new Tileset(each, images));
    this.area = scene.area ?? { x: 0, y: 0, width: 1, height: 1 };
    this.tile = scene.tileSize ?? { x: 16, y: 16 };
  }

  static async load(scene: catalogue.Scene, images: Images): Promise<Zone> {
    const holders = [...scene.layers, ...scene.tilesets, ...scene.tilesets.flatMap((each) => each.tiles)];
    await images.load(holders.map((each) => each.image));
    return new Zone(scene, images);
  }

  toPixels({ x, y }: Point): Point {
    return { x: x * this.tile.x, y: y * this.tile.y };
  }

  tilesetOf(gid: number): Tileset | undefined {
    return this.tilesets.filter(({ layout }) => layout.firstGid > 0 && layout.firstGid <= idOf(gid)).at(-1);
  }

  /** For an NPC that is a tile object in the map. */
  pictureOf(name: string | undefined): Picture | undefined {
    const prop = this.scene.layers
      .flatMap((each) => each.props)
      .find((each) => each.npc !== undefined && each.npc === name);
    const texture = prop && this.tilesets[prop.tileset]?.texture(idOf(prop.id));
    return texture && { frames: [texture], anchor: { x: 0.5, y: 0.5 }, pixelsPerTile: this.tile.x };
  }
}
