import { TickClock } from "./clock.js";
import type {
  Entity,
  Landing,
  Launch,
  ServerMessage,
  Snapshot,
  Welcome,
} from "./generated/passerby/wire/v1/wire_pb.js";
import { Panels } from "./panels.js";
import { ChangedTiles } from "./tiles.js";

/** In tiles. */
export interface Point {
  x: number;
  y: number;
}

/** Where something is at a tick, and its velocity in tiles a second. */
interface Motion extends Point {
  tick: number;
  vx: number;
  vy: number;
}

export interface Projectile extends Point {
  id: number;
  kind: string;
  vx: number;
  vy: number;
}

/** More than a delay of any use can look back over. */
const motionsKept = 16;
/** A longer step within one tick is a teleport. */
const longestStep = 2;

function advanced(motion: Motion, tick: number, rate: number): Motion {
  const seconds = (tick - motion.tick) / rate;
  return { ...motion, tick, x: motion.x + motion.vx * seconds, y: motion.y + motion.vy * seconds };
}

/** An object in view, and how it has lately moved. */
export class Sighting {
  /** In degrees, clockwise from the east, as last reported. */
  facing = 0;
  readonly #motions: Motion[] = [];

  constructor(
    /** As it was last reported. For where it is now, use `at`. */
    public entity: Entity,
    tick: number,
    private readonly rate: number,
  ) {
    this.update(entity, tick);
  }

  update(entity: Entity, tick: number): void {
    const { x, y, vx, vy } = entity;
    this.entity = entity.kind === undefined ? { ...this.entity, x, y, vx, vy } : entity;
    if (entity.kind !== undefined) this.facing = entity.facing ?? 0;
    if ((vx !== 0 || vy !== 0) && !this.entity.shoved)
      this.facing = Math.round((Math.atan2(vy, vx) * 180) / Math.PI + 360) % 360;
    if (this.#motions.push({ tick, x, y, vx, vy }) > motionsKept) this.#motions.shift();
  }

  /** Exact at whole ticks that have been heard of, and smooth between them. */
  at(tick: number): Motion {
    const laterIndex = this.#motions.findIndex((each) => each.tick > tick);
    const later = this.#motions[laterIndex];
    const earlier = later ? this.#motions[laterIndex - 1] : this.#motions.at(-1);
    if (!earlier) return later as Motion;
    if (!later || later.tick - tick >= 1) return advanced(earlier, tick, this.rate);
    const from = advanced(earlier, later.tick - 1, this.rate);
    if (Math.hypot(later.x - from.x, later.y - from.y) > longestStep) return from;
    return advanced(
      { ...from, vx: (later.x - from.x) * this.rate, vy: (later.y - from.y) * this.rate },
      tick,
      this.rate,
    );
  }
}

/** All that a player can see, kept from the server's messages. */
export class View {
  welcome: Welcome | undefined;
  /** Of the last welcome or teleport. */
  epoch = 0;
  readonly objects = new Map<number, Sighting>();
  readonly panels = new Panels();
  readonly changedTiles = new ChangedTiles();
  readonly clock = new TickClock();
  readonly #flights = new Map<number, Motion & Projectile & { until: number }>();

  /** The player's own character. */
  get self(): Sighting | undefined {
    return this.welcome && this.objects.get(this.welcome.id);
  }

  find(name: string): Sighting | undefined {
    return [...this.objects.values()].find((each) => each.entity.name === name);
  }

  /** The tick to draw. It lags the latest packets by two, so that a turn is known before it is shown. */
  displayTick(now: number = performance.now()): number {
    return this.clock.tickAt(now) - this.clock.delayAt(now) - 2;
  }

  *projectiles(tick: number): Generator<Projectile> {
    for (const flight of this.#flights.values()) {
      if (flight.tick <= tick && tick < flight.until) yield { ...flight, ...advanced(flight, tick, this.clock.rate) };
    }
  }

  apply(message: ServerMessage, now: number = performance.now()): void {
    const { body } = message;
    this.panels.apply(message);
    this.changedTiles.apply(message);
    if (body.case === "welcome") this.#start(body.value, now);
    if (body.case === "teleport") this.epoch = body.value.epoch;
    if (body.case === "snapshot") this.#change(body.value, now);
    if (body.case === "launch") this.#launch(body.value);
    if (body.case === "landing") this.#land(body.value);
  }

  #start(welcome: Welcome, now: number): void {
    this.welcome = welcome;
    this.epoch = welcome.epoch;
    this.objects.clear();
    this.#flights.clear();
    this.clock.reset(welcome.tick, welcome.rate, now);
  }

  #change({ tick, enter, update, leave }: Snapshot, now: number): void {
    this.clock.observe(tick, now);
    for (const entity of enter) this.objects.set(entity.id, new Sighting(entity, tick, this.clock.rate));
    for (const entity of update) this.objects.get(entity.id)?.update(entity, tick);
    for (const id of leave) this.objects.delete(id);
  }

  #launch({ tick, kind, x, y, until, shots }: Launch): void {
    // The map is in order of launch, so this finds the spent ones without a walk over the rest.
    for (const [id, flight] of this.#flights) {
      if (flight.until + motionsKept > tick) break;
      this.#flights.delete(id);
    }
    for (const { id, vx, vy } of shots) this.#flights.set(id, { id, kind, tick, until, x, y, vx, vy });
  }

  #land({ tick, impacts, expired }: Landing): void {
    for (const id of [...impacts.map((each) => each.id), ...expired]) {
      const flight = this.#flights.get(id);
      if (flight) flight.until = tick;
    }
  }
}
