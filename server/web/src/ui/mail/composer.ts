import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { button, el, form } from "../dom.js";
import { chooseFromBag } from "../items/choose.js";
import { parcel } from "../items/slots.js";
import { type Goods, including, isInBag, selectionOf } from "../items/stacks.js";
import { confirmed } from "../kit/modal.js";
import { submit } from "../kit/parts.js";
import { redraw } from "../kit/redraw.js";
import { nameField, readName } from "../social/names.js";

const longestSubject = 100;

/** A letter that is being written. It is kept until the server has stored it. */
export class Composer {
  readonly #to = nameField(t("To"));
  readonly #subject = el("input", {
    ariaLabel: t("Subject"),
    placeholder: t("Subject"),
    maxLength: longestSubject,
    dir: "auto",
  });
  readonly #text = el("textarea", { ariaLabel: t("Letter"), rows: 4, maxLength: 1000, dir: "auto" });
  readonly #enclosed = el("div", { role: "group", ariaLabel: t("Attachments") });
  readonly element = form(
    () => this.#send(),
    this.#to,
    this.#subject,
    this.#text,
    this.#enclosed,
    el(
      "div",
      { className: "row acts pinned" },
      button(t("Attach an item"), () => this.#attach()),
      submit(t("Send")),
    ),
  );
  #attachments: Goods[] = [];

  constructor(private readonly game: Game) {
    this.element.className = "column";
    game.client.on("inventory", () => {
      // What is on its way has left the bag, and the letter must look the same until it is answered.
      if (!game.orders.awaits("mail")) this.#enclose(this.#attachments.filter((each) => isInBag(game, each)));
    });
    game.client.on("mailSent", () => this.#clear());
    game.changedCharacter.listen(() => this.#clear());
  }

  /** What was written or enclosed for one must not go to another. */
  async address(to: string, subject: string | undefined): Promise<void> {
    const isBegun = this.#text.value !== "" || this.#attachments.length > 0;
    if (isBegun && readName(this.#to.value) !== to) {
      if (!(await confirmed(t("Throw away the letter that you have begun?"), t("Delete")))) return;
      this.#clear();
    }
    this.#to.value = to;
    if (subject !== undefined) this.#subject.value = subject.slice(0, longestSubject);
  }

  /** On the first thing that is still to be written. */
  focus(): void {
    ([this.#to, this.#subject].find(({ value }) => value === "") ?? this.#text).focus();
  }

  #clear(): void {
    this.element.reset();
    this.#enclose([]);
  }

  async #attach(): Promise<void> {
    const goods = await chooseFromBag(this.game, t("Attach"), ({ bound }) => !bound);
    if (!goods) return;
    this.#enclose(including(this.game, this.#attachments, goods));
    this.#enclosed.scrollIntoView({ block: "nearest" });
  }

  #enclose(attachments: Goods[]): void {
    this.#attachments = attachments;
    const remove = (goods: Goods): void => this.#enclose(attachments.filter((each) => each !== goods));
    redraw(this.#enclosed, () => [attachments.length > 0 && parcel(this.game, attachments, remove)]);
  }

  async #send(): Promise<void> {
    const outcome = await this.game.orders.send("mail", {
      to: readName(this.#to.value),
      subject: this.#subject.value,
      text: this.#text.value,
      items: this.#attachments.map((each) => selectionOf(this.game, each)),
    });
    if (outcome !== "unheard") return;
    // So that another press cannot pay twice.
    this.#enclose([]);
    this.game.hint.emit(t("The letter may have been sent. Look in your bag before you send it again."));
  }
}
