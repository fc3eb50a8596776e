import type { wire } from "passerby-client";
import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { nameOf } from "../../world/label.js";
import { button, el, fill, form, show } from "../dom.js";
import { header, submit } from "../kit/parts.js";

export class Dialogue {
  readonly #speaker = el("h2");
  readonly #text = el("p", { dir: "auto" });
  readonly #answers = el("fieldset");
  readonly #waiting = el("p", { className: "waiting quiet", role: "status" }, t("Waiting…"));
  readonly #body = el("div", { className: "body" }, this.#text, this.#answers);
  readonly element = el(
    "section",
    { className: "dialogue panel frame", role: "dialog", ariaLabel: t("Conversation"), tabIndex: -1, hidden: true },
    header(el("div", { className: "row" }, this.#speaker, this.#waiting), () => this.leave()),
    this.#body,
  );
  #page: wire.Dialogue | undefined;

  constructor(private readonly game: Game) {
    game.client.on("dialogue", (page) => this.#show(page));
    game.client.on("farewell", () => this.#show(undefined));
    game.client.on("welcome", () => this.#show(undefined));
  }

  get isOpen(): boolean {
    return this.#page !== undefined;
  }

  choose(choice: number): void {
    if (this.#page && choice < this.#page.choices.length) void this.#answer({ choice });
  }

  turnPage(): void {
    if (this.#page?.choices.length === 0 && !this.#page.input) void this.#answer({});
  }

  leave(): void {
    if (this.isOpen) this.game.client.send("farewell", {});
  }

  /** The script may take its time over the next page, and this one is spent meanwhile. */
  async #answer(answer: { choice?: number; text?: string }): Promise<void> {
    const page = this.#page;
    if (this.#answers.disabled) return;
    this.#wait(true);
    const outcome = await this.game.orders.send("answer", { prompt: page?.prompt, ...answer });
    if (outcome !== "refused" || page !== this.#page) return;
    this.#wait(false);
    this.#answers.querySelector("input")?.focus();
  }

  #wait(isWaiting: boolean): void {
    this.#answers.disabled = isWaiting;
    show(this.#waiting, isWaiting);
  }

  #show(page: wire.Dialogue | undefined): void {
    this.#page = page;
    show(this.element, page !== undefined);
    this.#wait(false);
    const speaker = page && this.game.client.view.objects.get(page.speaker)?.entity;
    this.#speaker.textContent = speaker?.kind === "npc" ? nameOf(speaker) : "";
    this.#text.textContent = page?.text ?? "";
    fill(this.#answers, page && this.#controls(page));
    this.#body.scrollTop = 0;
    if (page && !document.activeElement?.matches("input, textarea"))
      (this.#answers.querySelector("input") ?? this.element).focus();
  }

  #controls({ choices, input }: wire.Dialogue): HTMLElement {
    if (input) {
      const bounds = input.kind === "number" ? { type: "number", min: `${input.least}`, max: `${input.most}` } : {};
      const field = el("input", {
        ariaLabel: t("Your answer"),
        maxLength: 2000,
        required: input.kind === "number" || input.least > 0,
        ...bounds,
      });
      return form(() => this.#answer({ text: field.value }), field, submit(t("OK")));
    }
    if (choices.length === 0) return button(t("Continue"), () => this.turnPage(), { className: "primary" });
    const choice = (text: string, index: number): HTMLElement => button(text, () => this.choose(index));
    return el("ol", {}, ...choices.map((text, index) => el("li", {}, choice(text, index))));
  }
}
