import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { build, Daemon, Folder } from "./support.js";

function run(folder, program, ...words) {
  return execFileSync(program, words, { cwd: folder.root, encoding: "utf8", stdio: "pipe" });
}

async function playInstalled(t, prefix) {
  const daemon = await Daemon.start(t, { root: `${prefix}/share/passerby/sample`, program: `${prefix}/bin/passerby` });
  assert.match(await (await fetch(daemon.root)).text(), /client.js/);
  const { maps } = await (await fetch(`${daemon.root}catalogue.json`)).json();
  assert.ok(maps.some(({ name }) => name === "town"));
  const ann = await daemon.join("Ann");
  assert.equal(ann.status, "playing");
  assert.doesNotMatch(daemon.log, /plain shapes|error/);
  assert.match(
    execFileSync("tar", ["-tf", `${prefix}/share/passerby/passerby-client.tgz`]).toString(),
    /dist.index.js/,
  );
}

test("what is installed serves the sample, and systemd finds its unit sound and hardened", async (t) => {
  const folder = new Folder(t);
  run(folder, "cmake", "--install", build, "--component", "server", "--prefix", "prefix");
  await playInstalled(t, folder.path("prefix"));

  const unit = folder.path("prefix/lib/systemd/system/passerby.service");
  run(folder, "systemd-analyze", "verify", "--recursive-errors=yes", unit);
  const report = run(folder, "systemd-analyze", "security", "--offline=true", "--threshold=20", unit);
  t.diagnostic(report.trim().split("\n").at(-1));
});

test("the Debian package holds the same, and names its libraries", async (t) => {
  const folder = new Folder(t);
  run(folder, "cpack", "--config", `${build}/CPackConfig.cmake`, "-B", folder.root);
  const archive = readdirSync(folder.root).find((name) => name.endsWith(".deb"));
  assert.match(run(folder, "dpkg-deb", "--field", archive, "Depends"), /libsqlite3-0/);
  run(folder, "dpkg-deb", "--extract", archive, "root");
  await playInstalled(t, folder.path("root/usr"));
  const unit = readFileSync(folder.path("root/usr/lib/systemd/system/passerby.service"), "utf8");
  assert.match(unit, /^Environment=GAME=\/usr\/share\/passerby\/sample .*^ExecStart=\/usr\/bin\/passerby serve/ms);
});
