import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Daemon, password, until } from "./support.js";

function storage() {
  const items = new Map();
  return {
    items,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

const closing = async (client) =>
  (await until("it to close", () => client.status === "closed")) && client.lastError.code;

function assertNowhere(daemon, secret) {
  assert.ok(!daemon.log.includes(secret));
  for (const name of readdirSync(daemon.data)) assert.ok(!readFileSync(join(daemon.data, name)).includes(secret), name);
}

test("a client keeps a token and no password, and resumes with it until it logs out", async (t) => {
  const daemon = await Daemon.start(t);
  const options = { storage: storage() };
  assert.equal(await daemon.client(options).resume(), false);
  const first = await daemon.join("Ann", options);
  const { session } = first;
  first.close();
  assert.deepEqual([...options.storage.items.values()], [`${session.session}\nAnn`]);
  assertNowhere(daemon, session.session);

  const second = daemon.client(options);
  assert.equal(await second.resume(), true);
  assert.equal(second.view.self.entity.name, "Ann");
  assert.equal(await second.logout(), true);
  assert.equal(options.storage.items.size, 0);
  await assert.rejects(daemon.client().login(session), { code: "bad_session" });
});

test("an old device that wakes up leaves the newer session alone, and may play once that has gone", async (t) => {
  const daemon = await Daemon.start(t);
  const laptop = await daemon.join("Ann");
  const { session } = laptop;
  laptop.close();
  const phone = daemon.client();
  await phone.login({ name: "Ann", password });
  await assert.rejects(laptop.login(session), { code: "replaced" });
  phone.send("chat", { text: "Still here" });
  await phone.next("chat");

  const phones = phone.session;
  phone.close();
  await until("the phone to be gone", () => JSON.parse(daemon.ctl("who", "--json")).players.length === 0);
  await laptop.login(session);
  await laptop.logout({ everywhere: true });
  await assert.rejects(phone.login(phones), { code: "bad_session" });
});

test("a session is renewed while its player stays, and expires once they have left", async (t) => {
  const daemon = await Daemon.start(t, undefined, { session_idle_s: 3 });
  const bo = await daemon.join("Bo");
  const { session } = bo;
  bo.close();
  const ann = await daemon.join("Ann");
  const start = Date.now() / 1000;
  await ann.next("session", ({ expiry }) => Number(expiry) > start + 7);
  await assert.rejects(bo.login(session), { code: "bad_session", message: /too long/ });
  await daemon.client().login(ann.session);
});

test("a new password, a ban and an operator each end every session", async (t) => {
  const daemon = await Daemon.start(t);
  const ann = await daemon.join("Ann");
  const refused = (session) => assert.rejects(daemon.client().login(session), { code: "bad_session" });
  let { session } = ann;
  ann.send("changePassword", { current: password, replacement: "a new password" });
  await ann.next("passwordChanged");
  await refused(session);

  for (const [command, code] of Object.entries({ logout: "logged_out", ban: "banned" })) {
    await ann.login({ name: "Ann", password: "a new password" });
    ({ session } = ann);
    daemon.ctl(command, "Ann");
    assert.equal(await closing(ann), code);
    assert.equal(ann.session, undefined);
    await refused(session);
  }
});

test("an operator resets a forgotten password, which is shown once and kept nowhere", async (t) => {
  const daemon = await Daemon.start(t);
  const ann = await daemon.join("Ann");
  const reset = () => JSON.parse(daemon.ctl("reset", "Ann", "--key", "ticket-7", "--json"));
  const fresh = reset().password;
  assert.equal(await closing(ann), "logged_out");
  await assert.rejects(ann.login({ name: "Ann", password }), { code: "bad_login" });
  await ann.login({ name: "Ann", password: fresh });
  assert.deepEqual([reset().password, reset().repeated], [undefined, true]);
  ann.send("chat", { text: "Still here" });
  await ann.next("chat");
  assertNowhere(daemon, fresh);
});

test("wrong passwords from thirty addresses do not keep the owner out", async (t) => {
  const daemon = await Daemon.start(t);
  (await daemon.join("Ann")).close();
  const guessFourTimes = async (terminal) => {
    const answers = [];
    while (answers.length < 4) answers.push(await terminal.enter({ login: { name: "Ann", password: "a guess" } }));
    return answers;
  };
  const strangers = Array.from({ length: 30 }, (_, index) => daemon.terminal(`127.0.1.${index + 1}`));
  const answers = (await Promise.all(strangers.map(guessFourTimes))).flat();
  assert.deepEqual(new Set(answers), new Set(["bad_login", "throttled"]));
  assert.equal(await daemon.terminal("127.0.2.1").enter({ login: { name: "Ann", password } }), "welcome");
});

test("an API token does only what it is for, under its own name, until it is revoked", async (t) => {
  const daemon = await Daemon.start(t);
  const ann = await daemon.join("Ann");
  const make = (...words) => JSON.parse(daemon.ctl("token", ...words, "--json")).token;
  const [shop, other] = [make("shop", "give"), make("other-shop", "give")];
  const give = (token) => daemon.api(token, "give", { name: "Ann", item: "gold" }, { "Idempotency-Key": "order-1" });
  assert.deepEqual([(await give(shop)).repeated, (await give(shop)).repeated], [undefined, true]);
  assert.equal((await give(other)).repeated, undefined, "each token has keys of its own");
  await until("the gold", () => ann.latest.inventory.items[0]?.count === 2);

  for (const [command, body] of Object.entries({
    who: {},
    ban: { name: "Ann" },
    token: { name: "x", commands: "ban" },
  }))
    assert.equal((await daemon.api(shop, command, body)).status, 403, command);
  const audit = readFileSync(join(daemon.data, "audit.log"), "utf8");
  assert.match(audit, /"by":"api: shop".*"act":"give"/);
  assert.match(audit, /"by":"api: shop".*"act":"ban".*"failed"/);
  assertNowhere(daemon, shop);

  await daemon.stop();
  await daemon.launch();
  daemon.ctl("revoke", "other-shop");
  assert.deepEqual([(await give(shop)).status, (await give(other)).status], [200, 401]);
  assert.match(daemon.ctl("tokens"), /shop +give/);
});
