import type { Command, wire } from "passerby-client";

import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { button, el } from "../dom.js";
import { chooseFromBag } from "../items/choose.js";
import { parcel } from "../items/slots.js";
import { type Goods, isInBag, selectionOf } from "../items/stacks.js";
import { redraw } from "../kit/redraw.js";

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
  let chosen: Goods | undefined;
  const hold = (goods: Goods | undefined): void => {
    chosen = goods;
    redraw(element, () => [
      label !== "" && el("span", {}, label),
      goods ? parcel(game, [goods], () => change(undefined)) : button(t("Choose an item"), choose),
    ]);
  };
  const change = (goods: Goods | undefined): void => {
    hold(goods);
    if (tells) notify();
  };
  const choose = async (): Promise<void> => {
    const goods = await chooseFromBag(game, t("Choose"), ({ item }) => items.length === 0 || items.includes(item));
    if (goods) change(goods);
  };

  // What has left the bag leaves the slot.
  const stop = game.client.on("inventory", () => {
    if (!element.isConnected && !chosen) stop();
    if (chosen && !isInBag(game, chosen)) hold(undefined);
  });
  hold(undefined);
  return { element, read: () => ({ control, item: chosen && selectionOf(game, chosen) }) };
}
