import type { wire } from "passerby-client";
import type { Picture } from "../art.js";
import type { Game } from "../game.js";
import type { Signal } from "../signal.js";
import { button, el } from "./dom.js";

/** Somewhere that the player can put what is in the bag, such as a shop. */
export interface Outlet {
  readonly changed: Signal;
  /** Nothing if it takes no such item now. */
  actionFor(stack: wire.Stack): { label: string; act(count: number): void } | undefined;
}

/** Without a picture, the name's first letters. */
export function icon(picture: Picture | undefined, name: string): HTMLElement {
  if (!picture) return el("span", { className: "icon", ariaHidden: "true" }, [...name].slice(0, 2).join(""));
  const { source, frame } = picture.frames[0];
  const canvas = el("canvas", { className: "icon", width: frame.width, height: frame.height });
  canvas.getContext("2d")?.drawImage(source.resource, -frame.x, -frame.y);
  return canvas;
}

export function itemIcon({ art }: Game, item: string): HTMLElement {
  return icon(art.picture("items", item), art.itemName(item));
}

export function slot(game: Game, { item, count, state }: wire.Stack, onclick: () => void): HTMLButtonElement {
  const marks = Object.entries(state?.values ?? {}).flatMap(([name, value]) =>
    value === 0 ? [] : ` (${name} ${value})`,
  );
  const title = game.art.itemName(item) + marks.join("") + (count > 1 ? ` × ${count}` : "");
  const shortCount = new Intl.NumberFormat("en", { notation: count < 10_000 ? "standard" : "compact" }).format(count);
  return button([itemIcon(game, item), count > 1 && el("small", {}, shortCount)], onclick, {
    className: "slot",
    title,
    ariaLabel: title,
  });
}

export function slots(game: Game, stacks: wire.Stack[], onclick: (stack: wire.Stack) => void): HTMLElement {
  return el("div", { className: "slots" }, ...stacks.map((each) => slot(game, each, () => onclick(each))));
}

export function selectionOf(
  game: Game,
  { item, slot }: wire.Stack,
  count: number,
): { item: string; count: number; slot?: number } {
  return { item, count, slot: game.art.item(item)?.stack === 1 ? slot : undefined };
}

export function countField(value: number, most: number): HTMLInputElement {
  return el("input", { type: "number", min: "1", max: String(most), value: String(value), ariaLabel: "How many" });
}

export function countIn(field: HTMLInputElement): number {
  return Math.min(Math.max(Math.floor(field.valueAsNumber) || 1, 1), Number(field.max));
}
