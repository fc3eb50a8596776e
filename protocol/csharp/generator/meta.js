// Unity passes over any file or folder of an installed package that has no .meta file beside it.
import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";

function metaOf(name, isFolder) {
  const guid = createHash("sha256").update(`com.passerby.client/${name}`).digest("hex").slice(0, 32);
  return `fileFormatVersion: 2\nguid: ${guid}\n${isFolder ? "folderAsset: yes\n" : ""}`;
}

/** Gives the name and the text of each. One whose file has gone has no text. */
export function* metaFiles(root, folder = "") {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const name = posix.join(folder, entry.name);
    if (entry.name.startsWith(".")) continue;
    if (!name.endsWith(".meta")) yield [`${name}.meta`, metaOf(name, entry.isDirectory())];
    else if (!existsSync(join(root, name.slice(0, -".meta".length)))) yield [name, undefined];
    if (entry.isDirectory()) yield* metaFiles(root, name);
  }
}
