import assert from "node:assert/strict";
import { test } from "node:test";
import { launchChromium, Visitor } from "./browser.js";
import { Daemon, Folder, patienceMs, until } from "./support.js";

test("the operator's page shows a living world, and a game master acts from the chat", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const game = Folder.withSample(t);
  const daemon = await Daemon.start(t, game);
  const link = daemon.ctl("console").trim();

  const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
  page.setDefaultTimeout(patienceMs);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  const sees = (card, text) => page.getByRole("region", { name: card, exact: true }).getByText(text).first().waitFor();

  await page.goto(link.split("#")[0]);
  await page.getByLabel("Token").fill("a guess");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("the token is wrong").waitFor();
  await page.goto("about:blank");
  await page.goto(link);
  await page.getByLabel("Zone", { exact: true }).selectOption("town");
  assert.doesNotMatch(page.url(), /#/);

  const bob = await daemon.join("Bob");
  await sees("Map", "players: 1");
  await sees("Tick time", /scripts \d/);
  await sees("Pool", "fibers");
  await sees("Costliest script lines", /\.npc:\d+/);
  await page.getByLabel("Name").fill("bob");
  await page.keyboard.press("Enter");
  await sees("Inspect", '"kind": "player"');
  game.write("scripts/smith.npc", 'jump "<img src=x>"');
  await sees("Recent faults", "<img src=x>");
  assert.deepEqual(errors, []);
  await page.close();

  const ann = await Visitor.register(browser, daemon, "Ann", { query: "?renderer=canvas" });
  daemon.ctl("role", "Ann", "moderator");
  await ann.say("/gm kick Bob for a test");
  await ann.sees("kicked");
  await until("Bob to give up", () => bob.status === "closed");
  assert.equal(bob.lastError.code, "kicked");
});
