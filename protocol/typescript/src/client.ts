import { openSocket } from "#socket";
import type { Command, CommandKind, Message, MessageKind } from "./codec.js";
import type { ServerMessage } from "./generated/passerby/wire/v1/wire_pb.js";
import { Link } from "./link.js";
import { type Session, SessionKeeper, type SessionStorage } from "./session.js";
import type { Socket } from "./socket.js";
import { View } from "./view.js";

/** With a ticket, `name` is for the character of a new account. */
export type Credentials = ({ name: string; password: string } | { ticket: string; name?: string } | Session) & {
  character?: string;
};

type CredentialSource = () => Credentials | Promise<Credentials>;

export type Status = "connecting" | "playing" | "reconnecting" | "closed";

export interface ClientOptions {
  /** For a WebSocket with options of your own, such as certificates to trust. */
  openSocket?: (url: string) => Socket;
  /** What the player reads, such as `es`. Sending the command `language` changes it. */
  language?: string;
  /** True by default. */
  reconnect?: boolean;
  /** Where the session is kept for `resume`, such as `sessionStorage`. By default it is only in memory. */
  storage?: SessionStorage;
}

/** An error from the server, or one with the code `disconnected`. */
export class ClientError extends Error {
  override readonly name = "ClientError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Each of these holds the whole of its subject. */
const keptKinds = ["inventory", "sheet", "quests", "party", "guild", "mailbox", "ignored"] as const;

/** To come back by oneself after these would be to defy them. */
const finalErrors = ["replaced", "kicked", "banned", "logged_out"];
const errorsThatEndSessions = ["bad_session", "banned", "logged_out"];
/** A login that is refused for another reason would be refused again. */
const passingErrors = ["busy", "unavailable", "throttled", "zone_full", "shutting_down", "timeout"];
const firstRetryMs = 250;
const longestRetryMs = 5000;

type Events = { [Kind in MessageKind]: Message<Kind> } & { status: Status };

/** A player's session, which outlasts its connections. */
export class Client {
  readonly view = new View();
  /** The last message of each of these kinds since the last welcome. */
  latest: { [Kind in (typeof keptKinds)[number]]?: Message<Kind> } = {};
  status: Status = "closed";
  /** Why the status is `closed` or `reconnecting`, unless `close` was called. */
  lastError: ClientError | undefined;

  readonly #listeners = new Map<keyof Events, Set<(event: never) => void>>();
  #link: Link | undefined;
  readonly #keeper: SessionKeeper;
  /** For when the session has run out. A password that was given as it is, is not kept. */
  #source: CredentialSource | undefined;
  #character: string | undefined;
  #language: string | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;
  #retryMs = firstRetryMs;

  /** `url` is such as `ws://127.0.0.1:8080/ws`. */
  constructor(
    readonly url: string,
    private readonly options: ClientOptions = {},
  ) {
    this.#keeper = new SessionKeeper(url, options.storage);
    this.#language = options.language;
  }

  /** Whoever has it can play as this account, so keep it as you would a password. */
  get session(): Session | undefined {
    return this.#keeper.current;
  }

  get roundTripMs(): number {
    return this.#link?.roundTripMs ?? 0;
  }

  /** Makes an account, and resolves when its character is in view. Rejects with a `ClientError`. */
  register(name: string, password: string): Promise<void> {
    return this.#enter((link) => link.send("register", { name, password }));
  }

  /** The same for an account that exists. A function is asked again if the session ends while it is away. */
  login(credentials: Credentials | CredentialSource): Promise<void> {
    if (typeof credentials !== "function") return this.#enter((link) => this.#logIn(link, () => credentials));
    return this.#enter((link) => this.#logIn(link, credentials), credentials);
  }

  /** Logs in with the session that the `storage` has, as after a page reload. False if it has none. */
  async resume(): Promise<boolean> {
    const session = this.#keeper.stored;
    if (session) await this.login(session);
    return session !== undefined;
  }

  /** Forgets the session, and closes. False if the server could not be told, and so its token is still valid. */
  async logout({ everywhere = false } = {}): Promise<boolean> {
    const answered = new Promise<void>((resolve) => {
      const settle = (): void => {
        for (const remove of removers) remove();
        resolve();
      };
      const removers = [
        this.on("status", settle),
        this.on("error", ({ code }) => passingErrors.includes(code) && settle()),
      ];
      if (!this.send("logout", { everywhere })) settle();
    });
    await answered;
    const isRevoked = this.lastError?.code === "logged_out";
    this.#keeper.forget();
    if (!isRevoked) this.close();
    return isRevoked;
  }

  /** False if there is no connection. A command is never sent later or twice, so nothing is bought twice. */
  send<Kind extends CommandKind>(kind: Kind, command: Command<Kind>): boolean {
    if (this.status !== "playing") return false;
    if (kind === "language") this.#language = (command as Command<"language">).tag;
    const lacksEpoch = (kind === "move" || kind === "steer") && !(command as Command<"move">).epoch;
    this.#link?.send(kind, { ...command, ...(lacksEpoch && { epoch: this.view.epoch }) } as Command<Kind>);
    return true;
  }

  /** The view is up to date when the listener is called. Gives a function that removes it. */
  on<Kind extends keyof Events>(kind: Kind, listener: (event: Events[Kind]) => void): () => void {
    const listeners = this.#listeners.get(kind) ?? new Set();
    this.#listeners.set(kind, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** The next such message. Rejects with a `ClientError` if an error comes first, or the connection is lost. */
  next<Kind extends MessageKind>(
    kind: Kind,
    matches: (message: Events[Kind]) => boolean = () => true,
  ): Promise<Events[Kind]> {
    const removers: (() => void)[] = [];
    const outcome = new Promise<Events[Kind]>((resolve, reject) => {
      const fail = (): void => reject(this.lastError ?? new ClientError("disconnected", "the client is closed"));
      removers.push(
        this.on(kind, (message) => matches(message) && resolve(message)),
        this.on("error", ({ code, message }) => reject(new ClientError(code, message))),
        this.on("status", (status) => (status === "closed" || status === "reconnecting") && fail()),
      );
      if (this.status === "closed") fail();
    });
    return outcome.finally(() => {
      for (const remove of removers) remove();
    });
  }

  /** The session stays valid. */
  close(): void {
    this.#end(undefined);
  }

  async #enter(greet: (link: Link) => void, source?: CredentialSource): Promise<void> {
    this.close();
    this.#keeper.current = undefined;
    this.#source = source;
    this.#character = undefined;
    this.#connect(greet);
    this.#setStatus("connecting");
    await this.next("snapshot");
  }

  #connect(greet: ((link: Link) => void) | undefined): void {
    const link: Link = new Link((this.options.openSocket ?? openSocket)(this.url), {
      open: () => {
        if (this.#language) link.send("language", { tag: this.#language });
        greet?.(link);
        // It may hold a password.
        greet = undefined;
      },
      message: (message) => this.#receive(message),
      lost: () => this.#recover(new ClientError("disconnected", `there is no connection to ${this.url}`)),
    });
    this.#link = link;
  }

  async #logIn(link: Link, source: CredentialSource | undefined): Promise<void> {
    try {
      const credentials = this.#keeper.current ?? (await source?.());
      if (link !== this.#link) return;
      if (credentials && "session" in credentials && credentials !== this.#keeper.current) {
        this.#keeper.current = credentials;
        // It would only give the same token again.
        this.#source = undefined;
      }
      this.#character ??= credentials?.character;
      link.send("login", { ...credentials, character: this.#character });
    } catch (error) {
      if (link === this.#link) this.#recover(new ClientError("disconnected", `there are no credentials: ${error}`));
    }
  }

  #receive(message: ServerMessage): void {
    const { body } = message;
    if (!body.case) return;
    this.view.apply(message);
    if (body.case === "welcome") {
      this.latest = {};
      this.lastError = undefined;
      this.#retryMs = firstRetryMs;
      this.#setStatus("playing");
    }
    if (body.case === "snapshot") this.#character = this.view.self?.entity.name ?? this.#character;
    const token = body.case === "session" ? body.value.token : this.session?.session;
    if (token && (body.case === "session" || body.case === "snapshot")) this.#keeper.keep(token, this.#character);
    if (keptKinds.some((kind) => kind === body.case)) this.latest = { ...this.latest, [body.case]: body.value };
    if (body.case === "error" && (this.status !== "playing" || finalErrors.includes(body.value.code))) {
      this.#heed(new ClientError(body.value.code, body.value.message));
    } else {
      this.#emit(body.case, body.value);
    }
  }

  #heed(refusal: ClientError): void {
    if (errorsThatEndSessions.includes(refusal.code)) this.#keeper.forget();
    const hasAnotherWayIn = refusal.code === "bad_session" && this.#source !== undefined;
    passingErrors.includes(refusal.code) || hasAnotherWayIn ? this.#recover(refusal) : this.#end(refusal);
  }

  #recover(error: ClientError): void {
    if (this.status === "connecting" || this.options.reconnect === false) {
      this.#end(error);
      return;
    }
    this.#link?.close();
    this.lastError = error;
    // By chance, so that a server that has restarted is not met by everyone at once.
    const comeBack = (): void => this.#connect((link) => this.#logIn(link, this.#source));
    this.#retry = setTimeout(comeBack, this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(this.#retryMs * 2, longestRetryMs);
    this.#setStatus("reconnecting");
  }

  #end(error: ClientError | undefined): void {
    clearTimeout(this.#retry);
    this.#link?.close();
    this.#link = undefined;
    this.lastError = error;
    this.#setStatus("closed");
  }

  #setStatus(status: Status): void {
    if (this.status === status) return;
    this.status = status;
    this.#emit("status", status);
  }

  #emit(kind: keyof Events, event: unknown): void {
    for (const listener of [...(this.#listeners.get(kind) ?? [])]) {
      try {
        listener(event as never);
      } catch (error) {
        // It must not cost the messages behind it.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
