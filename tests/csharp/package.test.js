// The C# client, as someone outside the project would get it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { Daemon, Folder, source } from "../web/support.js";

const library = join(source, "protocol/csharp");
const manual = readFileSync(join(source, "docs/clients.md"), "utf8");

async function dotnet(folder, ...words) {
  const env = { ...process.env, NUGET_PACKAGES: folder.path("packages") };
  const run = promisify(execFile)(join(source, "tests/csharp/dotnet.sh"), words, { cwd: folder.root, env });
  return (await run.catch(({ stdout, stderr }) => assert.fail(stdout + stderr))).stdout;
}

/** The names of the files that the generator complains of. */
async function staleFiles(root) {
  const check = promisify(execFile)(process.execPath, [join(root, "generator/main.js"), "--check"]);
  const complaints = await check.then(
    () => [],
    ({ stderr }) => stderr.trim().split("\n"),
  );
  return complaints.map((each) => each.replace(`${root}/package/`, "").replace(" is stale: run ./dev generate", ""));
}

test("the generated files are up to date, or else ./dev generate renews them", async () => {
  assert.deepEqual(await staleFiles(library), []);
});

test("a change to the schema, a new file and one that has gone each make them stale", async (t) => {
  const copy = new Folder(t);
  for (const name of ["schema", "csharp/generator", "csharp/package"])
    cpSync(join(source, "protocol", name), copy.path(name), { recursive: true });
  symlinkSync(join(source, "protocol/typescript"), copy.path("typescript"));
  copy.edit("schema/passerby/wire/v1/wire.proto", "message Look {}", "message Look { bool far = 1; }");
  copy.write("csharp/package/New.cs", "");
  rmSync(copy.path("csharp/package/README.md"));
  assert.deepEqual((await staleFiles(copy.path("csharp"))).sort(), [
    "New.cs.meta",
    "README.md.meta",
    "Runtime/Wire/Messages.g.cs",
  ]);
});

test("the manual's examples compile against the NuGet package, and the first plays", async (t) => {
  const project = new Folder(t);
  await dotnet(project, "pack", library, "--no-build", "--output", "feed");
  const { version } = JSON.parse(readFileSync(join(library, "package/package.json")));
  assert.deepEqual(readdirSync(project.path("feed")), [`Passerby.Client.${version}.nupkg`]);

  const game = Folder.withSample(t);
  game.write("scripts/rules/player.npc", /```\n(\.var.*?)```/s.exec(manual)[1]);
  const daemon = await Daemon.start(t, game);
  for (const [index, [, example]] of [...manual.matchAll(/```csharp\n(.*?)```/gs)].entries())
    project.write(`Example${index}.cs`, example.replace(":7777", `:${daemon.port}`));
  cpSync(join(source, "tests/csharp/Engines"), project.root, { recursive: true });
  project.write(
    "Game.csproj",
    `<Project Sdk="Microsoft.NET.Sdk">
       <PropertyGroup><TargetFramework>net8.0</TargetFramework><OutputType>Exe</OutputType></PropertyGroup>
       <ItemGroup><PackageReference Include="Passerby.Client" Version="${version}" /></ItemGroup>
     </Project>`,
  );
  await dotnet(
    project,
    "build",
    "--source",
    project.path("feed"),
    "-warnaserror",
    "-p:RunAnalyzers=false",
    "-o",
    "out",
  );
  assert.match(await dotnet(project, "out/Game.dll"), /^Welcome, Ann.*^Ann has rolled [1-6]$/ms);
});
