import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { el, fill, show } from "../dom.js";
import { header } from "../kit/parts.js";

const mostShown = 20;

/** Only a server with `dev` sends any. They stay until the game is mended. */
export function faults({ client }: Game): HTMLElement {
  const title = t("Faults in the game");
  const body = el("div", { className: "body" });
  const list = (texts: string[]): void => {
    fill(body, ...texts.slice(0, mostShown).map((each) => el("pre", {}, each)));
    show(element, texts.length > 0);
  };
  const element = el(
    "section",
    { className: "panel faults frame", ariaLabel: title, hidden: true },
    header(el("h2", {}, title), () => list([])),
    body,
  );
  client.on("fault", ({ text }) => list([...new Set([text, ...[...body.children].map((it) => it.textContent ?? "")])]));
  client.on("reloaded", () => list([]));
  return element;
}
