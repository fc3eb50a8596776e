// A page that is reloaded, or loses its connection, while its player is inside an instance.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "passerby-client";
import WebSocket from "ws";
import { browserFor, Visitor } from "./browser.js";
import { rigFor, riggedSample } from "./scene.js";
import { build, Daemon, password, source, until } from "./support.js";

/** Passes bytes on to a port, as a balancer does, and can be cut. */
class Wire {
  #sockets = new Set();

  static async to(t, port) {
    const wire = Object.assign(new Wire(), { port });
    const server = createServer((socket) => wire.#carry(socket)).listen(0, "127.0.0.1");
    t.after(() => server.close() && wire.cut());
    await once(server, "listening");
    return Object.assign(wire, { address: `127.0.0.1:${server.address().port}` });
  }

  /** Until it is given a port again. */
  cut() {
    this.port = undefined;
    for (const socket of this.#sockets) socket.destroy();
  }

  #carry(near) {
    if (this.port === undefined) return near.destroy();
    const far = connect(this.port, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      this.#sockets.add(from);
      from.on("error", () => to.destroy()).on("close", () => this.#sockets.delete(from));
      from.pipe(to);
    }
  }
}

/** Takes Ann into the crypt, and gives what checks that she is still in that very copy, and can play. */
async function enterCrypt(ann, stagehand, ctl) {
  const room = () => JSON.parse(ctl("who", "--json")).players.find(({ name }) => name === "Ann")?.zone;
  await rigFor(stagehand, "Ann", "crypt");
  await ann.sees("Crypt", ann.panel("Your character"));
  const first = await until("her room", room);
  let lines = 0;
  return async () => {
    await ann.page.getByText("The connection is lost").waitFor({ state: "hidden" });
    await Promise.all([ann.sees("Crypt", ann.panel("Your character")), ann.label("Ann").waitFor()]);
    await ann.say(`Still here, ${++lines}`);
    await ann.sees(`Still here, ${lines}`, ann.log);
    assert.equal(room(), first);
  };
}

async function reconnect(ann, wire, port) {
  wire.cut();
  await ann.sees("The connection is lost");
  wire.port = port;
}

test("over TLS, a player stays in their instance", async (t) => {
  const game = riggedSample(t);
  const { ca, settings } = game.certify();
  const daemon = await Daemon.start(t, game, settings);
  const wire = await Wire.to(t, daemon.httpPort);
  const stagehand = await daemon.join("Bo", { openSocket: (url) => new WebSocket(url, { ca }) });
  const ann = await Visitor.arrive(await browserFor(t), `https://${wire.address}/`, { ignoreHTTPSErrors: true });
  await ann.enter("Ann", "Register");
  const isStillThere = await enterCrypt(ann, stagehand, (...words) => daemon.ctl(...words));

  await ann.page.reload();
  await isStillThere();

  await ann.press("Write a letter", await ann.open("Mail"));
  await ann.page.getByLabel("Subject").fill("Half written");
  await reconnect(ann, wire, daemon.httpPort);
  await isStillThere();
  assert.equal(await ann.page.getByLabel("Subject").inputValue(), "Half written");
  assert.deepEqual(ann.errors, []);
});

const skip = !process.env.PASSERBY_CLUSTER && "it takes PASSERBY_CLUSTER=1, and the ports of docker/local_cluster.sh";

test("in a cluster, they stay in it whichever node they come back to", { skip }, async (t) => {
  const program = join(build, "passerby");
  const cluster = spawn(join(source, "docker/local_cluster.sh"), [program, riggedSample(t).root]);
  const ended = once(cluster, "close");
  t.after(() => cluster.kill("SIGTERM") && ended);
  let output = "";
  for (const stream of [cluster.stdout, cluster.stderr]) stream.on("data", (text) => (output += text));
  const [, data] = await until("the cluster", () => {
    if (cluster.exitCode !== null) throw new Error(output);
    return /--data (\S+)node1 nodes/.exec(output);
  });
  const ctl = (...words) => execFileSync(program, ["ctl", "--data", `${data}node3`, ...words], { encoding: "utf8" });
  const ports = [...output.matchAll(/ready tcp=\S+ http=\S+:(\d+)/g)].map(([, port]) => Number(port));

  const stagehand = new Client(`ws://127.0.0.1:${ports[2]}/ws`);
  t.after(() => stagehand.close());
  await until("a login", () =>
    stagehand.register("Bo", password).then(
      () => true,
      () => false,
    ),
  );
  const wire = await Wire.to(t, ports[0]);
  const ann = await Visitor.arrive(await browserFor(t), `http://${wire.address}/`);
  await ann.enter("Ann", "Register");
  const isStillThere = await enterCrypt(ann, stagehand, ctl);

  await reconnect(ann, wire, ports[1]);
  await isStillThere();

  await reconnect(ann, wire, ports[0]);
  await ann.page.reload();
  await isStillThere();

  // Her own node goes, and hands over whatever it runs.
  wire.port = ports[1];
  const before = await ann.connections();
  ctl("drain", "node1");
  await until("her to connect again", async () => (await ann.connections()) > before);
  await isStillThere();
  assert.deepEqual(ann.errors, []);
});
