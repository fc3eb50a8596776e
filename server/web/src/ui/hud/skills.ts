import type { catalogue } from "passerby-client";
import type { Game } from "../../game.js";
import type { Actions } from "../../input/actions.js";
import { type Bindings, mostKeys } from "../../input/bindings.js";
import { t, titleOf } from "../../language.js";
import { button, el, fill } from "../dom.js";
import { icon } from "../items/slots.js";
import { Screen } from "../kit/panel.js";
import { nothing, picker, quiet } from "../kit/parts.js";

const numbers = Array.from({ length: mostKeys }, (_, index) => index + 1);

function skillIcon({ art }: Game, { key }: catalogue.Skill): HTMLElement {
  return icon(art.picture("skills", key), titleOf(key));
}

/** The skills that are on keys, with their cooldowns. */
export function hotbar(game: Game, actions: Actions, bindings: Bindings): HTMLElement {
  const element = el("div", { className: "hotbar frame", role: "toolbar", ariaLabel: t("Skills") });
  let waits: { skill: catalogue.Skill; wait: HTMLElement }[] = [];
  const draw = (): void => {
    waits = numbers
      .flatMap((number) => bindings.skillAt(number) ?? [])
      .map((skill) => ({ skill, wait: el("span", { className: "wait" }) }));
    const buttons = waits.map(({ skill, wait }) => {
      const title = titleOf(skill.key);
      const face = [skillIcon(game, skill), el("small", {}, `${bindings.numberOf(skill.key)}`), wait];
      return button(face, () => actions.cast(skill), { className: "slot repeats", title, ariaLabel: title });
    });
    fill(element, ...buttons);
  };
  game.redrawn.listen(draw);
  bindings.changed.listen(draw);
  game.frame.listen(() => {
    for (const { skill, wait } of waits) {
      const until = game.client.latest.sheet?.cooldowns.find((each) => each.name === skill.cooldown)?.until ?? 0;
      const seconds = Math.ceil((until - game.tick) / game.client.view.clock.rate);
      const text = seconds > 0 ? `${seconds}` : "";
      if (wait.textContent !== text) wait.textContent = text;
    }
  });
  return element;
}

/** Where the player arranges them. */
export function skillBook(game: Game, bindings: Bindings): Screen {
  const targets: Record<string, string> = {
    enemy: t("On an enemy"),
    ally: t("On yourself or a friend"),
    tile: t("On the spot last pointed at"),
    self: t("On yourself"),
  };
  const places: [string, string][] = [["0", "–"], ...numbers.map((each): [string, string] => [`${each}`, `${each}`])];
  const line = (skill: catalogue.Skill): HTMLElement => {
    const { key, target } = skill;
    return el(
      "li",
      { className: "row entry" },
      skillIcon(game, skill),
      el(
        "span",
        { className: "wide lines" },
        el("strong", {}, titleOf(key)),
        el("small", { className: "quiet" }, targets[target]),
      ),
      picker(t("Place of {skill}", { skill: titleOf(key) }), places, `${bindings.numberOf(key)}`, (number) =>
        bindings.bind(key, Number(number)),
      ),
    );
  };
  const screen = new Screen(t("Skills"), () =>
    bindings.skills.length === 0
      ? [nothing(t("You have no skills yet."))]
      : [el("ul", {}, ...bindings.skills.map(line)), quiet(t("The number is its place on your bar, and its key."))],
  );
  bindings.changed.listen(() => screen.refresh());
  return screen;
}
