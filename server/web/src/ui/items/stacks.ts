// What there is to say about stacks of items, and how commands name them.
import type { wire } from "passerby-client";
import { figure, signed } from "../../format.js";
import type { Game } from "../../game.js";
import { t, titleOf } from "../../language.js";

/** A stack, or so many of an item that nobody holds yet. */
export type Goods = Pick<wire.Stack, "item" | "count"> & Partial<wire.Stack>;

export function bagOf({ client }: Game): wire.Stack[] {
  return client.latest.inventory?.items ?? [];
}

/** That very one's, if it has one of its own. */
export function nameOf({ art }: Game, { item, texts }: Goods): string {
  return texts?.values.name || art.itemName(item);
}

/** Such as "Apple × 3". */
export function describe(game: Game, goods: Goods): string {
  return nameOf(game, goods) + (goods.count > 1 ? ` × ${figure(goods.count)}` : "");
}

/** A line for each thing that it gives, and each that tells it from its twins. */
export function traitsOf({ art }: Game, { item, stats, state, texts, bound, broken }: Goods): string[] {
  const definition = art.item(item);
  const fields = [...Object.entries(state?.values ?? {}), ...Object.entries(texts?.values ?? {})].sort();
  const bindings: Record<string, string> = { pickup: t("Binds when picked up"), equip: t("Binds when worn") };
  return [
    ...(stats?.modifiers ?? definition?.modifiers ?? []).map(({ stat, flat, percent }) =>
      [titleOf(stat), flat !== 0 && signed(flat), percent !== 0 && `${signed(percent)}%`].filter(Boolean).join(" "),
    ),
    ...fields.flatMap(([name, value]) => (name === "name" || !value ? [] : `${titleOf(name)} ${value}`)),
    broken ? t("Worn out") : "",
    bound ? t("Bound") : (bindings[definition?.bind ?? ""] ?? ""),
  ].filter(Boolean);
}

function isSingle({ art }: Game, { item }: Goods): boolean {
  return art.item(item)?.stack === 1;
}

/** Whether the server would take the one for the other. */
export function areAlike(game: Game, a: Goods, b: Goods): boolean {
  // A twin that has taken the place of a single item is not the one that was meant.
  return a.item === b.item && (!isSingle(game, a) || JSON.stringify(a) === JSON.stringify(b));
}

/** How many like these there are, in however many stacks. */
export function countAmong(game: Game, stacks: Goods[], goods: Goods): number {
  return stacks.reduce((sum, each) => sum + (areAlike(game, each, goods) ? each.count : 0), 0);
}

export function isInBag(game: Game, goods: Goods): boolean {
  return countAmong(game, bagOf(game), goods) >= goods.count;
}

/** One entry for all the stacks of an item that stacks. */
export function merged(game: Game, stacks: Goods[]): Goods[] {
  return stacks.flatMap((stack) => {
    if (isSingle(game, stack)) return stack;
    const isFirst = stacks.find(({ item }) => item === stack.item) === stack;
    return isFirst ? { ...stack, count: countAmong(game, stacks, stack) } : [];
  });
}

/** With these in place of any like them. */
export function including(game: Game, parcel: Goods[], goods: Goods): Goods[] {
  return [...parcel.filter((each) => !areAlike(game, each, goods)), goods];
}

export function selectionOf(game: Game, goods: Goods): { item: string; count: number; slot?: number } {
  return { item: goods.item, count: goods.count, slot: isSingle(game, goods) ? goods.slot : undefined };
}
