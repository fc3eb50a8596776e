import type { Point, wire } from "passerby-client";
import { el, show } from "../ui/dom.js";

const longestSpeech = 140;

export function isFoe({ kind, vitals, master }: wire.Entity): boolean {
  return kind === "npc" && master === undefined && vitals !== undefined && vitals.team !== "";
}

export function nameOf({ title, name = "" }: wire.Entity): string {
  return title ?? name;
}

/** What floats over an object. It is part of the page, so that text in any script is sharp. */
export class Label {
  readonly #speech = el("div", { className: "speech", hidden: true });
  readonly #name = el("span", { className: "name" });
  readonly #health = el("progress", { className: "health", hidden: true });
  readonly element = el("div", { className: "label" }, this.#speech, this.#name, this.#health);
  #silentAt = 0;

  describe(entity: wire.Entity, title: string): void {
    const { id, kind = "", vitals } = entity;
    Object.assign(this.element.dataset, {
      id: String(id),
      kind: isFoe(entity) ? "foe" : entity.master ? "companion" : kind,
    });
    if (this.#name.textContent !== title) this.#name.textContent = title;
    show(this.#health, vitals !== undefined && (isFoe(entity) || vitals.hp < vitals.maxHp));
    this.#health.value = vitals ? vitals.hp / Math.max(vitals.maxHp, 1) : 0;
  }

  say(text: string): void {
    const letters = [...text];
    this.#speech.textContent = letters.slice(0, longestSpeech).join("") + (letters.length > longestSpeech ? "…" : "");
    this.#silentAt = performance.now() + 3000 + 50 * Math.min(letters.length, longestSpeech);
  }

  /** A number that rises and fades. */
  pop(text: string, className: string): void {
    const popped = el("span", { className: `pop ${className}` }, text);
    // A hidden page plays no animations, so their end cannot be waited for.
    setTimeout(() => popped.remove(), 900);
    this.element.append(popped);
  }

  place({ x, y }: Point, now: number): void {
    this.element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    show(this.#speech, now < this.#silentAt);
  }
}
