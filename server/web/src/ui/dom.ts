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

/** A child that was there already is not moved, so it keeps the focus. */
export function fill(element: Element, ...children: Child[]): void {
  const wanted = present(children).map((each) => (typeof each === "string" ? new Text(each) : each));
  for (const old of [...element.childNodes]) if (!wanted.includes(old)) old.remove();
  for (const [index, node] of wanted.entries()) {
    const there = element.childNodes[index] ?? null;
    if (there !== node) element.insertBefore(node, there);
  }
}

/** Gives the keys back to the game. */
export function dropFocus(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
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
  const onmousedown = (event: MouseEvent): void => {
    event.preventDefault();
    dropFocus();
  };
  return el("button", { type: "button", onclick, onmousedown, ...properties }, ...[label].flat());
}

export function form(onSubmit: () => void, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    onSubmit();
    dropFocus();
  };
  return el("form", { onsubmit }, ...children);
}
