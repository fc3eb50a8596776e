import { ClientError } from "passerby-client";
import type { Game } from "../../game.js";
import { t, translated } from "../../language.js";
import type { PlayersStorage } from "../../storage.js";
import { button, type Child, dropFocus, el, form, show } from "../dom.js";
import { submit } from "../kit/parts.js";
import { readName } from "../social/names.js";

const partingWords = "passerby.partingWords";

/** A refusal shows through the status. */
function unlessRefused(entering: Promise<unknown>): void {
  entering.catch((error: unknown) => error instanceof ClientError || reportError(error));
}

/** A server that is full turns a client away before it has heard its language. */
function explain({ code, message }: ClientError): string {
  return code === "disconnected" ? t("The server cannot be reached.") : translated(message);
}

/** `behind` is out of reach while this is shown. */
export function login({ client }: Game, storage: PlayersStorage, languages: Child, behind: HTMLElement): HTMLElement {
  const name = el("input", { name: "username", autocomplete: "username", required: true, autofocus: true });
  const password = el("input", {
    name: "password",
    type: "password",
    autocomplete: "current-password",
    required: true,
  });
  const stay = el("input", { type: "checkbox" });
  const problem = el("p", { className: "problem", role: "alert" });
  const enter = (isNew: boolean): void => {
    if (!box.reportValidity()) return;
    storage.outlastsTab = stay.checked;
    name.value = readName(name.value);
    unlessRefused(
      isNew
        ? client.register(name.value, password.value)
        : client.login({ name: name.value, password: password.value }),
    );
  };
  const buttons = el(
    "fieldset",
    { className: "row" },
    submit(t("Log in")),
    button(t("Register"), () => enter(true)),
  );
  const box = form(
    () => enter(false),
    el("h1", {}, "Passerby"),
    el("label", {}, t("Name"), name),
    el("label", {}, t("Password"), password),
    el("label", { className: "choice" }, stay, t("Stay logged in on this device")),
    buttons,
    problem,
    languages,
  );
  box.className = "frame";
  const element = el("div", { className: "login" }, box);

  behind.inert = true;
  let hasPlayed = false;
  const lastWords = sessionStorage.getItem(partingWords);
  problem.textContent = lastWords;
  sessionStorage.removeItem(partingWords);
  client.on("status", (status) => {
    const isOutside = status === "closed" || status === "connecting";
    show(element, isOutside);
    behind.inert = isOutside;
    buttons.disabled = status === "connecting";
    problem.textContent = status === "closed" && client.lastError ? explain(client.lastError) : "";
    if (status === "closed" && hasPlayed) {
      // Whoever comes to this tab next must find none of this player's chat or letters, nor their session.
      sessionStorage.clear();
      sessionStorage.setItem(partingWords, problem.textContent);
      location.reload();
    }
    if (status === "playing" && !hasPlayed) {
      hasPlayed = true;
      password.value = "";
      dropFocus();
    }
  });
  // To come straight back after a kick, or a login elsewhere, would be to defy it.
  if (lastWords === null) unlessRefused(client.resume());
  return element;
}
