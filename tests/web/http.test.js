import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { connect } from "node:net";
import { text as readAll } from "node:stream/consumers";
import { test } from "node:test";
import { fetchCatalogue, fetchScene } from "passerby-client";
import { Daemon, Folder, password } from "./support.js";

/** As it is written: `fetch` would tidy the path first. */
async function statusOf(daemon, path) {
  const response = await readAll(
    connect(daemon.httpPort, "127.0.0.1").end(`GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`),
  );
  return Number(response.split(" ")[1]);
}

async function bytesAt(daemon, address) {
  return Buffer.from(await (await fetch(new URL(address, daemon.root))).arrayBuffer());
}

test("it serves the client, and nothing of the game's folder by its path", async (t) => {
  const daemon = await Daemon.start(t);
  for (const path of ["/", "/?from=link", "/client.js", "/client.css", "/catalogue.json"])
    assert.equal(await statusOf(daemon, path), 200, path);
  const hidden = [
    "/scripts/smith.npc",
    "/config/server.json",
    "/config/maps/town.tmx",
    "/data/world.db",
    "/game/",
    "/game/../config/server.json",
    "/game/%2e%2e/scripts/smith.npc",
  ];
  for (const path of hidden) assert.equal(await statusOf(daemon, path), 404, path);
  assert.equal(await statusOf(daemon, "/ws"), 426);

  const page = await fetch(daemon.root);
  assert.equal(page.headers.get("content-encoding"), "gzip");
  assert.match(page.headers.get("content-security-policy"), /default-src 'self'/);
  assert.match(await page.text(), /<title>Passerby/);
  assert.equal((await fetch(daemon.root, { headers: { "if-none-match": page.headers.get("etag") } })).status, 304);
});

test("a scene has the map's walls and art, and none of its scripts", async (t) => {
  const daemon = await Daemon.start(t);
  const catalogue = await fetchCatalogue(daemon.root);
  const scene = await fetchScene(daemon.root, catalogue, "town");
  assert.deepEqual([scene.area.width, scene.area.height, scene.blocked[0]], [32, 20, 0xff]);
  assert.deepEqual(
    await bytesAt(daemon, scene.tilesets[0].image.address),
    readFileSync(daemon.game.path("config/maps/tiles.png")),
  );
  for (const { scene: address } of catalogue.maps)
    assert.doesNotMatch(`${await bytesAt(daemon, address)}`, /smith|quest_giver|sexton/);
  assert.deepEqual(
    catalogue.items.filter((each) => each.usable).map((each) => each.name),
    ["Apple", "Barrels", "Bench", "Planter"],
  );
});

test("what a map calls an image is served only if it is one, and an edit reaches those who play", async (t) => {
  const game = Folder.withSample(t);
  const png = readFileSync(game.path("config/maps/tiles.png"));
  rmSync(game.path("config/maps/tiles.png"));
  symlinkSync("../server.json", game.path("config/maps/tiles.png"));
  const daemon = await Daemon.start(t, game);
  const address = async () =>
    (await fetchScene(daemon.root, await fetchCatalogue(daemon.root), "town")).tilesets[0].image.address;
  assert.equal(await address(), "");
  await daemon.logged("tiles.png is no PNG");

  const reloaded = (await daemon.join("Ann")).next("reloaded");
  const large = Buffer.concat([png, randomBytes(5 << 20)]);
  game.write("config/maps/tiles.png", large);
  await reloaded;
  assert.ok(large.equals(await bytesAt(daemon, await address())));
});

test("only an allowed origin may read the catalogue from a page", async (t) => {
  const daemon = await Daemon.start(t, undefined, { allowed_origins: "https://example.com" });
  const allowed = async (origin) =>
    (await fetch(`${daemon.root}catalogue.json`, { headers: { origin } })).headers.get("access-control-allow-origin");
  assert.equal(await allowed("https://example.com"), "https://example.com");
  assert.equal(await allowed("https://example.org"), null);
});

test("without web_client there is only WebSocket and /healthz", async (t) => {
  const daemon = await Daemon.start(t, undefined, { web_client: false });
  assert.deepEqual(
    await Promise.all(["/", "/catalogue.json", "/healthz"].map((path) => statusOf(daemon, path))),
    [404, 404, 200],
  );
  assert.equal((await daemon.join("Ann")).view.welcome.zone, "town");
});

for (const dev of [true, false]) {
  test(`players are ${dev ? "shown" : "not shown"} a fault, and their text cannot steer a terminal`, async (t) => {
    const game = Folder.withSample(t);
    game.write("scripts/smith.npc", ".var n, 0;\n.on chat, hear, words;\nhear: print words;\ndiv n, n;\n");
    const daemon = await Daemon.start(t, game, dev ? { dev } : {});
    const ann = await daemon.join("Ann");
    const faults = [];
    ann.on("fault", ({ text }) => faults.push(text));
    ann.on("error", ({ code }) => faults.push(code));
    ann.send("chat", { text: "\x1b[2J\u009b2J\nforged" });
    ann.send("chat", { text: "\u202eevil" });
    await daemon.logged("scripts/smith.npc:4:1: error");
    ann.send("look", {});
    await ann.next("view");
    assert.equal(
      faults.some((text) => text.includes("scripts/smith.npc:4:1")),
      dev,
    );
    const late = daemon.client();
    const told = [];
    late.on("fault", ({ text }) => told.push(text));
    await late.register("Bo", password);
    assert.equal(told.length > 0, dev);
    for (const control of ["\x1b", "\u009b", "\u202e", "\nforged"])
      assert.ok(!daemon.log.includes(control), JSON.stringify(control));
  });
}
