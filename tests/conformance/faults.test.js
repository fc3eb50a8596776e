// The suite must be able to fail, and must blame the right case.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

function runSuite(...words) {
  const options = { cwd: fileURLToPath(new URL(".", import.meta.url)), encoding: "utf8" };
  return spawnSync(process.execPath, ["--test-reporter=tap", "run.js", ...words], options);
}

for (const [fault, only, blamed] of [
  ["loses single bytes", "golden", "codec: decodes the golden stream, however it is cut"],
  ["goes by whole ticks", "teleport", "interpolation: a turn is drawn without a jump, and a teleport with one"],
  ["says that all was sent", "commands", "reconnection: refuses commands while it is away, and never sends them later"],
  ["dies of a teleport", "teleport", "view: a teleport brings an epoch, and a welcome forgets all objects"],
]) {
  test(`a library that ${fault} fails, in that case alone`, () => {
    const { status, stdout } = runSuite("--only", only, process.execPath, "drivers/faulty.js", fault);
    const failures = [...stdout.matchAll(/^not ok \d+ - (.*)$/gm)].map(([, name]) => name);
    assert.deepEqual({ status, failures }, { status: 1, failures: [blamed] });
    assert.match(stdout, /^ok /m);
  });
}

test("a driver that cannot be understood is an error, and not a library without features", () => {
  for (const [words, complaint] of [
    [["./missing"], /did not answer 'features'/],
    [["echo", "hello"], /did not answer 'features' with a line of JSON/],
    [["echo", '["websocket"]'], /'websocket', which is not a feature/],
    [["--only", "nothing at all", "echo", "[]"], /no case has 'nothing at all'/],
  ]) {
    const { status, stderr } = runSuite(...words);
    assert.equal(status, 2);
    assert.match(stderr, complaint);
  }
});
