import { type Client, fetchScene, type MessageKind, type Point, type Sighting } from "passerby-client";
import { Art } from "./art.js";
import { languageTag, speak, t } from "./language.js";
import { Orders } from "./orders.js";
import { Signal } from "./signal.js";
import { Prediction } from "./world/prediction.js";
import { Terrain } from "./world/terrain.js";
import { Zone } from "./world/zone.js";

const retryMs = 2000;

/** What the parts of the client share: the session, and what has been fetched to show it. */
export class Game {
  art = Art.none();
  /** Absent until the present one has been fetched. */
  zone: Zone | undefined;
  readonly orders: Orders;
  readonly prediction = new Prediction();
  /** The id of the character that the player has picked, or 0. */
  targetId = 0;

  /** The art or the zone is another. */
  readonly redrawn = new Signal();
  readonly frame = new Signal<number>();
  /** Something to tell the player briefly. */
  readonly hint = new Signal<string>();
  /** The same, and it stays in the chat. */
  readonly news = new Signal<string>();
  /** The player has entered the world as another character than before. */
  readonly changedCharacter = new Signal();
  /** The player's own character has come into view, and so has a name. */
  readonly #arrived = new Signal();
  #lastName = "";

  #fetches = 0;

  constructor(
    readonly client: Client,
    private readonly root: URL,
  ) {
    this.orders = new Orders(client);
    client.on("snapshot", ({ enter }) => enter.some(({ id }) => id === client.view.welcome?.id) && this.#arrive());
    client.on("welcome", () => {
      this.targetId = 0;
      this.zone = undefined;
      this.prediction.reset();
      this.redrawn.emit();
      void this.#fetch();
    });
    client.on("reloaded", () => void this.#fetch());
    client.on("teleport", () => this.prediction.reset());
    client.on("error", () => this.prediction.doubtWalk());
  }

  get target(): Sighting | undefined {
    return this.client.view.objects.get(this.targetId);
  }

  get name(): string {
    return this.client.view.self?.entity.name ?? "";
  }

  get tick(): number {
    return this.client.view.clock.tickAt(performance.now());
  }

  /** Calls back on each of these messages, and whenever the zone, the art or the character may be another. */
  watch(kinds: MessageKind[], listener: () => void): void {
    for (const kind of kinds) this.client.on(kind, listener);
    this.redrawn.listen(listener);
    this.#arrived.listen(listener);
  }

  stat(name: string): number | undefined {
    return this.client.latest.sheet?.stats.find((each) => each.name === name)?.value;
  }

  /** By the server's reckoning, which is the one that counts for range. */
  distanceTo(point: Point): number {
    const here = this.client.view.self?.at(this.tick);
    return here ? Math.hypot(point.x - here.x, point.y - here.y) : Number.POSITIVE_INFINITY;
  }

  /** Where to draw the player's own character. It is to be asked once in each frame. */
  predict(now: number): Point | undefined {
    const { view, roundTripMs, status } = this.client;
    if (!view.self || status !== "playing") return this.prediction.shown;
    if (view.self.entity.shoved) this.prediction.yieldToServer();
    const canWalk = !view.self.entity.vitals?.dead;
    return this.prediction.advance(now, {
      reported: view.self.at(view.clock.tickAt(now)),
      // A command waits half a tick on average.
      lagMs: roundTripMs + 1000 / view.clock.rate,
      speed: canWalk ? (this.art.catalogue.walkSpeed * (this.stat("speed") ?? 100)) / 100 : 0,
      terrain: this.zone?.terrain ?? Terrain.unknown,
    });
  }

  #arrive(): void {
    if (this.#lastName !== "" && this.#lastName !== this.name) this.changedCharacter.emit();
    this.#lastName = this.name;
    this.#arrived.emit();
  }

  async #fetch(): Promise<void> {
    const ticket = ++this.#fetches;
    try {
      const art = await this.art.refreshed(this.root);
      const language = art.catalogue.languages.find(({ tag }) => tag === languageTag());
      if (language && art !== this.art) await speak(language, this.root);
      const scene = await fetchScene(this.root, art.catalogue, this.client.view.welcome?.zone ?? "");
      const zone = await Zone.load(scene, art.images, this.client.view.changedTiles);
      if (ticket !== this.#fetches) return;
      this.art = art;
      this.zone = zone;
      this.redrawn.emit();
    } catch (error) {
      if (ticket !== this.#fetches || this.client.status !== "playing") return;
      this.hint.emit(t("The map could not be loaded: {error}", { error: `${error}` }));
      setTimeout(() => ticket === this.#fetches && this.#fetch(), retryMs);
    }
  }
}
