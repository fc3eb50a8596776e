import type { Game } from "../game.js";
import type { Chat } from "../ui/chat.js";
import type { Dialogue } from "../ui/dialogue.js";
import { dropFocus } from "../ui/dom.js";
import { knownSkills } from "../ui/hotbar.js";
import type { Panel } from "../ui/panel.js";
import type { Actions } from "./actions.js";

/** By where a key is, so that the four lie together on any layout. */
const walking = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
};

interface Controls {
  game: Game;
  actions: Actions;
  chat: Chat;
  dialogue: Dialogue;
  /** By their key. */
  panels: Record<string, Panel>;
  closable: Pick<Panel, "close">[];
}

/** False if the key means nothing. */
function obey({ key, code }: KeyboardEvent, { game, actions, chat, dialogue, panels, closable }: Controls): boolean {
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1];
  const panel = panels[key.toLowerCase()];
  if (digit && dialogue.isOpen) {
    dialogue.choose(Number(digit) - 1);
  } else if (digit) {
    const skill = knownSkills(game)[Number(digit) - 1];
    if (skill) actions.cast(skill);
  } else if (key === "Enter" || key === "/") {
    chat.begin(key === "/" ? "/" : "");
  } else if (key === "Escape") {
    game.targetId = 0;
    if (dialogue.isOpen) game.client.send("farewell", {});
    for (const each of closable) each.close();
  } else if (code === "KeyE" || code === "Space") {
    dialogue.isOpen ? dialogue.turnPage() : actions.engageNearest(code === "Space");
  } else {
    panel?.toggle();
    return panel !== undefined;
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
    const isTyping = target instanceof HTMLElement && target.matches("input, select, textarea");
    if (isTyping && key === "Escape") dropFocus();
    // Someone who has reached a button with Tab means to press it.
    const isPressing = target instanceof HTMLButtonElement && (key === "Enter" || key === " ");
    if (
      isTyping ||
      isPressing ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      controls.game.client.status !== "playing"
    )
      return;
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
