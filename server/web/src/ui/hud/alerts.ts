import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { el, show } from "../dom.js";

const hintMs = 3500;
const mostHints = 3;

/** The state of the connection, the server's refusals, and hints. */
export function alerts({ client, hint, news }: Game): HTMLElement {
  const lost = el("p", { className: "lost", role: "alert", hidden: true }, t("The connection is lost. Reconnecting…"));
  const hints = el("div", { role: "status" });
  client.on("status", (status) => show(lost, status === "reconnecting"));
  client.on("error", ({ message }) => hint.emit(message));
  news.listen((text) => hint.emit(text));
  hint.listen((text) => {
    const line = el("p", {}, text);
    for (const old of hints.children) if (old.textContent === text) old.remove();
    hints.append(line);
    if (hints.childElementCount > mostHints) hints.firstElementChild?.remove();
    setTimeout(() => line.remove(), hintMs);
  });
  return el("div", { className: "alerts" }, lost, hints);
}
