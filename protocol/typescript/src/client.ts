import { openSocket } from "#socket";
import type { Command, CommandKind, Message, MessageKind } from "./codec.js";
import type { ServerMessage } from "./generated/passerby/wire/v1/wire_pb.js";
import { Link } from "./link.js";
import type { Socket } from "./socket.js";
import { View } from "./view.js";

export type Credentials = ({ name: string; password: string } | { ticket: string }) & { character?: string };

export type Status = "connecting" | "playing" | "reconnecting" | "closed";

export interface ClientOptions {
  /** For a WebSocket with options of your own, such as certificates to trust. */
  openSocket?: (url: string) => Socket;
  /** True by default. */
  reconnect?: boolean;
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
const finalErrors = ["replaced", "kicked", "banned"];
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
  #credentials: () => Credentials | Promise<Credentials> = () => ({ ticket: "" });
  /** What has changed since those were given. */
  #amendments: { character?: string; password?: string } = {};
  #newPassword = "";
  #retry: ReturnType<typeof setTimeout> | undefined;
  #retryMs = firstRetryMs;

  /** `url` is such as `ws://127.0.0.1:8080/ws`. */
  constructor(
    readonly url: string,
    private readonly options: ClientOptions = {},
  ) {}

  get roundTripMs(): number {
    return this.#link?.roundTripMs ?? 0;
  }

  /** Makes an account, and resolves when its character is in view. Rejects with a `ClientError`. */
  register(name: string, password: string): Promise<void> {
    return this.#enter(
      () => ({ name, password }),
      (link) => link.send("register", { name, password }),
    );
  }

  /** The same for an account that exists. A function is asked again at each reconnection, as for a new ticket. */
  login(credentials: Credentials | (() => Credentials | Promise<Credentials>)): Promise<void> {
    return this.#enter(typeof credentials === "function" ? credentials : () => credentials, (link) =>
      this.#logIn(link),
    );
  }

  /** False if there is no connection. A command is never sent later or twice, so nothing is bought twice. */
  send<Kind extends CommandKind>(kind: Kind, command: Command<Kind>): boolean {
    if (this.status !== "playing") return false;
    if (kind === "changePassword") this.#newPassword = (command as Command<"changePassword">).replacement ?? "";
    const stamp = kind === "move" || kind === "steer" ? { epoch: this.view.epoch } : {};
    this.#link?.send(kind, { ...stamp, ...command } as Command<Kind>);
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

  close(): void {
    this.#end(undefined);
  }

  async #enter(credentials: () => Credentials | Promise<Credentials>, greet: (link: Link) => void): Promise<void> {
    this.close();
    this.#credentials = credentials;
    this.#amendments = {};
    this.#connect(greet);
    this.#setStatus("connecting");
    await this.next("snapshot");
  }

  #connect(greet: (link: Link) => void): void {
    const link: Link = new Link((this.options.openSocket ?? openSocket)(this.url), {
      open: () => greet(link),
      message: (message) => this.#receive(message),
      lost: () => this.#recover(new ClientError("disconnected", `there is no connection to ${this.url}`)),
    });
    this.#link = link;
  }

  async #logIn(link: Link): Promise<void> {
    try {
      const credentials = await this.#credentials();
      const { character = credentials.character, password } = this.#amendments;
      link.send("login", { ...credentials, character, ...(password && "password" in credentials && { password }) });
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
    if (body.case === "snapshot") this.#amendments.character = this.view.self?.entity.name;
    if (body.case === "passwordChanged") this.#amendments.password = this.#newPassword;
    if (keptKinds.some((kind) => kind === body.case)) this.latest = { ...this.latest, [body.case]: body.value };
    if (body.case === "error" && (this.status !== "playing" || finalErrors.includes(body.value.code))) {
      const refusal = new ClientError(body.value.code, body.value.message);
      passingErrors.includes(refusal.code) ? this.#recover(refusal) : this.#end(refusal);
    } else {
      this.#emit(body.case, body.value);
    }
  }

  #recover(error: ClientError): void {
    if (this.status === "connecting" || this.options.reconnect === false) {
      this.#end(error);
      return;
    }
    this.#link?.close();
    this.lastError = error;
    // By chance, so that a server that has restarted is not met by everyone at once.
    this.#retry = setTimeout(() => this.#connect((link) => this.#logIn(link)), this.#retryMs * (0.5 + Math.random()));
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
