import { t } from "../../language.js";
import { button, el } from "../dom.js";
import { type Glyph, glyph } from "../kit/glyphs.js";
import type { Screen } from "../kit/panel.js";

/** A way into a screen. */
export interface Door {
  screen: Screen;
  key?: string;
  /** With one, it is on the bar. Otherwise it is in the menu. */
  glyph?: Glyph;
  badge?: HTMLElement;
}

export function opener({ screen, key, glyph: picture, badge }: Door): HTMLButtonElement {
  const face = [
    picture && glyph(picture),
    el("span", {}, screen.name),
    key !== undefined && el("kbd", {}, key.toUpperCase()),
    badge,
  ];
  return button(face, () => screen.toggle(), { ariaLabel: screen.name, name: picture ?? screen.name });
}

export function menubar(doors: Door[]): HTMLElement {
  const lit = (door: Door): HTMLElement => {
    const element = opener(door);
    const light = (): void => {
      element.ariaExpanded = `${door.screen.isOpen}`;
    };
    door.screen.opened.listen(light);
    door.screen.closed.listen(light);
    return element;
  };
  return el("nav", { className: "menubar frame", ariaLabel: t("Screens") }, ...doors.map(lit));
}
