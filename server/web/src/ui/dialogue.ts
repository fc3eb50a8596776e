import type { wire } from "passerby-client";
import type { Game } from "../game.js";
import { t } from "../language.js";
import { nameOf } from "../world/label.js";
import { button, el, fill, form } from "./dom.js";

export class Dialogue {
  readonly element = el("section", {
    className: "dialogue frame",
    role: "dialog",
    ariaLabel: t("Conversation"),
    hidden: true,
  });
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
    if (this.#page && choice < this.#page.choices.length) this.#answer({ choice });
  }

  turnPage(): void {
    if (this.#page?.choices.length === 0 && !this.#page.input) this.#answer({});
  }

  #answer(answer: { choice?: number; text?: string }): void {
    this.game.client.send("answer", { prompt: this.#page?.prompt, ...answer });
  }

  #show(page: wire.Dialogue | undefined): void {
    this.#page = page;
    this.element.hidden = !page;
    if (!page) {
      fill(this.element);
      return;
    }
    const speaker = this.game.client.view.objects.get(page.speaker)?.entity;
    fill(
      this.element,
      speaker?.kind === "npc" && el("h2", {}, nameOf(speaker)),
      el("p", {}, page.text),
      this.#answers(page),
    );
    this.element.querySelector("input")?.focus();
  }

  #answers({ choices, input }: wire.Dialogue): HTMLElement {
    if (input) {
      const bounds = input.kind === "number" ? { type: "number", min: `${input.least}`, max: `${input.most}` } : {};
      const field = el("input", {
        ariaLabel: t("Your answer"),
        maxLength: 2000,
        required: input.kind === "number" || input.least > 0,
        ...bounds,
      });
      return form(
        () => this.#answer({ text: field.value }),
        field,
        el("button", {}, t("OK")),
        button(t("Leave"), () => this.game.client.send("farewell", {})),
      );
    }
    if (choices.length === 0) return button(t("Continue"), () => this.turnPage());
    return el(
      "ol",
      {},
      ...choices.map((text, index) =>
        el(
          "li",
          {},
          button(text, () => this.choose(index)),
        ),
      ),
    );
  }
}
