import type { Game } from "../../game.js";
import { t, titleOf } from "../../language.js";
import { button, type Child, el } from "../dom.js";
import { type Door, opener } from "../hud/menubar.js";
import { graveButton } from "../kit/modal.js";
import { Screen } from "../kit/panel.js";
import { picker } from "../kit/parts.js";
import { sendCommand } from "../social/commands.js";
import { logOut } from "./logout.js";

function tiles(title: string, ...children: Child[]): HTMLElement {
  const grid = el("div", { className: "tiles" }, ...children);
  return el("div", { className: "lines", role: "group", ariaLabel: title }, el("h3", {}, title), grid);
}

/** For a map that splits when it is crowded. */
function copyPicker({ client, orders }: Game, refresh: () => void): Child {
  const { copy, copies = 1 } = client.view.welcome ?? {};
  const choices = Array.from({ length: copies }, (_, index): [string, string] => [
    `${index + 1}`,
    t("Copy {number} of this map", { number: index + 1 }),
  ]);
  const change = (number: string): Promise<void> => orders.send("changeCopy", { copy: Number(number) }).then(refresh);
  return copies > 1 && picker(t("Copy of this map"), choices, `${copy}`, change);
}

/** The game's own commands, the screens that are not on the bar, and the way out. */
export function menu(game: Game, doors: Door[], languages: Child): Screen {
  // The catalogue does not say which commands take anything.
  const words = el("input", {
    ariaLabel: t("Words for the command"),
    maxLength: 900,
    autocomplete: "off",
    dir: "auto",
  });
  const more = el("details", {}, el("summary", {}, t("Words for the command")), words);
  const command = (name: string): HTMLElement =>
    button(titleOf(name), async () => {
      if ((await sendCommand(game, `${name} ${words.value}`)) === "refused") return;
      words.value = "";
      screen.close();
    });
  const screen: Screen = new Screen(t("Menu"), () => {
    const { commands } = game.art.catalogue;
    return [
      commands.length > 0 && tiles(t("This game"), ...commands.map(command)),
      commands.length > 0 && more,
      tiles(
        t("You"),
        ...doors.map(opener),
        languages,
        copyPicker(game, () => screen.refresh()),
        button(t("Log out"), () => logOut(game, false)),
        graveButton(t("Log out everywhere"), t("End your sessions on all devices?"), () => logOut(game, true)),
      ),
    ];
  });
  game.watch([], () => screen.refresh());
  return screen;
}
