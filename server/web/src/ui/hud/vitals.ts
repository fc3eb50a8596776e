import type { Game } from "../../game.js";
import { t, titleOf } from "../../language.js";
import { button, type Child, el, show } from "../dom.js";
import { bar, isTyping } from "../kit/parts.js";
import { redraw } from "../kit/redraw.js";

/** A name, and the level if the game has one. */
export function nameplate(name: string, level: number | undefined): HTMLElement {
  return el("h2", {}, el("bdi", {}, name), level !== undefined && el("small", {}, t("Level {level}", { level })));
}

export function afflictions(statuses: string[]): Child {
  return statuses.length > 0 && el("p", { className: "price" }, statuses.map(titleOf).join(", "));
}

/** Calls back when the player's own object may look different, and not for every step. */
function watchSelf(game: Game, listener: () => void): void {
  const { client } = game;
  client.on("snapshot", ({ enter, update }) => {
    if ([...enter, ...update].some(({ id, kind }) => kind !== undefined && id === client.view.welcome?.id)) listener();
  });
}

/** The player's own frame. Any stat `x` that has a `max_x` gets a bar. */
export function vitals(game: Game): HTMLElement {
  const { client } = game;
  const element = el("section", { className: "vitals frame", ariaLabel: t("Your character") });
  const content = (): Child[] => {
    const { stats = [], statuses = [] } = client.latest.sheet ?? {};
    const guild = client.latest.guild?.name;
    return [
      nameplate(game.name, game.stat("level")),
      ...stats.flatMap(({ name, value }) => {
        const most = game.stat(name === "xp" ? "next_level" : `max_${name}`);
        return most === undefined ? [] : bar(titleOf(name), value, most);
      }),
      el(
        "p",
        { className: "row whereabouts" },
        el("span", {}, titleOf(client.view.welcome?.zone ?? "")),
        Boolean(guild) && el("bdi", { className: "guild" }, guild),
      ),
      afflictions(statuses.map(({ name }) => name)),
    ];
  };
  game.watch(["sheet", "guild"], () => redraw(element, content));
  return element;
}

/** Shown while the character is dead. */
export function grave(game: Game): HTMLElement {
  const rise = button(t("Rise again"), () => game.orders.send("respawn", {}), { className: "primary" });
  const element = el(
    "div",
    { className: "grave frame row", hidden: true, tabIndex: -1 },
    el("p", {}, t("You are dead.")),
    rise,
  );
  watchSelf(game, () => {
    const isDead = game.client.view.self?.entity.vitals?.dead ?? false;
    const hasJustDied = isDead && element.hidden;
    show(element, isDead);
    // Not the button itself, which a last blow of Space would press.
    if (hasJustDied && !isTyping()) element.focus();
  });
  return element;
}
