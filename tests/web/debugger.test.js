import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { Client } from "passerby-client";
import { Editor } from "./debugger.js";
import { build, Daemon, Folder, password, source as project, until } from "./support.js";

const counter = `.var n; .var word, "six"; .var total; .var self.laps, {done: []}
again: add n, 1;
       call twice, n;
       add total, result;
       wait 1s;
       push self.laps.done, n;
       ifless n, 5, again;
       print total;
       add total, word; return;
.routine twice, a;
       mul a, 2;
       return a;
`;

async function atCounter(t, options) {
  const game = new Folder(t);
  game.write("scripts/counter.npc", counter);
  const editor = await Editor.open(t, game);
  await editor.launch("scripts/counter.npc", options);
  return editor;
}

test("it steps in, over, out and back, across a wait too", async (t) => {
  const editor = await atCounter(t, { stopOnEntry: true });
  assert.equal(await editor.start(), "add n, 1");
  const route = [
    ["next", "call twice, n"],
    ["stepIn", "mul a, 2"],
    ["stepOut", "add total, result"],
    ["next", "wait 1s"],
    ["next", "push self.laps.done, n"],
    ["stepBack", "wait 1s"],
    ["stepBack", "add total, result"],
    ["stepBack", "call twice, n"],
    ["next", "add total, result"],
  ];
  for (const [command, statement] of route) assert.equal(await editor.go(command), statement, command);
  assert.equal(await editor.value("total"), "0");
});

test("it shows the calls, and each one's variables", async (t) => {
  const editor = await atCounter(t);
  const [moved] = await editor.breakAt("scripts/counter.npc", { at: ".routine", condition: "a == 3 && hp > 0" });
  assert.equal(moved.line, 11);
  assert.equal(await editor.start(), "mul a, 2");
  assert.deepEqual(
    (await editor.frames()).map(({ line }) => line),
    [11, 3],
  );
  assert.equal((await editor.open("Fiber")).values.a, "3");
  assert.deepEqual((await editor.open("Self", "self.laps", "done")).values, { 0: "1", 1: "2" });
  assert.equal((await editor.open("Objects", "self")).values.hp, "100");
  assert.equal(await editor.value("self.laps.done[n - 2] * (2 + 3)"), "10");
  await assert.rejects(editor.value("a", 1), /'a' means nothing here/);
  await assert.rejects(editor.value("n / 0"), /zero/);
  assert.equal(await editor.value("0 != 0 && n / 0 > nobody.hp || 1 || n / 0"), "1");
  assert.equal(await editor.go("next"), "return a");
  assert.equal(await editor.value("result"), "4");
});

test("breakpoints count and log, and a fault stops with the value that was wrong", async (t) => {
  const editor = await atCounter(t);
  const verdicts = await editor.breakAt(
    "scripts/counter.npc",
    { at: "wait", hitCondition: "% 2" },
    { at: "ifless", logMessage: "lap {n} of {self.laps.done} {{n}}" },
    { at: "print", hitCondition: "often" },
  );
  assert.deepEqual(
    verdicts.map(({ verified }) => verified),
    [true, true, false],
  );
  await editor.start();
  assert.equal(await editor.value("n"), "2");
  await editor.go("continue");
  assert.equal(await editor.value("n"), "4");
  assert.equal(await editor.go("continue"), "add total, word");
  assert.equal(editor.stop.text, 'expected a number, and got a string: "six"');
  assert.equal(await editor.go("reverseContinue"), "wait 1s");
  assert.equal(await editor.value("n"), "4");
  assert.equal(editor.output.match(/lap 2 of \[1, 2\] \{n\}/g).length, 1);

  await editor.client.setExceptionBreakpointsRequest({ filters: [] });
  assert.equal(await editor.go("continue"), "the end");
});

test("a data breakpoint finds who changed a variable, forwards and backwards", async (t) => {
  const editor = await atCounter(t);
  await editor.breakAt("scripts/counter.npc", "print");
  await editor.start();
  await editor.watch("total");
  assert.equal(await editor.go("reverseContinue"), "add total, result");
  assert.equal(editor.stop.text, "total goes from 20 to 30");
  assert.equal(await editor.value("total"), "20");
  assert.equal(await editor.go("continue"), "wait 1s");
  assert.equal(await editor.value("total"), "30");
});

test("in a game's test, fibers are threads, and gold is followed back past what was undone", async (t) => {
  const game = Folder.withSample(t);
  game.write("scripts/systems/slip.npc", '.command slip, slip; slip: give "gold", 7; abort');
  game.write(
    "scripts/own.test.npc",
    `.test "another"; fail "not this one";
     .test "A Purchase"; talk "Bran"; choose "wares"; buy "apple", 1; chat "/slip";
     expect_item "gold", 0;`,
  );
  const editor = await Editor.open(t, game);
  await editor.launch("scripts/own.test.npc", { test: "A Purchase" });
  await editor.breakAt("scripts/smith.npc", "topics:");
  await editor.start();
  assert.deepEqual((await editor.open("Saved")).values, { "world.visitors": "0", "player.welcomed": "1" });
  assert.deepEqual((await editor.open("Bag")).values, { "bag.gold": "100" });
  assert.equal(await editor.value("player.name"), '"Tester"');
  const { threads } = (await editor.client.threadsRequest()).body;
  const stroller = threads.find(({ name }) => name.startsWith("路人甲"));
  assert.match((await editor.frames(stroller.id))[0].source.path, /passerby\.npc$/);

  await editor.breakAt("scripts/smith.npc");
  assert.equal(await editor.go("continue"), 'expect_item "gold", 0');
  await editor.watch("bag.gold");
  assert.match(await editor.go("reverseContinue"), /^town, tick/);
  assert.match(editor.stop.text, /from 100 to 97, by the server/);
  assert.equal(await editor.go("reverseContinue"), 'give "gold", 100');
  await editor.watch("world.visitors");
  assert.equal(await editor.go("reverseContinue"), "add world.visitors, 1");
});

test("the manual's walk-through leads from a wrong balance back to the line", async (t) => {
  const game = Folder.withSample(t);
  const smith = readFileSync(game.path("scripts/smith.npc"), "utf8");
  game.write("scripts/smith.npc", smith.replace("set player.welcomed, 1;", ""));
  const daemon = await Daemon.start(t, game);
  daemon.ctl("record", "on");
  const ann = await daemon.join("Ann");
  const talk = () => {
    ann.send("talk", { target: ann.view.find("Bran").entity.id });
    return ann.next("dialogue");
  };
  ann.send("answer", { prompt: (await talk()).prompt, choice: 5 });
  execFileSync(join(build, "passerby"), ["bots", "--port", daemon.port, "--count", 5, "--seconds", 1]);
  await talk();
  const [{ file }] = JSON.parse(daemon.ctl("--json", "report", "Ann")).reports;
  await daemon.stop();

  const editor = await Editor.open(t, game);
  await editor.client.launchRequest({ program: file });
  assert.match(await editor.start(), /^town, tick/);
  const { reference, values } = await editor.open("Players", "Ann");
  assert.equal(values["bag.gold"], "200");
  await editor.watch("bag.gold", reference);
  assert.equal(await editor.go("reverseContinue"), 'give "gold", 100');
  assert.equal(editor.stop.text, "bag.gold goes from 100 to 200");
  assert.equal(await editor.value("player.welcomed"), "0");
  assert.equal(await editor.go("stepBack"), "add world.visitors, 1");
  assert.equal(await editor.go("stepBack"), "ifequal player.welcomed, 1, topics");
});

test("in a recording that spans a reload, a breakpoint keeps to its statement", async (t) => {
  const game = Folder.withSample(t);
  const smith = readFileSync(game.path("scripts/smith.npc"), "utf8");
  const daemon = await Daemon.start(t, game, { watch: false });
  daemon.ctl("record", "on");
  for (const name of ["Ann", "Bob"]) {
    const player = await daemon.join(name);
    player.send("talk", { target: player.view.find("Bran").entity.id });
    await player.next("dialogue");
    game.write("scripts/smith.npc", `// One.\n// Two.\n${smith}`);
    daemon.ctl("reload");
  }
  const [{ file }] = JSON.parse(daemon.ctl("--json", "report", "town")).reports;
  await daemon.stop();

  const editor = await Editor.open(t, game);
  await editor.client.launchRequest({ program: file });
  await editor.breakAt("scripts/smith.npc", 'give "gold", 100');
  assert.equal(await editor.start(), 'give "gold", 100');
  const [{ source, line }] = await editor.frames();
  assert.ok(source.sourceReference > 0);
  assert.equal(await editor.go("continue"), 'give "gold", 100');
  assert.equal(await editor.value("player.name"), '"Bob"');

  await editor.breakAt("scripts/smith.npc");
  const old = { source: { sourceReference: source.sourceReference }, breakpoints: [{ line: line - 1 }] };
  await editor.client.setBreakpointsRequest(old);
  assert.equal(await editor.go("reverseContinue"), "add world.visitors, 1");
});

test("without debugging, nothing stops it", async (t) => {
  const editor = await atCounter(t, { noDebug: true });
  await editor.breakAt("scripts/counter.npc", "print");
  assert.equal(await editor.start(), "the end");
});

test("without an editor, a test is traced, and a map's variables are inspected", async (t) => {
  const game = Folder.withSample(t);
  game.write("scripts/own.test.npc", '.test "a greeting"; talk "Bran";');
  const words = ["test", "--only", "a greeting", "--trace-only", "Bran"];
  const trace = execFileSync(join(build, "passerby"), words, { cwd: game.root, encoding: "utf8" });
  assert.match(trace, /smith\.npc:12: set player\.welcomed, 1 {2}=> player\.welcomed = 1\n/);
  assert.match(trace, /smith\.npc:14: give "gold", 100 {2}=> bag\.gold = 100\n/);

  const daemon = await Daemon.start(t, game);
  const ann = await daemon.join("Ann");
  ann.send("talk", { target: ann.view.find("Bran").entity.id });
  const saved = () => JSON.parse(daemon.ctl("--json", "inspect", "town")).objects[0].saved;
  assert.deepEqual(await until("the variable to show", saved), { "world.visitors": 1 });
});

test("the extension's Debug, above a test, launches that test alone", async (t) => {
  const game = Folder.withSample(t);
  const text = '.test "first"; fail "not this one";\n// .test "no test";\n  .TEST "the \\"Second\\""; talk "Bran";';
  game.write("scripts/own.test.npc", text);
  // Of VS Code, only what the extension uses.
  const registered = {};
  const keep = (name) => (_, handler) => Object.assign(registered, { [name]: handler });
  const vscode = {
    workspace: { getConfiguration: () => new Map(), createFileSystemWatcher() {}, getWorkspaceFolder() {} },
    languages: { registerCodeLensProvider: keep("lenses") },
    commands: { registerCommand: keep("debug") },
    debug: {
      registerDebugAdapterDescriptorFactory() {},
      registerDebugConfigurationProvider() {},
      startDebugging: (_, configuration) => configuration,
    },
    Range: class {},
    CodeLens: class {
      constructor(_, command) {
        this.command = command;
      }
    },
    LanguageClient: class {
      start() {}
    },
  };
  const exports = {};
  runInNewContext(readFileSync(join(project, "editors/vscode/extension.js"), "utf8"), {
    require: () => vscode,
    exports,
  });
  await exports.activate({ subscriptions: [] });
  const uri = { fsPath: game.path("scripts/own.test.npc") };
  const lenses = registered.lenses.provideCodeLenses({ uri, getText: () => text, positionAt() {} });
  assert.equal(lenses.length, 2);

  const editor = await Editor.open(t, game);
  await editor.client.launchRequest(registered.debug(...lenses[1].command.arguments));
  assert.equal(await editor.start(), "the end");
  assert.match(editor.output, /^ok .*Second/m);
  assert.doesNotMatch(editor.output, /first/);
});

test("what cannot be launched says why", async (t) => {
  const game = new Folder(t);
  game.write("scripts/broken.npc", "sya 1");
  game.write("notes.txt", "hello");
  const editor = await Editor.open(t, game);
  await assert.rejects(editor.launch("scripts/broken.npc"), /broken.npc:1:1: error: unknown instruction/);
  await assert.rejects(editor.launch("scripts/absent.npc"), /there is no/);
  await assert.rejects(editor.launch("notes.txt"), /is no recording/);
});

test("a live zone is held without anyone being disconnected, and goes on when the editor dies", async (t) => {
  const daemon = await Daemon.start(t, Folder.withSample(t), { dev: true, zone_threads: 1 });
  const ann = new Client(daemon.url);
  t.after(() => ann.close());
  await ann.register("Ann", password);
  const editor = await Editor.open(t, daemon.game);
  await editor.client.attachRequest({ data: daemon.data });
  await editor.breakAt("scripts/smith.npc", "greet:");
  const stopped = editor.start();
  ann.send("talk", { target: ann.view.find("Bran").entity.id });
  assert.equal(await stopped, "ifequal player.welcomed, 1, topics");
  assert.equal(await editor.go("next"), "set player.welcomed, 1");
  await assert.rejects(editor.go("stepBack"), /cannot go back/);

  // As many as have threads, and each waits for the zone.
  const words = ["ctl", "--data", daemon.data, "inspect", "Ann"];
  const lookers = Array.from({ length: 5 }, () => execFile(join(build, "passerby"), words));
  t.after(() => {
    for (const each of lookers) each.kill();
  });
  const rival = await Editor.open(t, daemon.game);
  await assert.rejects(rival.client.attachRequest({ data: daemon.data }), /another debugger/);
  ann.send("ping", { token: 77 });
  await ann.next("pong", ({ token }) => token === 77);
  assert.equal((await (await fetch(`${daemon.root}healthz`)).json()).status, "ok");

  const page = ann.next("dialogue");
  editor.client._adapterProcess.kill("SIGKILL");
  editor.client.stop = () => {};
  assert.match((await page).text, /Welcome, Ann/);
  await until("the log to say so", () => daemon.log.includes("the debugger has gone"));

  await rival.client.attachRequest({ data: daemon.data });
  assert.match(await rival.go("pause", 1), /./);
  await daemon.stop();
});

test("a server without dev refuses", async (t) => {
  const daemon = await Daemon.start(t);
  const editor = await Editor.open(t, daemon.game);
  await assert.rejects(editor.client.attachRequest({ data: daemon.data }), /only a server that runs with --dev/);
});
