import { el, fill, form } from "../ui/dom.js";
import { Api, ApiError } from "./api.js";
import { Dashboard } from "./dashboard.js";

async function enter(token: string): Promise<void> {
  const api = new Api(token);
  try {
    await api.ask("status");
  } catch (error) {
    askForToken(error instanceof ApiError ? error.message : "The server does not answer.");
    return;
  }
  sessionStorage.setItem("token", token);
  fill(document.body, new Dashboard(api).element);
}

function askForToken(problem: string): void {
  const field = el("input", { type: "password", ariaLabel: "Token", placeholder: "Token", required: true });
  fill(
    document.body,
    el(
      "section",
      { className: "card door" },
      el("h1", {}, "Passerby"),
      el("p", {}, el("code", {}, "passerby ctl console"), " prints a link that has the token in it."),
      form(() => enter(field.value.trim()), field, el("button", {}, "Enter")),
      el("p", { className: "bad", role: "alert" }, problem),
    ),
  );
}

const token = location.hash.slice(1) || sessionStorage.getItem("token");
// Out of the address bar, and of screenshots.
history.replaceState(null, "", location.pathname);
if (token) enter(token);
else askForToken("");
