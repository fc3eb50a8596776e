import type { Point, wire } from "passerby-client";
import { el, show } from "../ui/dom.js";
import { type Area, overlaps } from "./area.js";

const longestSpeech = 140;
const mostSpreadOut = 64;

export function isFoe({ kind, vitals, master }: wire.Entity): boolean {
  return kind === "npc" && master === undefined && vitals !== undefined && vitals.team !== "";
}

export function nameOf({ title, name = "" }: wire.Entity): string {
  return title ?? name;
}

/** Things that lie together would be named over each other, so each name rises until it is clear of the rest. */
export function spreadOut(labels: Label[]): void {
  const items = labels.filter((each) => each.isOfAnItem).slice(0, mostSpreadOut);
  if (items.length === 0) return;
  const taken = labels.filter((each) => !each.isOfAnItem).map((each) => each.box);
  for (const label of items) {
    for (let below: Area | undefined; ; label.foot.y = Math.floor(below.y)) {
      below = taken.find((each) => overlaps(each, label.box));
      if (!below) break;
    }
    taken.push(label.box);
  }
}

/** What floats over an object. It is part of the page, so that text in any script is sharp. */
export class Label {
  readonly #speech = el("div", { className: "speech", hidden: true });
  readonly #name = el("span", { className: "name" });
  readonly #health = el("progress", { className: "health", hidden: true });
  readonly element = el("div", { className: "label" }, this.#speech, this.#name, this.#health);
  /** On the screen: the middle of its bottom edge. */
  foot: Point = { x: 0, y: 0 };
  isOfAnItem = false;
  /** Measuring makes the page lay itself out, so it is done once for each name. */
  #size: Point | undefined;
  #silentAt = 0;

  get box(): Area {
    this.#size ??= { x: this.#name.offsetWidth, y: this.#name.offsetHeight + this.#health.offsetHeight };
    return {
      x: this.foot.x - this.#size.x / 2,
      y: this.foot.y - this.#size.y,
      width: this.#size.x,
      height: this.#size.y,
    };
  }

  describe(entity: wire.Entity, title: string): void {
    const { id, kind = "", vitals } = entity;
    Object.assign(this.element.dataset, {
      id: String(id),
      kind: isFoe(entity) ? "foe" : entity.master ? "companion" : kind,
    });
    this.isOfAnItem = kind === "item";
    if (this.#name.textContent !== title) {
      this.#name.textContent = title;
      this.#size = undefined;
    }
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

  place(now: number): void {
    this.element.style.translate = `${Math.round(this.foot.x)}px ${Math.round(this.foot.y)}px`;
    show(this.#speech, now < this.#silentAt);
  }
}
