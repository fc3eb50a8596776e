// The daemon behind a real HAProxy, with the configuration that the manual prints.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect as connectPlainly } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { connect as connectSecurely } from "node:tls";
import WebSocket from "ws";
import { Daemon, Folder, password, source, Terminal, until } from "./support.js";

const manual = readFileSync(join(source, "docs/access.md"), "utf8");
const proxyAddress = /"trusted_proxies": \["(.*?)"\]/.exec(manual)[1];
// HAProxy cannot pick a free port, so it gets a loopback address that no other process has.
const host = `127.${100 + (process.pid >> 16)}.${(process.pid >> 8) & 255}.${process.pid & 255}`;

async function behindHaproxy(t, version, settings) {
  const game = Folder.withSample(t);
  const daemon = await Daemon.start(t, game, { trusted_proxies: proxyAddress, ...settings });
  const { ca, settings: files } = game.certify();
  game.write("game.pem", ca + readFileSync(files.tls_key));
  const configuration = /```haproxy\n(.*?)```/s
    .exec(manual)[1]
    .replaceAll("/etc/haproxy/", game.path("/"))
    .replace("bind :7777", `bind ${host}:17777`)
    .replace("bind :443", `bind ${host}:10443`)
    .replace("127.0.0.1:7778", `127.0.0.1:${daemon.port}`)
    .replace("127.0.0.1:8080", `127.0.0.1:${daemon.httpPort}`)
    .replace("send-proxy-v2", version);
  game.write("haproxy.cfg", configuration);
  const haproxy = spawn("haproxy", ["-db", "-n", "200", "-f", game.path("haproxy.cfg")], { stdio: "inherit" });
  t.after(() => haproxy.kill() && once(haproxy, "close"));
  await until("HAProxy to listen", () => {
    const probe = connectPlainly(10443, host);
    return once(probe, "connect").then(
      () => probe.destroy(),
      () => false,
    );
  });

  const tls = (localAddress) => ({ ca, localAddress, checkServerIdentity: () => undefined });
  const terminal = (from) => new Terminal(t, connectSecurely({ host, port: 17777, ...tls(from) }));
  const webSocket = async (from, headers) => {
    const socket = new WebSocket(`wss://${host}:10443/ws`, { headers, origin: `https://${host}:10443`, ...tls(from) });
    t.after(() => socket.terminate());
    await once(socket, "open");
    return socket;
  };
  return { daemon, terminal, webSocket };
}

for (const version of ["send-proxy", "send-proxy-v2"]) {
  test(`with ${version}, limits, throttles and the log go by the player's address`, async (t) => {
    const { daemon, terminal } = await behindHaproxy(t, version, { max_connections_per_address: 2 });
    assert.equal(await terminal("127.0.0.11").enter({ register: { name: "Ann", password } }), "welcome");
    await daemon.logged("logged in from 127.0.0.11");
    assert.match(daemon.ctl("who"), /127\.0\.0\.11/);

    const stranger = terminal("127.0.0.12");
    const guess = { login: { name: "Ann", password: "a guess" } };
    await until("the throttle", async () => (await stranger.enter(guess)) === "throttled");
    await daemon.logged("a login from 127.0.0.12 is refused: bad_login");
    assert.equal(await terminal("127.0.0.12").enter({ look: {} }), "not_logged_in");
    assert.equal(await terminal("127.0.0.12").enter({ look: {} }), "busy");
    assert.equal(await terminal("127.0.0.13").enter({ login: { name: "Ann", password } }), "welcome");
  });
}

test("a WebSocket has the address that the proxy saw, whatever the client claims", async (t) => {
  const { daemon, webSocket } = await behindHaproxy(t, "send-proxy-v2", { max_connections_per_address: 1 });
  for (const [name, from] of Object.entries({ Ann: "127.0.0.11", Bo: "127.0.0.12" })) {
    const socket = await webSocket(from, { "X-Forwarded-For": "192.0.2.1" });
    socket.send(JSON.stringify({ register: { name, password } }));
    await daemon.logged(`logged in from ${from}`);
  }
});

test("only a declared proxy is believed, and it must say whom it speaks for", async (t) => {
  const daemon = await Daemon.start(t, undefined, { trusted_proxies: proxyAddress });
  const impostor = daemon.terminal("127.0.0.11");
  impostor.socket.write("PROXY TCP4 192.0.2.1 127.0.0.1 1 2\r\n");
  const [refusal] = await once(impostor.socket, "data");
  assert.match(refusal.toString(), /bad_proxy.*trusted_proxies/s);
  assert.equal(await daemon.terminal(proxyAddress).enter({ look: {} }), "bad_proxy");

  const socket = new WebSocket(daemon.url, { localAddress: "127.0.0.11", headers: { "X-Forwarded-For": "192.0.2.1" } });
  t.after(() => socket.terminate());
  await once(socket, "open");
  socket.send(JSON.stringify({ register: { name: "Ann", password } }));
  await daemon.logged("logged in from 127.0.0.11");
  assert.match(daemon.log, /If that is your proxy, add it to trusted_proxies/);
});

test("silent connections through the proxy count against their own address", async (t) => {
  const daemon = await Daemon.start(t, undefined, { trusted_proxies: proxyAddress, max_connections_per_address: 1 });
  const connectAs = (address) => {
    const terminal = daemon.terminal(proxyAddress);
    terminal.socket.write(`PROXY TCP4 ${address} 127.0.0.1 1 2\r\n`);
    return terminal;
  };
  connectAs("192.0.2.1");
  await until("it to be counted", () => JSON.parse(daemon.ctl("status", "--json")).connections === 1);
  assert.equal(await connectAs("192.0.2.1").enter({ look: {} }), "busy");
  assert.equal(await connectAs("192.0.2.2").enter({ look: {} }), "not_logged_in");
});

test("a proxy may pass TLS through, after its header", async (t) => {
  const game = Folder.withSample(t);
  const { ca, settings } = game.certify();
  const daemon = await Daemon.start(t, game, { trusted_proxies: proxyAddress, ...settings });
  const socket = connectPlainly({ host: "127.0.0.1", port: daemon.port, localAddress: proxyAddress });
  await new Promise((resolve) => socket.write("PROXY TCP6 2001:db8::7 ::1 1 2\r\n", resolve));
  const ann = new Terminal(t, connectSecurely({ socket, ca, host: "127.0.0.1" }));
  assert.equal(await ann.enter({ register: { name: "Ann", password } }), "welcome");
  await daemon.logged("logged in from 2001:db8::7");
});
