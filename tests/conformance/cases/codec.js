import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { delimited, frameOf, normal, takeCommand, wire } from "../reference.js";
import { samplesOf } from "../samples.js";

const vectors = JSON.parse(readFileSync(new URL("../../protocol/vectors.json", import.meta.url)));

function varint(value) {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...varint(value >> 7)];
}

function hex(text) {
  return Buffer.from(text.replaceAll(" ", ""), "hex");
}

/** Fields may be written in any order, so it is their meaning that is compared. */
async function assertEncodes(driver, json) {
  const taken = takeCommand(hex(await driver.ask("encode", json)));
  assert.deepEqual(taken, { command: normal(wire.ClientMessageSchema, json), rest: Buffer.alloc(0) });
}

function decode(driver, stream, size = stream.length) {
  const pieces = [];
  for (let at = 0; at < stream.length; at += size) pieces.push(stream.toString("hex", at, at + size));
  return driver.ask("decode", ...pieces);
}

async function assertDecodes(driver, stream, expected, size) {
  const { messages, damaged } = await decode(driver, stream, size);
  const [ours, theirs] = [expected, messages].map((list) => list.map((each) => normal(wire.ServerMessageSchema, each)));
  for (const [index, message] of ours.entries()) assert.deepEqual(theirs[index], message);
  assert.deepEqual({ count: theirs.length, damaged }, { count: ours.length, damaged: false });
}

async function assertDamaged(driver, stream) {
  const { messages, damaged } = await decode(driver, stream);
  // What it took the damage for is left out of the report, since that may be too deep to print.
  assert.ok(damaged && messages.length === 0, `it has let through ${stream.toString("hex", 0, 40)}`);
}

export const codecCases = [
  {
    name: "codec: encodes the golden commands",
    async run(driver) {
      for (const { json } of vectors.client) await assertEncodes(driver, json);
    },
  },
  {
    name: "codec: encodes every field of every command",
    async run(driver) {
      for (const json of samplesOf(wire.ClientMessageSchema)) await assertEncodes(driver, json);
    },
  },
  {
    name: "codec: decodes the golden stream, however it is cut",
    async run(driver) {
      const stream = hex(vectors.server.map((each) => each.hex).join(""));
      const expected = vectors.server.flatMap(({ json }) => json ?? []);
      for (const size of [stream.length, 1, 2, 7]) await assertDecodes(driver, stream, expected, size);
    },
  },
  {
    name: "codec: decodes every field of every message",
    async run(driver) {
      // Snapshots have a form of their own, and a `view` has the same entities.
      const messages = samplesOf(wire.ServerMessageSchema).filter((each) => !each.snapshot);
      await assertDecodes(driver, Buffer.concat(messages.map(frameOf)), messages, 1000);
    },
  },
  {
    name: "codec: passes over fields that a later server may add",
    async run(driver) {
      const unknown = hex("a006 ff01  a906 0102030405060708  b206 02 0801  bd06 01020304");
      const pong = delimited([0], hex("4a"), delimited(unknown, hex("0805"), unknown), unknown);
      await assertDecodes(driver, pong, [{ pong: { token: 5 } }]);
    },
  },
  {
    name: "codec: reads numbers in a list whether they are packed or not",
    async run(driver) {
      const landing = delimited([0], hex("ca01"), delimited(hex("1801  1a02 0203  1804")));
      await assertDecodes(driver, landing, [{ landing: { expired: [1, 2, 3, 4] } }]);
    },
  },
  {
    name: "codec: reports damage",
    async run(driver) {
      for (const each of vectors.damaged) await assertDamaged(driver, hex(each));
    },
  },
  {
    name: "codec: refuses a frame of gigabytes without waiting for it",
    run: (driver) => assertDamaged(driver, hex("ffffffff0f 00")),
  },
  {
    name: "codec: refuses a message that is nested 20,000 deep",
    async run(driver) {
      // A list that holds a value that is a list, and so on, from the inside out.
      const openings = [];
      for (let size = 0; openings.length < 20_000; size += openings.at(-1).length)
        openings.push([openings.length % 2 === 0 ? 0x0a : 0x32, ...varint(size)]);
      const value = openings.reverse().flat();
      await assertDamaged(driver, delimited([0], hex("9a01"), delimited(hex("12"), delimited(value))));
    },
  },
];
