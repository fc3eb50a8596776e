import { button, el } from "./elements.js";
import type { Live } from "./live.js";

/** A point of the window, or the control that was pressed. */
export type Place = { x: number; y: number } | HTMLElement;

/** Beside that place, until Escape, a click elsewhere or another sheet. The style keeps it inside the window. */
export function openSheet(place: Place, title: string, body: Live<unknown>): void {
  const close = button("×", () => sheet.hidePopover(), { className: "icon", ariaLabel: "Close", autofocus: true });
  const again = button("↻", () => body.refresh(), { className: "icon", ariaLabel: "Read again", title: "Read again" });
  const sheet = el(
    "section",
    { className: "sheet", popover: "auto", role: "dialog", ariaLabel: title },
    el("header", {}, el("h2", {}, title), again, close),
    body,
  );
  sheet.ontoggle = () => sheet.matches(":popover-open") || sheet.remove();
  const { x, y } = place instanceof HTMLElement ? cornerOf(place) : place;
  sheet.style.setProperty("--x", `${x}px`);
  sheet.style.setProperty("--y", `${y}px`);
  // It goes with the screen that it is of.
  document.querySelector("main")?.append(sheet);
  sheet.showPopover();
}

function cornerOf(control: HTMLElement): { x: number; y: number } {
  const { right, top } = control.getBoundingClientRect();
  return { x: right, y: top };
}
