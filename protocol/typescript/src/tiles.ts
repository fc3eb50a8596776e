import type { ServerMessage } from "./generated/passerby/wire/v1/wire_pb.js";

interface ChangedTile {
  x: number;
  y: number;
  isBlocked: boolean;
}

/** The tiles that scripts have blocked or opened, whatever the map says. */
export class ChangedTiles {
  readonly #tiles = new Map<string, ChangedTile>();

  /** Undefined if it is as the map has it. */
  isBlocked(x: number, y: number): boolean | undefined {
    return this.#tiles.get(`${x},${y}`)?.isBlocked;
  }

  [Symbol.iterator](): Iterator<ChangedTile> {
    return this.#tiles.values();
  }

  apply({ body }: ServerMessage): void {
    if (body.case === "welcome" || (body.case === "tiles" && body.value.afresh)) this.#tiles.clear();
    if (body.case !== "tiles") return;
    this.#mark(body.value.blocked, true);
    this.#mark(body.value.opened, false);
  }

  #mark(pairs: number[], isBlocked: boolean): void {
    for (let at = 0; at + 1 < pairs.length; at += 2) {
      const [x, y] = pairs.slice(at, at + 2) as [number, number];
      this.#tiles.set(`${x},${y}`, { x, y, isBlocked });
    }
  }
}
