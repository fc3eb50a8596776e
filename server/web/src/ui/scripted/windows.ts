import type { Game } from "../../game.js";
import { Panel } from "../kit/panel.js";
import { Widgets } from "./widgets.js";

/** Shows the panels that the game's scripts open. */
export function serveWindows(game: Game): void {
  const { client } = game;
  const open = new Map<string, { panel: Panel; widgets: Widgets }>();

  const add = (name: string): Panel => {
    const widgets = new Widgets(game, name, () => panel.refresh());
    const panel: Panel = new Panel(name, () => widgets.drawAll(client.view.panels.get(name)?.body ?? []));
    panel.element.classList.add("window");
    panel.closed.listen(() => {
      open.delete(name);
      if (client.view.panels.delete(name)) client.send("panel", { panel: name });
    });
    open.set(name, { panel, widgets });
    panel.open();
    return panel;
  };
  const draw = (name: string): void => {
    const shown = client.view.panels.get(name);
    if (!shown) {
      open.get(name)?.panel.close();
      return;
    }
    const panel = open.get(name)?.panel ?? add(name);
    panel.retitle(shown.title);
    panel.refresh();
  };

  client.on("panel", ({ name }) => draw(name));
  game.redrawn.listen(() => {
    for (const [name, { widgets }] of open) {
      widgets.forgetPictures();
      draw(name);
    }
  });
}
