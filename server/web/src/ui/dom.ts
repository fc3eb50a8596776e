export type Child = Node | string | false | undefined;

function present(children: Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== undefined);
}

/** The one way that the page is built. A string is always text, and never markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...present(children));
}

/** It is cheap enough for every frame. */
export function show(element: HTMLElement, isShown: boolean): void {
  if (element.hidden === isShown) element.hidden = !isShown;
}

export function button(
  label: Child | Child[],
  onclick: () => void,
  properties: Partial<HTMLButtonElement> = {},
): HTMLButtonElement {
  // A click must not take the focus, or the next Space would press it again.
  const onmousedown = (event: MouseEvent): void => event.preventDefault();
  return el("button", { type: "button", onclick, onmousedown, ...properties }, ...[label].flat());
}

export function form(onSubmit: () => void, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    onSubmit();
  };
  return el("form", { onsubmit }, ...children);
}

/** "max_hp" as "Max hp". */
export function titleOf(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replaceAll("_", " ");
}
