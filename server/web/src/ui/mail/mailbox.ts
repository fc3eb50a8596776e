import type { wire } from "passerby-client";
import { dateOf } from "../../format.js";
import type { Game } from "../../game.js";
import { isolated, t } from "../../language.js";
import { button, type Child, el } from "../dom.js";
import { parcel } from "../items/slots.js";
import { merged } from "../items/stacks.js";
import { glyph } from "../kit/glyphs.js";
import { graveButton } from "../kit/modal.js";
import { Screen } from "../kit/panel.js";
import { nothing } from "../kit/parts.js";
import { Composer } from "./composer.js";

function subjectOf({ subject }: wire.Letter): string {
  return subject || t("(no subject)");
}

/** A player's letter is marked as such, so that none can pass for the game's. */
function postmark({ from, returnedFrom, fromGame, sent }: wire.Letter): HTMLElement {
  const name = isolated(returnedFrom ?? from);
  const sender = fromGame ? t("From {name}", { name }) : t("From the player {name}", { name });
  return el(
    "small",
    { className: "quiet lines" },
    el("span", {}, returnedFrom === undefined ? sender : t("Came back from {name}", { name })),
    el("time", { dateTime: new Date(sent * 1000).toISOString() }, dateOf(sent)),
  );
}

export class Mail {
  readonly screen = new Screen(t("Mail"), () => this.#content());
  /** How many are unread. */
  readonly badge = el("span", { className: "badge" });
  readonly #composer: Composer;
  /** A number is the id of the letter that is being read. */
  #page: "list" | "draft" | number = "list";
  #announced = new Set<string>();

  constructor(private readonly game: Game) {
    this.#composer = new Composer(game);
    game.client.on("mailSent", () => {
      game.hint.emit(t("The letter is on its way."));
      if (this.#page === "draft") this.#turnTo("list");
    });
    game.watch(["mailbox"], () => {
      this.#announce();
      this.badge.textContent = `${this.#letters.filter(({ unread }) => unread).length || ""}`;
      this.screen.refresh();
    });
    this.screen.closed.listen(() => this.#turnTo("list"));
  }

  async writeTo(name: string, subject?: string): Promise<void> {
    await this.#composer.address(name, subject);
    this.screen.open();
    this.#write();
  }

  get #letters(): wire.Letter[] {
    return this.game.client.latest.mailbox?.letters ?? [];
  }

  /** The whole mailbox comes again in each zone, and that is no news. */
  #announce(): void {
    const { name, client, news } = this.game;
    if (name === "" || !client.latest.mailbox) return;
    const unread = this.#letters.filter((each) => each.unread).map(({ id }) => `${name}/${id}`);
    if (unread.some((each) => !this.#announced.has(each))) news.emit(t("You have mail."));
    this.#announced = new Set(unread);
  }

  #turnTo(page: "list" | "draft" | number): void {
    this.#page = page;
    this.screen.turnPage();
  }

  #write(): void {
    this.#turnTo("draft");
    this.#composer.focus();
  }

  #content(): Child[] {
    const back = button(`‹ ${t("All letters")}`, () => this.#turnTo("list"), {
      className: "back",
      ariaLabel: t("All letters"),
    });
    if (this.#page === "draft") return [back, this.#composer.element];
    const letter = this.#letters.find(({ id }) => id === this.#page);
    if (letter) return [back, ...this.#sheet(letter)];
    const lines = this.#letters.map((each) => el("li", {}, this.#line(each))).reverse();
    return [
      button(t("Write a letter"), () => this.#write(), { className: "primary" }),
      lines.length > 0 ? el("ul", {}, ...lines) : nothing(t("You have no letters.")),
    ];
  }

  #line(letter: wire.Letter): HTMLElement {
    const { id, unread, items } = letter;
    const read = (): void => {
      if (unread) this.game.client.send("readMail", { letter: id });
      this.#turnTo(id);
    };
    const face = [
      el("span", unread ? { className: "dot unread", role: "img", ariaLabel: t("Unread") } : { className: "dot read" }),
      el(
        "span",
        { className: "wide lines" },
        el(unread ? "strong" : "span", { className: "clipped", dir: "auto" }, subjectOf(letter)),
        postmark(letter),
      ),
      items.length > 0 && el("span", { className: "price", role: "img", ariaLabel: t("Attachments") }, glyph("bag")),
    ];
    return button(face, read, { className: "row entry", name: `${id}` });
  }

  #sheet(letter: wire.Letter): Child[] {
    const { orders } = this.game;
    const { id, items, from, fromGame, returnedFrom, subject, text } = letter;
    const question = t("Delete the letter “{subject}”?", { subject: isolated(subjectOf(letter)) });
    return [
      el("div", { className: "lines" }, el("h3", { dir: "auto" }, subjectOf(letter)), postmark(letter)),
      text !== "" && el("p", { className: "paper", dir: "auto" }, text),
      items.length > 0 && parcel(this.game, merged(this.game, items)),
      el(
        "div",
        { className: "row acts pinned" },
        !fromGame && returnedFrom === undefined && button(t("Reply"), () => this.writeTo(from, subject)),
        items.length > 0
          ? button(t("Take"), () => orders.send("takeMail", { letter: id }), { className: "primary" })
          : graveButton(t("Delete"), question, () => orders.send("deleteMail", { letter: id })),
      ),
    ];
  }
}
