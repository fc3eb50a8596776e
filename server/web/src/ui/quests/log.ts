import type { wire } from "passerby-client";
import { dateOf } from "../../format.js";
import type { Game } from "../../game.js";
import { t, titleOf } from "../../language.js";
import { button, el, fill, show } from "../dom.js";
import { graveButton } from "../kit/modal.js";
import { Screen } from "../kit/panel.js";
import { nothing, quiet } from "../kit/parts.js";
import { activeQuests, destinationsOf, objectivesOf, rewardsOf } from "./wording.js";

const mostTracked = 3;

export function questLog(game: Game, map: Screen): Screen {
  const entry = (quest: wire.Quest): HTMLElement => {
    const rewards = rewardsOf(game, quest);
    return el(
      "article",
      { className: "card" },
      el("h3", {}, quest.name),
      el("p", {}, quest.text),
      objectivesOf(quest),
      rewards !== "" && el("p", { className: "price" }, t("Reward: {rewards}", { rewards })),
      el(
        "div",
        { className: "row acts" },
        destinationsOf(quest).length > 0 && button(t("Show the map"), () => map.open()),
        graveButton(t("Abandon"), t("Abandon “{quest}”, and what you have done for it?", { quest: quest.name }), () =>
          game.orders.send("abandonQuest", { quest: quest.key }),
        ),
      ),
    );
  };
  const screen = new Screen(t("Quests"), () => {
    const { active = [], done = [], lockouts = [] } = game.client.latest.quests ?? {};
    return [
      ...active.map(entry),
      active.length === 0 && nothing(t("You are on no quest.")),
      quiet(t("Finished so far: {count}.", { count: done.length })),
      ...lockouts.map(({ name, until }) =>
        quiet(t("{name} opens again at {time}.", { name: titleOf(name), time: dateOf(until) })),
      ),
    ];
  });
  game.watch(["quests"], () => screen.refresh());
  return screen;
}

/** The first few quests, always in sight. */
export function tracker(game: Game): HTMLElement {
  const element = el("aside", { className: "tracker", ariaLabel: t("Objectives"), hidden: true });
  game.watch(["quests"], () => {
    const tracked = activeQuests(game).slice(0, mostTracked);
    fill(element, ...tracked.map((quest) => el("div", {}, el("h3", {}, quest.name), objectivesOf(quest))));
    show(element, tracked.length > 0);
  });
  return element;
}
