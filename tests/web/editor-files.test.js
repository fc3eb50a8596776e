import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { build, Folder, source } from "./support.js";

const passerby = (...words) => spawnSync(join(build, "passerby"), words, { encoding: "utf8" });
const readJson = (path) => JSON.parse(readFileSync(path, "utf8").replace(/(^|\s)\/\/.*$/gm, ""));

function newGame(t) {
  const game = new Folder(t);
  assert.equal(passerby("new", game.root).status, 0);
  return game;
}

/** The keys that the server names when it meets a strange one in that place. */
function keysAllowed(game, file, wrap) {
  writeFileSync(game.path(`config/${file}`), JSON.stringify(wrap({ zzzzzzzz: 1 })));
  const complaint = passerby("check", game.root).stderr;
  rmSync(game.path(`config/${file}`));
  return complaint
    .match(/the keys allowed here are (.*)/)?.[1]
    .split(", ")
    .sort();
}

/** Each object that has fixed keys, with a function that puts a value in its place. */
function* closedObjects(schema, wrap) {
  if (schema.properties) yield [Object.keys(schema.properties).sort(), wrap];
  for (const [key, inner] of Object.entries(schema.properties ?? {})) {
    yield* closedObjects(inner, (value) => wrap({ [key]: value }));
  }
  if (schema.additionalProperties) yield* closedObjects(schema.additionalProperties, (value) => wrap({ a: value }));
  if (schema.items) yield* closedObjects(schema.items, (value) => wrap([value]));
}

test("the schemas have the server's keys, accept the sample, and refuse a wrong value", (t) => {
  const game = newGame(t);
  const ajv = new Ajv({ strict: false });
  ajv.addSchema(readJson(game.path(".passerby/schemas/common.json")), "common.json");
  for (const { fileMatch, url } of readJson(game.path(".vscode/settings.json"))["json.schemas"]) {
    const file = fileMatch[0].replace("/config/", "");
    const schema = readJson(game.path(url));
    ajv.addSchema(schema, file);
    const root = file === "stats.json" ? ({ a }) => ({ a: { type: "resource", ...a } }) : (value) => value;
    for (const [keys, wrap] of closedObjects(schema, root)) assert.deepEqual(keys, keysAllowed(game, file, wrap), file);
  }
  for (const file of readdirSync(join(source, "config")).filter((name) => name.endsWith(".json"))) {
    assert.ok(ajv.validate(file, readJson(join(source, "config", file))), `${file}: ${ajv.errorsText()}`);
  }
  assert.ok(!ajv.validate("statuses.json", { slow: { duration: "soon" } }));
  assert.ok(!ajv.validate("server.json", { watch: 1 }));
});

test("the Tiled project has the server's classes, and only its properties", (t) => {
  const game = newGame(t);
  const types = readJson(game.path("game.tiled-project")).propertyTypes;
  const ofObjects = types.filter(({ useAs }) => useAs.includes("object")).map(({ name }) => name);
  // A low wall is a kind of terrain, which a dialect names elsewhere.
  const roles = keysAllowed(game, "tiled.json", (classes) => ({ classes }));
  assert.deepEqual(ofObjects.sort(), [...roles, "low_wall"].sort());
  const known = keysAllowed(game, "tiled.json", (properties) => ({ properties }));
  for (const { name } of types.flatMap(({ members }) => members)) assert.ok(known.includes(name), name);
});

test("the grammar tells labels, instructions, strings and comments apart, over several lines", async (t) => {
  const extension = newGame(t).path(".vscode/extensions/passerby");
  const { scopeName, path } = readJson(join(extension, "package.json")).contributes.grammars[0];
  await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
  const grammar = await new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => readJson(join(extension, path)),
  }).loadGrammar(scopeName);

  const scopes = {};
  let state = textmate.INITIAL;
  for (const line of ['.on talk, go; 问候: menu "a;//{n}", // why', "  more, [5s,", "  self]", "ifless p; shout"]) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    for (const token of tokens) scopes[line.slice(token.startIndex, token.endIndex)] = token.scopes.at(-1);
    state = ruleStack;
  }
  for (const [word, scope] of Object.entries({
    ".on": "keyword.other",
    问候: "entity.name",
    menu: "support.function",
    "a;//": "string",
    "{n}": "variable.other.placeholder",
    "// why": "comment",
    more: "variable.other",
    "5s": "constant.numeric",
    self: "variable.language",
    ifless: "keyword.control",
    shout: "support.function",
  })) {
    assert.ok(scopes[word]?.startsWith(scope), `${word} is ${scopes[word]}`);
  }
});

test("a game that exists gets the files anew, but for those that its owner has changed", (t) => {
  const game = newGame(t);
  for (const file of [".vscode/settings.json", ".passerby/schemas/items.json"]) writeFileSync(game.path(file), "{}");
  assert.match(passerby("new", "--editor-files", game.root).stdout, /Left .*settings.json as it is/);
  assert.deepEqual(readJson(game.path(".vscode/settings.json")), {});
  assert.equal(readJson(game.path(".passerby/schemas/items.json")).type, "object");
});
