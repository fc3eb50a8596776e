import type { Game } from "../game.js";
import { el } from "./dom.js";
import { Panel } from "./panel.js";
import { Widgets } from "./widgets.js";

/** The panels that the game's scripts open. */
export class Windows {
  readonly element = el("div", { className: "windows" });
  readonly #open = new Map<string, { panel: Panel; widgets: Widgets }>();

  constructor(private readonly game: Game) {
    game.client.on("panel", ({ name }) => this.#draw(name));
    game.client.on("welcome", () => this.#drawAll());
    game.redrawn.listen(() => this.#drawAll());
  }

  close(): void {
    for (const { panel } of this.#open.values()) panel.close();
  }

  #drawAll(): void {
    for (const [name, { widgets }] of this.#open) {
      widgets.forgetPictures();
      this.#draw(name);
    }
  }

  #draw(name: string): void {
    const shown = this.game.client.view.panels.get(name);
    const { panel, widgets } = this.#open.get(name) ?? this.#add(name);
    if (!shown) {
      panel.element.remove();
      this.#open.delete(name);
      return;
    }
    panel.fill(...widgets.drawAll(shown.body));
    panel.element.ariaLabel = shown.title;
    panel.open(shown.title);
  }

  #add(name: string): { panel: Panel; widgets: Widgets } {
    const window = { panel: new Panel(name), widgets: new Widgets(this.game, name, () => this.#draw(name)) };
    window.panel.element.classList.add("window");
    window.panel.closed.listen(() => this.game.client.send("panel", { panel: name }));
    this.element.append(window.panel.element);
    this.#open.set(name, window);
    return window;
  }
}
