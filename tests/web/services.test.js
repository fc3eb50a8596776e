import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { build, Daemon, Folder, until } from "./support.js";

const secret = "s3cret-of-the-shop";

/** A stand-in for the studio's own server, and the daemon's settings for it. */
async function shop(t, respond, more = {}, path = "api/") {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    requests.push({ method, url, headers, body: await text(request) });
    respond(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/${path}`;
  return {
    requests,
    services: JSON.stringify({ web_shop: { url, headers: { Authorization: `Bearer ${secret}` }, ...more } }),
  };
}

const operator = (daemon) => (command, body, key) =>
  daemon.api(
    readFileSync(join(daemon.data, "admin.token"), "utf8").trim(),
    command,
    body,
    key && { "idempotency-key": key },
  );

test("an order is granted once for its key, and its webhook outlasts a failure and a crash", async (t) => {
  let status = 500;
  const { requests, services } = await shop(t, (_, response) => response.writeHead(status).end(), { timeout_s: 1 });
  const daemon = await Daemon.start(t, undefined, { services });
  await daemon.join("Ann");
  const order = { handler: "grant", json: { order: "A-1", character: "Ann", pack: "purse" } };
  assert.deepEqual(await operator(daemon)("call", order, "one"), { status: 200, result: "delivered" });
  await until("a second try", () => requests.length > 1);
  await daemon.stop("SIGKILL");
  status = 204;
  const before = requests.length;
  await daemon.launch();
  await until("a try that works", () => requests.length > before);
  assert.deepEqual(await operator(daemon)("call", order, "one"), { status: 200, result: "delivered", repeated: true });

  assert.equal(new Set(requests.map(({ headers }) => headers["idempotency-key"])).size, 1);
  const { method, url, headers, body } = requests.at(-1);
  assert.deepEqual(
    [method, url, headers.authorization, body],
    ["POST", "/api/delivered", `Bearer ${secret}`, '{"order":"A-1"}'],
  );
  assert.match(daemon.ctl("ledger"), /gold:? +500/);
  const stranger = await operator(daemon)("call", { ...order, json: { ...order.json, order: 2, character: "Nobody" } });
  assert.deepEqual(stranger, { status: 409, error: { code: "refused", message: "there is no such character" } });
});

test("values stay values, calls are bounded, and no secret reaches a script or a recording", async (t) => {
  const answers = {
    "/api/slow": () => {},
    "/api/large": (response) => response.end("x".repeat(70_000)),
    "/api/moved": (response) => response.writeHead(302, { location: "/api/elsewhere" }).end(),
  };
  const echo = (request, response) => response.end(JSON.stringify({ saw: request.headers.authorization }));
  const respond = (request, response) =>
    answers[request.url] ? answers[request.url](response) : echo(request, response);
  const { requests, services } = await shop(t, respond, { timeout_s: 1 });
  const game = Folder.withSample(t);
  game.write(
    "scripts/systems/probe/world.npc",
    `.var answer; .api ask, ask, it
     ask: http_request answer, "web_shop", it.path, it.options; iffail none; return answer
     none: return "none"`,
  );
  const daemon = await Daemon.start(t, game, { services, record: game.path("recordings") });
  const ask = async (path, options = {}) =>
    (await operator(daemon)("call", { handler: "ask", json: { path, options } })).result;

  const options = { query: { "a&b": "c=d #" }, headers: { "X-Name": "Zoe" }, method: "put", body: ['"'] };
  assert.deepEqual(await ask(["users", "../a?b#é"], options), { status: 200, body: { saw: "Bearer ***" } });
  const [{ method, url, headers, body }] = requests;
  assert.deepEqual(
    [method, url, headers["x-name"], body],
    ["PUT", "/api/users/..%2Fa%3Fb%23%C3%A9?a%26b=c%3Dd%20%23", "Zoe", '["\\""]'],
  );
  assert.equal(await ask([".."]), "none");
  assert.equal(await ask(["users"], { headers: { "X-Name": "a\r\nX-Admin: 1" } }), "none");
  assert.equal(requests.length, 1);
  assert.equal((await ask(["moved"])).status, 302);
  assert.deepEqual([await ask(["slow"]), await ask(["large"])], ["none", "none"]);
  assert.equal(requests.length, 4);

  await daemon.stop();
  const [recording] = readdirSync(game.path("recordings")).map((name) => game.path(`recordings/${name}`));
  execFileSync(join(build, "passerby"), ["replay", recording], { stdio: "pipe" });
  assert.equal(requests.length, 4);
  assert.ok(!daemon.log.includes(secret));
});

test("a body can have booleans and decimals, and a token in the URL stays hidden", async (t) => {
  const echo = (request, response) => response.end(request.url);
  const { requests, services } = await shop(t, echo, {}, `hooks/${secret}-2`);
  const game = Folder.withSample(t);
  game.write(
    "scripts/systems/probe/world.npc",
    `.var answer; .api ask, ask
     ask: http_request answer, "web_shop", "post",
            {body: {tts: 0, rows: [{inline: 1, cost: "2.5", n: 1}]}, booleans: ["tts", "inline"], decimals: ["cost"]}
          return answer.body`,
  );
  const daemon = await Daemon.start(t, game, { services });
  assert.equal((await operator(daemon)("call", { handler: "ask" })).result, "/hooks/***/post");
  assert.deepEqual(JSON.parse(requests[0].body), { tts: false, rows: [{ inline: true, cost: 2.5, n: 1 }] });
});

test("an operator reads and mends rows", async (t) => {
  const daemon = await Daemon.start(t);
  const api = operator(daemon);
  for (const kills of [1, 2, 3])
    await api("put-row", { table: "kills", row: `["s", ${kills}]`, json: { season: "s", kills } });
  const first = await until("the index", async () => {
    const page = await api("rows", { table: "kills.best", limit: 2 });
    return page.rows && page;
  });
  const rest = await api("rows", { table: "kills.best", limit: 2, after: first.next });
  assert.deepEqual(
    [...first.rows, ...rest.rows].map(({ kills }) => kills),
    [3, 2, 1],
  );
  assert.equal(rest.next, undefined);

  const row = { table: "kills", row: '["s", 3]' };
  const { version } = (await api("row", row)).row;
  daemon.ctl("update-row", "kills", row.row, '{"name": "Ann"}');
  assert.equal((await api("delete-row", { ...row, version })).status, 409);
  assert.match(daemon.ctl("row", "kills", row.row), /kills: 3\n +name: Ann/);
  daemon.ctl("delete-row", "kills", row.row);
  assert.equal((await api("row", row)).status, 404);
});
