import type { Game } from "../../game.js";
import { t } from "../../language.js";
import { el, form } from "../dom.js";
import { Screen } from "../kit/panel.js";
import { labelled, submit } from "../kit/parts.js";

export function password(game: Game): Screen {
  const secret = (autocomplete: AutoFill): HTMLInputElement =>
    el("input", { type: "password", autocomplete, required: true });
  const [current, replacement, again] = [secret("current-password"), secret("new-password"), secret("new-password")];
  const fields = form(
    () => game.orders.send("changePassword", { current: current.value, replacement: replacement.value }),
    labelled(t("Current password"), current),
    labelled(t("New password"), replacement),
    labelled(t("The new one again"), again),
    submit(t("Change password")),
  );
  fields.className = "column";
  fields.oninput = () => again.setCustomValidity(again.value === replacement.value ? "" : t("The two differ."));
  const screen = new Screen(t("Password"), () => [fields]);
  screen.closed.listen(() => fields.reset());
  game.client.on("passwordChanged", () => {
    game.news.emit(t("Your password is changed."));
    screen.close();
  });
  return screen;
}
