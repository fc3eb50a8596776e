import type { Game } from "../game.js";
import { t } from "../language.js";
import { el } from "./dom.js";
import { Panel } from "./panel.js";

const mostShown = 20;

/** Only a server with `dev` sends any. They stay until the game is mended. */
export function faults({ client }: Game): HTMLElement {
  const panel = new Panel(t("Faults in the game"));
  panel.element.classList.add("faults");
  const texts = new Set<string>();
  client.on("fault", ({ text }) => {
    texts.delete(text);
    texts.add(text);
    for (const old of [...texts].slice(0, -mostShown)) texts.delete(old);
    panel.fill(...[...texts].reverse().map((each) => el("pre", {}, each)));
    panel.open();
  });
  client.on("reloaded", () => panel.close());
  panel.closed.listen(() => texts.clear());
  return panel.element;
}
