// Writes the files of the C# package that follow from others. With --check, it only names those that are stale.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { sourceOf } from "./messages.js";
import { metaFiles } from "./meta.js";
import { readSchema } from "./schema.js";

const root = fileURLToPath(new URL("../package", import.meta.url));
const isCheck = process.argv.includes("--check");

/** Without a text, there is to be no such file. */
function keepUp(name, text) {
  const path = join(root, name);
  if (text === (existsSync(path) ? readFileSync(path, "utf8") : undefined)) return;
  if (isCheck) {
    console.error(`${path} is stale: run ./dev generate`);
    process.exitCode = 1;
  } else if (text === undefined) {
    rmSync(path);
  } else {
    writeFileSync(path, text);
  }
}

keepUp("Runtime/Wire/Messages.g.cs", sourceOf(readSchema("passerby/wire/v1/wire.proto")));
for (const [name, text] of metaFiles(root)) keepUp(name, text);
