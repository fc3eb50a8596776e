import type { Answers, PoolPage } from "../api/answers.js";
import { el, fill, table } from "../parts/elements.js";
import { colourAt, penFor, swatch } from "./drawing.js";

const stationColour = "#566089";
const uncutColour = "#1c2030";

/** A square for each page, filled from below: live segments, then those in the garbage station, then what is uncut. */
export class PoolPicture {
  readonly #canvas = el("canvas", { ariaLabel: "The pages in use" });
  readonly #summary = el("p", { className: "legend" });
  readonly #table = el("div");
  readonly parts = [this.#summary, this.#canvas, this.#table];
  /** In order of first sight, so that each keeps its colour. */
  readonly #purposes = new Set<string>();

  show({ pages, budget, page_bytes }: Answers["pool"]): void {
    for (const { holds } of pages) this.#purposes.add(holds);
    const megabytes = (count: number): string => ((count * page_bytes) / 2 ** 20).toFixed(1);
    fill(
      this.#summary,
      el("span", {}, `${pages.length} of ${budget} pages, ${megabytes(pages.length)} MB`),
      el("span", {}, swatch(stationColour), "garbage station"),
      el("span", {}, swatch(uncutColour), "uncut"),
    );

    const rows = [...this.#purposes].flatMap((purpose) => {
      const own = pages.filter(({ holds }) => holds === purpose);
      const total = (field: "live" | "released"): string =>
        own.reduce((sum, page) => sum + page[field], 0).toLocaleString();
      const name = [swatch(this.#colourOf(purpose)), purpose];
      return own.length > 0 ? [[name, `${own.length}`, total("live"), total("released")]] : [];
    });
    fill(this.#table, table(["Holds", "Pages", "Live", "In the station"], rows));
    this.#draw(pages);
  }

  #colourOf(purpose: string): string {
    return colourAt([...this.#purposes].indexOf(purpose));
  }

  #draw(pages: PoolPage[]): void {
    const pen = penFor(this.#canvas);
    const { clientWidth, clientHeight } = this.#canvas;
    let side = 40;
    while (side > 2 && Math.floor(clientWidth / side) * Math.floor(clientHeight / side) < pages.length) --side;
    const [columns, inner] = [Math.floor(clientWidth / side), side - (side > 8 ? 3 : 1)];

    for (const [index, { holds, capacity, live, released }] of pages.entries()) {
      const [left, top] = [(index % columns) * side, Math.floor(index / columns) * side];
      const fillTo = (colour: string, segments: number): void => {
        const height = Math.max(Math.ceil((inner * segments) / capacity), Math.min(segments * 3, 3, inner));
        pen.fillStyle = colour;
        pen.fillRect(left, top + inner - height, inner, height);
      };
      fillTo(uncutColour, capacity);
      fillTo(stationColour, live + released);
      fillTo(this.#colourOf(holds), live);
      pen.strokeStyle = this.#colourOf(holds);
      if (side > 8) pen.strokeRect(left + 0.5, top + 0.5, inner - 1, inner - 1);
    }
  }
}
