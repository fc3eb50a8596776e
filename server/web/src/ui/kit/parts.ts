// The small pieces that every screen is made of.
import { figure } from "../../format.js";
import { t } from "../../language.js";
import { button, type Child, el } from "../dom.js";
import { glyph } from "./glyphs.js";

export function row(...children: Child[]): HTMLElement {
  return el("div", { className: "row" }, ...children);
}

export function quiet(...children: Child[]): HTMLElement {
  return el("p", { className: "quiet" }, ...children);
}

/** Stands in for a list that has nothing. */
export function nothing(text: string): HTMLElement {
  return el("p", { className: "quiet nothing" }, text);
}

export function labelled(label: string, field: HTMLElement): HTMLElement {
  return el("label", { className: "labelled" }, el("span", {}, label), field);
}

export function submit(label: string): HTMLButtonElement {
  return el("button", { className: "primary" }, label);
}

export function header(heading: HTMLElement, close: () => void): HTMLElement {
  return el("header", {}, heading, button(glyph("close"), close, { ariaLabel: t("Close"), className: "close" }));
}

export function picker(
  label: string,
  choices: [value: string, text: string][],
  chosen: string,
  onPick: (value: string) => void,
): HTMLSelectElement {
  const options = choices.map(([value, text]) => el("option", { value, selected: value === chosen }, text));
  const select = el("select", { ariaLabel: label, onchange: () => onPick(select.value) }, ...options);
  return select;
}

export function bar(name: string, value: number, most: number): HTMLElement {
  const progress = el("progress", { value: value / Math.max(most, 1), ariaLabel: name });
  const text = `${figure(value)} / ${figure(most)} ${name.toLowerCase()}`;
  return el("div", { className: "bar" }, progress, el("span", {}, text));
}

export function isTyping(): boolean {
  return document.activeElement?.matches("input, select, textarea") ?? false;
}

export function isTouchScreen(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}
