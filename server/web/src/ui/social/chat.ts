import type { wire } from "passerby-client";
import type { Game } from "../../game.js";
import { isolated, t } from "../../language.js";
import type { Outcome } from "../../orders.js";
import { Signal } from "../../signal.js";
import { button, type Child, el, fill, form } from "../dom.js";
import { Screen } from "../kit/panel.js";
import { isTouchScreen } from "../kit/parts.js";
import { help, sendCommand } from "./commands.js";

const linesKept = 200;

/** It lies in a corner. Where that has no room for typing, it moves into a screen of its own. */
export class Chat {
  /** The player has pointed at a speaker's name. */
  readonly namePicked = new Signal<string>();
  /** The player has typed `/guild show`. */
  readonly rosterWanted = new Signal();
  readonly #channels: Record<string, string> = { party: t("party"), guild: t("guild"), world: t("world") };
  readonly #log = el("div", { className: "log", role: "log" });
  readonly #audience = el("select", { ariaLabel: t("Who hears it") });
  readonly #field = el("input", {
    ariaLabel: t("Chat"),
    placeholder: isTouchScreen() ? t("Say something") : t("Enter to chat"),
    maxLength: 1000,
    autocomplete: "off",
    enterKeyHint: "send",
    dir: "auto",
  });
  readonly #box = el(
    "div",
    { className: "chat" },
    this.#log,
    form(() => this.#submit(), this.#audience, this.#field, el("button", { className: "say" }, t("Say"))),
  );
  readonly element = el("div", { className: "corner" }, this.#box);
  readonly screen = new Screen(t("Chat"), () => [this.#box]);
  #confidant = "";
  #followsTheEnd = true;

  constructor(private readonly game: Game) {
    game.client.on("chat", (line) => this.#hear(line));
    game.client.on("notice", ({ text }) => this.#add("notice", text));
    game.news.listen((text) => this.#add("notice", text));
    this.screen.closed.listen(() => {
      this.#followsTheEnd = true;
      this.element.append(this.#box);
    });
    const log = this.#log;
    log.onscroll = () => {
      this.#followsTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
    };
    new ResizeObserver(() => this.#scroll()).observe(log);
    this.#listAudiences("");
    this.#add(
      "quiet",
      isTouchScreen()
        ? t("Tap the ground to walk. Tap someone to talk or fight.")
        : t("Click or use WASD to walk. Click on someone to talk or fight."),
    );
  }

  begin(text = ""): void {
    if (text) this.#field.value = text;
    if (this.#field.offsetParent === null) this.screen.open();
    this.#field.focus();
  }

  whisperTo(name: string): void {
    this.#confidant = name;
    this.#listAudiences("whisper");
    this.begin();
  }

  #listAudiences(chosen: string): void {
    const whisper = this.#confidant === "" ? {} : { whisper: `→ ${isolated(this.#confidant)}` };
    const audiences = Object.entries({ "": t("nearby"), ...this.#channels, ...whisper });
    fill(
      this.#audience,
      ...audiences.map(([value, text]) => el("option", { value, selected: value === chosen }, text)),
    );
  }

  #hear({ name, text, channel, to, id }: wire.Chat): void {
    const isNpc = channel === undefined && this.game.client.view.objects.get(id)?.entity.kind !== "player";
    const who = el("bdi", { className: "who" }, name);
    const names: Record<string, string> = { ...this.#channels, whisper: t("whisper") };
    this.#add(
      channel ?? "near",
      channel !== undefined && `[${names[channel] ?? channel}] `,
      // Two hundred names must not lie in the way of Tab. The keyboard has /w.
      isNpc || name === this.game.name ? who : button(who, () => this.namePicked.emit(name), { tabIndex: -1 }),
      to !== undefined && el("bdi", {}, ` → ${to}`),
      ": ",
      el("bdi", {}, text),
    );
  }

  /** A line that is refused comes back, to be mended. */
  async #submit(): Promise<void> {
    const typed = this.#field.value;
    this.#field.value = "";
    if (typed.trim() !== "" && (await this.#send(typed.trim())) === "refused") this.#field.value ||= typed;
  }

  async #send(line: string): Promise<Outcome> {
    const audience = this.#audience.value;
    if (!line.startsWith("/")) {
      const address = audience === "whisper" ? { to: this.#confidant } : { channel: audience };
      return this.game.orders.send("chat", { text: line, ...address });
    }
    if (/^\/guild\s+show$/i.test(line)) {
      this.rosterWanted.emit();
      return "done";
    }
    const sent = sendCommand(this.game, line.slice(1));
    if (sent) return sent;
    for (const each of help(this.game.art.catalogue.commands)) this.#add("quiet", each);
    return /^\/help$/i.test(line) ? "done" : "refused";
  }

  #add(className: string, ...parts: Child[]): void {
    this.#log.append(el("p", { className }, ...parts));
    if (this.#log.childElementCount > linesKept) this.#log.firstElementChild?.remove();
    this.#scroll();
  }

  #scroll(): void {
    if (this.#followsTheEnd) this.#log.scrollTop = this.#log.scrollHeight;
  }
}
