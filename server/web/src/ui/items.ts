import type { wire } from "passerby-client";
import type { Picture } from "../art.js";
import type { Game } from "../game.js";
import { languageTag, t, titleOf } from "../language.js";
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

/** That very one's, if it has one of its own. */
export function stackName({ art }: Game, { item, texts }: wire.Stack): string {
  return texts?.values.name || art.itemName(item);
}

function signed(number: number): string {
  return number > 0 ? `+${number}` : `${number}`;
}

/** A line for each thing that it gives, and each that tells it from its twins. */
export function traitsOf({ art }: Game, { item, stats, state, texts, bound, broken }: wire.Stack): string[] {
  const definition = art.item(item);
  const fields = [...Object.entries(state?.values ?? {}), ...Object.entries(texts?.values ?? {})].sort();
  const bindings: Record<string, string> = { pickup: t("Binds when picked up"), equip: t("Binds when worn") };
  return [
    ...(stats?.modifiers ?? definition?.modifiers ?? []).map(({ stat, flat, percent }) =>
      [titleOf(stat), flat !== 0 && signed(flat), percent !== 0 && `${signed(percent)}%`].filter(Boolean).join(" "),
    ),
    ...fields.flatMap(([name, value]) => (name === "name" || value === "" ? [] : `${titleOf(name)} ${value}`)),
    broken ? t("Worn out") : "",
    bound ? t("Bound") : (bindings[definition?.bind ?? ""] ?? ""),
  ].filter(Boolean);
}

export function slot(game: Game, stack: wire.Stack, onclick: () => void): HTMLButtonElement {
  const { item, count, state, broken } = stack;
  const marks = Object.entries(state?.values ?? {})
    .sort()
    .flatMap(([name, value]) => (value === 0 ? [] : ` (${titleOf(name).toLowerCase()} ${value})`));
  const ariaLabel = stackName(game, stack) + marks.join("") + (count > 1 ? ` × ${count}` : "");
  const title = [stackName(game, stack) + (count > 1 ? ` × ${count}` : ""), ...traitsOf(game, stack)].join("\n");
  const shortCount = new Intl.NumberFormat(languageTag(), { notation: count < 10_000 ? "standard" : "compact" }).format(
    count,
  );
  return button([itemIcon(game, item), count > 1 && el("small", {}, shortCount)], onclick, {
    className: broken ? "slot broken" : "slot",
    title,
    ariaLabel,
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
  return el("input", { type: "number", min: "1", max: String(most), value: String(value), ariaLabel: t("How many") });
}

export function countIn(field: HTMLInputElement): number {
  return Math.min(Math.max(Math.floor(field.valueAsNumber) || 1, 1), Number(field.max));
}
