import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { button, el } from "../dom.js";
import { row } from "../kit/parts.js";

const mostKept = 8;

interface Invitation {
  /** "trade", "party" or "guild". */
  kind: string;
  from: string;
  text: string;
  answer(accepts: boolean): void;
}

/** What others have asked of the player. The oldest is shown, so that none comes under a finger unawares. */
export class Invitations {
  readonly element = el("div", { className: "invitations", role: "status" });
  readonly #cards = new Map<Invitation, HTMLElement>();

  constructor({ client, changedCharacter }: Game) {
    client.on("status", () => this.withdraw());
    changedCharacter.listen(() => this.withdraw());
  }

  add(invitation: Invitation): void {
    this.withdraw(invitation.kind, invitation.from);
    if (this.#cards.size >= mostKept) return;
    const answering = (accepts: boolean) => (): void => {
      this.withdraw(invitation.kind, invitation.from);
      invitation.answer(accepts);
    };
    const card = el(
      "section",
      { className: "frame", ariaLabel: t("Invitation") },
      el("p", {}, invitation.text),
      row(button(t("Accept"), answering(true), { className: "primary" }), button(t("Decline"), answering(false))),
    );
    this.#cards.set(invitation, this.element.appendChild(card));
  }

  /** What is left out matches any. */
  withdraw(kind?: string, from?: string): void {
    for (const [each, card] of this.#cards) {
      if ((kind ?? each.kind) !== each.kind || (from ?? each.from) !== each.from) continue;
      card.remove();
      this.#cards.delete(each);
    }
  }
}
