// Each client, as someone outside the project would get it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { fromValues, toValues } from "passerby-client";
import { build, Daemon, Folder, source } from "./support.js";

async function run(cwd, program, ...flags) {
  return (await promisify(execFile)(program, flags, { cwd })).stdout;
}

test("the SDK installs from npm pack, and the manual's example checks and runs", async (t) => {
  const project = new Folder(t);
  const sdk = join(source, "protocol/typescript");
  // The build has made dist/ already, and other tests are reading it.
  const archive = (
    await run(sdk, "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", project.root)
  ).trim();
  project.write("package.json", '{"type": "module"}');
  await run(project.root, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${archive}`);

  const daemon = await Daemon.start(t);
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync(join(source, "docs/clients.md"), "utf8"));
  project.write("hello.ts", example.replace("ws://127.0.0.1:8080/ws", daemon.url));
  await run(
    project.root,
    join(sdk, "node_modules/.bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "hello.ts",
  );
  assert.match(await run(project.root, process.execPath, "hello.js"), /Welcome, Ann/);
});

test("the Python example talks to the smith", async (t) => {
  const daemon = await Daemon.start(t);
  assert.match(
    await run(source, "python3", "protocol/examples/hello.py", "Ann", daemon.port),
    /^Ann is in town\nWelcome, Ann.*Goodbye\n$/s,
  );
});

test("the C++ client installs as a CMake package", async (t) => {
  const project = new Folder(t);
  cpSync(join(source, "protocol/examples/cpp"), project.root, { recursive: true });
  await run(project.root, "cmake", "--install", build, "--component", "client", "--prefix", "prefix");
  await run(project.root, "cmake", "-G", "Ninja", "-B", "out", `-DCMAKE_PREFIX_PATH=${project.path("prefix")}`);
  await run(project.root, "cmake", "--build", "out");
  const daemon = await Daemon.start(t);
  assert.equal(await run(project.root, project.path("out/hello"), "Ann", daemon.port), "Ann: Hello from C++\n");
});

test("the manual's custom message goes there and back", async (t) => {
  const manual = readFileSync(join(source, "docs/clients.md"), "utf8");
  const game = Folder.withSample(t);
  game.write("scripts/rules/player.npc", /```\n(\.var.*?)```/s.exec(manual)[1]);
  const client = await (await Daemon.start(t, { root: game.root })).join("Ann");
  const example = new (async () => {}).constructor(
    "client",
    "toValues",
    "fromValues",
    "console",
    /```js\n(.*?)```/s.exec(manual)[1],
  );
  const logged = [];
  await example(client, toValues, fromValues, { log: (...words) => logged.push(...words) });
  assert.match(JSON.stringify(logged), /^\["rolled",\[[1-6],\["Ann",6\]\]\]$/);
});
