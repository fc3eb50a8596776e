// Lets PixiJS work under a policy that forbids `eval`.
import "pixi.js/unsafe-eval";
import type { Point } from "passerby-client";
import { Application, Container } from "pixi.js";
import type { Game } from "../game.js";
import { el } from "../ui/dom.js";
import { Actor } from "./actor.js";
import { Camera } from "./camera.js";
import { Effects } from "./effects.js";
import { spreadOut } from "./label.js";
import { chooseRenderer } from "./renderer.js";
import { colourOf, Scenery } from "./scenery.js";
import type { Zone } from "./zone.js";

const night = 0x14111a;

/** Draws the world. */
export class Stage {
  readonly element: HTMLElement;
  readonly camera = new Camera();
  readonly effects = new Effects();
  readonly #labels = el("div", { className: "labels" });
  readonly #standing = new Container({ sortableChildren: true });
  readonly #actors = new Map<number, Actor>();
  #scenery: Scenery | undefined;

  private constructor(
    private readonly game: Game,
    private readonly app: Application,
  ) {
    this.element = el("div", { className: "stage" }, app.canvas, this.#labels);
    app.stage.addChild(this.#standing, this.effects.container);
    game.redrawn.listen(() => this.#startAfresh());
    app.ticker.add(() => this.#draw(performance.now()));
    this.#listen();
  }

  static async open(game: Game): Promise<Stage> {
    const app = new Application();
    await app.init({
      preference: chooseRenderer(),
      resizeTo: window,
      background: night,
      resolution: devicePixelRatio,
      autoDensity: true,
      autoStart: false,
    });
    return new Stage(game, app);
  }

  /** The foremost that is drawn at a point of the map, other than the player's own. */
  idAt(point: Point): number | undefined {
    const others = [...this.#actors.values()].filter((each) => each.entity.id !== this.game.client.view.welcome?.id);
    return others.filter((each) => each.covers(point)).sort((a, b) => b.figure.y - a.figure.y)[0]?.entity.id;
  }

  #listen(): void {
    const { client } = this.game;
    client.on("chat", ({ id, text }) => this.#actors.get(id)?.label.say(text));
    client.on("emote", ({ id, name }) => this.#actors.get(id)?.label.say(`*${name}*`));
    client.on("effect", (effect) => this.effects.burst(effect, 0xfff1a8, 1.6));
    client.on("landing", ({ impacts }) => {
      for (const impact of impacts) this.effects.burst(impact, 0xffb347, 0.4);
    });
    client.on("cast", ({ caster, target }) => {
      const victim = this.#actors.get(target);
      if (victim && target !== caster) this.#actors.get(caster)?.strikeAt(victim.position);
    });
    client.on("hit", ({ target, amount }) => {
      const victim = this.#actors.get(target);
      if (amount > 0) victim?.flinch();
      if (amount !== 0) victim?.label.pop(amount > 0 ? `${amount}` : `+${-amount}`, amount > 0 ? "harm" : "cure");
    });
    client.on("death", ({ id }) => {
      const victim = this.#actors.get(id);
      if (victim) this.effects.burst(victim.position, 0xe8e0f0, 0.9);
    });
  }

  #startAfresh(): void {
    const { zone } = this.game;
    for (const actor of this.#actors.values()) actor.destroy();
    this.#actors.clear();
    this.#scenery?.destroy();
    this.#scenery = zone && new Scenery(zone, this.#standing);
    this.app.renderer.background.color = colourOf(zone?.scene.background ?? "", night);
    this.app.stage.visible = zone !== undefined;
    this.app.start();
    if (!this.#scenery) return;
    this.app.stage.addChildAt(this.#scenery.below, 0);
    this.app.stage.addChild(this.#scenery.above);
  }

  #draw(now: number): void {
    const { zone, client, art } = this.game;
    const own = this.game.predict(now);
    this.game.frame.emit(now);
    // Without a connection, all would walk on for ever.
    if (!zone || !own || client.status !== "playing") return;
    this.camera.follow(own, zone.grid, { x: this.app.screen.width, y: this.app.screen.height });
    this.app.stage.scale.set(this.camera.zoom);
    this.app.stage.position = this.camera.offset;
    this.#scenery?.update(this.camera.visible, now);
    this.#drawActors(zone, own, now);
    this.effects.update(client.view.projectiles(client.view.displayTick(now)), zone.grid, art, now);
  }

  #drawActors(zone: Zone, own: Point, now: number): void {
    const { view } = this.game.client;
    for (const [id, actor] of this.#actors) {
      const entity = view.objects.get(id)?.entity;
      if (entity && actor.canShow(entity)) continue;
      actor.destroy();
      this.#actors.delete(id);
    }
    for (const [id, sighting] of view.objects) {
      let actor = this.#actors.get(id);
      if (!actor) {
        actor = new Actor(sighting.entity, this.game, zone);
        this.#actors.set(id, actor);
        this.#standing.addChild(actor.figure);
        this.#labels.append(actor.label.element);
      }
      if (actor.entity !== sighting.entity) actor.describe(sighting.entity);
      actor.update(sighting === view.self ? own : sighting.at(view.displayTick(now)), sighting, now);
      const { x, y } = this.camera.toScreen(actor.position);
      actor.label.foot = { x, y: y - actor.size.y * zone.grid.unit * this.camera.zoom };
    }
    const labels = [...this.#actors.values()].map(({ label }) => label);
    spreadOut(labels);
    for (const label of labels) label.place(now);
  }
}
