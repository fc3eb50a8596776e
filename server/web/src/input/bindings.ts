import type { catalogue } from "passerby-client";
import type { Game } from "../game.js";
import { t, titleOf } from "../language.js";
import { Signal } from "../signal.js";

export const mostKeys = 9;

/** Which skill is on which number key. The browser keeps that for each character. */
export class Bindings {
  readonly changed = new Signal();
  /** From 1, by the skill's key. 0 is for one that has been seen, and is on no key. */
  #numbers = new Map<string, number>();
  #owner = "";
  #known: string[] = [];

  constructor(private readonly game: Game) {
    game.watch(["sheet"], () => this.#review());
  }

  /** Those that the character can use now. */
  get skills(): catalogue.Skill[] {
    return this.game.art.catalogue.skills.filter(({ key }) => this.#known.includes(key));
  }

  numberOf(skill: string): number {
    return this.#numbers.get(skill) ?? 0;
  }

  skillAt(number: number): catalogue.Skill | undefined {
    return this.skills.find(({ key }) => this.numberOf(key) === number);
  }

  /** A skill that had that number gets this one's. */
  bind(skill: string, number: number): void {
    const vacated = this.numberOf(skill);
    for (const [other, held] of this.#numbers) if (held === number && held !== 0) this.#numbers.set(other, vacated);
    this.#numbers.set(skill, number);
    this.#save();
  }

  get #storageKey(): string {
    return `passerby.keys ${this.#owner}`;
  }

  #review(): void {
    const { name, client, art } = this.game;
    const known = client.latest.sheet?.skills;
    if (!known || name === "" || art.catalogue.skills.length === 0) return;
    const isArriving = name !== this.#owner;
    if (!isArriving && known.join() === this.#known.join()) return;
    if (isArriving) this.#load(name);
    this.#known = known;
    for (const { key } of this.skills) {
      if (this.#numbers.has(key)) continue;
      this.#numbers.set(key, this.#freeNumber());
      if (!isArriving) this.#announce(key);
    }
    this.#save();
  }

  /** A skill that is lost for a while keeps its number, unless the game no longer has it. */
  #freeNumber(): number {
    const taken = this.game.art.catalogue.skills.map(({ key }) => this.numberOf(key));
    return Array.from({ length: mostKeys }, (_, index) => index + 1).find((each) => !taken.includes(each)) ?? 0;
  }

  #announce(key: string): void {
    const values = { skill: titleOf(key), number: this.numberOf(key) };
    this.game.news.emit(
      values.number === 0
        ? t("You have learnt {skill}. Give it a place under Skills.", values)
        : t("You have learnt {skill}. It is number {number} on your bar.", values),
    );
  }

  #load(owner: string): void {
    this.#owner = owner;
    const stored = new URLSearchParams(localStorage.getItem(this.#storageKey) ?? "");
    this.#numbers = new Map([...stored].map(([skill, number]) => [skill, Number(number) || 0]));
  }

  #save(): void {
    const pairs = [...this.#numbers].map(([skill, number]) => [skill, `${number}`]);
    localStorage.setItem(this.#storageKey, `${new URLSearchParams(pairs)}`);
    this.changed.emit();
  }
}
