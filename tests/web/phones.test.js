// Every screen, empty and at its fullest, on telephones either way up and on a desktop.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Scene } from "./scene.js";
import { password, until } from "./support.js";

const isPictured = Boolean(process.env.PASSERBY_SCREENSHOTS);
const upright = { width: 360, height: 640 };
const sizes = [upright, { width: 390, height: 720 }, { width: 640, height: 360 }, { width: 1280, height: 720 }];
const screens = ["Bag", "Quests", "Map", "Party", "Mail", "Guild", "Skills", "Ignored players", "Characters"];

/** Says what a player could not see or press. It runs in the page. */
function flaws() {
  const found = [];
  const question = document.querySelector("dialog");
  const all = (selector) => [...(question ?? document).querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const nameOf = (it) => (it.ariaLabel || it.textContent || it.className).slice(0, 30);
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

  const frames = [...all(".hud .frame, .tracker, .corner .chat"), ...(question ? [question] : [])];
  const [label] = all(".label .name").filter((it) => it.textContent === "Ann");
  const head = label?.getBoundingClientRect();
  const character = head && { left: head.left, right: head.right, top: head.top, bottom: head.bottom + 40 };
  for (const [index, frame] of frames.entries()) {
    const box = frame.getBoundingClientRect();
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
      found.push(`${nameOf(frame)} is off the screen`);
    if (character && overlap(box, character)) found.push(`${nameOf(frame)} covers the character`);
    for (const other of frames.slice(0, index))
      if (overlap(box, other.getBoundingClientRect())) found.push(`${nameOf(frame)} covers ${nameOf(other)}`);
  }
  for (const bar of all(".menubar, .hotbar"))
    if (Math.min(bar.clientWidth, bar.clientHeight) > 60) found.push(`${nameOf(bar)} is swollen`);
  for (const part of all(".body, .body :is(li, article, .entry, .paper), .frame button")) {
    if (part.scrollWidth > part.clientWidth + 1) found.push(`${nameOf(part)} is too wide`);
    if (!part.matches(".body") && part.scrollHeight > part.clientHeight + 3) found.push(`${nameOf(part)} is squeezed`);
  }
  const scrolled = all(".body, .log").map((it) => [it, it.scrollTop]);
  for (const control of all(".frame :is(button, input, select, textarea, summary)")) {
    control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    if (Math.min(width, height) < 44) found.push(`${nameOf(control)} is ${width} × ${height}`);
    if (!control.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
      found.push(`${nameOf(control)} is out of reach`);
  }
  for (const [part, top] of scrolled) part.scrollTop = top;
  return [...new Set(found)];
}

/** The camera follows a change of layout in the frame after next. */
function twoFrames() {
  return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
}

test("every screen fits, scrolls and can be touched", async (t) => {
  const scene = await Scene.open(t, { viewport: upright, hasTouch: true, deviceScaleFactor: isPictured ? 2 : 1 });
  const { ann, mary, daemon } = scene;
  const { page } = ann;
  const found = [];
  /** Looks at what is on the screen now, in each size. */
  const inspect = async (name, among = sizes) => {
    for (const size of among) {
      await page.setViewportSize(size);
      let now = await page.evaluate(flaws);
      if (now.length > 0 || isPictured) {
        await page.evaluate(twoFrames);
        now = await page.evaluate(flaws);
      }
      found.push(...now.map((flaw) => `${name} at ${size.width}: ${flaw}`));
      await ann.capture(`${size.width}, ${name}`);
    }
    await page.setViewportSize(upright);
  };

  await ann.sees("Tap the ground to walk.");
  await inspect("nothing open");
  for (const name of [...screens, "Password", "Help", "Menu"]) {
    await ann.open(name);
    await inspect(`empty ${name}`, isPictured ? sizes : [upright]);
  }
  await ann.closeAll();

  // A tap walks, and another talks. The close button ends even a talk that offers no way out.
  const { x, y } = await ann.label("Ann").boundingBox();
  await page.touchscreen.tap(x + 150, y + 90);
  await until("her to walk", () => mary.view.find("Ann").entity.x > 5);
  daemon.ctl("teleport", "Ann", "town", "11", "5");
  scene.give("Ann", { sword: 1 });
  await ann.handle("Sword", await ann.open("Bag"), "Equip");
  await ann.closeAll();
  await ann.press(ann.label("Tinker"));
  await ann.sees("Which shall I work on");
  await ann.press("Close");
  await page.getByRole("dialog").waitFor({ state: "hidden" });

  const guests = await Promise.all([..."ABCDEF"].map((letter) => daemon.join(`W${letter}`.repeat(16))));
  for (const guest of guests) daemon.ctl("teleport", guest.view.self.entity.name, "wilds", "west road");
  mary.send("guild", { order: { case: "create", value: "The Worshipful Company of Owlets" } });
  await mary.next("guild");
  for (const kind of ["party", "guild"]) {
    await scene.gather(kind, guests);
    mary.send(kind, { order: { case: "invite", value: "Ann" } });
    await ann.sees("Mary Bo invites you");
    if (kind === "guild") await inspect("an invitation");
    await ann.press("Accept");
  }
  scene.give("Ann", { gold: 123_456_789, apple: 300, sword: 23, jerkin: 1 });
  scene.give("Mary Bo", { sword: 38, gold: 10_499 });
  const swords = () => mary.latest.inventory.items.filter(({ item }) => item === "sword");
  await until("the swords", () => swords().length === 38);
  for (let number = 1; number < 50; number++) mary.send("mail", { to: "Ann", subject: `Letter ${number}` });
  await scene.post({
    subject: "W".repeat(100),
    text: "A line.\n".repeat(45),
    items: swords()
      .slice(0, 8)
      .map(({ item, slot }) => ({ item, slot, count: 1 })),
  });
  await ann.sees("50", page.locator(".badge"));
  for (const what of ["hermit", "teach"]) await scene.rig(what);
  for (const guest of guests) guest.send("chat", { channel: "party", text: "A line of chat. ".repeat(12) });
  daemon.ctl("teleport", "Ann", "town", "4", "5");
  await ann.sees("Word from the wilds", page.getByRole("complementary", { name: "Objectives" }));
  await inspect("much going on");

  for (const name of ["Quests", "Map", "Party", "Guild", "Chat", "Mail"]) {
    await ann.open(name);
    await inspect(`full ${name}`);
  }
  await ann.press(/^Unread WWW/);
  await inspect("a long letter");
  await ann.press("Reply");
  await ann.press("Attach an item");
  await ann.press("Gold × 123,456,789", ann.question);
  await inspect("choosing an item");
  await ann.press("Attach");
  await inspect("a draft");
  await ann.closeAll();

  await ann.click("Banker");
  await ann.sees("Which?");
  await inspect("many choices", [...sizes, { width: 820, height: 520 }]);
  for (const [choice, item] of [
    ["Show me your wares", /^Apple × 300/],
    ["Open my strongbox", "Jerkin"],
  ]) {
    await ann.click("Bran");
    await ann.press(choice);
    await ann.press(item);
    await inspect(choice);
  }
  await ann.closeAll();
  await ann.click("Auctioneer");
  await ann.press("Sell");
  await ann.sees("Gold for all of it");
  await inspect("a script's panel");
  await ann.closeAll();

  daemon.ctl("teleport", "Ann", "town", "3", "5");
  await ann.click("Mary Bo");
  await Promise.all([mary.next("trade"), ann.press("Trade")]);
  mary.send("trade", { target: mary.view.find("Ann").entity.id });
  mary.send("offer", { items: mary.latest.inventory.items });
  await ann.sees("Gold × 10,499");
  await inspect("a trade");
  await ann.closeAll();

  await ann.press(/^Gold/, await ann.open("Bag"));
  await inspect("full Bag");
  await scene.rig("kill");
  await ann.button("Rise again").waitFor();
  await inspect("dead, with the bag open");
  await ann.press("Rise again");
  await ann.button("Rise again").waitFor({ state: "hidden" });

  await Promise.all([page.waitForEvent("load"), ann.press("Log out", await ann.open("Menu"))]);
  await ann.button("Register").waitFor();
  for (const size of sizes) await page.setViewportSize(size).then(() => ann.capture(`${size.width}, the login`));
  await ann.enter("Ann", "Log in", password);

  assert.deepEqual([...found, ...ann.errors], []);
});
