import { Client, type catalogue, fetchCatalogue } from "passerby-client";
import { Game } from "./game.js";
import { Actions } from "./input/actions.js";
import { listenToKeys } from "./input/keys.js";
import { listenToPointer } from "./input/pointer.js";
import { chooseAmong, languageTag, speak, t } from "./language.js";
import { PlayersStorage } from "./storage.js";
import { alerts } from "./ui/alerts.js";
import { Bag } from "./ui/bag.js";
import { Chat } from "./ui/chat.js";
import { Counter } from "./ui/counter.js";
import { Dialogue } from "./ui/dialogue.js";
import { el } from "./ui/dom.js";
import { faults } from "./ui/faults.js";
import { hotbar } from "./ui/hotbar.js";
import { languagePicker } from "./ui/languages.js";
import { login } from "./ui/login.js";
import { mail } from "./ui/mail.js";
import { party } from "./ui/party.js";
import { quests, tracker } from "./ui/quests.js";
import { target } from "./ui/target.js";
import { Trade } from "./ui/trade.js";
import { vitals } from "./ui/vitals.js";
import { Windows } from "./ui/windows.js";
import { Stage } from "./world/stage.js";

/** Gives the game's languages. While its server is away, the page is in English. */
async function takeUpLanguage(root: URL): Promise<catalogue.Language[]> {
  try {
    const { languages } = await fetchCatalogue(root);
    const chosen = chooseAmong(languages);
    if (chosen) await speak(chosen, root);
    return languages;
  } catch {
    return [];
  }
}

async function start(): Promise<void> {
  const root = new URL(".", location.href);
  const storage = new PlayersStorage();
  const languages = await takeUpLanguage(root);
  const language = languages.length > 0 ? languageTag() : undefined;
  const game = new Game(new Client(new URL("ws", root).href.replace(/^http/, "ws"), { storage, language }), root);
  const actions = new Actions(game);
  const stage = await Stage.open(game);

  const chat = new Chat(game);
  const dialogue = new Dialogue(game);
  const counter = new Counter(game);
  const trade = new Trade(game);
  const windows = new Windows(game);
  const bag = new Bag(game, [counter, trade]);
  const panels = { b: bag.panel, j: quests(game), p: party(game), m: mail(game) };
  document.body.append(
    stage.element,
    el(
      "main",
      { className: "hud" },
      el("div", { className: "top-left" }, vitals(game), target(game, actions, chat)),
      el(
        "div",
        { className: "right" },
        tracker(game),
        windows.element,
        counter.panel.element,
        trade.panel.element,
        ...Object.values(panels).map((each) => each.element),
      ),
      chat.element,
      el("div", { className: "bottom" }, dialogue.element, hotbar(game, actions, panels, languagePicker(languages))),
    ),
    alerts(game),
    faults(game),
    login(game, storage, languagePicker(languages)),
  );
  listenToPointer(game, stage, actions);
  listenToKeys({ game, actions, chat, dialogue, panels, closable: [windows, counter.panel, ...Object.values(panels)] });
}

start().catch((error: unknown) => {
  document.body.append(
    el(
      "p",
      { className: "fatal", role: "alert" },
      t("The game cannot start in this browser: {error}", { error: `${error}` }),
    ),
  );
});
