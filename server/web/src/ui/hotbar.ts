import type { catalogue } from "passerby-client";
import type { Game } from "../game.js";
import type { Actions } from "../input/actions.js";
import { t, titleOf } from "../language.js";
import { button, type Child, el, fill } from "./dom.js";
import { icon } from "./items.js";
import type { Panel } from "./panel.js";

export function knownSkills({ art, client }: Game): catalogue.Skill[] {
  return art.catalogue.skills.filter((each) => client.latest.sheet?.skills.includes(each.key));
}

/** The skills, and the buttons that open the panels. */
export function hotbar(game: Game, actions: Actions, panels: Record<string, Panel>, languages: Child): HTMLElement {
  const skills = el("div", { className: "row" });
  let waits: { skill: catalogue.Skill; wait: HTMLElement }[] = [];
  const draw = (): void => {
    waits = knownSkills(game).map((skill) => ({ skill, wait: el("span", { className: "wait" }) }));
    fill(
      skills,
      ...waits.map(({ skill, wait }, index) => {
        const title = titleOf(skill.key);
        const face = [icon(game.art.picture("skills", skill.key), title), el("small", {}, `${index + 1}`), wait];
        return button(face, () => actions.cast(skill), { className: "slot", title, ariaLabel: title });
      }),
    );
  };
  game.redrawn.listen(draw);
  game.client.on("sheet", () => knownSkills(game).length !== waits.length && draw());
  game.frame.listen(() => {
    for (const { skill, wait } of waits) {
      const until = game.client.latest.sheet?.cooldowns.find((each) => each.name === skill.cooldown)?.until ?? 0;
      const seconds = Math.ceil((until - game.tick) / game.client.view.clock.rate);
      const text = seconds > 0 ? `${seconds}` : "";
      if (wait.textContent !== text) wait.textContent = text;
    }
  });

  const openers = Object.entries(panels).map(([key, panel]) =>
    button([panel.name, el("kbd", { ariaHidden: "true" }, key.toUpperCase())], () => panel.toggle()),
  );
  return el(
    "nav",
    { className: "hotbar frame" },
    skills,
    ...openers,
    languages,
    button(t("Log out"), () => void game.client.logout()),
  );
}
