// The browser client with a mouse, and with a keyboard alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { countIn, Scene } from "./scene.js";
import { password, until } from "./support.js";

test("all that the server offers is done by pointing, and a slip costs nothing", async (t) => {
  const scene = await Scene.open(t, { viewport: { width: 1000, height: 640 } });
  const { ann, mary, daemon } = scene;
  const { page } = ann;
  const field = (name, within = page) => within.getByRole("textbox", { name, exact: true });
  const order = (kind, verb, value) => mary.send(kind, { order: { case: verb, value } });
  const hears = (text) => ann.sees(text, ann.log);
  /** Once this has come back, all that the page sent before it has been obeyed. */
  let marks = 0;
  const settled = async () => {
    await ann.say(`mark ${++marks}.`);
    await hears(`mark ${marks}.`);
  };
  const step = (name, play) =>
    t.test(name, async () => {
      await play().finally(() => ann.capture(`desktop, ${name.replaceAll("/", "")}`));
      await ann.closeAll();
    });

  await step("a double click on a choice or on Buy acts once, and the shop shows true figures", async () => {
    await ann.label("Bran").dblclick();
    await ann.button("Show me your wares").dblclick();
    await ann.press(/^Sword Attack \+5 40 Gold/, ann.group("For sale"));
    await ann.sees("You have 100 Gold.");
    await ann.button("Buy for 40 Gold").dblclick({ delay: 60 });
    await settled();
    await ann.handle(/^Apple/, ann.group("For sale"), "Buy for 15 Gold", 5);
    await ann.sees("You have 45 Gold.");
    await ann.handle(/^Apple/, ann.group("Sell from your bag"), "Sell for 5 Gold", 5);
    await ann.sees("You have 50 Gold.");
    assert.equal(await ann.log.getByText("Off you go").count(), 0);
    assert.deepEqual(await page.getByRole("status").getByRole("paragraph").allTextContents(), []);
  });

  await step("a refined sword shows what it gives", async () => {
    scene.give("Ann", { gold: 1575 });
    await ann.handle("Sword", await ann.open("Bag"), "Equip");
    for (let level = 1; level <= 5; level++) {
      await ann.click("Bran");
      await ann.press(/^Refine/);
      await ann.sees(`There: plus ${level}.`);
      await ann.press("Continue");
    }
    await ann.press("Sword", ann.group("Equipment"));
    await ann.sees("Attack +10, Refine 5", ann.group("Picked item"));
  });

  await step("any count goes into the bank and out of it", async () => {
    await ann.click("Bran");
    await ann.press("Open my strongbox");
    await ann.press("Gold × 1,500");
    await ann.press("Max");
    await ann.press("Deposit");
    // More than there is, is not taken for all of it.
    await ann.handle("Gold × 1,500", ann.group("In the bank"), "Withdraw", 4000);
    await ann.handle("Gold × 1,500", ann.group("In the bank"), "Withdraw", 400);
    await ann.button("Gold × 1,100", ann.group("In the bank")).waitFor();
    await ann.button("Gold × 400", ann.group("Your bag")).waitFor();
  });

  await step("a trade takes any count, and shows exact sums", async () => {
    scene.give("Ann", { gold: 11_000, apple: 45 });
    daemon.ctl("teleport", "Ann", "town", "3", "5");
    await ann.click("Mary Bo");
    await Promise.all([mary.next("trade"), ann.press("Trade")]);
    mary.send("trade", { target: mary.view.find("Ann").entity.id });
    for (const [stack, count, line] of [
      ["Apple × 5", 45, "Apple × 45"],
      ["Gold × 11,400", 10_499, "Gold × 10,499"],
    ]) {
      await ann.press("Add an item");
      await ann.handle(stack, ann.question, "Offer", count);
      await ann.sees(line, ann.group("You give"));
    }
    await ann.capture("desktop, a trade");
    const [{ revision }] = await Promise.all([mary.next("trade", ({ theirs }) => theirs.locked), ann.press("Lock")]);
    for (const kind of ["lock", "confirm"]) mary.send(kind, { revision });
    await ann.press("Confirm");
    await until("the goods", () => countIn(mary, "gold") > 0);
    assert.deepEqual([countIn(mary, "apple"), countIn(mary, "gold")], [45, 10_499]);
  });

  await step("Drop asks first", async () => {
    await ann.handle("Gold × 901", await ann.open("Bag"), "Drop", 900);
    await ann.sees("Drop Gold × 900?", ann.question);
    await ann.press("Cancel");
    await ann.handle("Gold × 901", ann.panel("Bag"), "Drop", 1);
    await ann.button("Drop", ann.question).dblclick();
    await settled();
    await ann.button("Gold × 900").waitFor();
  });

  await step("a letter with items is sent once, even while the server is slow", async () => {
    await ann.press("Write a letter", await ann.open("Mail"));
    await field("To").fill(' "Mary  Bo" ');
    await ann.press("Attach an item");
    await ann.handle("Gold × 900", ann.question, "Attach", 25);
    await field("Subject").fill("Rent");
    await ann.capture("desktop, a draft");
    daemon.process.kill("SIGSTOP");
    try {
      await ann.button("Send").dblclick();
      await field("Subject").press("Enter");
    } finally {
      daemon.process.kill("SIGCONT");
    }
    await ann.sees("The letter is on its way.");
    await settled();
    await ann.button("Gold × 875", await ann.open("Bag")).waitFor();
    const letters = await until("the letter", () => mary.latest.mailbox?.letters);
    assert.deepEqual(
      letters.map(({ subject, items }) => [subject, items[0].count]),
      [["Rent", 25]],
    );
  });

  await step("what was enclosed for one does not go to another", async () => {
    await ann.press("Write a letter", await ann.open("Mail"));
    await field("To").fill("Cyd");
    await ann.press("Attach an item");
    await ann.handle("Gold × 875", ann.question, "Attach", 300);
    daemon.ctl("teleport", "Ann", "town", "3", "5");
    await ann.closeAll();
    await ann.click("Mary Bo");
    await ann.press("More");
    await ann.press("Write a letter");
    await ann.press("Delete", ann.question);
    await until("the new address", async () => (await field("To").inputValue()) === "Mary Bo");
    assert.equal(await ann.group("Attachments").textContent(), "");
  });

  await step("letters are dated, marked until read, announced once, and deleted one at a time", async () => {
    await scene.post({ subject: "First" });
    await scene.post({ subject: "Second", items: [{ item: "apple", count: 22 }] });
    const mail = await ann.open("Mail");
    const unread = mail.getByRole("img", { name: "Unread" });
    await unread.nth(1).waitFor();
    assert.match(await mail.locator("time").first().textContent(), /\b20\d\d\b/);
    await ann.press(/Second/, mail);
    await ann.sees("Apple × 22", mail);
    await ann.button("Take").dblclick({ delay: 60 });
    await ann.button("Delete").dblclick();
    await ann.sees("Delete the letter “Second”?", ann.question);
    await ann.button("Delete", ann.question).dblclick();
    await ann.button(/First/, mail).waitFor();
    daemon.ctl("teleport", "Ann", "wilds", "west road");
    await ann.sees("Wilds", ann.panel("Your character"));
    await settled();
    assert.deepEqual([await mail.getByRole("listitem").count(), await unread.count()], [1, 1]);
    assert.equal(await ann.log.getByText("You have mail.").count(), 2);
    await ann.press(/First/, mail);
    await page.locator(".badge").waitFor({ state: "hidden" });
    daemon.ctl("teleport", "Ann", "town", "3", "5");
  });

  await step("keys stay, and can be arranged", async () => {
    const bar = page.getByRole("toolbar");
    const keys = () => bar.getByRole("button").evaluateAll((all) => all.map((it) => it.textContent + it.title).join());
    await until("the first skills", async () => (await keys()) === "1Bash,2Mend");
    await scene.rig("teach");
    await hears("You have learnt Firebolt. It is number 3 on your bar.");
    assert.equal(await keys(), "1Bash,2Mend,3Firebolt");
    await (await ann.open("Skills")).getByLabel("Place of Mend").selectOption("1");
    await ann.capture("desktop, skills");
    await page.reload();
    await until("the same after a reload", async () => (await keys()) === "1Mend,2Bash,3Firebolt");
    await Promise.all([mary.next("cast", ({ skill }) => skill === "mend"), page.keyboard.press("1")]);
  });

  await step("a page that has been answered shows that it waits", async () => {
    daemon.ctl("teleport", "Ann", "town", "8", "4");
    await ann.click("Banker");
    await ann.press("Think");
    await ann.sees("Waiting…");
    assert.equal(await ann.button(/^Choice 0/).isDisabled(), true);
    await ann.capture("desktop, waiting");
    await scene.rig("relent");
    await ann.sees("I have thought.");
    assert.equal(await page.getByText("Waiting…").isVisible(), false);
    await ann.press("Continue");
  });

  await step("a quest says where to go and what it gives, and is abandoned only after a question", async () => {
    const reward = "Reward: Gold × 20, Apple × 3, and Xp +10";
    await scene.rig("hermit");
    await hears(`You have taken on “Word from the wilds”. ${reward}`);
    const log = await ann.open("Quests");
    await Promise.all([ann.sees("Hermit, Wilds", log), ann.sees(reward, log)]);
    await ann.press("Abandon");
    await ann.press("Cancel");
    await ann.capture("desktop, quests");
    daemon.ctl("teleport", "Ann", "wilds", "Hermit");
    await ann.click("Hermit");
    await hears("Hand in “Word from the wilds”: Reeve, Town.");
    daemon.ctl("teleport", "Ann", "town", "10", "8");
    await ann.press("Show the map");
    await ann.press("Walk to Reeve, Town");
    await until("her to walk there", () => mary.view.find("Ann")?.entity.x < 8);
    await ann.capture("desktop, the map");
    await ann.click("Reeve");
    await hears(`You have finished “Word from the wilds”. ${reward}`);
    await ann.press("Continue");
    await ann.press("I will do it");
    await ann.press("Abandon", await ann.open("Quests"));
    await ann.press("Abandon", ann.question);
    await ann.sees("You are on no quest.");
  });

  await step("pointing at the map walks there", async () => {
    const chart = (await ann.open("Map")).locator("canvas");
    const { width } = await chart.boundingBox();
    // The town is 32 tiles wide.
    await chart.click({ position: { x: (3.5 * width) / 32, y: (5.5 * width) / 32 } });
    await until("her to arrive", () => {
      const { x, y } = mary.view.find("Ann").entity;
      return x === 3.5 && y === 5.5;
    });
  });

  await step("each act in a guild is answered, and names are read alike everywhere", async () => {
    const guild = await ann.open("Guild");
    await field("The guild's name").fill("Night Owls ");
    await ann.press("Found");
    await Promise.all([hears("Ann has founded Night Owls."), ann.sees("Night Owls", ann.panel("Your character"))]);
    await Promise.all([mary.next("invitation"), ann.say('/Guild INVITE "Mary Bo"')]);
    await hears("Ann has invited Mary Bo to the guild.");
    order("guild", "decline", "Ann");
    await hears("Mary Bo has declined the invitation from Ann.");
    await field("Name to invite").fill("mary bo ");
    await Promise.all([mary.next("invitation"), ann.press("Invite")]);
    order("guild", "accept", "Ann");
    await ann.press(/^Mary Bo Member/, guild);
    await ann.capture("desktop, a member");
    await ann.press("Promote");
    await hears("Ann has promoted Mary Bo to Officer.");
    await ann.press(/^Mary Bo Officer/, guild);
    await ann.press("Kick");
    await ann.sees("Put Mary Bo out of the guild?");
    await ann.press("Kick");
    await hears("Ann has put Mary Bo out of the guild.");
  });

  await step("a refused line is kept, and a name in the chat can be pointed at", async () => {
    await ann.say("/w Nobody a long story");
    await until("the line to come back", async () => (await field("Chat").inputValue()) === "/w Nobody a long story");
    await Promise.all([mary.next("chat", ({ to }) => to === "Mary Bo"), ann.say("/W “Mary Bo” psst")]);
    mary.send("chat", { text: "Yes?" });
    await ann.press("Mary Bo", ann.log);
    await ann.press("Whisper");
    await Promise.all([
      mary.next("chat", ({ to, text }) => to === "Mary Bo" && text === "Nothing"),
      ann.say("Nothing"),
    ]);
    await ann.press("Mary Bo", ann.log);
    await ann.press("Ignore");
    await hears("You ignore mary bo.");
    await ann.press("Stop ignoring", await ann.open("Ignored players"));
    await hears("You ignore nobody.");
  });

  await step("friends are kept from the menu", async () => {
    await ann.press("Friends", await ann.open("Menu"));
    await field("Name", ann.panel("Friends")).fill("Mary Bo");
    await ann.press("Add");
    await ann.sees("Town", ann.panel("Friends"));
    assert.equal(await field("Name", ann.panel("Friends")).inputValue(), "");
  });

  await step("an invitation goes when it is dead, and a party shows its members' zone and health", async () => {
    const invitation = ann.panel("Invitation");
    mary.send("trade", { target: (await until("Ann", () => mary.view.find("Ann"))).entity.id });
    await ann.sees("Mary Bo would like to trade.", invitation);
    daemon.ctl("teleport", "Mary Bo", "wilds", "west road");
    await invitation.waitFor({ state: "detached" });

    const cy = await daemon.join("Cy");
    cy.send("party", { order: { case: "invite", value: "Ann" } });
    await ann.sees("Cy invites you to a party.", invitation);
    await cy.logout();
    await invitation.waitFor({ state: "detached" });

    order("party", "invite", "Ann");
    await Promise.all([mary.next("groupNews", ({ event }) => event === "declined"), ann.press("Decline")]);
    order("party", "invite", "Ann");
    await ann.press("Accept");
    await ann.sees("Wilds", page.getByRole("complementary", { name: "Your party" }));
    await ann.button(/^Mary Bo Leader · Wilds .*100 \/ 100 hp/, await ann.open("Party")).waitFor();
    await ann.capture("desktop, a party");
    order("party", "kick", "Ann");
    await hears("Mary Bo has put Ann out of the party.");
  });

  await step("a keyboard alone does it all", async () => {
    const { keyboard } = page;
    const reach = async (control) => {
      await control.waitFor();
      await until("Tab to reach it", async () => {
        if (await control.evaluate((it) => it === document.activeElement)) return true;
        await keyboard.press("Tab");
      });
    };
    const press = async (name, within) => {
      await reach(ann.button(name, within).first());
      await keyboard.press("Enter");
    };
    await until("Bran to be picked", async () => {
      await keyboard.press("t");
      return ann.panel("Target").getByText("Bran").isVisible();
    });
    await keyboard.press("Enter");
    await ann.sees("Show me your wares");
    await keyboard.press("2");
    await press(/^Apple/, ann.group("For sale"));
    await reach(page.getByLabel("How many"));
    await keyboard.type("2");
    await press("Buy for 6 Gold");
    await ann.sees("You have 889 Gold.");
    // The panel has been drawn again, and she is still on that button. Holding the key down buys no more.
    await keyboard.down("Enter");
    await ann.sees("You have 883 Gold.");
    await keyboard.down("Enter");
    await keyboard.up("Enter");
    await keyboard.press("Escape");

    await keyboard.press("m");
    await press(/First/);
    await press("Delete");
    await press("Delete", ann.question);
    await ann.sees("You have no letters.");
    await keyboard.press("b");
    await ann.button("Gold × 883").waitFor();
    await keyboard.press("Escape");
    await keyboard.press("Escape");
    await press("Help", ann.panel("Menu"));
    await ann.sees("Go through the buttons");

    daemon.ctl("teleport", "Mary Bo", "town", "3", "4");
    await scene.rig("kill");
    await press("Rise again");
    await ann.button("Rise again").waitFor({ state: "hidden" });
  });

  await t.test("an account has more characters, another password, and a way out", async () => {
    await ann.open("Characters");
    await field("A new character's name").fill("Mule");
    await ann.press("Create");
    await ann.press("Play as Mule");
    await ann.sees("Mule", ann.panel("Your character"));
    await ann.sees("Your bag is empty.", await ann.open("Bag"));

    const screen = await ann.open("Password");
    await screen.getByLabel("Current password").fill(password);
    await screen.getByLabel("New password").fill("a better secret");
    for (const again of ["a bitter secret", "a better secret"]) {
      await screen.getByLabel("The new one again").fill(again);
      await ann.press("Change password");
    }
    await hears("Your password is changed.");
    await ann.press("Log out everywhere", await ann.open("Menu"));
    await Promise.all([page.waitForEvent("load"), ann.press("Log out everywhere", ann.question)]);
    await ann.capture("desktop, the login");
    await ann.enter("Ann", "Log in", "a better secret");
  });

  assert.deepEqual(ann.errors, []);
});
