import { el, field, form } from "../parts/elements.js";

// A header can carry nothing but ASCII.
const input = el("input", { type: "password", required: true, pattern: " *[!-~][ -~]*", autocomplete: "off" });
const problem = el("p", { className: "problem", role: "alert" });
const door = el(
  "dialog",
  { className: "door", ariaLabel: "Log in" },
  form(
    () => keepToken(input.value.trim()),
    el("h1", {}, "Passerby"),
    el("p", {}, el("code", {}, "passerby ctl console"), " prints a link that has the token in it."),
    field("Token", input),
    problem,
    el("footer", {}, el("button", { className: "primary" }, "Enter")),
  ),
);

/** For this tab alone, and through reloads. */
export function keepToken(token: string): void {
  sessionStorage.setItem("token", token);
  input.value = problem.textContent = "";
  door.close();
}

/** Asks the operator until there is one. */
export async function currentToken(): Promise<string> {
  for (;;) {
    const token = sessionStorage.getItem("token");
    if (token) return token;
    if (!door.isConnected) document.body.append(door);
    if (!door.open) door.showModal();
    await new Promise((resolve) => door.addEventListener("close", resolve, { once: true }));
  }
}

export function refuseToken(token: string, why: string): void {
  // A slow refusal must not throw out the token that has been entered since.
  if (sessionStorage.getItem("token") !== token) return;
  sessionStorage.removeItem("token");
  problem.textContent = why;
}
