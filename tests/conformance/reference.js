// The suite's own side of the binary form. Messages are in the JSON form, and Buf's runtime turns them into bytes.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import * as wire from "../../protocol/typescript/dist/generated/passerby/wire/v1/wire_pb.js";

const require = createRequire(new URL("../../protocol/typescript/", import.meta.url));
export const protobuf = require("@bufbuild/protobuf");
export const { WebSocket, WebSocketServer } = require("ws");
const { BinaryReader, BinaryWriter } = require("@bufbuild/protobuf/wire");

export { wire };
export const rate = 20;

/** The JSON form lets one message be written in several ways, such as with and without its defaults. */
export function normal(schema, json) {
  return protobuf.toJson(schema, protobuf.fromJson(schema, json));
}

/** With its length before it. */
export function delimited(...parts) {
  return Buffer.from(new BinaryWriter().bytes(Buffer.concat(parts.map((each) => Buffer.from(each)))).finish());
}

function bytesOf(schema, json) {
  return protobuf.toBinary(schema, protobuf.fromJson(schema, json));
}

function snapshotPayload({ tick, enter = [], update = [], leave = [] }) {
  const writer = new BinaryWriter().uint32(tick);
  const record = (change, { id, x, y, vx = 0, vy = 0, ...appearance }) => {
    writer.uint64(id * 4 + change);
    for (const figure of [x, y, vx / rate, vy / rate]) writer.sint32(Math.round(figure * 1000));
    if (appearance.kind) writer.bytes(bytesOf(wire.EntitySchema, appearance));
  };
  for (const entity of enter) record(2, entity);
  for (const entity of update) record(entity.kind ? 3 : 1, entity);
  for (const id of leave) writer.uint64(id * 4);
  return writer.finish();
}

export function frameOf(message) {
  if (message.snapshot) return delimited([1], snapshotPayload(message.snapshot));
  return delimited([0], bytesOf(wire.ServerMessageSchema, message));
}

/** The first command and the bytes after it, or nothing if it is not whole. */
export function takeCommand(bytes) {
  if (bytes.every((byte) => byte >= 0x80)) return undefined;
  const reader = new BinaryReader(bytes);
  const end = reader.uint32() + reader.pos;
  if (end > bytes.length) return undefined;
  assert.equal(bytes[reader.pos], 0, "a command is a frame of kind 0");
  const command = protobuf.fromBinary(wire.ClientMessageSchema, bytes.subarray(reader.pos + 1, end));
  return { command: protobuf.toJson(wire.ClientMessageSchema, command), rest: bytes.subarray(end) };
}
