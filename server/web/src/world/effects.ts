import type { Point, Projectile } from "passerby-client";
import { Container, Graphics, Sprite, Texture } from "pixi.js";
import type { Art } from "../art.js";
import type { Grid } from "./grid.js";

const frameMs = 90;
const burstMs = 450;
const mostBursts = 100;
/** Projectiles are drawn at chest height. */
const lift = 0.4;

interface Burst extends Point {
  at: number;
  colour: number;
  radius: number;
}

/** Projectiles, and small bursts of sparks. */
export class Effects {
  readonly container = new Container();
  readonly #sparks = this.container.addChild(new Graphics());
  /** Used again in each frame. */
  readonly #shots: Sprite[] = [];
  #bursts: Burst[] = [];

  /** `radius` is in tiles. */
  burst({ x, y }: Point, colour: number, radius: number): void {
    this.#bursts = [...this.#bursts.slice(-mostBursts), { x, y, colour, radius, at: performance.now() }];
  }

  update(projectiles: Iterable<Projectile>, grid: Grid, art: Art, now: number): void {
    let used = 0;
    for (const projectile of projectiles) {
      const sprite = this.#shots[used] ?? this.container.addChild(new Sprite({ anchor: 0.5 }));
      this.#shots[used++] = sprite;
      const picture = art.picture("projectiles", projectile.kind);
      sprite.texture = picture?.frames[Math.floor(now / frameMs) % picture.frames.length] ?? Texture.WHITE;
      sprite.tint = picture ? 0xffffff : 0xffc04d;
      if (picture) sprite.scale.set(grid.unit / picture.pixelsPerTile);
      else sprite.setSize(grid.unit * 0.4, grid.unit * 0.15);
      sprite.position = grid.toPixels(projectile);
      sprite.y -= lift * grid.unit;
      sprite.rotation = grid.angleOnScreen({ x: projectile.vx, y: projectile.vy });
    }
    for (const [index, sprite] of this.#shots.entries()) sprite.visible = index < used;
    this.#drawBursts(grid, now);
  }

  #drawBursts(grid: Grid, now: number): void {
    if (this.#bursts.length === 0) return;
    this.#sparks.clear();
    this.#bursts = this.#bursts.filter((each) => now - each.at < burstMs);
    for (const { x, y, at, colour, radius } of this.#bursts) {
      const age = Math.max(now - at, 0) / burstMs;
      for (let spoke = 0; spoke < 8; spoke++) {
        const angle = (spoke * Math.PI) / 4;
        const reach = radius * Math.sqrt(age);
        const spark = grid.toPixels({ x: x + Math.cos(angle) * reach, y: y + Math.sin(angle) * reach * 0.7 });
        this.#sparks.rect(spark.x, spark.y, grid.unit / 10, grid.unit / 10).fill({ color: colour, alpha: 1 - age });
      }
    }
  }
}
