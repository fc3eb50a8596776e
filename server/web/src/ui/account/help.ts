import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { el } from "../dom.js";
import { Screen } from "../kit/panel.js";
import { isTouchScreen, quiet } from "../kit/parts.js";
import { help as commands } from "../social/commands.js";

function byTouch(): string[][] {
  return [
    [t("Tap the ground"), t("Walk there")],
    [t("Tap someone or something"), t("Talk, attack or pick up")],
    [t("Tap an item"), t("See what it is, and what you can do with it")],
    [t("Tap a name in the chat"), t("Whisper, invite or ignore")],
  ];
}

function byKeys(): string[][] {
  return [
    [t("Click, WASD or arrows"), t("Walk there")],
    ["E", t("Talk to or pick up the nearest")],
    [t("Space"), t("Attack the nearest")],
    ["T", t("Pick the next in view; Enter then acts")],
    ["1–9", t("Use a skill, or choose an answer")],
    ["Tab", t("Go through the buttons")],
    ["Esc", t("Close everything, or open the menu")],
  ];
}

export function help(game: Game): Screen {
  return new Screen(t("Help"), () => [
    el(
      "dl",
      { className: "legend" },
      ...(isTouchScreen() ? byTouch() : byKeys()).flatMap(([how, what]) => [el("dt", {}, how), el("dd", {}, what)]),
    ),
    el("h3", {}, t("In the chat")),
    ...commands(game.art.catalogue.commands).map((line) => quiet(line)),
  ]);
}
