import type { Command, wire } from "passerby-client";

import type { Game } from "../game.js";
import { t } from "../language.js";
import { button, el, fill } from "./dom.js";
import { countField, countIn, selectionOf, slot, slots } from "./items.js";

/** A widget that the player fills in. */
export interface Entry {
  readonly element: HTMLElement;
  read(): NonNullable<Command<"panel">["entries"]>[number];
}

function inputFor({
  kind,
  least,
  most,
  choices,
  text,
  number,
}: wire.Widget_Field): HTMLInputElement | HTMLSelectElement {
  if (kind === "choice")
    return el(
      "select",
      {},
      ...choices.map((each, index) => el("option", { value: `${index}`, selected: index === Number(number) }, each)),
    );
  if (kind === "number") return el("input", { type: "number", min: `${least}`, max: `${most}`, value: `${number}` });
  return el("input", { value: text, maxLength: 2 * Number(most), autocomplete: "off", dir: "auto" });
}

export function field(control: number, shown: wire.Widget_Field, notify: () => void): Entry {
  const input = inputFor(shown);
  if (shown.notify) input.onchange = notify;
  input.ariaLabel = shown.label;
  // What is no whole number is sent as one out of range, so that the server says which it takes.
  const number = (): bigint =>
    /^-?\d{1,18}$/.test(input.value) ? BigInt(input.value) : BigInt.asIntN(64, shown.least - 1n);
  return {
    element: el("label", { className: "field" }, shown.label !== "" && el("span", {}, shown.label), input),
    read: () => (shown.kind === "text" ? { control, text: input.value } : { control, number: number() }),
  };
}

/** Pressing it offers what in the bag would fit. */
export function itemSlot(
  game: Game,
  control: number,
  { label, items, notify: tells }: wire.Widget_Slot,
  notify: () => void,
): Entry {
  const element = el("div", { className: "field item-slot", role: "group", ariaLabel: label });
  const bag = (): wire.Stack[] => game.client.latest.inventory?.items ?? [];
  const count = countField(1, 1);
  let chosen: wire.Stack | undefined;

  const draw = (isChoosing: boolean): void => {
    const fitting = bag().filter(({ item }) => items.length === 0 || items.includes(item));
    const toggle = (): void => (chosen ? choose(undefined) : draw(!isChoosing));
    fill(
      element,
      label !== "" && el("span", {}, label),
      chosen
        ? slot(game, { ...chosen, count: 1 }, toggle)
        : button("+", toggle, { className: "slot", ariaLabel: t("Choose an item") }),
      chosen !== undefined && count.max !== "1" && count,
      isChoosing &&
        (fitting.length > 0
          ? slots(game, fitting, choose)
          : el("p", { className: "quiet" }, t("You have nothing that goes here."))),
    );
  };
  const choose = (stack: wire.Stack | undefined): void => {
    chosen = stack;
    const stacks = game.art.item(stack?.item ?? "")?.stack !== 1;
    count.max = `${stacks ? bag().reduce((sum, each) => sum + (each.item === stack?.item ? each.count : 0), 0) : 1}`;
    count.value = "1";
    draw(false);
    if (tells) notify();
  };
  if (tells) count.onchange = notify;

  // What has left the bag leaves the slot, and a twin that takes its place was not chosen.
  const stop = game.client.on("inventory", () => {
    const same = (each: wire.Stack): boolean => JSON.stringify(each) === JSON.stringify(chosen);
    if (!element.isConnected && !chosen) stop();
    if (!chosen || bag().some(same)) return;
    chosen = undefined;
    draw(false);
  });
  draw(false);
  return { element, read: () => ({ control, item: chosen && selectionOf(game, chosen, countIn(count)) }) };
}
