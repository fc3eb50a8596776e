import type { catalogue, Point } from "passerby-client";
import { Container, Graphics, Sprite } from "pixi.js";
import { type Area, boundsOf, overlap, overlaps, tilesIn } from "./area.js";
import { idOf, isTransposed, lay, type Tileset, turnOfHexagon } from "./tileset.js";
import type { Zone } from "./zone.js";

/** How many tiles are laid beyond the screen. When half of that is used up, they are laid again. */
const margin = 12;
const plain = { ground: 0x4d6b45, otherGround: 0x49663f, wall: 0x6f6a73, lowWall: 0x4f6a80, portal: 0xffe9a8 };

/** Tiled puts the opacity first, and CSS last. */
export function colourOf(tiled: string, otherwise: number): number {
  return /^#([\da-f]{2})?[\da-f]{6}$/i.test(tiled) ? Number.parseInt(tiled.slice(-6), 16) : otherwise;
}

/** Draws the part of a map that is near the screen, so that a map of any size costs the same. */
export class Scenery {
  readonly below = new Container();
  readonly above = new Container();
  #props: Sprite[] = [];
  #animated: { sprite: Sprite; tileset: Tileset; id: number }[] = [];
  #laidAround: Area | undefined;
  #tally = { drawn: 0, missing: 0 };

  /** Tile objects go into `standing`, which is sorted by how far down the map things are. */
  constructor(
    private readonly zone: Zone,
    private readonly standing: Container,
  ) {}

  /** `visible` is in the map's pixels. */
  update(visible: Area, now: number): void {
    const slack = (margin / 3) * Math.min(this.zone.grid.cell.x, this.zone.grid.cell.y);
    const old = this.#laidAround;
    const keys = ["x", "y", "width", "height"] as const;
    if (!old || keys.some((key) => Math.abs(old[key] - visible[key]) > slack)) this.#lay(visible);
    for (const { sprite, tileset, id } of this.#animated) sprite.texture = tileset.texture(id, now) ?? sprite.texture;
  }

  destroy(): void {
    this.#clear();
    this.below.destroy();
    this.above.destroy();
  }

  #clear(): void {
    for (const each of [...this.below.removeChildren(), ...this.above.removeChildren(), ...this.#props])
      each.destroy({ children: true });
    this.#props = [];
    this.#animated = [];
    this.#tally = { drawn: 0, missing: 0 };
  }

  #lay(visible: Area): void {
    this.#clear();
    this.#laidAround = visible;
    const { x, y } = this.zone.grid.cell;
    const wanted = {
      x: visible.x - margin * x,
      y: visible.y - margin * y,
      width: visible.width + 2 * margin * x,
      height: visible.height + 2 * margin * y,
    };
    for (const layer of this.zone.scene.layers)
      (layer.above ? this.above : this.below).addChild(this.#layer(layer, wanted));

    if (this.#tally.missing > 0 || this.#tally.drawn === 0) this.#addPlainShapes(wanted);
  }

  /** On an isometric map, half of the columns and rows under a rectangle lie beside it. */
  *#tilesIn(area: Area, wanted: Area): Generator<Point> {
    const { grid } = this.zone;
    for (const tile of tilesIn(overlap(area, grid.tilesUnder(wanted)))) {
      if (overlaps({ ...grid.topLeftOf(tile), width: grid.cell.x, height: grid.cell.y }, wanted)) yield tile;
    }
  }

  #stand(sprite: Sprite, { alpha, tint }: Container): void {
    this.#props.push(this.standing.addChild(Object.assign(sprite, { alpha, tint })));
  }

  #layer(layer: catalogue.Layer, wanted: Area): Container {
    const container = new Container({
      alpha: layer.opacity,
      tint: colourOf(layer.tint, 0xffffff),
      x: layer.offset?.x,
      y: layer.offset?.y,
    });
    const source = this.zone.images.source(layer.image);
    if (source) {
      container.addChild(Sprite.from(source));
      this.#tally.drawn++;
    }
    for (const prop of layer.props) {
      const sprite = this.#prop(prop, wanted);
      if (sprite && layer.standing) this.#stand(sprite, container);
      else if (sprite) container.addChild(sprite);
    }
    for (const { area, cells } of layer.chunks) {
      if (!area) continue;
      for (const tile of this.#tilesIn(area, wanted)) {
        const gid = cells[(tile.y - area.y) * area.width + tile.x - area.x] ?? 0;
        if (idOf(gid) !== 0) this.#addTile(container, gid, tile, layer.above);
      }
    }
    return container;
  }

  /** A tile stands on its cell's bottom left corner, however large it is. */
  #addTile(layer: Container, written: number, tile: Point, isAbove: boolean): void {
    const { grid, terrain } = this.zone;
    const [gid, turn] = grid.orientation === "hexagonal" ? turnOfHexagon(written) : [written, 0];
    const tileset = this.zone.tilesetOf(gid);
    const sprite = this.#sprite(tileset, idOf(gid) - (tileset?.layout.firstGid ?? 0));
    if (!tileset || !sprite) return;
    const { width, height } = sprite.texture;
    const natural = isTransposed(gid) ? { x: height, y: width } : { x: width, y: height };
    const size = tileset.layout.fitsGrid ? grid.cell : natural;
    const cell = grid.topLeftOf(tile);
    const middle = {
      x: cell.x + size.x / 2 + (tileset.layout.offset?.x ?? 0),
      y: cell.y + grid.cell.y - size.y / 2 + (tileset.layout.offset?.y ?? 0),
    };
    const corner = (across: number, down: number): Point => ({
      x: middle.x + (across * size.x * Math.cos(turn) - down * size.y * Math.sin(turn)) / 2,
      y: middle.y + (across * size.x * Math.sin(turn) + down * size.y * Math.cos(turn)) / 2,
    });
    lay(sprite, gid, corner(-1, -1), corner(1, -1), corner(-1, 1));
    layer.addChild(sprite);
    if (grid.orientation === "orthogonal") return;
    // Seen from the side, what is nearer is drawn later, and a tall wall hides whoever is behind it.
    sprite.zIndex = cell.y + grid.cell.y / 2;
    if (isAbove || middle.y - size.y / 2 >= cell.y || !terrain.isWall(tile)) return;
    sprite.position.set(sprite.x + layer.x, sprite.y + layer.y);
    this.#stand(sprite, layer);
  }

  #prop({ npc, tileset, id, topLeft, topRight, bottomLeft }: catalogue.Prop, wanted: Area): Sprite | undefined {
    if (npc !== undefined || !topLeft || !topRight || !bottomLeft) return undefined;
    const bottomRight = { x: topRight.x + bottomLeft.x - topLeft.x, y: topRight.y + bottomLeft.y - topLeft.y };
    const bounds = boundsOf([topLeft, topRight, bottomLeft, bottomRight]);
    const sprite = overlaps(bounds, wanted) && this.#sprite(this.zone.tilesets[tileset], idOf(id));
    if (!sprite) return undefined;
    lay(sprite, id, topLeft, topRight, bottomLeft);

    const { orientation, cell } = this.zone.grid;
    sprite.zIndex = bounds.y + bounds.height - (orientation === "orthogonal" ? 0 : cell.y / 2);
    return sprite;
  }

  #sprite(tileset: Tileset | undefined, id: number): Sprite | undefined {
    const texture = tileset?.texture(id);
    this.#tally[texture ? "drawn" : "missing"]++;
    if (!tileset || !texture) return undefined;
    const sprite = new Sprite(texture);
    if (tileset.isAnimated(id)) this.#animated.push({ sprite, tileset, id });
    return sprite;
  }

  #addPlainShapes(wanted: Area): void {
    const { grid, terrain, scene, area } = this.zone;
    const ground = new Graphics();
    const walls = new Graphics({ alpha: this.#tally.drawn > 0 ? 0.5 : 1 });
    for (const tile of this.#tilesIn(area, wanted)) {
      const outline = grid.outlineOf(tile);
      ground.poly(outline).fill((tile.x + tile.y) % 2 === 0 ? plain.ground : plain.otherGround);
      if (terrain.isBlocked(tile.x, tile.y))
        walls.poly(outline).fill(terrain.isWall(tile) ? plain.wall : plain.lowWall);
    }
    for (const portal of scene.portals) {
      for (const tile of this.#tilesIn(portal, wanted)) walls.poly(grid.outlineOf(tile)).fill(plain.portal);
    }
    this.below.addChildAt(ground, 0);
    this.below.addChild(walls);
  }
}
