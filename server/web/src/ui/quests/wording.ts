// What the log, the tracker, the map and the news say of a quest.
import type { wire } from "passerby-client";
import { figure, listed, signed } from "../../format.js";
import type { Game } from "../../game.js";
import { t, titleOf } from "../../language.js";
import { el } from "../dom.js";
import { describe } from "../items/stacks.js";

export function activeQuests({ client }: Game): wire.Quest[] {
  return client.latest.quests?.active ?? [];
}

export function placeName({ zone, name }: wire.Whereabouts): string {
  return name === "" ? titleOf(zone) : `${titleOf(name)}, ${titleOf(zone)}`;
}

/** Where there is still something to do for it. */
export function destinationsOf({ ready, handIn, objectives }: wire.Quest): wire.Whereabouts[] {
  const places = ready ? [handIn] : objectives.map(({ have, need, where }) => (have < need ? where : undefined));
  return places.filter((each) => each !== undefined);
}

/** Empty if it has none. */
export function rewardsOf(game: Game, { rewards }: wire.Quest): string {
  return listed([
    ...(rewards?.items ?? []).map(({ item, count }) => describe(game, { item, count })),
    ...(rewards?.stats ?? []).map(({ name, value }) => `${titleOf(name)} ${signed(value)}`),
  ]);
}

export function objectivesOf({ objectives, ready, handIn }: wire.Quest): HTMLElement {
  const place = (where: wire.Whereabouts | undefined): HTMLElement | undefined =>
    where && el("small", { className: "quiet" }, placeName(where));
  const line = ({ text, have, need, where }: wire.Objective): HTMLElement =>
    el(
      "li",
      { className: have >= need ? "met" : "" },
      el("span", {}, text, need > 1 && ` ${figure(have)}/${figure(need)}`),
      have < need && place(where),
    );
  return el(
    "ul",
    { className: "objectives" },
    ...objectives.map(line),
    ready && el("li", { className: "price" }, el("span", {}, t("Ready to hand in")), place(handIn)),
  );
}
