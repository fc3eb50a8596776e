import type { wire } from "passerby-client";
import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { placeName, rewardsOf } from "./wording.js";

/** The server sends only the whole log, so what has happened is read from the difference. */
export function reportQuests(game: Game): void {
  const { client, news, orders } = game;
  let known: { owner: string; active: wire.Quest[] } | undefined;
  const withRewards = (sentence: string, quest: wire.Quest): string => {
    const rewards = rewardsOf(game, quest);
    return rewards === "" ? sentence : `${sentence} ${t("Reward: {rewards}", { rewards })}`;
  };
  const compare = (before: wire.Quest[], { active, done }: wire.QuestLog): void => {
    for (const quest of before) {
      const isFinished = !active.some(({ key }) => key === quest.key) && done.includes(quest.key);
      if (isFinished && !orders.awaits("abandonQuest"))
        news.emit(withRewards(t("You have finished “{quest}”.", { quest: quest.name }), quest));
    }
    for (const quest of active) {
      const earlier = before.find(({ key }) => key === quest.key);
      const values = { quest: quest.name, place: quest.handIn ? placeName(quest.handIn) : "" };
      if (!earlier) news.emit(withRewards(t("You have taken on “{quest}”.", values), quest));
      if (quest.ready && !earlier?.ready)
        news.emit(
          quest.handIn ? t("Hand in “{quest}”: {place}.", values) : t("“{quest}” is ready to hand in.", values),
        );
    }
  };
  game.watch(["quests"], () => {
    const log = client.latest.quests;
    if (!log || game.name === "") return;
    if (known?.owner === game.name) compare(known.active, log);
    known = { owner: game.name, active: log.active };
  });
}
