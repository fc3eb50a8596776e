import type { Point, Sighting } from "passerby-client";
import type { Game } from "../../game.js";
import type { Actions } from "../../input/actions.js";
import { t, titleOf } from "../../language.js";
import type { Area } from "../../world/area.js";
import { isFoe } from "../../world/label.js";
import type { Zone } from "../../world/zone.js";
import { button, type Child, el, fill } from "../dom.js";
import { Screen } from "../kit/panel.js";
import { nothing, quiet } from "../kit/parts.js";
import { activeQuests, destinationsOf, placeName } from "../quests/wording.js";
import { paintGround } from "./ground.js";

/** Of a larger map, so much round the player is shown. */
const mostTilesAcross = 96;
const mostPixelsAcross = 1024;
const mostMarks = 200;
const markIntervalMs = 200;

/** In the map's pixels. */
function partAround({ grid }: Zone, position: Point): Area {
  const { bounds } = grid;
  const centre = grid.toPixels(position);
  const width = Math.min(bounds.width, mostTilesAcross * grid.cell.x);
  const height = Math.min(bounds.height, mostTilesAcross * grid.cell.y);
  const x = Math.min(Math.max(centre.x - width / 2, bounds.x), bounds.x + bounds.width - width);
  const y = Math.min(Math.max(centre.y - height / 2, bounds.y), bounds.y + bounds.height - height);
  return { x, y, width, height };
}

/** The zone from above, with those in view, its exits, and where quests lead. Pointing at it walks there. */
export class MapScreen {
  readonly screen = new Screen(t("Map"), () => this.#content());
  readonly #marks = el("div", { className: "marks" });
  #shown: { zone: Zone; part: Area } | undefined;
  #markedAt = 0;

  constructor(
    private readonly game: Game,
    private readonly actions: Actions,
  ) {
    this.screen.element.classList.add("broad");
    game.watch(["quests", "tiles"], () => this.screen.refresh());
    game.frame.listen((now) => {
      if (!this.screen.isOpen || now - this.#markedAt < markIntervalMs) return;
      this.#markedAt = now;
      this.#hasWalkedOff() ? this.screen.refresh() : this.#mark();
    });
  }

  get #here(): Point | undefined {
    return this.game.client.view.self?.at(this.game.tick);
  }

  /** Out of the part of a large map that is shown. */
  #hasWalkedOff(): boolean {
    const here = this.#here;
    if (!this.#shown || !here) return false;
    const { zone, part } = this.#shown;
    const wanted = partAround(zone, here);
    return Math.abs(wanted.x - part.x) > part.width / 4 || Math.abs(wanted.y - part.y) > part.height / 4;
  }

  #content(): Child[] {
    const { zone, client } = this.game;
    const here = this.#here;
    this.#shown = zone && here && { zone, part: partAround(zone, here) };
    if (!this.#shown) return [nothing(t("Waiting…"))];
    const { part } = this.#shown;
    const scale = Math.min(mostPixelsAcross / Math.max(part.width, part.height), 1);
    const canvas = el("canvas", { width: part.width * scale, height: part.height * scale });
    canvas.onclick = ({ offsetX, offsetY }) => {
      const toMap = part.width / canvas.clientWidth;
      if (zone) this.actions.walkTo(zone.grid.fromPixels({ x: part.x + offsetX * toMap, y: part.y + offsetY * toMap }));
    };
    paintGround(canvas, this.#shown.zone, part);
    this.#mark();
    const title = titleOf(client.view.welcome?.zone ?? "");
    const key = { self: t("You"), party: t("Party"), goal: t("Quest"), exit: t("Way out"), foe: t("Enemy") };
    return [
      el("div", { className: "chart", role: "img", ariaLabel: title }, canvas, this.#marks),
      el(
        "p",
        { className: "row key" },
        el("strong", { className: "wide" }, title),
        ...Object.entries(key).map(([kind, text]) => el("small", {}, el("span", { className: `dot ${kind}` }), text)),
      ),
      ...this.#directions(),
    ];
  }

  /** The catalogue keeps where portals lead to itself, so a place on another map is only named. */
  #directions(): HTMLElement[] {
    return activeQuests(this.game).flatMap((quest) =>
      destinationsOf(quest).map((place) => {
        const values = { quest: quest.name, place: placeName(place) };
        return place.name !== "" && place.zone === this.game.client.view.welcome?.zone
          ? button(t("Walk to {place}", values), () => this.#walkNear(place))
          : quiet(t("{quest}: {place}", values));
      }),
    );
  }

  /** Whoever is to be found may stand on a blocked tile. */
  #walkNear(place: Point): void {
    const here = this.#here;
    this.actions.walkTo((here && this.game.zone?.terrain.spotToReach(here, place, 1.5)) ?? place);
  }

  #kindOf({ entity }: Sighting): string {
    const { latest } = this.game.client;
    if (entity.kind !== "player") return isFoe(entity) ? "foe" : "npc";
    return latest.party?.members.some(({ name }) => name === entity.name) ? "party" : "player";
  }

  #mark(): void {
    if (!this.#shown) return;
    const { zone, part } = this.#shown;
    const { view } = this.game.client;
    const mark = (kind: string, position: Point): HTMLElement => {
      const { x, y } = zone.grid.toPixels(position);
      // What lies beyond the part that is shown is marked at its edge.
      const percent = (share: number): string => `${100 * Math.min(Math.max(share, 0), 1)}%`;
      const element = el("span", { className: `dot ${kind}` });
      element.style.left = percent((x - part.x) / part.width);
      element.style.top = percent((y - part.y) / part.height);
      return element;
    };
    const middleOf = ({ x, y, width, height }: Area): Point =>
      zone.grid.centreOf({ x: x + (width >> 1), y: y + (height >> 1) });
    const goals = activeQuests(this.game)
      .flatMap(destinationsOf)
      .filter(({ name, zone }) => name !== "" && zone === view.welcome?.zone);
    const others = [...view.objects.values()].filter((each) => each !== view.self && each.entity.kind !== "item");
    fill(
      this.#marks,
      ...zone.scene.portals.slice(0, mostMarks).map((each) => mark("exit", middleOf(each))),
      ...others.slice(0, mostMarks).map((each) => mark(this.#kindOf(each), each.at(this.game.tick))),
      ...goals.map((each) => mark("goal", each)),
      this.#here && mark("self", this.#here),
    );
  }
}
