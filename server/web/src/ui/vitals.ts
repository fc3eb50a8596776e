import type { Game } from "../game.js";
import { t, titleOf } from "../language.js";
import { button, el, fill } from "./dom.js";

export function bar(name: string, value: number, most: number): HTMLElement {
  const progress = el("progress", { value: value / Math.max(most, 1), ariaLabel: name });
  return el("div", { className: "bar" }, progress, el("span", {}, `${value} / ${most} ${name.toLowerCase()}`));
}

/** The player's own frame. Any stat `x` that has a `max_x` gets a bar. */
export function vitals(game: Game): HTMLElement {
  const { client } = game;
  const element = el("section", { className: "vitals frame", ariaLabel: t("Your character") });
  const draw = (): void => {
    const { stats = [], statuses = [] } = client.latest.sheet ?? {};
    const bars = stats.flatMap(({ name, value }) => {
      const most = game.stat(name === "xp" ? "next_level" : `max_${name}`);
      return most === undefined ? [] : bar(titleOf(name), value, most);
    });
    const level = game.stat("level");
    fill(
      element,
      el(
        "h2",
        {},
        el("bdi", {}, game.name),
        el(
          "small",
          {},
          level !== undefined && `${t("Level {level}", { level })} · `,
          titleOf(client.view.welcome?.zone ?? ""),
        ),
      ),
      ...bars,
      statuses.length > 0 && el("p", { className: "price" }, statuses.map(({ name }) => titleOf(name)).join(", ")),
      client.view.self?.entity.vitals?.dead && button(t("Rise again"), () => client.send("respawn", {})),
    );
  };
  client.on("sheet", draw);
  client.on("snapshot", ({ enter, update }) => {
    if ([...enter, ...update].some(({ id, kind }) => kind !== undefined && id === client.view.welcome?.id)) draw();
  });
  return element;
}
