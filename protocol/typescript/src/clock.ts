/** A packet this late means that the server has stalled, and not that the network has. */
const longestDelayMs = 500;
/** How far each late packet moves the estimate. */
const drift = 0.05;

/** Estimates which tick is arriving at any moment, from when earlier ones did. Times are `performance.now()`. */
export class TickClock {
  /** Ticks a second. */
  rate = 20;
  /** When tick 0 would have arrived. */
  #origin = 0;

  reset(tick: number, rate: number, now: number): void {
    this.rate = rate;
    this.#origin = now - (tick * 1000) / rate;
  }

  /** No packet comes early, so the earliest is believed at once and late ones only slowly. */
  observe(tick: number, now: number): void {
    const lateness = now - (tick * 1000) / this.rate - this.#origin;
    this.#origin += lateness < 0 || lateness > longestDelayMs ? lateness : lateness * drift;
  }

  /** With its fraction. */
  tickAt(now: number): number {
    return ((now - this.#origin) * this.rate) / 1000;
  }
}
