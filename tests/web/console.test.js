import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launchChromium } from "./browser.js";
import { Daemon, Folder, password, patienceMs, until } from "./support.js";

const markup = "<img src=x>";

/** At the operator's page, with the API beside it to see what was really done. */
class Operator {
  errors = [];

  constructor(page, daemon) {
    Object.assign(this, { page, daemon, link: daemon.ctl("console").trim() });
    page.setDefaultTimeout(patienceMs);
    page.on("pageerror", (error) => this.errors.push(error.stack));
    page.on("console", (line) => line.text().includes("Content Security Policy") && this.errors.push(line.text()));
    this.sheet = page.locator(".sheet:popover-open");
    this.dialog = page.locator("dialog[open]");
    this.receipt = page.getByRole("log").getByRole("article").last();
  }

  api(command, body) {
    return this.daemon.api(this.link.split("#")[1], command, body);
  }

  go(address) {
    return this.page.goto(`${this.link.split("#")[0]}#/${address}`);
  }

  region(name) {
    return this.page.getByRole("region", { name, exact: true });
  }

  field(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  sees(text, within = this.page) {
    return within.getByText(text).first().waitFor();
  }

  /** Waits until that column of the screen's list is so. */
  async seesColumn(index, expected) {
    const cells = this.page.locator(`.listing tbody td:nth-child(${index + 1})`);
    await until(`the column ${expected}`, async () => `${await cells.allInnerTexts()}` === `${expected}`);
  }

  async open(name) {
    await this.go(`players?part=${name}`);
    await this.button(name).click();
  }

  /** At a place of the map, in tiles. Gives where that is in the window. */
  async clickOn(map, place) {
    const box = await this.field("The zone from above").boundingBox();
    const scale = Math.min(box.width / (map.width + 1), box.height / (map.height + 1));
    const x = box.x + box.width / 2 + (place.x - map.x - map.width / 2) * scale;
    const y = box.y + box.height / 2 + (place.y - map.y - map.height / 2) * scale;
    await this.page.mouse.click(x, y);
    return { x, y };
  }

  /** Fills in the dialog of one of the sheet's acts. */
  async propose(verb, blanks = {}) {
    await this.button(verb, this.sheet).click();
    for (const [label, value] of Object.entries(blanks)) await this.field(label).fill(value);
  }

  /** Confirms the dialog, and waits for that answer. */
  async confirm(verb, answer) {
    await this.button(verb, this.dialog).click();
    await this.dialog.waitFor({ state: "detached" });
    await this.sees(answer, this.receipt);
  }

  /** The counts of the moves of an item, newest first. */
  async moves(item) {
    const { lines } = await this.api("moves", { of: "item", subject: item });
    return lines.filter(({ cause }) => cause === "operator").map(({ count, to }) => (to ? count : -count));
  }

  /** How many lines the audit log has of that act on that player. */
  logged(wanted, name) {
    const lines = readFileSync(join(this.daemon.data, "audit.log"), "utf8").trim().split("\n").map(JSON.parse);
    return lines.filter((line) => line.act === wanted && line.arguments.name === name).length;
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  isFocused(control) {
    return until("the focus", () => control.evaluate((element) => element === document.activeElement));
  }

  /** Only if PASSERBY_SCREENSHOTS names a folder. */
  async capture(name) {
    const folder = process.env.PASSERBY_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `console-${name}.png`) });
  }
}

/** Hexagons whose odd rows are shifted, with a bee in the second column of each row. */
function hive() {
  const size = { width: 4, height: 3 };
  const properties = [{ name: "script", type: "string", value: "notes" }];
  const bee = (row) => ({
    id: row + 1,
    name: "Bee",
    type: "npc",
    point: true,
    x: 48 + 16 * (row % 2),
    y: 16 + 24 * row,
    properties,
  });
  const grid = { orientation: "hexagonal", staggeraxis: "y", staggerindex: "odd", hexsidelength: 16 };
  const layers = [{ type: "objectgroup", name: "Objects", objects: [0, 1, 2].map(bee) }];
  return JSON.stringify({ type: "map", ...size, ...grid, tilewidth: 32, tileheight: 32, tilesets: [], layers });
}

test("the operator's page", async (t) => {
  const game = Folder.withSample(t);
  game.write("scripts/notes.npc", '.table notes;\n.index notes.best, "-points";\nreturn;\n');
  game.write("config/maps/hive.tmj", hive());
  const [browser, daemon] = await Promise.all([launchChromium(), Daemon.start(t, game)]);
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  const op = new Operator(page, daemon);
  const [, bob, hannah] = await Promise.all(["Ann", "Bob", "Hannah"].map((name) => daemon.join(name)));
  hannah.close();
  await Promise.all(["Ann", "Bob"].map((name) => op.api("teleport", { name, zone: "wilds", place: "meadow" })));

  await t.test("refuses a wrong token, and takes the link's out of the address", async () => {
    await op.go("ledger");
    await op.field("Token").fill("a guess");
    await op.keys("Enter");
    await op.sees("the token is wrong", op.dialog);
    await until("both to arrive", async () =>
      (await op.api("status")).zones.some(({ zone, players }) => zone === "wilds" && players === 2),
    );
    await page.goto(op.link);
    await op.sees("2 online", op.region("Server"));
    assert.equal(await op.dialog.count(), 0);
    assert.match(page.url(), /#\/zone$/);
  });

  await t.test("opens on the busiest zone", async () => {
    await op.sees("players: 2", op.region("Map"));
    assert.equal(await op.field("Zone").inputValue(), "wilds");
    game.write("scripts/oops.npc", `jump "${markup}"`);
  });

  await t.test("shows an object as a sheet where it was clicked", async () => {
    const map = await op.api("map", { zone: "wilds" });
    const hermit = map.objects.find(({ name }) => name === "Hermit");
    const { x, y } = await op.clickOn(map, hermit);
    await op.sees("npc in wilds", page.getByRole("dialog", { name: "Hermit" }));
    assert.match(await op.sheet.innerText(), new RegExp(`\\bid\\s+${hermit.id}\\b.*\\bmax_hp\\s+\\d`, "s"));
    assert.doesNotMatch(await op.sheet.innerText(), /[{}"]/);
    const sheet = await op.sheet.boundingBox();
    assert.ok(sheet.x > x && sheet.x < x + 30, "it is beside the click");
    assert.ok(sheet.y <= y + 1 && sheet.y + sheet.height >= y && sheet.y + sheet.height <= 800, "and in the window");
    await op.capture("sheet");

    await op.keys("Escape");
    await op.field("Inspect").fill("rabbit");
    await op.keys("Enter");
    await op.sees(/^[2-9] have this name/, op.sheet);
    await op.keys("Escape");
    await op.field("Inspect").fill(markup);
    await op.keys("Enter");
    await op.sees(`no object or character is named '${markup}'`, op.sheet);
  });

  await t.test("shows a zone living", async () => {
    await op.sees(/scripts \d/, op.region("Tick time"));
    await op.sees("fibers", op.region("Pool"));
    await op.sees(/\.npc:\d+/, op.region("Costliest script lines"));
    await op.sees(markup, op.region("Recent faults"));
    rmSync(game.path("scripts/oops.npc"));
    await op.keys("Escape");
    await op.capture("zone");
  });

  await t.test("shifts a hexagonal map's rows, and shows the one namesake that was clicked", async () => {
    await op.field("Zone").selectOption("hive");
    await op.sees("NPCs: 3", op.region("Map"));
    const map = await op.api("map", { zone: "hive" });
    await op.clickOn(map, { x: 2, y: 1.5 });
    await op.sees("npc in hive", op.sheet);
    const ids = [...(await op.sheet.innerText()).matchAll(/\bid\s+(\d+)/g)].map(([, id]) => Number(id));
    assert.deepEqual(ids, [map.objects.find(({ y }) => y === 1.5).id]);
    await op.capture("hexagons");
  });

  await t.test("lists players in pages, and finds them by part of a name", async () => {
    // Smaller pages, since each account takes a while to make.
    const inTwos = (route) => route.continue({ postData: { ...route.request().postDataJSON(), limit: 2 } });
    await page.route("**/v1/players", inTwos);
    await page.getByRole("link", { name: "Players" }).click();
    await op.seesColumn(0, ["Ann", "Bob"]);
    await op.button("Next").click();
    await op.seesColumn(0, ["Hannah"]);
    await op.field("Search").fill("AN");
    await op.seesColumn(0, ["Ann", "Hannah"]);
    await op.seesColumn(1, ["online", "offline"]);
    await op.capture("players");
    await op.field("Search").fill(markup);
    await op.sees(`No name has “${markup}” in it.`);
    await page.unroute("**/v1/players");
  });

  await t.test("mutes and unmutes by keyboard alone", async () => {
    await op.go("players?part=bo");
    await op.seesColumn(0, ["Bob"]);
    await op.field("Search").focus();
    await op.keys("Tab", "Enter");
    await op.sees("player in wilds", op.sheet);
    await op.keys("Tab", "Enter", "ArrowDown", "Tab", "Enter");
    await op.sees("muted until", op.receipt);
    await op.sees("12h", op.receipt);
    const refusal = new Promise((resolve) => bob.on("error", resolve));
    bob.send("chat", { text: "Buy gold" });
    assert.equal((await refusal).code, "muted");

    await op.isFocused(op.button("Unmute", op.sheet));
    // A key that is held opens the dialog, and does not answer it.
    await page.keyboard.down("Enter");
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    assert.equal(await op.button("Unmute", op.dialog).isEnabled(), true);
    await op.keys("Enter");
    await op.sees("lifted", op.receipt);
    assert.equal((await op.api("players", { part: "Bob" })).players[0].muted, false);
    await op.keys("Escape");
    await op.isFocused(op.button("Bob"));
  });

  await t.test("asks before a kick, and shows a refusal", async () => {
    await op.open("Bob");
    await op.propose("Kick");
    await op.sees("cannot be undone", op.dialog);
    await op.button("Cancel").click();
    await op.propose("Kick", { Reason: markup });
    await op.confirm("Kick", "kicked");
    await op.sees(markup, op.receipt);
    await until("Bob to give up", () => bob.status === "closed");
    assert.match(bob.lastError.message, new RegExp(markup));
    assert.equal(op.logged("kick", "Bob"), 1);

    await op.propose("Kick");
    await op.keys("Enter");
    await op.sees("they are not online", op.dialog);
    await op.keys("Escape");
  });

  await t.test("bans, and undoes it", async () => {
    await op.propose("Ban", { Reason: "selling gold" });
    await op.field("For").selectOption("Forever");
    await op.confirm("Ban", "banned for good");
    await op.seesColumn(1, ["offlinebanned"]);
    await assert.rejects(bob.login({ name: "Bob", password }), { code: "banned", message: /selling gold/ });
    await op.button("Undo", op.receipt).click();
    await op.confirm("Unban", "lifted");
    await bob.login({ name: "Bob", password });
  });

  await t.test("gives once for a double click, and takes it back", async () => {
    await op.open("Ann");
    await op.propose("Give", { Item: "plnter", Count: "3" });
    await op.dialog.locator("option[value=planter]").waitFor({ state: "attached" });
    await op.keys("Enter");
    await op.sees("did you mean 'planter'?", op.dialog);
    await op.capture("refusal");
    await op.field("Item").fill("planter");
    await op.button("Give", op.dialog).dblclick();
    await op.sees("it is in their bag", op.receipt);
    await op.sees("planter", op.region("bag"));
    await op.capture("player");

    // The second half of a double click presses nothing that has come under the pointer since the first.
    const undo = await op.button("Undo", op.receipt).boundingBox();
    await page.mouse.move(undo.x + 5, undo.y + 5);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    assert.equal(await op.dialog.count(), 0);

    await op.button("Undo", op.receipt).click();
    await op.confirm("Take", /bag|taken/);
    assert.deepEqual(await op.moves("planter"), [-3, 3]);
    assert.equal(await op.button("Undo").count(), 0);
  });

  await t.test("reads the ledger in pages, newest first, and checks the books", async () => {
    await op.api("give", { name: "Ann", item: "sword", count: 25 });
    await op.open("Ann");
    await op.sheet.getByRole("link", { name: "Ledger" }).click();
    await op.seesColumn(4, Array(25).fill("Ann"));
    await op.capture("ledger");
    await op.button("Next").click();
    await page.getByRole("link", { name: "planter" }).first().click();
    await op.seesColumn(3, ["Ann", "new"]);
    await op.seesColumn(4, ["gone", "Ann"]);
    await op.button("Check the books").click();
    await op.sees("the holdings match the ledger");
    await page.getByRole("row", { name: "sword 25" }).waitFor();
    await page.goBack();
    await op.seesColumn(4, Array(25).fill("Ann"));
  });

  await t.test("reads stored tables in any order, and mends their rows", async () => {
    const numbers = [...Array(26).keys()];
    // A double would round it to the one before.
    const huge = "9007199254740993";
    await Promise.all(numbers.map((row) => op.api("put-row", { table: "notes", row, json: { points: row } })));
    await op.api("put-row", { table: "notes", row: huge, json: `{"text": "${markup}", "sum": ${huge}}` });
    await page.getByRole("link", { name: "Tables" }).click();
    await op.sees("There are no rows here.");
    await op.field("Table").selectOption("notes.best");
    await op.seesColumn(0, numbers.slice(1).reverse());
    await op.field("Table").selectOption("notes");
    await op.seesColumn(0, numbers.slice(0, 25));
    await op.button("Next").click();
    await op.button(huge).click();
    await op.sees(markup, op.sheet);
    await op.capture("tables");

    await op.propose("Edit");
    const fields = op.field("Fields, as JSON");
    await fields.fill((await fields.inputValue()).replace(markup, "mended"));
    await op.confirm("Save", "it is stored");
    await op.sees("mended", op.sheet);
    assert.match(daemon.ctl("row", "notes", huge), new RegExp(`sum: ${huge}`));

    await op.propose("Delete");
    await op.isFocused(op.button("Cancel"));
    await op.api("update-row", { table: "notes", row: huge, json: { text: "a script's" } });
    await op.button("Delete", op.dialog).click();
    await op.sees(/changed|version/, op.dialog.getByRole("alert"));
    await op.button("Cancel").click();
    await op.sees("a script's", op.sheet);
    await op.propose("Delete");
    await op.confirm("Delete", "there is no such row now");
    await op.seesColumn(0, [25]);
    await op.button("Previous").click();
    await op.field("Key").fill("7");
    await op.keys("Enter");
    await op.sees("points", page.getByRole("dialog", { name: "7 of notes" }));
  });

  await t.test("fits a phone", async () => {
    await page.setViewportSize({ width: 360, height: 640 });
    const fits = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await op.go("ledger?of=item&subject=sword");
    await op.sees("operator");
    await fits();
    await op.open("Ann");
    await op.sees("sword", op.region("bag"));
    const { x, y, width, height } = await op.sheet.boundingBox();
    assert.deepEqual([x, x + width, y > 0, Math.round(y + height)], [0, 360, true, 640]);
    await fits();
    await op.capture("phone");
    await page.setViewportSize({ width: 1200, height: 800 });
  });

  await t.test("gives once, though the answer is lost and the page is reloaded", async () => {
    const timeOut = async (route) => {
      await route.fetch();
      await route.fulfill({ status: 504, json: { error: { code: "timeout", message: "no answer came in time" } } });
    };
    await page.route("**/v1/give", timeOut);
    await op.propose("Give", { Item: "bench", Count: "2" });
    await op.keys("Enter");
    await op.sees("Trying again", op.receipt);
    await op.button("Close", op.dialog).click();
    // To ask again meanwhile is the same intention.
    await op.propose("Give", { Item: "bench", Count: "2" });
    await op.keys("Enter");
    await page.reload();
    await op.sees("Trying again", op.receipt);
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await op.sees("it is in their bag", op.receipt);
    assert.deepEqual(await op.moves("bench"), [2]);
    assert.equal(await page.getByRole("log").getByRole("article").count(), 1);
  });

  await t.test("gives an act up when told to", async () => {
    await page.route("**/v1/mute", (route) => route.abort());
    await op.open("Ann");
    await op.propose("Mute");
    await op.button("Mute", op.dialog).click();
    await op.button("Close", op.dialog).click();
    await op.button("Stop trying").click();
    await op.sees("may or may not have been done", op.receipt);
    assert.equal(await page.evaluate(() => sessionStorage.getItem("orders")), "[]");
  });

  await t.test("survives a crash and a restart, in the middle of an act", async () => {
    const given = new Promise((resolve) => {
      page.route("**/v1/give", (route) => route.fetch().then(() => resolve(route)), { times: 1 });
    });
    await op.open("Hannah");
    await op.propose("Give", { Item: "barrels", Count: "4" });
    await op.keys("Enter");
    await op.button("Close", op.dialog).click();
    await op.go("zone?zone=town");
    await op.sees("NPCs", op.region("Map"));
    const unanswered = await given;
    await daemon.stop("SIGKILL");
    await unanswered.abort();
    for (const part of [op.receipt, op.region("Map"), op.region("Server")]) await op.sees("does not answer", part);
    await op.capture("down");

    await daemon.launch();
    await op.button("Undo", op.receipt).waitFor();
    assert.deepEqual(await op.moves("barrels"), [4]);
    await op.region("Map").getByText("does not answer").waitFor({ state: "detached" });
    await op.region("Server").getByText("ok", { exact: true }).waitFor();
    assert.equal(await op.field("Zone").inputValue(), "town");
  });

  assert.deepEqual(op.errors, []);
});
