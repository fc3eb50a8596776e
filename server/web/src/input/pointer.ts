import type { Game } from "../game.js";
import type { Stage } from "../world/stage.js";
import type { Actions } from "./actions.js";

export function listenToPointer(game: Game, stage: Stage, actions: Actions): void {
  const idUnder = (event: PointerEvent): number | undefined => {
    actions.aim = stage.camera.toGround({ x: event.clientX, y: event.clientY });
    const label = event.target instanceof Element ? event.target.closest<HTMLElement>(".label") : null;
    const named = Number(label?.dataset.id);
    return label && named !== game.client.view.welcome?.id ? named : stage.idAt(actions.aim);
  };
  stage.element.addEventListener("pointermove", (event) => {
    stage.element.classList.toggle("pointing", idUnder(event) !== undefined);
  });
  stage.element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    const id = idUnder(event);
    if (id !== undefined) {
      actions.engage(game.client.view.objects.get(id));
      return;
    }
    actions.walkTo(actions.aim);
    const grid = game.zone?.grid;
    if (grid) stage.effects.burst(grid.centreOf(grid.tileOf(actions.aim)), 0xffffff, 0.35);
  });
}
