import type { Answers } from "../api/answers.js";
import { el, fill } from "../parts/elements.js";
import { colourAt, penFor, swatch } from "./drawing.js";

const samplesKept = 60;

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}

/** A bar for each sample: what a tick took on average since the one before. */
export class PhaseChart {
  readonly #canvas = el("canvas", { ariaLabel: "Milliseconds for a tick, over the last minute" });
  readonly #summary = el("p");
  readonly #legend = el("p", { className: "legend" });
  readonly parts = [this.#summary, this.#canvas, this.#legend];
  #last: Answers["phases"] | undefined;
  #samples: number[][] = [];

  show(now: Answers["phases"]): void {
    // The count begins again when the server does.
    const last = this.#last && this.#last.ticks <= now.ticks ? this.#last : undefined;
    const ticks = now.ticks - (last?.ticks ?? 0);
    if (ticks === 0) return;
    const sample = now.phases.map(({ total_ms }, index) => (total_ms - (last?.phases[index]?.total_ms ?? 0)) / ticks);
    this.#last = now;
    this.#samples = [...this.#samples, sample].slice(-samplesKept);

    fill(this.#summary, el("b", {}, `${sum(sample).toFixed(3)} ms`), ` of ${(1000 / now.rate).toFixed(0)} ms`);
    const entries = now.phases.map(({ phase }, index) =>
      el("span", {}, swatch(colourAt(index)), `${phase} ${sample[index]?.toFixed(3)}`),
    );
    fill(this.#legend, ...entries);
    this.#draw();
  }

  #draw(): void {
    const pen = penFor(this.#canvas);
    const { clientWidth, clientHeight } = this.#canvas;
    const highest = Math.max(...this.#samples.map(sum), 0.001);
    const [width, pxPerMs] = [clientWidth / samplesKept, (clientHeight - 16) / highest];
    for (const [column, sample] of this.#samples.entries()) {
      let top = clientHeight;
      for (const [index, ms] of sample.entries()) {
        top -= ms * pxPerMs;
        pen.fillStyle = colourAt(index);
        pen.fillRect(clientWidth - (this.#samples.length - column) * width, top, width - 1, ms * pxPerMs);
      }
    }
    pen.fillStyle = "#8a91ad";
    pen.fillRect(0, 15, clientWidth, 0.5);
    pen.fillText(`${highest.toFixed(3)} ms`, 0, 11);
  }
}
