import { t } from "../../language.js";
import { button, type Child, el } from "../dom.js";
import { header } from "./parts.js";

export function isAsking(): boolean {
  return document.querySelector("dialog") !== null;
}

/** For when what was asked about has gone. */
export function stopAsking(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Puts a question in front of all else. Gives nothing if the player backs out. */
export function ask<Answer>(
  title: string,
  content: (answer: (value?: Answer) => void) => Child[],
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const answer = (value?: Answer): void => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    const dialog = el(
      "dialog",
      { className: "panel frame", ariaLabel: title, onclose: () => answer() },
      header(el("h2", { dir: "auto" }, title), () => answer()),
      el("div", { className: "body" }, ...content(answer)),
    );
    document.body.appendChild(dialog).showModal();
  });
}

/** Asks before what cannot be undone. A stray Enter says no. */
export async function confirmed(question: string, verb: string): Promise<boolean> {
  const isSure = await ask<boolean>(t("Are you sure?"), (answer) => [
    el("p", {}, question),
    el(
      "div",
      { className: "row acts" },
      button(t("Cancel"), () => answer(false), { autofocus: true }),
      button(verb, () => answer(true), { className: "danger" }),
    ),
  ]);
  return isSure === true;
}

/** A button for what cannot be undone. */
export function graveButton(verb: string, question: string, act: () => void): HTMLButtonElement {
  return button(verb, async () => (await confirmed(question, verb)) && act());
}
