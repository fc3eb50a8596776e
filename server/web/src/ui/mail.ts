import type { wire } from "passerby-client";
import type { Game } from "../game.js";
import { button, el, form } from "./dom.js";
import { slots } from "./items.js";
import { Panel } from "./panel.js";

export function mail(game: Game): Panel {
  const { client } = game;
  const panel = new Panel("Mail");
  const to = el("input", { ariaLabel: "To", placeholder: "To", maxLength: 64, required: true });
  const subject = el("input", { ariaLabel: "Subject", placeholder: "Subject", maxLength: 100 });
  const text = el("textarea", { ariaLabel: "Letter", rows: 3, maxLength: 1000 });
  const draft = form(
    () => client.send("mail", { to: to.value, subject: subject.value, text: text.value }),
    to,
    subject,
    text,
    el("button", {}, "Send"),
  );
  const composer = el("details", { className: "composer" }, el("summary", {}, "Write a letter"), draft);

  const entry = (letter: wire.Letter): HTMLElement => {
    const take = (): void => void client.send("takeMail", { letter: letter.id });
    const origin =
      letter.returnedFrom === undefined ? `From ${letter.fromGame ? "" : "the player "}` : "Came back from ";
    return el(
      "article",
      { className: "card" },
      el("h3", {}, letter.subject),
      el("small", { className: "quiet" }, origin, el("bdi", {}, letter.returnedFrom ?? letter.from)),
      el("p", {}, letter.text),
      letter.items.length > 0 && slots(game, letter.items, take),
      letter.items.length > 0
        ? button("Take", take)
        : button("Delete", () => client.send("deleteMail", { letter: letter.id })),
    );
  };
  const draw = (): void => {
    const letters = client.latest.mailbox?.letters ?? [];
    panel.fill(
      composer,
      ...letters.map(entry).reverse(),
      letters.length === 0 && el("p", { className: "quiet" }, "You have no letters."),
    );
  };

  let newest = 0;
  client.on("mailbox", ({ letters }) => {
    const last = letters.at(-1)?.id ?? 0;
    if (last > newest) game.hint.emit("You have mail.");
    newest = Math.max(newest, last);
    draw();
  });
  client.on("mailSent", () => {
    draft.reset();
    game.hint.emit("The letter is on its way.");
  });
  game.redrawn.listen(draw);
  return panel;
}
