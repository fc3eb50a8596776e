import { type Command, type CommandKind, Decoder, encode, ProtocolError, preamble } from "./codec.js";
import type { ServerMessage } from "./generated/passerby/wire/v1/wire_pb.js";
import type { Socket } from "./socket.js";

const pingIntervalMs = 2000;
const longestSilenceMs = 10_000;
/** The server may have to wait a minute for another character of the account to finish a fight. */
const longestLoginMs = 75_000;

export interface LinkEvents {
  open(): void;
  message(message: ServerMessage): void;
  /** Not after `close`. */
  lost(): void;
}

/** One connection, from its opening to its end. It notices a server that has fallen silent. */
export class Link {
  /** Smoothed. */
  roundTripMs = 0;
  readonly #decoder = new Decoder();
  readonly #timer = setInterval(() => this.#checkPulse(), pingIntervalMs);
  #state: "opening" | "open" | "watched" | "closed" = "opening";
  /** Since when an answer has been owed. A hidden page's timers are slowed, so silence alone proves nothing. */
  #askedAt: number | undefined = performance.now();

  constructor(
    private readonly socket: Socket,
    private readonly events: LinkEvents,
  ) {
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => this.#open());
    socket.addEventListener("message", ({ data }) => this.#receive(data));
    socket.addEventListener("error", () => this.#lose());
    socket.addEventListener("close", () => this.#lose());
  }

  send<Kind extends CommandKind>(kind: Kind, command: Command<Kind>): void {
    if (this.#state === "open" || this.#state === "watched") this.socket.send(encode(kind, command).slice().buffer);
  }

  close(): void {
    this.#state = "closed";
    clearInterval(this.#timer);
    this.socket.close();
  }

  #open(): void {
    if (this.#state !== "opening") return;
    this.#state = "open";
    this.socket.send(preamble.slice().buffer);
    this.events.open();
  }

  #receive(data: unknown): void {
    try {
      if (!(data instanceof ArrayBuffer)) throw new ProtocolError("the server has sent text");
      for (const message of this.#decoder.read(new Uint8Array(data))) {
        if (this.#state === "closed") return;
        this.#note(message);
        this.events.message(message);
      }
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      this.#lose();
    }
  }

  #note({ body }: ServerMessage): void {
    if (body.case === "pong" && this.#askedAt !== undefined) {
      const elapsed = performance.now() - this.#askedAt;
      this.roundTripMs += (elapsed - this.roundTripMs) * (this.roundTripMs === 0 ? 1 : 0.25);
      this.#askedAt = undefined;
    }
    // Until then the server leaves pings unread.
    if (body.case === "welcome" && this.#state === "open") {
      this.#state = "watched";
      this.#askedAt = undefined;
      this.#checkPulse();
    }
  }

  #checkPulse(): void {
    if (this.#askedAt !== undefined) {
      if (performance.now() - this.#askedAt > (this.#state === "open" ? longestLoginMs : longestSilenceMs))
        this.#lose();
    } else if (this.#state === "watched") {
      this.#askedAt = performance.now();
      this.send("ping", {});
    }
  }

  #lose(): void {
    if (this.#state === "closed") return;
    this.close();
    this.events.lost();
  }
}
