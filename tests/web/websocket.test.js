// The package `ws` and Node's own TLS, as clients that share nothing with the server.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { connect as connectPlainly } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text as readAll } from "node:stream/consumers";
import { test } from "node:test";
import { connect as connectSecurely } from "node:tls";
import { promisify } from "node:util";
import { Decoder, encode, preamble } from "passerby-client";
import WebSocket from "ws";
import { build, Daemon, Folder, password, until } from "./support.js";

async function open(daemon, options) {
  const socket = new WebSocket(daemon.url, options);
  daemon.t.after(() => socket.terminate());
  const decoder = new Decoder();
  const unread = [];
  socket.on("message", (bytes, isBinary) => {
    if (isBinary) for (const { body } of decoder.read(bytes)) unread.push({ [body.case]: body.value, isBinary });
    else unread.push(JSON.parse(bytes));
  });
  socket.next = async (kind) => {
    await until(kind, () => unread.some((each) => kind in each));
    return unread.splice(0, unread.findIndex((each) => kind in each) + 1).at(-1);
  };
  socket.ended = new Promise((resolve) => socket.on("close", resolve));
  await once(socket, "open");
  return socket;
}

function registration(name) {
  return JSON.stringify({ register: { name, password } }, undefined, 2);
}

/** Each piece is a fragment, and a ping comes between each two. */
function sendInPieces(socket, bytes, size, binary) {
  for (let at = 0; at < bytes.length; at += size) {
    socket.send(bytes.subarray(at, at + size), { binary, fin: at + size >= bytes.length });
    socket.ping();
  }
}

for (const isSecure of [false, true]) {
  test(`both forms work with fragments, pings and a close, ${isSecure ? "over TLS" : "in the clear"}`, async (t) => {
    const game = Folder.withSample(t);
    const { ca, settings } = isSecure ? game.certify() : {};
    const daemon = await Daemon.start(t, game, settings);

    const ann = await open(daemon, { ca });
    sendInPieces(ann, Buffer.from(registration("路人乙")), 1, false);
    assert.equal((await ann.next("welcome")).welcome.zone, "town");
    const bo = await open(daemon, { ca });
    sendInPieces(bo, Buffer.concat([preamble, encode("register", { name: "Bo", password })]), 3, true);
    assert.ok((await bo.next("welcome")).isBinary);

    const long = "甲".repeat(1000);
    ann.send(JSON.stringify({ chat: { text: long } }));
    for (const each of [ann, bo]) assert.equal((await each.next("chat")).chat.text, long);
    bo.send(Buffer.concat([encode("ping", { token: 1 }), encode("ping", { token: 2 })]));
    assert.deepEqual([(await bo.next("pong")).pong.token, (await bo.next("pong")).pong.token], [1, 2]);
    const pongs = [];
    bo.on("pong", (payload) => pongs.push(`${payload}`)).ping("are you there");
    await until("the pong", () => pongs.includes("are you there"));

    ann.send('{"chat":');
    assert.equal((await ann.next("error")).error.code, "bad_message");
    ann.close(1000);
    assert.equal(await ann.ended, 1000);
    await daemon.logged("left: closed by the client");

    await daemon.stop();
    assert.equal((await bo.next("error")).error.code, "shutting_down");
    assert.equal(await bo.ended, 1000);
  });
}

test("a client that breaks the framing is told why, and closed", async (t) => {
  const daemon = await Daemon.start(t);
  const cases = [
    [Buffer.from("PSBY\x02"), "unsupported_version"],
    ["hello", "bad_opening"],
    [`{"chat":{"text":"${"x".repeat(100_000)}"}}`, "too_large"],
  ];
  for (const [opening, code] of cases) {
    const socket = await open(daemon);
    socket.send(opening);
    assert.equal((await socket.next("error")).error.code, code);
    assert.equal(await socket.ended, 1000);
  }
  const socket = await open(daemon);
  socket.send(Buffer.from([0x7b, 0xff]), { binary: false });
  assert.equal(await socket.ended, 1007);
});

test("a player leaves with their close frame, even if the socket is kept open", async (t) => {
  const daemon = await Daemon.start(t);
  const socket = await open(daemon);
  socket.send(registration("Ann"));
  await socket.next("welcome");
  socket.pause();
  // The package would hang up by itself after its own time-out, so the frame goes past it.
  socket._socket.write(Buffer.from([0x88, 0x80, 0, 0, 0, 0]));
  await daemon.logged("account 1 left");
});

test("a client that pings and never reads is cut off", async (t) => {
  const daemon = await Daemon.start(t, undefined, { send_queue_bytes: 1024 });
  const socket = await open(daemon);
  socket.send(registration("Ann"));
  await socket.next("welcome");
  socket.pause();
  await until("the server to give up", () => {
    for (let sent = 0; sent < 1000 && socket.readyState === WebSocket.OPEN; sent++) socket.ping("x".repeat(125));
    return daemon.log.includes("does not read what it is sent");
  });
});

test("a page of another origin is let in only when the settings name it", async (t) => {
  const daemon = await Daemon.start(t);
  await open(daemon, { origin: new URL(daemon.root).origin });
  for (const origin of ["https://example.com", "null", "http://127.0.0.1:1"])
    await assert.rejects(open(daemon, { origin }), /403/);

  await daemon.logged("https://example.com is refused");
  daemon.game.edit("config/server.json", "{", '{"allowed_origins": ["https://Example.com", "http://localhost:5173"],');
  await daemon.logged("reloaded");
  await open(daemon, { origin: "https://example.com" });
  await assert.rejects(open(daemon, { origin: "https://example.com.example.org" }), /403/);
});

test("SIGHUP takes a new certificate, keeps the old if that is broken, and disconnects nobody", async (t) => {
  const game = Folder.withSample(t);
  const first = game.certify();
  const daemon = await Daemon.start(t, game, first.settings);
  const early = await open(daemon, { ca: first.ca });

  const { ca } = game.certify();
  daemon.process.kill("SIGHUP");
  await daemon.logged("read the certificate again");
  await assert.rejects(open(daemon, { ca: first.ca }), /self.signed/);
  game.write("key.pem", "no key");
  daemon.process.kill("SIGHUP");
  await daemon.logged("the old certificate stays: cannot use");

  const tcp = connectSecurely({ host: "127.0.0.1", port: daemon.port, ca });
  t.after(() => tcp.destroy());
  tcp.write('{"ping":{"token":5}}\n');
  assert.deepEqual(await once(createInterface(tcp), "line"), ['{"pong":{"token":5}}']);
  early.send('{"ping":{"token":6}}');
  assert.equal((await early.next("pong")).pong.token, 6);
});

test("the C++ client speaks TLS and checks the certificate, and one that speaks none is told", async (t) => {
  const game = Folder.withSample(t);
  const daemon = await Daemon.start(t, game, game.certify().settings);
  const bots = (...flags) =>
    promisify(execFile)(join(build, "passerby"), [
      "bots",
      "--port",
      daemon.port,
      "--count",
      2,
      "--seconds",
      1,
      "--tls",
      ...flags,
    ]);
  await bots("--trust", game.path("certificate.pem"));
  await assert.rejects(bots(), /certificate verify failed/);

  const plainly = (port, words) => readAll(connectPlainly(port, "127.0.0.1").end(words));
  assert.equal(JSON.parse(await plainly(daemon.port, "{}\n")).error.code, "tls_required");
  assert.match(await plainly(daemon.httpPort, "GET / HTTP/1.1\r\n\r\n"), /^HTTP\/1.1 400.*use https/s);
});

test("a server whose TLS settings are wrong says which, and does not start", async (t) => {
  const game = Folder.withSample(t);
  await assert.rejects(Daemon.start(t, game, { tls_key: "key.pem" }), /needs both tls_certificate and tls_key/);
  await assert.rejects(
    Daemon.start(t, game, { tls_key: "key.pem", tls_certificate: "none.pem" }),
    /none.pem as tls_certificate.*No such file/,
  );
});
