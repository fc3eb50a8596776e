import type { catalogue, View } from "passerby-client";
import type { Picture } from "../art.js";
import type { Images } from "../images.js";
import type { Area } from "./area.js";
import { Grid } from "./grid.js";
import { Terrain } from "./terrain.js";
import { idOf, Tileset } from "./tileset.js";

/** A map, with its images fetched. */
export class Zone {
  readonly terrain: Terrain;
  readonly tilesets: Tileset[];
  readonly area: Area;
  readonly grid: Grid;

  private constructor(
    readonly scene: catalogue.Scene,
    readonly images: Images,
    edits: View["changedTiles"],
  ) {
    this.terrain = new Terrain(scene, edits);
    this.tilesets = scene.tilesets.map((each) => new Tileset(each, images));
    this.area = scene.area ?? { x: 0, y: 0, width: 1, height: 1 };
    this.grid = new Grid(scene);
  }

  static async load(scene: catalogue.Scene, images: Images, edits: View["changedTiles"]): Promise<Zone> {
    const holders = [...scene.layers, ...scene.tilesets, ...scene.tilesets.flatMap((each) => each.tiles)];
    await images.load(holders.map((each) => each.image));
    return new Zone(scene, images, edits);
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
    if (!texture) return undefined;
    // Seen from above it stands under its middle, and otherwise at its foot.
    const foot = this.grid.orientation === "orthogonal" ? 0 : 1 - this.grid.cell.y / 2 / texture.height;
    return { frames: [texture], anchor: { x: 0.5, y: Math.max(foot, 0.5) }, pixelsPerTile: this.grid.unit };
  }
}
