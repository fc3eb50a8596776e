import { type Child, fill } from "../dom.js";

const controls = "button, input, select, textarea, summary";

/** A button that is replaced while it is held down would lose the click. */
let held: Element | null = null;
const postponed = new Map<HTMLElement, () => Child[]>();

addEventListener("pointerdown", ({ target }) => {
  held = target instanceof Element ? target.closest("button") : null;
});
for (const kind of ["pointerup", "pointercancel"]) {
  addEventListener(kind, () => {
    held = null;
    setTimeout(() => {
      for (const [root, content] of [...postponed]) redraw(root, content);
    });
  });
}

function identityOf(control: Element): string | null {
  return control.getAttribute("name") ?? control.ariaLabel ?? control.textContent;
}

/** Builds a part of the page anew, and the player keeps their place in it. */
export function redraw(root: HTMLElement, content: () => Child[]): void {
  if (root.contains(held)) {
    postponed.set(root, content);
    return;
  }
  postponed.delete(root);
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const twins = (): HTMLElement[] =>
    [...root.querySelectorAll<HTMLElement>(controls)].filter(
      (each) => focused !== null && identityOf(each) === identityOf(focused),
    );
  const place = twins().indexOf(focused as HTMLElement);
  fill(root, ...content());
  if (!focused || document.activeElement === focused) return;
  twins()[place]?.focus({ preventScroll: true });
  // It may have gone, or be disabled now.
  if (!root.contains(document.activeElement)) root.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
}
