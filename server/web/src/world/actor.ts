import type { Point, Sighting, wire } from "passerby-client";
import { Color, Container, Graphics, Sprite } from "pixi.js";
import { hashOf, type Picture } from "../art.js";
import type { Game } from "../game.js";
import { isFoe, Label, nameOf } from "./label.js";
import type { Zone } from "./zone.js";

/** How far it walks for each frame of its picture, in tiles. */
const stride = 0.45;
const flashMs = 140;
const lungeMs = 180;
/** Its own drawing is in sixteenths of a tile. */
const unit = 16;
const outline = { color: 0x1d1722, width: 1 };

function plainShape(entity: wire.Entity): Graphics {
  const hue = entity.kind === "item" ? 48 : isFoe(entity) ? 4 : hashOf(entity.name ?? "") % 360;
  const colour = new Color({ h: hue, s: 60, l: 58 });
  const shape = new Graphics();
  if (entity.kind === "item") return shape.poly([0, -6, 4, -2, 0, 2, -4, -2]).fill(colour).stroke(outline);
  shape
    .roundRect(-4, -9, 8, 11, entity.kind === "player" ? 4 : 1)
    .fill(colour)
    .stroke(outline);
  return shape.circle(0, -12, 3.5).fill(0xf2d3b0).stroke(outline);
}

/** A picture that faces only east is mirrored. */
function pose(
  sprite: Sprite,
  { frames, directions = 1 }: Picture,
  angle: number,
  isMirrored: boolean,
  step: number,
): void {
  const run = Math.max(Math.floor(frames.length / directions), 1);
  const direction = directions === 1 ? 0 : (Math.round(angle / (Math.PI / 2)) + 4) % 4;
  sprite.texture = frames[direction * run + (step % run)] ?? frames[0];
  sprite.scale.x = sprite.scale.y * (directions === 1 && isMirrored ? -1 : 1);
}

/** All that decides which pictures it is drawn with. */
function guiseOf({ name, figure }: wire.Entity): string {
  return JSON.stringify([name, figure?.look, figure?.worn]);
}

/** One object in view: its pictures, and its label. */
export class Actor {
  readonly figure = new Container();
  readonly label = new Label();
  position: Point = { x: 0, y: 0 };
  /** In tiles, from where it stands. */
  readonly size: Point;

  readonly #ring = new Graphics().ellipse(0, 1, 8, 4).stroke({ color: 0xffd866, width: 1 });
  readonly #body = new Container();
  readonly #picture: Picture | undefined;
  readonly #layers: { sprite: Sprite; picture: Picture }[];
  /** In radians. The server's word for it counts when that changes. */
  #angle = 0;
  #reportedFacing = 0;
  #isMirrored = false;
  #walked = 0;
  #movedAt = Number.NEGATIVE_INFINITY;
  #hurtAt = Number.NEGATIVE_INFINITY;
  #lunge = { at: Number.NEGATIVE_INFINITY, x: 0, y: 0 };

  constructor(
    public entity: wire.Entity,
    private readonly game: Game,
    private readonly zone: Zone,
  ) {
    const layers = game.art.layersOf(entity.figure, game.art.pictureOf(entity) ?? zone.pictureOf(entity.name));
    const picture = layers[0]?.picture;
    this.#picture = picture;
    this.#layers = layers.map(({ picture, tint = "#ffffff" }) => ({
      picture,
      sprite: new Sprite({
        texture: picture.frames[0],
        anchor: picture.anchor,
        scale: unit / picture.pixelsPerTile,
        tint,
      }),
    }));
    if (!picture) this.#body.addChild(plainShape(entity));
    for (const { sprite } of this.#layers) this.#body.addChild(sprite);
    const headroom = picture ? (picture.headroom ?? 0) / picture.pixelsPerTile : 0;
    this.size = { x: this.#body.width / unit, y: -this.#body.getLocalBounds().y / unit - headroom };
    if (!picture || picture.frames.length > 1) {
      const radius = Math.max(5, this.size.x * 3.5);
      this.figure.addChild(new Graphics().ellipse(0, 1, radius, radius * 0.42).fill({ color: 0, alpha: 0.25 }));
    }
    this.figure.addChild(this.#ring, this.#body);
    this.figure.scale.set(zone.grid.unit / unit);
    this.describe(entity);
  }

  /** Otherwise it must be made anew. */
  canShow(entity: wire.Entity): boolean {
    return entity.figure === this.entity.figure
      ? entity.name === this.entity.name
      : guiseOf(entity) === guiseOf(this.entity);
  }

  describe(entity: wire.Entity): void {
    this.entity = entity;
    const { count = 1 } = entity;
    this.label.describe(entity, nameOf(entity) + (count > 1 ? ` × ${count}` : ""));
  }

  flinch(): void {
    this.#hurtAt = performance.now();
  }

  strikeAt({ x, y }: Point): void {
    const angle = this.zone.grid.angleOnScreen({ x: x - this.position.x, y: y - this.position.y });
    this.#lunge = { at: performance.now(), x: Math.cos(angle), y: Math.sin(angle) };
    this.#face(angle);
  }

  update(position: Point, { facing }: Sighting, now: number): void {
    const { grid } = this.zone;
    const radians = (facing * Math.PI) / 180;
    if (facing !== this.#reportedFacing) this.#face(grid.angleOnScreen({ x: Math.cos(radians), y: Math.sin(radians) }));
    this.#reportedFacing = facing;
    const step = Math.hypot(position.x - this.position.x, position.y - this.position.y);
    if (step > 0.01 && step < 2 && !this.entity.shoved) {
      this.#face(grid.angleOnScreen({ x: position.x - this.position.x, y: position.y - this.position.y }));
      this.#walked += step;
      this.#movedAt = now;
    }
    this.position = position;
    this.figure.position = grid.toPixels(position);
    this.figure.zIndex = this.#picture?.flat || this.entity.kind === "item" ? Number.MIN_SAFE_INTEGER : this.figure.y;
    this.#ring.visible = this.entity.id === this.game.targetId;

    const frame = now - this.#movedAt < 100 ? Math.floor(this.#walked / stride) : 0;
    for (const { sprite, picture } of this.#layers) pose(sprite, picture, this.#angle, this.#isMirrored, frame);
    const reach = 4 * Math.sin(Math.PI * Math.min((now - this.#lunge.at) / lungeMs, 1));
    const isDead = this.entity.vitals?.dead ?? false;
    this.#body.position.set(this.#lunge.x * reach, this.#lunge.y * reach);
    this.#body.rotation = isDead ? -Math.PI / 2 : 0;
    this.#body.tint = isDead ? 0x8888a0 : now - this.#hurtAt < flashMs ? 0xff6060 : 0xffffff;
  }

  covers(point: Point): boolean {
    // A click on a raft means to step onto it.
    if (this.#picture?.flat) return false;
    const { grid } = this.zone;
    const { x, y } = grid.toPixels(point);
    const above = (this.figure.y - y) / grid.unit;
    return (
      Math.abs(x - this.figure.x) / grid.unit < Math.max(0.5, this.size.x / 3) && above > -0.4 && above < this.size.y
    );
  }

  destroy(): void {
    this.figure.destroy({ children: true });
    this.label.element.remove();
  }

  #face(angle: number): void {
    this.#angle = angle;
    if (Math.abs(Math.cos(angle)) > 0.1) this.#isMirrored = Math.cos(angle) < 0;
  }
}
