import { el } from "../parts/elements.js";

const palette = ["#7aa2f7", "#9ece6a", "#f2c45a", "#f7768e", "#bb9af7", "#5fd0c5", "#ff9e64", "#a9b1d6"];

export function colourAt(index: number): string {
  return palette[index % palette.length] ?? "";
}

export function swatch(colour: string): HTMLElement {
  const element = el("span", { className: "swatch" });
  element.style.background = colour;
  return element;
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
