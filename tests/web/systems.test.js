// The sample game's own systems, which are only scripts and data.
import assert from "node:assert/strict";
import { test } from "node:test";
import { browserFor, Visitor } from "./browser.js";
import { Daemon, Folder } from "./support.js";

const shortcuts = `.var wolf; .var fang; .command stock, stock; .command hunt, hunt; .command go, go, spot; .command aside, aside;
stock: give "gold", 200; give "pelt", 4; return;
go:    from_json spot, spot; teleport self, spot.x, spot.y, spot.map; return;
aside: teleport self, 7, 4; return;
hunt:  spawn_kind wolf, "wolf"; kill wolf; wait 100ms; items_near wolf, 1;
sweep: pop fang, wolf; iffail look; ifequal fang.name, "Keen fang", sweep; despawn fang; jump sweep;
look:  find fang, "Keen fang"; iffail hunt;`;

test("the sample's systems are played by pointing", async (t) => {
  const browser = await browserFor(t);
  const game = Folder.withSample(t);
  game.write("scripts/systems/shortcuts.npc", shortcuts);
  const daemon = await Daemon.start(t, game);
  const ann = await Visitor.register(browser, daemon, "Ann", { unpainted: true });
  const bo = await Visitor.register(browser, daemon, "Bo", { unpainted: true, locale: "es-MX" });
  const bag = ann.panel("Bag");
  const answer = async (who, text, ok = "OK") => {
    await who.page.getByRole("dialog").getByRole("textbox").fill(text);
    await who.press(ok);
  };
  // Each builds on the one before, so the first that fails ends the test.
  const step = (name, play) =>
    play().finally(() => Promise.all([ann.capture(`${name}, Ann`), bo.capture(`${name}, Bo`)]));

  await step("a class and a look", async () => {
    const window = ann.panel("Who are you?");
    const portrait = () => window.getByRole("img").evaluate((canvas) => canvas.toDataURL());
    const before = await portrait();
    await window.getByLabel("Class").selectOption("Mage");
    await ann.sees("mana for more spells", window);
    await window.getByLabel("Hair").selectOption("Long");
    assert.notEqual(await portrait(), before);
    await ann.press("Set out");
    await ann.sees("You set out as: Mage.");
  });

  await step("the town in Spanish", async () => {
    await bo.press("Partir", bo.panel("¿Quién eres?"));
    await bo.label("Subastador").waitFor();
    await bo.press("Menú");
    await bo.press("Premio diario");
    await bo.click("Bran");
    await bo.sees("Eres la primera persona a la que doy sus primeras monedas.");
    await bo.press("Toca la campana");
    await Promise.all([bo.sees("¡Talán!"), ann.sees("Dong!")]);
  });

  await step("crafting", async () => {
    await ann.say("/stock");
    await ann.press("Bag");
    await ann.button("Pelt × 4", bag).waitFor();
    await ann.press("Craft", await ann.open("Menu"));
    await ann.button("Make").first().click();
    await ann.press("Bow", await ann.open("Bag"));
    await ann.sees(/Maker.*Ann/, bag);
  });

  await step("the auction house", async () => {
    await ann.page.keyboard.press("Escape");
    await ann.click("Auctioneer");
    const window = ann.panel("Auction house");
    await ann.press("Sell", window);
    await ann.press("Choose an item");
    await ann.handle("Bow", ann.question, "Choose");
    await window.getByLabel("Gold for all of it").fill("25");
    await ann.press("Put on sale");
    await ann.button("Take back").waitFor();
    await bo.click("Subastador");
    await bo.sees("1 × Arco");
    await bo.capture("a lot");
    await bo.press("Comprar");
    await bo.sees("Es tuyo.");
  });

  await step("a bound item with affixes", async () => {
    await Promise.all([ann.press("Close", ann.panel("Auction house")), bo.page.keyboard.press("Escape")]);
    await ann.say("/hunt");
    await ann.click("Keen fang");
    await ann.press("Keen fang", await ann.open("Bag"));
    await Promise.all([ann.sees("Bound", bag), ann.sees(/Finder.*Ann/, bag)]);
    assert.equal(await ann.button("Drop", bag).count(), 0);
    await ann.press("Equip");
    await bag.getByRole("group", { name: "Equipment" }).getByRole("button", { name: "Keen fang" }).waitFor();
  });

  await step("a pet", async () => {
    await ann.page.keyboard.press("Escape");
    await ann.click("Breeder");
    await ann.press("I will have one");
    await answer(ann, "Rex");
    await bo.label("Rex").waitFor();
  });

  await step("a house with furniture and a guest", async () => {
    await ann.click("Steward");
    await ann.press("Buy furniture");
    await ann.handle(/^Bench/, ann.group("For sale"), "Buy for 20 Gold");
    await ann.click("Steward");
    await ann.press("Go home");
    await ann.sees("Use furniture");
    await ann.say("/aside");
    await ann.handle("Bench", await ann.open("Bag"), "Use");
    await ann.press("Guests", await ann.open("Menu"));
    await ann.panel("Guests").getByLabel("Name").fill("Bo");
    await ann.press("Add");
    await ann.button("Remove").waitFor();
    await bo.click("Mayordomo");
    await bo.press("Visitar a alguien");
    await answer(bo, "Ann", "Vale");
    await bo.sees("Casa");
    await Promise.all([bo.label("Banco").waitFor(), bo.label("Rex").waitFor()]);
  });

  await step("an escort across two maps", async () => {
    await ann.say('/go {"x": 27, "y": 10, "map": "town"}');
    await ann.click("Widow");
    await ann.press("I will do it");
    await ann.label("Wren").waitFor();
    await ann.page.keyboard.down("KeyD");
    await ann.label("Hermit").waitFor();
    await ann.page.keyboard.up("KeyD");
    await ann.click("Hermit");
    await ann.sees("Here we are. Thank you, Ann!");
    await ann.label("Rex").waitFor();
  });

  assert.deepEqual([...ann.errors, ...bo.errors], []);
});
