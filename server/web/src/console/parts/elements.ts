import { type Child, el, fill } from "../../ui/dom.js";

export { type Child, el, fill };

export function button(
  label: string,
  press: (self: HTMLElement) => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  // `patch` may give this handler to another element.
  const onclick = (event: Event): void => press(event.currentTarget as HTMLElement);
  return el("button", { type: "button", onclick, ...properties }, label);
}

export function form(submit: () => void, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    submit();
  };
  return el("form", { onsubmit }, ...children);
}

export function field(label: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = label;
  return el("label", {}, el("span", {}, label), control);
}

/** By value, with what each is called. */
export function select(choices: Record<string, string>, chosen?: string | null): HTMLSelectElement {
  const options = Object.entries(choices).map(([value, label]) => new Option(label, value, false, value === chosen));
  return el("select", {}, ...options);
}

export function card(title: string, className: string, ...children: Child[]): HTMLElement {
  return el("section", { className: `card ${className}`, ariaLabel: title }, el("h2", {}, title), ...children);
}

export function note(text: string): HTMLElement {
  return el("p", { className: "note" }, text);
}

export function badge(text: string, tone: "good" | "warning" | "bad" | "quiet"): HTMLElement {
  return el("span", { className: `badge ${tone}` }, text);
}

/** It scrolls sideways by itself, so that the page never does. */
export function table(headings: string[], rows: (Child | Child[])[][]): HTMLElement {
  const head = el("tr", {}, ...headings.map((name) => el("th", { scope: "col" }, name)));
  const body = rows.map((cells) => el("tr", {}, ...cells.map((cell) => el("td", {}, ...[cell].flat()))));
  return el("div", { className: "table" }, el("table", {}, el("thead", {}, head), el("tbody", {}, ...body)));
}
