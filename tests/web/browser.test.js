import assert from "node:assert/strict";
import { test } from "node:test";
import { browserFor, Visitor } from "./browser.js";
import { Daemon, Folder, until } from "./support.js";

test("two players meet, shop, trade, fight and see an edit, and come back after a restart", async (t) => {
  const browser = await browserFor(t);
  const game = Folder.withSample(t);
  // A short way to the wolves. All else is the sample as it ships.
  game.edit(
    "scripts/rules/player.npc",
    "learn: ",
    'hurry:   ifnotequal words, "To the wolves", done; teleport self, 36, 8, "wilds"; return;\nlearn: ',
  );
  game.edit("scripts/rules/player.npc", ".var share;", ".var share; .on chat, hurry, words;");
  const daemon = await Daemon.start(t, game, { dev: true });
  const ann = await Visitor.register(browser, daemon, "Ann");
  const bo = await Visitor.register(browser, daemon, "Bo");
  for (const each of [ann, bo]) await each.press("Set out");

  await t.test("they see each other, and markup stays text", async () => {
    await Promise.all([ann.label("Bo").waitFor(), bo.label("Ann").waitFor()]);
    const markup = '<img src="x" onerror="throw 1"><b>bold</b>';
    await ann.say(markup);
    await Promise.all([bo.sees(markup, bo.page.locator(".speech")), bo.sees(markup, bo.page.getByRole("log"))]);
    assert.equal(await bo.page.locator("img, b").count(), 0);
  });

  await t.test("keys and clicks move a player, and the other sees it", async () => {
    const place = () => ann.label("Bo").boundingBox();
    const start = await place();
    await bo.page.keyboard.down("KeyS");
    await until("Bo to walk south", async () => (await place()).y > start.y + 20);
    await bo.page.keyboard.up("KeyS");
    const { x, y, width } = await bo.label("Tinker").boundingBox();
    await bo.page.mouse.click(x + width / 2, y + 150);
    await until("Bo to walk east", async () => (await place()).x > start.x + 100);
  });

  await t.test("Ann buys from the smith, and arms herself", async () => {
    await ann.click("Bran");
    await ann.press("Show me your wares");
    await ann.handle(/^Sword/, ann.group("For sale"), "Buy for 40 Gold");
    await ann.handle(/^Apple/, ann.group("For sale"), "Buy for 3 Gold");
    await ann.sees("You have 57 Gold.");
    await ann.handle("Sword", await ann.open("Bag"), "Equip");
    await ann.button("Sword", ann.page.getByRole("group", { name: "Equipment" })).waitFor();
  });

  await t.test("she trades him the apple", async () => {
    await bo.click("Ann");
    await bo.press("Trade");
    await ann.press("Accept");
    await ann.press("Add an item");
    await ann.handle("Apple", ann.question, "Offer");
    await bo.sees("Apple", bo.group("You get"));
    for (const step of ["Lock", "Confirm"]) for (const each of [ann, bo]) await each.press(step);
    await ann.sees("The trade is done.");
    await bo.button("Apple", await bo.open("Bag")).waitFor();
    await ann.button("Apple", await ann.open("Bag")).waitFor({ state: "detached" });
  });

  await t.test("they form a party, and she takes a quest", async () => {
    await bo.press("More", bo.panel("Target"));
    await bo.press("Invite to party");
    await ann.press("Accept");
    await ann.page.keyboard.press("Escape");
    await ann.page.keyboard.press("p");
    await ann.button(/^Bo Leader/, ann.panel("Party")).waitFor();
    await ann.click("Reeve");
    await ann.press("I will do it");
    await ann.press("Quests");
    await ann.sees("Talk to the hermit", ann.panel("Quests"));
  });

  await t.test("a fault shows with its file and line, and an edit takes effect", async () => {
    game.edit("scripts/smith.npc", "greet:   ifequal player.welcomed, 1, topics;", "greet:   jump nowhere;");
    await bo.sees("scripts/smith.npc:11:", bo.panel("Faults in the game"));
    game.edit("scripts/smith.npc", "jump nowhere;", 'say "The forge is cold today.";');
    await bo.panel("Faults in the game").waitFor({ state: "hidden" });
    await bo.click("Bran");
    await bo.sees("The forge is cold today.", bo.page.getByRole("dialog"));
    assert.deepEqual([await ann.connections(), await bo.connections()], [1, 1]);
  });

  await t.test("they kill a wolf together", async () => {
    for (const each of [bo, ann]) await each.say("To the wolves");
    for (const each of [bo, ann]) await each.click("Wolf");
    // The one that they chose may run out of view.
    await until("a kill", async () => {
      await ann.page.keyboard.press("Space");
      return ann.label("Pelt").isVisible();
    });
    await bo.sees(/^[1-9]\d* \/ \d+ xp|Level 2/, bo.panel("Your character"));
  });

  await t.test("a lost connection is announced, and mended", async () => {
    await daemon.stop();
    await ann.sees("The connection is lost");
    await daemon.launch();
    await ann.page.getByText("The connection is lost").waitFor({ state: "hidden" });
    await ann.say("Back again");
    await ann.sees("Back again", ann.page.getByRole("log"));
  });

  await t.test("a reload of the page resumes the session, until the player logs out", async () => {
    await ann.page.reload();
    await ann.label("Ann").waitFor();
    await ann.press("Log out", await ann.open("Menu"));
    await ann.button("Register").waitFor();
    assert.equal(
      await ann.page.evaluate(() => JSON.stringify([sessionStorage, localStorage]).includes("session ")),
      false,
    );
  });

  assert.deepEqual([...ann.errors, ...bo.errors], []);
});

async function colourAt({ page }, x, y) {
  const shot = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return context.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
    },
    [...shot],
  );
}

for (const renderer of ["webgl", "canvas"]) {
  test(`any map is drawn with its own tiles, or with plain shapes while they are missing: ${renderer}`, async (t) => {
    const browser = await browserFor(t);
    const game = new Folder(t);
    const layer = (name, data, visible = true) => ({ type: "tilelayer", name, width: 3, height: 1, data, visible });
    const tileset = { firstgid: 1, image: "../../pictures/tile.png", tilewidth: 32, tileheight: 32, margin: 1 };
    const layers = [layer("Ground", [1, 1, 0x80000001]), layer("Collision", [0, 0, 1], false)];
    game.write(
      "config/maps/strip.tmj",
      JSON.stringify({ type: "map", width: 3, height: 1, tilewidth: 32, tileheight: 32, tilesets: [tileset], layers }),
    );
    const ann = await Visitor.register(browser, await Daemon.start(t, game), "Ann", { query: `?renderer=${renderer}` });
    // At this size a tile is 32 pixels, and the map is in the middle of the screen.
    const colours = async () => [await colourAt(ann, 440, 300), await colourAt(ann, 504, 300)].join(" and ");
    await until("plain ground and a plain wall", async () => (await colours()) === "77,107,69 and 111,106,115");

    const png = await ann.page.evaluate(async () => {
      const context = new OffscreenCanvas(34, 34).getContext("2d");
      for (const [x, colour] of [
        [1, "red"],
        [17, "blue"],
      ])
        Object.assign(context, { fillStyle: colour }).fillRect(x, 1, 16, 32);
      return [...new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer())];
    });
    game.write("pictures/tile.png", Buffer.from(png));
    await until("the tile, and the same flipped", async () => (await colours()) === "255,0,0 and 0,0,255");
    assert.deepEqual(ann.errors, []);
  });
}
