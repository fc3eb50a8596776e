import { ClientError } from "passerby-client";
import type { Game } from "../game.js";
import { sentence } from "./alerts.js";
import { button, dropFocus, el, form, show } from "./dom.js";

const partingWords = "passerby.partingWords";

export function login({ client }: Game): HTMLElement {
  const name = el("input", { name: "username", autocomplete: "username", required: true, autofocus: true });
  const password = el("input", {
    name: "password",
    type: "password",
    autocomplete: "current-password",
    required: true,
  });
  const problem = el("p", { className: "problem", role: "alert" });
  const enter = (isNew: boolean): void => {
    if (!box.reportValidity()) return;
    const entering = isNew
      ? client.register(name.value, password.value)
      : client.login({ name: name.value, password: password.value });
    // A refusal shows through the status.
    entering.catch((error: unknown) => error instanceof ClientError || reportError(error));
  };
  const buttons = el(
    "fieldset",
    { className: "row" },
    el("button", {}, "Log in"),
    button("Register", () => enter(true)),
  );
  const box = form(
    () => enter(false),
    el("h1", {}, "Passerby"),
    el("label", {}, "Name", name),
    el("label", {}, "Password", password),
    buttons,
    problem,
  );
  box.className = "frame";
  const element = el("div", { className: "login" }, box);

  let hasPlayed = false;
  problem.textContent = sessionStorage.getItem(partingWords);
  sessionStorage.removeItem(partingWords);
  client.on("status", (status) => {
    const isOutside = status === "closed" || status === "connecting";
    show(element, isOutside);
    buttons.disabled = status === "connecting";
    problem.textContent = status === "closed" && client.lastError ? sentence(client.lastError.message) : "";
    if (status === "closed" && hasPlayed) {
      // Whoever logs in next must find none of this player's chat or letters.
      sessionStorage.setItem(partingWords, problem.textContent);
      location.reload();
    }
    if (status === "playing" && !hasPlayed) {
      hasPlayed = true;
      password.value = "";
      dropFocus();
    }
  });
  return element;
}
