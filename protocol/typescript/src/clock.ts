/** A packet this late means that the server has stalled, and not that the network has. */
const longestDelayMs = 500;
/** How far each late packet moves the estimate. */
const drift = 0.05;

/** How much the picture may run slow, or fast, while its delay changes. */
const slowing = 0.2;
const hurrying = 0.02;
/** For how long the latest packet counts. */
const memoryMs = 3000;

/** Estimates which tick is arriving at any moment, from when earlier ones did. Times are `performance.now()`. */
export class TickClock {
  /** Ticks a second. */
  rate = 20;
  /** When tick 0 would have arrived. */
  #origin = 0;
  /** The greatest recent lateness, in ms, and when it was seen. */
  #worst = { lateness: 0, at: 0 };
  /** What `delayAt` gave at that time. */
  #delay = { ms: 0, at: 0 };

  reset(tick: number, rate: number, now: number): void {
    this.rate = rate;
    this.#origin = now - (tick * 1000) / rate;
  }

  /** No packet comes early, so the earliest is believed at once and late ones only slowly. */
  observe(tick: number, now: number): void {
    const lateness = now - (tick * 1000) / this.rate - this.#origin;
    this.#origin += lateness < 0 || lateness > longestDelayMs ? lateness : lateness * drift;
    const isNews = lateness >= this.#worst.lateness || now > this.#worst.at + memoryMs;
    if (!isNews || lateness > longestDelayMs) return;
    this.#delay = { ms: this.#delayMs(now), at: now };
    this.#worst = { lateness: Math.max(lateness, 0), at: now };
  }

  /** How many ticks late the latest packets come: a busy server sends several at once. It never jumps. */
  delayAt(now: number): number {
    return (this.#delayMs(now) * this.rate) / 1000;
  }

  #delayMs(now: number): number {
    const elapsed = Math.max(now - this.#delay.at, 0);
    const gap = this.#worst.lateness - this.#delay.ms;
    return this.#delay.ms + Math.min(Math.max(gap, -hurrying * elapsed), slowing * elapsed);
  }

  /** With its fraction. */
  tickAt(now: number): number {
    return ((now - this.#origin) * this.rate) / 1000;
  }
}
