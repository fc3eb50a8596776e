import { type Child, el } from "../ui/dom.js";

export const palette = ["#7aa2f7", "#9ece6a", "#f2c45a", "#f7768e", "#bb9af7", "#5fd0c5", "#ff9e64", "#a9b1d6"];

export function colourAt(index: number): string {
  return palette[index % palette.length] ?? "";
}

export function card(title: string, className: string, ...children: Child[]): HTMLElement {
  return el("section", { className: `card ${className}`, ariaLabel: title }, el("h2", {}, title), ...children);
}

export function swatch(colour: string): HTMLElement {
  const element = el("span", { className: "swatch" });
  element.style.background = colour;
  return element;
}

export function row(...cells: (Child | Child[])[]): HTMLTableRowElement {
  return el("tr", {}, ...cells.map((cell) => el("td", {}, ...[cell].flat())));
}

export function heading(...names: string[]): HTMLTableRowElement {
  return el("tr", {}, ...names.map((name) => el("th", {}, name)));
}

/** Clears it, sizes it for the screen, and gives a pen that works in CSS pixels. */
export function penFor(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "11px system-ui, sans-serif";
  return pen;
}
