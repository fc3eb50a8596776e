import type { wire } from "passerby-client";
import type { Game } from "../game.js";
import { isolated, t } from "../language.js";
import { button, el, form } from "./dom.js";
import { slots } from "./items.js";
import { Panel } from "./panel.js";

export function mail(game: Game): Panel {
  const { client } = game;
  const panel = new Panel(t("Mail"));
  const to = el("input", { ariaLabel: t("To"), placeholder: t("To"), maxLength: 64, required: true });
  const subject = el("input", { ariaLabel: t("Subject"), placeholder: t("Subject"), maxLength: 100 });
  const text = el("textarea", { ariaLabel: t("Letter"), rows: 3, maxLength: 1000 });
  const draft = form(
    () => client.send("mail", { to: to.value, subject: subject.value, text: text.value }),
    to,
    subject,
    text,
    el("button", {}, t("Send")),
  );
  const composer = el("details", { className: "composer" }, el("summary", {}, t("Write a letter")), draft);

  const entry = (letter: wire.Letter): HTMLElement => {
    const take = (): void => void client.send("takeMail", { letter: letter.id });
    const name = isolated(letter.returnedFrom ?? letter.from);
    const sender = letter.fromGame ? t("From {name}", { name }) : t("From the player {name}", { name });
    return el(
      "article",
      { className: "card" },
      el("h3", {}, letter.subject),
      el(
        "small",
        { className: "quiet" },
        letter.returnedFrom === undefined ? sender : t("Came back from {name}", { name }),
      ),
      el("p", {}, letter.text),
      letter.items.length > 0 && slots(game, letter.items, take),
      letter.items.length > 0
        ? button(t("Take"), take)
        : button(t("Delete"), () => client.send("deleteMail", { letter: letter.id })),
    );
  };
  const draw = (): void => {
    const letters = client.latest.mailbox?.letters ?? [];
    panel.fill(
      composer,
      ...letters.map(entry).reverse(),
      letters.length === 0 && el("p", { className: "quiet" }, t("You have no letters.")),
    );
  };

  let newest = 0;
  client.on("mailbox", ({ letters }) => {
    const last = letters.at(-1)?.id ?? 0;
    if (last > newest) game.hint.emit(t("You have mail."));
    newest = Math.max(newest, last);
    draw();
  });
  client.on("mailSent", () => {
    draft.reset();
    game.hint.emit(t("The letter is on its way."));
  });
  game.redrawn.listen(draw);
  return panel;
}
