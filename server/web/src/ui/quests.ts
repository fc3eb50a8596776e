import type { wire } from "passerby-client";
import type { Game } from "../game.js";
import { button, el, fill, show, titleOf } from "./dom.js";
import { Panel } from "./panel.js";

function objectivesOf(quest: wire.Quest): HTMLElement {
  const line = ({ kind, target, text, have, need }: wire.Objective): HTMLElement =>
    el(
      "li",
      { className: have >= need ? "met" : "" },
      text || `${titleOf(kind)} ${target}`,
      need > 1 && ` ${have}/${need}`,
    );
  return el(
    "ul",
    { className: "objectives" },
    ...quest.objectives.map(line),
    quest.ready && el("li", { className: "price" }, "Ready to hand in"),
  );
}

export function quests({ client }: Game): Panel {
  const panel = new Panel("Quests");
  const draw = (): void => {
    const { active = [], done = [], lockouts = [] } = client.latest.quests ?? {};
    const entry = (quest: wire.Quest): HTMLElement =>
      el(
        "article",
        { className: "card" },
        el("h3", {}, quest.name),
        el("p", {}, quest.text),
        objectivesOf(quest),
        button("Abandon", () => client.send("abandonQuest", { quest: quest.key })),
      );
    panel.fill(
      ...active.map(entry),
      el(
        "p",
        { className: "quiet" },
        active.length === 0 && "You are on no quest. ",
        `Finished so far: ${done.length}.`,
      ),
      ...lockouts.map(({ name, until }) =>
        el("p", { className: "quiet" }, `${titleOf(name)} opens again at ${new Date(until * 1000).toLocaleString()}.`),
      ),
    );
  };
  client.on("quests", draw);
  client.on("welcome", draw);
  return panel;
}

/** The first few quests, always in sight. */
export function tracker({ client }: Game): HTMLElement {
  const element = el("aside", { className: "tracker", ariaLabel: "Objectives", hidden: true });
  const draw = (): void => {
    const active = client.latest.quests?.active.slice(0, 3) ?? [];
    fill(element, ...active.flatMap((quest) => [el("h3", {}, quest.name), objectivesOf(quest)]));
    show(element, active.length > 0);
  };
  client.on("quests", draw);
  client.on("welcome", draw);
  return element;
}
