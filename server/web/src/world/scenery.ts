import type { catalogue, Point } from "passerby-client";
import { Container, Graphics, Sprite } from "pixi.js";
import { idOf, isTransposed, lay, type Tileset } from "./tileset.js";
import type { Area, Zone } from "./zone.js";

/** How many tiles are laid beyond the screen. When half of that is used up, they are laid again. */
const margin = 12;
const plain = { ground: 0x4d6b45, otherGround: 0x49663f, wall: 0x6f6a73, wallFoot: 0x4a4650, portal: 0xffe9a8 };

function overlap(a: Area, b: Area): Area {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

function* tilesIn({ x, y, width, height }: Area): Generator<Point> {
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) yield { x: column, y: row };
  }
}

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

  update(visible: Area, now: number): void {
    const old = this.#laidAround;
    const keys = ["x", "y", "width", "height"] as const;
    if (!old || keys.some((key) => Math.abs(old[key] - visible[key]) > margin / 3)) this.#lay(visible);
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
    const wanted = {
      x: Math.floor(visible.x - margin),
      y: Math.floor(visible.y - margin),
      width: Math.ceil(visible.width + 2 * margin),
      height: Math.ceil(visible.height + 2 * margin),
    };
    for (const layer of this.zone.scene.layers)
      (layer.above ? this.above : this.below).addChild(this.#layer(layer, wanted));

    if (this.#tally.missing > 0 || this.#tally.drawn === 0) this.#addPlainShapes(overlap(wanted, this.zone.area));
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
      if (sprite && layer.standing)
        this.#props.push(
          this.standing.addChild(Object.assign(sprite, { alpha: container.alpha, tint: container.tint })),
        );
      else if (sprite) container.addChild(sprite);
    }
    for (const { area, cells } of layer.chunks) {
      if (!area) continue;
      for (const tile of tilesIn(overlap(area, wanted))) {
        const gid = cells[(tile.y - area.y) * area.width + tile.x - area.x] ?? 0;
        if (idOf(gid) !== 0) this.#addTile(container, gid, tile);
      }
    }
    return container;
  }

  /** A tile stands on its cell's bottom left corner, however large it is. */
  #addTile(layer: Container, gid: number, tile: Point): void {
    const tileset = this.zone.tilesetOf(gid);
    const sprite = this.#sprite(tileset, idOf(gid) - (tileset?.layout.firstGid ?? 0));
    if (!tileset || !sprite) return;
    const { width, height } = sprite.texture;
    const natural = isTransposed(gid) ? { x: height, y: width } : { x: width, y: height };
    const size = tileset.layout.fitsGrid ? this.zone.tile : natural;
    const x = tile.x * this.zone.tile.x + (tileset.layout.offset?.x ?? 0);
    const y = (tile.y + 1) * this.zone.tile.y + (tileset.layout.offset?.y ?? 0);
    lay(sprite, gid, { x, y: y - size.y }, { x: x + size.x, y: y - size.y }, { x, y });
    layer.addChild(sprite);
  }

  #prop({ npc, tileset, id, topLeft, topRight, bottomLeft }: catalogue.Prop, wanted: Area): Sprite | undefined {
    if (npc !== undefined || !topLeft || !topRight || !bottomLeft) return undefined;
    const reach = Math.hypot(topRight.x - bottomLeft.x, topRight.y - bottomLeft.y);
    const { x, y } = this.zone.tile;
    const bounds = {
      x: (topLeft.x - reach) / x,
      y: (topLeft.y - reach) / y,
      width: (2 * reach) / x,
      height: (2 * reach) / y,
    };
    const shared = overlap(bounds, wanted);
    const sprite = shared.width > 0 && shared.height > 0 && this.#sprite(this.zone.tilesets[tileset], idOf(id));
    if (!sprite) return undefined;
    lay(sprite, id, topLeft, topRight, bottomLeft);

    sprite.zIndex = Math.max(topLeft.y, bottomLeft.y) + Math.max(topRight.y - topLeft.y, 0);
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

  #addPlainShapes(area: Area): void {
    const { x: width, y: height } = this.zone.tile;
    const ground = new Graphics();
    const walls = new Graphics({ alpha: this.#tally.drawn > 0 ? 0.5 : 1 });
    for (const { x, y } of tilesIn(area)) {
      ground.rect(x * width, y * height, width, height).fill((x + y) % 2 === 0 ? plain.ground : plain.otherGround);
      if (!this.zone.terrain.isBlocked(x, y)) continue;
      walls.rect(x * width, y * height, width, height).fill(plain.wall);
      if (!this.zone.terrain.isBlocked(x, y + 1))
        walls.rect(x * width, (y + 0.7) * height, width, 0.3 * height).fill(plain.wallFoot);
    }
    for (const portal of this.zone.scene.portals) {
      walls.rect(portal.x * width, portal.y * height, portal.width * width, portal.height * height).fill(plain.portal);
    }
    this.below.addChildAt(ground, 0);
    this.below.addChild(walls);
  }
}
