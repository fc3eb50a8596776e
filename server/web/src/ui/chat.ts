import type { Game } from "../game.js";
import { isolated, t, titleOf } from "../language.js";
import { help, sendLine } from "./commands.js";
import { button, type Child, el, form } from "./dom.js";

const linesKept = 200;

export class Chat {
  readonly #log = el("div", { className: "log", role: "log" });
  readonly #field = el("input", {
    ariaLabel: t("Chat"),
    placeholder: t("Enter to chat, /help for more"),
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
      const channels: Record<string, string> = {
        whisper: t("whisper"),
        party: t("party"),
        guild: t("guild"),
        world: t("world"),
      };
      const prefix = channel === undefined ? "" : `[${channels[channel] ?? channel}] `;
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
    client.on("ignored", ({ names }) =>
      this.#add(
        "quiet",
        names.length > 0
          ? t("You ignore {names}.", { names: names.map(isolated).join(", ") })
          : t("You ignore nobody."),
      ),
    );
    client.on("roster", ({ members }) => {
      const listed = members.map(
        ({ name, rank, online }) =>
          `${isolated(name)} (${titleOf(rank ?? "").toLowerCase()}${online ? "" : `, ${t("away")}`})`,
      );
      this.#add(
        "guild",
        listed.length > 0 ? t("Your guild: {members}", { members: listed.join(", ") }) : t("You are in no guild."),
      );
    });
    client.on("invitation", ({ kind, from, guild }) => {
      const accept = button(t("Accept"), () =>
        client.send(kind === "guild" ? "guild" : "party", { order: { case: "accept", value: from } }),
      );
      const name = isolated(from);
      const text =
        guild === undefined
          ? t("{name} invites you to a party.", { name })
          : t("{name} invites you to {guild}.", { name, guild: isolated(guild) });
      this.#add("notice", `${text} `, accept);
    });
    this.#add("quiet", t("Click or use WASD to walk. Click on someone to talk or fight."));
  }

  begin(text: string): void {
    if (text) this.#field.value = text;
    this.#field.focus();
  }

  #submit(): void {
    const line = this.#field.value.trim();
    if (this.game.client.status !== "playing") return;
    const { commands } = this.game.art.catalogue;
    if (line && !sendLine(this.game.client, line, commands))
      for (const each of help(commands)) this.#add("quiet", each);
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
