import { listed } from "../../format.js";
import type { Game } from "../../game.js";
import { isolated, t } from "../../language.js";
import { button, el } from "../dom.js";
import { Screen } from "../kit/panel.js";
import { nothing } from "../kit/parts.js";
import { nameForm } from "./names.js";

export function ignored(game: Game): Screen {
  const { client, orders } = game;
  const add = nameForm(t("Name"), t("Ignore"), (name) => orders.send("ignore", { name }));
  const line = (name: string): HTMLElement =>
    el(
      "li",
      { className: "row entry" },
      el("bdi", { className: "wide" }, name),
      button(t("Stop ignoring"), () => orders.send("ignore", { name, stop: true })),
    );
  const screen = new Screen(t("Ignored players"), () => {
    const names = client.latest.ignored?.names ?? [];
    return [add, names.length > 0 ? el("ul", {}, ...names.map(line)) : nothing(t("You ignore nobody."))];
  });
  game.watch(["ignored"], () => screen.refresh());
  client.on("ignored", ({ names }) => {
    // The list also comes after each welcome, and is no news then.
    if (!orders.awaits("ignore")) return;
    const values = { names: listed(names.map(isolated)) };
    game.news.emit(names.length > 0 ? t("You ignore {names}.", values) : t("You ignore nobody."));
  });
  return screen;
}
