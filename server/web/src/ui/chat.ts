import type { Game } from "../game.js";
import { help, sendLine } from "./commands.js";
import { button, type Child, el, form } from "./dom.js";

const linesKept = 200;

export class Chat {
  readonly #log = el("div", { className: "log", role: "log" });
  readonly #field = el("input", {
    ariaLabel: "Chat",
    placeholder: "Enter to chat, /help for more",
    maxLength: 1000,
    autocomplete: "off",
  });
  readonly element = el(
    "section",
    { className: "chat" },
    this.#log,
    form(() => this.#submit(), this.#field),
  );

  constructor(private readonly game: Game) {
    const { client } = game;

    client.on("chat", ({ name, text, channel, to }) => {
      const prefix = channel === undefined ? "" : `[${channel}] `;
      this.#add(
        channel ?? "near",
        prefix,
        el("bdi", { className: "who" }, name),
        to !== undefined && el("bdi", {}, ` → ${to}`),
        ": ",
        el("bdi", {}, text),
      );
    });
    client.on("notice", ({ text }) => this.#add("notice", text));
    client.on("ignored", ({ names }) => this.#add("quiet", `You ignore ${names.join(", ") || "nobody"}.`));
    client.on("roster", ({ members }) => {
      const listed = members.map(({ name, rank, online }) => `${name} (${rank}${online ? "" : ", away"})`);
      this.#add("guild", listed.length > 0 ? `Your guild: ${listed.join(", ")}` : "You are in no guild.");
    });
    client.on("invitation", ({ kind, from, guild }) => {
      const accept = button("Accept", () =>
        client.send(kind === "guild" ? "guild" : "party", { order: { case: "accept", value: from } }),
      );
      this.#add("notice", el("bdi", {}, from), ` invites you to ${guild ?? "a party"}. `, accept);
    });
    this.#add("quiet", "Click or use WASD to walk. Click on someone to talk or fight.");
  }

  begin(text: string): void {
    if (text) this.#field.value = text;
    this.#field.focus();
  }

  #submit(): void {
    const line = this.#field.value.trim();
    if (this.game.client.status !== "playing") return;
    if (line && !sendLine(this.game.client, line)) for (const each of help) this.#add("quiet", each);
    this.#field.value = "";
  }

  #add(className: string, ...parts: Child[]): void {
    const log = this.#log;
    const isAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
    log.append(el("p", { className }, ...parts));
    if (log.childElementCount > linesKept) log.firstElementChild?.remove();
    if (isAtTheEnd) log.scrollTop = log.scrollHeight;
  }
}
