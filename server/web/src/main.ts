import { Client, type catalogue, fetchCatalogue } from "passerby-client";
import { Game } from "./game.js";
import { Actions } from "./input/actions.js";
import { listenToKeys } from "./input/keys.js";
import { listenToPointer } from "./input/pointer.js";
import { ignoreEchoes } from "./input/presses.js";
import { chooseAmong, languageTag, speak, t } from "./language.js";
import { PlayersStorage } from "./storage.js";
import { languagePicker } from "./ui/account/languages.js";
import { login } from "./ui/account/login.js";
import { el } from "./ui/dom.js";
import { faults } from "./ui/hud/faults.js";
import { buildInterface } from "./ui/interface.js";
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

  const { element, clearing, controls } = buildInterface(game, actions, languages);
  document.body.append(stage.element, element, faults(game), login(game, storage, languagePicker(languages), element));
  new ResizeObserver(() => {
    stage.camera.clearing = clearing.getBoundingClientRect();
  }).observe(clearing);
  ignoreEchoes();
  listenToPointer(game, stage, actions);
  listenToKeys(controls);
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
