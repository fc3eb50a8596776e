import type { catalogue } from "passerby-client";
import type { Game } from "../game.js";
import type { Actions } from "../input/actions.js";
import { Bindings } from "../input/bindings.js";
import type { Controls } from "../input/keys.js";
import { characters } from "./account/characters.js";
import { help } from "./account/help.js";
import { languagePicker } from "./account/languages.js";
import { menu } from "./account/menu.js";
import { password } from "./account/password.js";
import { el } from "./dom.js";
import { alerts } from "./hud/alerts.js";
import { Dialogue } from "./hud/dialogue.js";
import { Invitations } from "./hud/invitations.js";
import { type Door, menubar } from "./hud/menubar.js";
import { hotbar, skillBook } from "./hud/skills.js";
import { Target } from "./hud/target.js";
import { grave, vitals } from "./hud/vitals.js";
import { bag } from "./items/bag.js";
import { serveCounters } from "./items/counter.js";
import { Trade } from "./items/trade.js";
import { stopAsking } from "./kit/modal.js";
import { dock, Screen } from "./kit/panel.js";
import { Mail } from "./mail/mailbox.js";
import { MapScreen } from "./map/screen.js";
import { questLog, tracker } from "./quests/log.js";
import { reportQuests } from "./quests/news.js";
import { serveWindows } from "./scripted/windows.js";
import { Chat } from "./social/chat.js";
import { guild } from "./social/guild.js";
import { ignored } from "./social/ignored.js";
import { reportGroups } from "./social/news.js";
import { Party } from "./social/party.js";
import { People } from "./social/people.js";

interface Interface {
  element: HTMLElement;
  /** The part of the screen that no frame covers. */
  clearing: HTMLElement;
  controls: Controls;
}

/** Puts together all that lies over the world. */
export function buildInterface(game: Game, actions: Actions, languages: catalogue.Language[]): Interface {
  const bindings = new Bindings(game);
  const invitations = new Invitations(game);
  const dialogue = new Dialogue(game);
  const chat = new Chat(game);
  const mail = new Mail(game);
  const people = new People(game, actions, chat, mail);
  const party = new Party(game, people);
  const target = new Target(game, actions, people);
  const map = new MapScreen(game, actions).screen;
  const guildScreen = guild(game, people);
  new Trade(game, invitations);
  serveWindows(game);
  serveCounters(game);
  reportGroups(game, invitations);
  reportQuests(game);

  const inMenu: Door[] = [
    { screen: skillBook(game, bindings), key: "k" },
    { screen: guildScreen, key: "g" },
    { screen: ignored(game) },
    { screen: characters(game) },
    { screen: password(game) },
    { screen: help(game), key: "h" },
  ];
  const mainMenu = menu(game, inMenu, languagePicker(languages));
  const onBar: Door[] = [
    { screen: bag(game), key: "b", glyph: "bag" },
    { screen: questLog(game, map), key: "j", glyph: "quests" },
    { screen: map, key: "n", glyph: "map" },
    { screen: party.screen, key: "p", glyph: "party" },
    { screen: guildScreen, key: "g", glyph: "guild" },
    { screen: mail.screen, key: "m", glyph: "mail", badge: mail.badge },
    { screen: chat.screen, glyph: "chat" },
    { screen: mainMenu, key: "o", glyph: "menu" },
  ];
  chat.rosterWanted.listen(() => guildScreen.open());
  game.client.on("welcome", stopAsking);
  game.changedCharacter.listen(Screen.closeAll);

  const clearing = el("div", { className: "clearing" }, alerts(game));
  const element = el(
    "main",
    { className: "hud" },
    tracker(game),
    el("div", { className: "status" }, vitals(game), target.element, grave(game), invitations.element),
    party.frames,
    clearing,
    el("div", { className: "sheets" }, dock, dialogue.element),
    chat.element,
    el("div", { className: "bars" }, hotbar(game, actions, bindings), menubar(onBar)),
  );
  const doors = [...onBar, ...inMenu];
  return { element, clearing, controls: { game, actions, bindings, chat, dialogue, target, doors, menu: mainMenu } };
}
