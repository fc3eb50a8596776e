import type { Answers } from "./api/answers.js";
import { ask } from "./api/ask.js";
import { badge, type Child, el } from "./parts/elements.js";
import { live } from "./parts/live.js";

/** Short, so that a server that hangs is not shown as well. */
const patienceMs = 5000;

/** How the server is doing, in a line. */
export function health(): HTMLElement {
  const line = live(() => ask("status", {}, { patienceMs }), describe, 1000);
  return el("section", { className: "health", ariaLabel: "Server" }, line);
}

function describe({ status, build, uptime_s, players, recording }: Answers["status"]): Child[] {
  const uptime = `${Math.floor(uptime_s / 3600)} h ${Math.floor(uptime_s / 60) % 60} min`;
  const facts = `${players.toLocaleString()} online · up ${uptime} · ${build}${recording ? " · recording" : ""}`;
  return [el("p", {}, badge(status, status === "ok" ? "good" : "bad"), el("span", { className: "quiet" }, facts))];
}
