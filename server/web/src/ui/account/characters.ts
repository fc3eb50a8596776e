import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { button, el } from "../dom.js";
import { Screen } from "../kit/panel.js";
import { nameForm } from "../social/names.js";

/** The account's characters: to play another, or make one. */
export function characters(game: Game): Screen {
  const { client, orders } = game;
  let names: string[] = [];
  const create = nameForm(t("A new character's name"), t("Create"), (name) => orders.send("createCharacter", { name }));
  const line = (name: string): HTMLElement =>
    el(
      "li",
      { className: "row entry" },
      el("strong", { className: "wide", dir: "auto" }, name),
      name === game.name
        ? el("small", { className: "quiet" }, t("playing now"))
        : button(t("Play"), () => orders.send("play", { name }), { ariaLabel: t("Play as {name}", { name }) }),
    );
  const screen = new Screen(t("Characters"), () => [el("ul", {}, ...names.map(line)), create]);
  screen.opened.listen(() => client.send("characters", {}));
  client.on("characters", (answer) => {
    names = answer.names;
    screen.refresh();
  });
  return screen;
}
