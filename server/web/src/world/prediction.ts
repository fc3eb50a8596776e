import type { Point } from "passerby-client";
import type { Terrain } from "./terrain.js";

interface Order {
  at: number;
  /** One of the two. */
  direction?: Point;
  goal?: Point;
}

export interface Circumstances {
  reported: Point & { vx: number; vy: number };
  /** From sending a command until its effect is heard of. */
  lagMs: number;
  /** In tiles a second. */
  speed: number;
  terrain: Terrain;
}

const stepMs = 10;
const longestLagMs = 600;
/** How quickly a wrong guess is mended: by 1 / e in this time. */
const mendingMs = 120;
const longestGlide = 3;

/**
 * Moves the player's own character before the server has answered. The server's news is one round trip old, so the
 * orders of that time are played on top of it.
 */
export class Prediction {
  shown: Point | undefined;
  #orders: Order[] = [];
  /** Where the last walk ends, so that the guess does not run past it. */
  #goal: Point | undefined;
  #lastFrame = 0;

  reset(): void {
    this.shown = undefined;
    this.yieldToServer();
  }

  /** For while the character moves by no order of the player's. */
  yieldToServer(): void {
    this.#goal = undefined;
    this.#orders = [];
  }

  steer(direction: Point, now: number): void {
    this.#goal = undefined;
    this.#orders.push({ at: now, direction });
  }

  walkTo(goal: Point, now: number): void {
    this.#goal = goal;
    this.#orders.push({ at: now, goal });
  }

  /** For when a command has been refused, and it may have been the walk. */
  doubtWalk(): void {
    this.#orders = this.#orders.filter((each) => each.direction);
  }

  advance(now: number, circumstances: Circumstances): Point {
    const since = now - Math.min(circumstances.lagMs, longestLagMs);
    this.#orders = this.#orders.filter((each) => each.at > since);
    let guess: Point = circumstances.reported;
    for (let time = since; time < now; time += stepMs)
      guess = this.#step(guess, time, Math.min(stepMs, now - time), circumstances);

    const elapsed = Math.min(now - this.#lastFrame, longestLagMs);
    this.#lastFrame = now;
    const moved = this.shown && this.#step(this.shown, now, Math.min(elapsed, mendingMs), circumstances);
    if (!moved || Math.hypot(guess.x - moved.x, guess.y - moved.y) > longestGlide) {
      this.shown = guess;
    } else {
      const share = 1 - Math.exp(-elapsed / mendingMs);
      this.shown = { x: moved.x + (guess.x - moved.x) * share, y: moved.y + (guess.y - moved.y) * share };
    }
    return this.shown;
  }

  #step(from: Point, time: number, ms: number, { reported, speed, terrain }: Circumstances): Point {
    const order = this.#orders.filter((each) => each.at <= time).at(-1);
    const goal = order ? order.goal : this.#goal;
    const toGoal = goal && { x: goal.x - from.x, y: goal.y - from.y };
    const heading = order?.direction ?? (order && toGoal) ?? { x: reported.vx, y: reported.vy };
    const length = Math.hypot(heading.x, heading.y);
    if (length === 0) return from;
    const reach = ((order ? speed : length) * ms) / 1000;
    if (goal && toGoal && Math.hypot(toGoal.x, toGoal.y) <= reach) return goal;
    return terrain.slide(from, (heading.x / length) * reach, (heading.y / length) * reach);
  }
}
