import { el, field, select } from "../parts/elements.js";
import type { Blank } from "./catalogue.js";

const mostSuggestions = 10_000;

const durations = {
  "10m": "10 minutes",
  "1h": "1 hour",
  "12h": "12 hours",
  "1d": "1 day",
  "7d": "7 days",
  "30d": "30 days",
  forever: "Forever",
};

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const blanks: Record<Blank, [label: string, control: () => Control]> = {
  duration: ["For", () => select(durations, "1h")],
  reason: ["Reason", () => el("input", { maxLength: 1000, placeholder: "They are told this" })],
  item: ["Item", () => el("input", { required: true, autocomplete: "off", autocapitalize: "off" })],
  count: ["Count", () => el("input", { type: "number", required: true, min: "1", value: "1" })],
  json: ["Fields, as JSON", () => el("textarea", { required: true, rows: 10, spellcheck: false })],
};

/** Gives what a blank could hold. */
export type Suggest = () => Promise<HTMLOptionElement[]>;

export function blank(name: Blank, value: string | undefined, suggest: Suggest | undefined): HTMLElement {
  const [label, make] = blanks[name];
  const control = Object.assign(make(), { name }, value !== undefined && { value });
  const element = field(label, control);
  // Without suggestions, it can still be typed.
  suggest?.()
    .catch(() => [])
    .then((options) => {
      element.append(el("datalist", { id: `${name}-suggestions` }, ...options.slice(0, mostSuggestions)));
      control.setAttribute("list", `${name}-suggestions`);
    });
  return element;
}
