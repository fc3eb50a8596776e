import type { Game } from "../game.js";
import { dropFocus } from "../ui/dom.js";
import type { Dialogue } from "../ui/hud/dialogue.js";
import type { Door } from "../ui/hud/menubar.js";
import type { Target } from "../ui/hud/target.js";
import { isAsking } from "../ui/kit/modal.js";
import { closePanels, type Screen } from "../ui/kit/panel.js";
import { isTyping } from "../ui/kit/parts.js";
import type { Chat } from "../ui/social/chat.js";
import type { Actions } from "./actions.js";
import type { Bindings } from "./bindings.js";

/** By where a key is, so that the four lie together on any layout. */
const walking = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
};

export interface Controls {
  game: Game;
  actions: Actions;
  bindings: Bindings;
  chat: Chat;
  dialogue: Dialogue;
  target: Target;
  doors: Door[];
  menu: Screen;
}

/** With nothing to put away, it opens the menu. */
function putAway({ game, dialogue, target, menu }: Controls): void {
  const wasClear = !closePanels() && !dialogue.isOpen && target.element.hidden;
  game.targetId = 0;
  dialogue.leave();
  dropFocus();
  if (wasClear) menu.open();
}

/** False if the key means nothing. */
function obey({ key, code, shiftKey }: KeyboardEvent, controls: Controls): boolean {
  const { actions, bindings, chat, dialogue, target, doors } = controls;
  const digit = Number(/^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1]);
  // On a layout without Latin letters, a key goes by where it is.
  const letter = (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (key === "Enter" || key === "/") {
    chat.begin(key === "/" ? "/" : "");
  } else if (digit && dialogue.isOpen) {
    dialogue.choose(digit - 1);
  } else if (digit) {
    const skill = bindings.skillAt(digit);
    if (skill) actions.cast(skill);
  } else if (key === "Escape") {
    putAway(controls);
  } else if (code === "KeyE" || code === "Space") {
    dialogue.isOpen ? dialogue.turnPage() : actions.engageNearest(code === "Space");
  } else if (letter === "t") {
    target.pickNext(shiftKey ? -1 : 1);
  } else {
    const door = doors.find((each) => each.key === letter);
    door?.screen.toggle();
    return door !== undefined;
  }
  return true;
}

export function listenToKeys(controls: Controls): void {
  const held = new Set<string>();
  const steer = (): void => {
    const pressed = (codes: string[]): number => Number(codes.some((code) => held.has(code)));
    controls.actions.steer({
      x: pressed(walking.right) - pressed(walking.left),
      y: pressed(walking.down) - pressed(walking.up),
    });
  };
  const steerIfHeld = (): void => {
    if (held.size > 0) steer();
  };

  addEventListener("keydown", (event) => {
    const { target, key, code } = event;
    if (isAsking() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isTyping()) {
      if (key === "Escape") dropFocus();
      return;
    }
    // Someone who has reached a button with Tab means to press it.
    const isPressing = target instanceof Element && target.matches("button, summary") && ["Enter", " "].includes(key);
    if (isPressing || controls.game.client.status !== "playing") return;
    if (Object.values(walking).flat().includes(code)) {
      event.preventDefault();
      if (!held.has(code)) {
        held.add(code);
        steer();
      }
    } else if (event.repeat ? key === " " : obey(event, controls)) {
      event.preventDefault();
    }
  });
  addEventListener("keyup", ({ code }) => held.delete(code) && steer());
  addEventListener("blur", () => {
    if (held.size === 0) return;
    held.clear();
    steer();
  });
  // The server stops a character at a portal or a teleport.
  controls.game.client.on("welcome", steerIfHeld);
  controls.game.client.on("teleport", steerIfHeld);
}
