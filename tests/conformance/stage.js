// A scripted server on loopback, which says what a case wants and when it wants.
import { once } from "node:events";
import { createServer } from "node:net";
import { Player } from "./player.js";
import { frameOf, rate, takeCommand, WebSocketServer } from "./reference.js";

const preamble = Buffer.from("PSBY\x01");
export const ann = { id: 1, kind: "player", name: "Ann", x: 0.5, y: 0.5 };

export function welcome(fields) {
  return { welcome: { id: ann.id, zone: "town", rate, epoch: 1, tick: 100, ...fields } };
}

/** The server's end of one connection. It answers pings by itself. */
class Peer {
  #unread = Buffer.alloc(0);
  #isOpened = false;
  #commands = [];
  #damage;

  constructor(player, { write, drop }) {
    Object.assign(this, { player, write, drop });
  }

  receive(bytes) {
    this.#unread = Buffer.concat([this.#unread, bytes]);
    try {
      this.#read();
    } catch (error) {
      this.#damage ??= error;
    }
  }

  /** The next that the library sends. */
  command() {
    return this.player.until("a command", () => {
      if (this.#damage) throw this.#damage;
      return this.#commands.shift();
    });
  }

  send(...messages) {
    this.write(Buffer.concat(messages.map(frameOf)));
  }

  /** Also waits until the library has taken them in. */
  async show(...messages) {
    this.send(...messages, { reloaded: {} });
    await this.player.hear("reloaded");
  }

  admit(token = "first") {
    return this.show({ session: { token } }, welcome(), { snapshot: { tick: 100, enter: [ann] } });
  }

  refuse(code) {
    this.send({ error: { code, message: "No." } });
  }

  #read() {
    if (!this.#isOpened) {
      if (this.#unread.length < preamble.length) return;
      if (!preamble.equals(this.#unread.subarray(0, preamble.length))) throw new Error("it did not open with PSBY 1");
      this.#unread = this.#unread.subarray(preamble.length);
      this.#isOpened = true;
    }
    for (let next = takeCommand(this.#unread); next; next = takeCommand(this.#unread)) {
      this.#unread = next.rest;
      if (next.command.ping) this.send({ pong: next.command.ping });
      else this.#commands.push(next.command);
    }
  }
}

const servers = {
  tcp: {
    path: "",
    data: "data",
    listen: () => createServer({ noDelay: true }).listen(0, "127.0.0.1"),
    ends: (socket) => ({
      write: (bytes) => socket.write(bytes),
      drop: () => socket.end(),
      cut: () => socket.destroy(),
    }),
  },
  ws: {
    path: "/ws",
    data: "message",
    listen: () => new WebSocketServer({ host: "127.0.0.1", port: 0, path: "/ws" }),
    ends: (socket) => ({
      write: (bytes) => socket.send(bytes),
      drop: () => socket.close(),
      cut: () => socket.terminate(),
    }),
  },
};

export class Stage {
  #arrivals = [];

  /** With a player who is connecting to it. */
  static async open(driver, t, scheme = driver.scheme) {
    const { path, listen } = servers[scheme];
    const server = listen();
    await once(server, "listening");
    t.after(() => void server.close());
    const stage = new Stage();
    stage.player = new Player(driver);
    server.on("connection", (socket) => stage.#arrive(t, socket, servers[scheme]));
    await stage.player.connect(t, `${scheme}://127.0.0.1:${server.address().port}${path}`);
    return stage;
  }

  /** The same once they are playing, with the `peer` of their connection. */
  static async playing(driver, t, scheme) {
    const stage = await Stage.open(driver, t, scheme);
    const { peer } = await stage.greeting();
    await peer.admit();
    return { stage, peer, player: stage.player };
  }

  /** Waits for the next connection, and its first command. */
  async greeting() {
    const peer = await this.player.until("a connection", () => this.#arrivals.shift());
    return { peer, command: await peer.command() };
  }

  #arrive(t, socket, { data, ends }) {
    const { cut, ...rest } = ends(socket);
    t.after(() => void cut());
    const peer = new Peer(this.player, rest);
    // A library may hang up as rudely as it likes.
    socket.on("error", () => {}).on(data, (bytes) => peer.receive(bytes));
    this.#arrivals.push(peer);
  }
}
