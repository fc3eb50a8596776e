import type { catalogue, Point, Sighting } from "passerby-client";
import type { Game } from "../game.js";
import { t } from "../language.js";
import { isFoe } from "../world/label.js";
import { Terrain } from "../world/terrain.js";

/** The server allows half a tile more for each. */
const reach = { talk: 2.5, trade: 2.5, pickup: 1.5 };
/** How far a target may move before the way to it is chosen again. */
const slack = 0.25;
const noticeRadius = 8;
/** In seconds. */
const clockErrors = [-0.2, -0.1, 0, 0.1, 0.2];

interface Errand {
  command: keyof typeof reach;
  target: number;
  /** Where the target was when the way to it was chosen. */
  lastSeen?: Point;
}

/** Turns what the player means into commands. */
export class Actions {
  /** The point of the map that the pointer is over. */
  aim: Point = { x: 0, y: 0 };
  #errand: Errand | undefined;

  constructor(private readonly game: Game) {
    game.frame.listen(() => this.#pursueErrand());
    for (const kind of ["welcome", "error"] as const) {
      game.client.on(kind, () => {
        this.#errand = undefined;
      });
    }
  }

  steer(onScreen: Point): void {
    this.#errand = undefined;
    const direction = this.game.zone?.grid.headingFor(onScreen) ?? onScreen;
    if (this.game.client.send("steer", { dx: direction.x, dy: direction.y }))
      this.game.prediction.steer(direction, performance.now());
  }

  walkTo(point: Point): void {
    this.#errand = undefined;
    this.#move(point);
  }

  /** Does the obvious thing with an object. */
  engage(sighting: Sighting | undefined): void {
    if (!sighting || sighting === this.game.client.view.self) return;
    const { entity } = sighting;
    if (entity.kind !== "item") this.game.targetId = entity.id;
    if (isFoe(entity)) this.attack(entity.id);
    else if (entity.kind !== "player") this.approach(entity.kind === "item" ? "pickup" : "talk", entity.id);
  }

  engageNearest(foes: boolean): void {
    this.engage(
      this.#nearest((each) => each.entity.kind !== "player" && !each.entity.master && isFoe(each.entity) === foes),
    );
  }

  attack(target: number): void {
    this.#errand = undefined;
    this.game.client.send("attack", { target, chase: true });
  }

  /** Walks near enough, and then sends the command. */
  approach(command: Errand["command"], target: number): void {
    this.#errand = { command, target };
    this.#pursueErrand();
  }

  cast(skill: catalogue.Skill): void {
    const picked = this.game.target;
    const isPlayer = picked?.entity.kind === "player";
    const foe = picked && (isPlayer || isFoe(picked.entity)) ? picked : this.#nearest((each) => isFoe(each.entity));
    const target = skill.target === "enemy" ? foe : skill.target === "ally" && isPlayer ? picked : undefined;
    if (skill.target === "enemy" && !foe) this.game.hint.emit(t("There is no enemy near."));
    else
      this.game.client.send("cast", {
        skill: skill.key,
        target: target?.entity.id,
        ...this.#terrain.tiling.tileOf(this.aim),
      });
  }

  get #terrain(): Terrain {
    return this.game.zone?.terrain ?? Terrain.unknown;
  }

  #move(point: Point): void {
    const { tiling } = this.#terrain;
    const tile = tiling.tileOf(point);
    if (this.game.client.send("move", tile)) this.game.prediction.walkTo(tiling.centreOf(tile), performance.now());
  }

  #nearest(matches: (sighting: Sighting) => boolean): Sighting | undefined {
    const distance = (each: Sighting): number => this.game.distanceTo(each.at(this.game.tick));
    const near = [...this.game.client.view.objects.values()].filter(
      (each) => matches(each) && distance(each) < noticeRadius,
    );
    return near.sort((a, b) => distance(a) - distance(b))[0];
  }

  #pursueErrand(): void {
    const errand = this.#errand;
    const there = errand && this.game.client.view.objects.get(errand.target)?.at(this.game.tick);
    const { self } = this.game.client.view;
    if (!errand || !there || !self) return;
    const here = self.at(this.game.tick);
    const terrain = this.#terrain;
    const range = reach[errand.command];
    // The server may have a walker a step ahead or behind, where a corner is still in the way.
    const staysInSight = clockErrors.every((time) =>
      terrain.hasSight({ x: here.x + here.vx * time, y: here.y + here.vy * time }, there),
    );
    if (this.game.distanceTo(there) <= range && staysInSight) {
      this.steer({ x: 0, y: 0 });
      this.game.client.send(errand.command, { target: errand.target });
      return;
    }
    if (errand.lastSeen && Math.hypot(there.x - errand.lastSeen.x, there.y - errand.lastSeen.y) < slack) return;
    errand.lastSeen = there;
    // Where the map has no way, a script may have opened one.
    this.#move(terrain.spotToReach(here, there, range - slack) ?? this.#openSpotNear(there));
  }

  /** A shopkeeper may stand on a blocked tile, such as a counter. */
  #openSpotNear(point: Point): Point {
    const terrain = this.#terrain;
    const open = [terrain.tiling.tileOf(point), ...terrain.tiling.neighbours(terrain.tiling.tileOf(point))]
      .filter(({ x, y }) => !terrain.isBlocked(x, y))
      .map((tile) => terrain.tiling.centreOf(tile));
    return open.sort((a, b) => this.game.distanceTo(a) - this.game.distanceTo(b))[0] ?? point;
  }
}
