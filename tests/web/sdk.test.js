import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { Decoder, encode, ProtocolError, Sighting, TickClock, View, wire } from "passerby-client";
import { Daemon, password, source, until } from "./support.js";

const { fromJson, toJson } = createRequire(join(source, "protocol/typescript/"))("@bufbuild/protobuf");
const vectors = JSON.parse(readFileSync(join(source, "tests/protocol/vectors.json")));

test("commands are encoded as the golden vectors say", () => {
  for (const { json, hex } of vectors.client) {
    const { body } = fromJson(wire.ClientMessageSchema, json);
    assert.equal(Buffer.from(encode(body.case, body.value)).toString("hex"), hex);
  }
});

test("the server's golden vectors are decoded, however the stream is cut", () => {
  const stream = Buffer.from(vectors.server.map((each) => each.hex).join(""), "hex");
  const expected = vectors.server.flatMap(({ json }) =>
    json ? toJson(wire.ServerMessageSchema, fromJson(wire.ServerMessageSchema, json)) : [],
  );
  for (const size of [1, 2, 7, stream.length]) {
    const decoder = new Decoder();
    const decoded = [];
    for (let at = 0; at < stream.length; at += size) decoded.push(...decoder.read(stream.subarray(at, at + size)));
    assert.deepEqual(
      decoded.map((each) => toJson(wire.ServerMessageSchema, each)),
      expected,
    );
  }
});

test("a damaged frame is an error", () => {
  for (const hex of vectors.damaged)
    assert.throws(() => [...new Decoder().read(Buffer.from(hex, "hex"))], ProtocolError, hex);
});

test("a turn is drawn without a jump, and a teleport with one", () => {
  const walker = new Sighting({ kind: "npc", x: 0, y: 0, vx: 4, vy: 0 }, 0, 20);
  walker.update({ x: 1.8, y: 0.2, vx: 0, vy: 4 }, 10);
  walker.update({ x: 50, y: 50, vx: 0, vy: 0 }, 20);
  const at = (tick) => [walker.at(tick).x, walker.at(tick).y].map((each) => Number(each.toFixed(6)));
  assert.deepEqual([-1, 5, 9, 9.5, 10, 15, 19.5, 20].map(at), [
    [0, 0],
    [1, 0],
    [1.8, 0],
    [1.8, 0.1],
    [1.8, 0.2],
    [1.8, 1.2],
    [1.8, 2],
    [50, 50],
  ]);
  assert.equal(walker.entity.kind, "npc");
});

test("the clock believes early packets, doubts late ones, and follows a stall", () => {
  const clock = new TickClock();
  clock.reset(100, 20, 1030);
  clock.observe(101, 1050);
  assert.equal(clock.tickAt(1100), 102);
  clock.observe(102, 1200);
  assert.ok(clock.tickAt(1200) > 103.8);
  clock.observe(103, 9000);
  assert.equal(clock.tickAt(9000), 103);
});

test("a projectile flies from its launch to its landing", () => {
  const view = new View();
  const shots = [1, 2].map((id) => ({ id, vx: 10, vy: 0 }));
  view.apply({ body: { case: "launch", value: { tick: 10, until: 30, kind: "arrow", x: 1, y: 1, shots } } });
  view.apply({ body: { case: "landing", value: { tick: 14, impacts: [{ id: 1 }], expired: [] } } });
  assert.deepEqual(
    [9, 12, 14, 30].map((tick) => [...view.projectiles(tick)].map((each) => each.x)),
    [[], [2, 2], [3], []],
  );
});

test("its view agrees with the server's while players walk", async (t) => {
  const daemon = await Daemon.start(t);
  const [ann, bo] = [await daemon.join("Ann"), await daemon.join("Bo")];
  for (const goal of [
    { x: 20, y: 10 },
    { x: 4, y: 10 },
    { x: 16, y: 14 },
  ]) {
    bo.send("move", goal);
    ann.send("steer", { dx: 1, dy: goal.y - 12 });
    ann.send("look", {});
    const { tick, objects } = await ann.next("view");
    assert.deepEqual([...ann.view.objects.keys()].sort(), objects.map((each) => each.id).sort());
    for (const { id, x, y } of objects) {
      const ours = ann.view.objects.get(id).at(tick);
      assert.ok(Math.hypot(ours.x - x, ours.y - y) < 1e-6);
    }
  }
});

test("it comes back after a crash, as the same character and with a changed password", async (t) => {
  const daemon = await Daemon.start(t);
  const ann = await daemon.join("Ann");
  ann.send("changePassword", { current: password, replacement: "a new password" });
  await ann.next("passwordChanged");
  ann.send("createCharacter", { name: "Mule" });
  ann.send("play", { name: "Mule" });
  await until("the other character", () => ann.view.self?.entity.name === "Mule");

  const unanswered = assert.rejects(ann.next("dialogue"), { code: "disconnected" });
  await daemon.stop("SIGKILL");
  await unanswered;
  await until("the loss to be noticed", () => ann.status === "reconnecting");
  assert.equal(ann.send("chat", { text: "Hello?" }), false);
  await daemon.launch();
  await ann.next("snapshot");
  assert.deepEqual([ann.status, ann.view.self.entity.name], ["playing", "Mule"]);
});

test("it gives up when it is refused, or replaced by another login", async (t) => {
  const daemon = await Daemon.start(t);
  const first = await daemon.join("Ann");
  const second = daemon.client();
  await assert.rejects(second.login({ name: "Ann", password: "not the one" }), { code: "bad_login" });
  await assert.rejects(second.register("ANN", password), { code: "name_taken" });
  await second.login({ name: "Ann", password });
  await until("the first to close", () => first.status === "closed");
  assert.equal(first.lastError.code, "replaced");
  second.send("talk", { target: 9999 });
  await assert.rejects(second.next("dialogue"), { code: "unknown_target" });

  await daemon.stop();
  await assert.rejects(first.login({ name: "Ann", password }), { code: "disconnected" });
});
