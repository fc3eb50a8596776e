import type { wire } from "passerby-client";
import type { Game } from "../game.js";
import { languageTag, t, titleOf } from "../language.js";
import { button, el, fill, show } from "./dom.js";
import { Panel } from "./panel.js";

function objectivesOf(quest: wire.Quest): HTMLElement {
  const line = ({ text, have, need }: wire.Objective): HTMLElement =>
    el("li", { className: have >= need ? "met" : "" }, text, need > 1 && ` ${have}/${need}`);
  return el(
    "ul",
    { className: "objectives" },
    ...quest.objectives.map(line),
    quest.ready && el("li", { className: "price" }, t("Ready to hand in")),
  );
}

export function quests({ client }: Game): Panel {
  const panel = new Panel(t("Quests"));
  const draw = (): void => {
    const { active = [], done = [], lockouts = [] } = client.latest.quests ?? {};
    const entry = (quest: wire.Quest): HTMLElement =>
      el(
        "article",
        { className: "card" },
        el("h3", {}, quest.name),
        el("p", {}, quest.text),
        objectivesOf(quest),
        button(t("Abandon"), () => client.send("abandonQuest", { quest: quest.key })),
      );
    panel.fill(
      ...active.map(entry),
      el(
        "p",
        { className: "quiet" },
        active.length === 0 && `${t("You are on no quest.")} `,
        t("Finished so far: {count}.", { count: done.length }),
      ),
      ...lockouts.map(({ name, until }) =>
        el(
          "p",
          { className: "quiet" },
          t("{name} opens again at {time}.", {
            name: titleOf(name),
            time: new Date(until * 1000).toLocaleString(languageTag()),
          }),
        ),
      ),
    );
  };
  client.on("quests", draw);
  client.on("welcome", draw);
  return panel;
}

/** The first few quests, always in sight. */
export function tracker({ client }: Game): HTMLElement {
  const element = el("aside", { className: "tracker", ariaLabel: t("Objectives"), hidden: true });
  const draw = (): void => {
    const active = client.latest.quests?.active.slice(0, 3) ?? [];
    fill(element, ...active.flatMap((quest) => [el("h3", {}, quest.name), objectivesOf(quest)]));
    show(element, active.length > 0);
  };
  client.on("quests", draw);
  client.on("welcome", draw);
  return element;
}
