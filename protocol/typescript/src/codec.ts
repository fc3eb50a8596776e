import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { BinaryReader, BinaryWriter } from "@bufbuild/protobuf/wire";
import {
  ClientMessageSchema,
  EntitySchema,
  type ServerMessage,
  ServerMessageSchema,
  type Snapshot,
  SnapshotSchema,
} from "./generated/passerby/wire/v1/wire_pb.js";

type CommandBody = NonNullable<MessageInitShape<typeof ClientMessageSchema>["body"]>;

export type CommandKind = NonNullable<CommandBody["case"]>;
export type Command<Kind extends CommandKind> = Extract<CommandBody, { case: Kind }>["value"];
export type MessageKind = NonNullable<ServerMessage["body"]["case"]>;
export type Message<Kind extends MessageKind> = Extract<ServerMessage["body"], { case: Kind }>["value"];

/** What a client sends first: "PSBY" and the version. */
export const preamble: Uint8Array = Uint8Array.of(0x50, 0x53, 0x42, 0x59, 1);

const frameKind = { message: 0, snapshot: 1 } as const;
const change = { leave: 0, move: 1, enter: 2, restyle: 3 } as const;
const longestVarint = 5;
const mostFrameBytes = 64 << 20;

/** The server's stream cannot be followed further. */
export class ProtocolError extends Error {
  override readonly name = "ProtocolError";
}

/** One frame of the binary form. */
export function encode<Kind extends CommandKind>(kind: Kind, command: Command<Kind>): Uint8Array {
  const body = { case: kind, value: command } as CommandBody;
  const payload = toBinary(ClientMessageSchema, create(ClientMessageSchema, { body }));
  return new BinaryWriter()
    .uint32(payload.length + 1)
    .uint32(frameKind.message)
    .raw(payload)
    .finish();
}

function decodeSnapshot(payload: Uint8Array, rate: number): Snapshot {
  const reader = new BinaryReader(payload);
  const snapshot = create(SnapshotSchema, { tick: reader.uint32() });
  while (reader.pos < reader.len) {
    // It has up to 34 bits, which is too many for a shift.
    const opening = Number(reader.uint64());
    const id = Math.floor(opening / 4);
    const kind = opening % 4;
    if (kind === change.leave) {
      snapshot.leave.push(id);
      continue;
    }
    const motion = {
      x: reader.sint32() / 1000,
      y: reader.sint32() / 1000,
      vx: (reader.sint32() * rate) / 1000,
      vy: (reader.sint32() * rate) / 1000,
    };
    const entity = kind === change.move ? create(EntitySchema) : fromBinary(EntitySchema, reader.bytes());
    (kind === change.enter ? snapshot.enter : snapshot.update).push(Object.assign(entity, motion, { id }));
  }
  return snapshot;
}

/** Reads what the server sends on one connection, however its bytes are cut up. */
export class Decoder {
  #unread: Uint8Array = new Uint8Array();
  /** From the last welcome: binary snapshots give velocities per tick. */
  #rate = 0;

  /** Passes over what this version does not know. Throws `ProtocolError` on damage. */
  *read(bytes: Uint8Array): Generator<ServerMessage> {
    this.#append(bytes);
    for (let frame = this.#takeFrame(); frame; frame = this.#takeFrame()) {
      const message = this.#decode(frame);
      if (message?.body.case === "welcome") this.#rate = message.body.value.rate;
      if (message?.body.case) yield message;
    }
  }

  #append(bytes: Uint8Array): void {
    const joined = new Uint8Array(this.#unread.length + bytes.length);
    joined.set(this.#unread);
    joined.set(bytes, this.#unread.length);
    this.#unread = joined;
  }

  #takeFrame(): Uint8Array | undefined {
    const start = this.#unread.subarray(0, longestVarint).findIndex((byte) => byte < 0x80) + 1;
    if (start === 0 && this.#unread.length < longestVarint) return undefined;
    const length = start === 0 ? 0 : Number(new BinaryReader(this.#unread).uint64());
    if (length === 0 || length > mostFrameBytes) throw new ProtocolError("a frame has an impossible length");
    if (this.#unread.length < start + length) return undefined;
    const frame = this.#unread.subarray(start, start + length);
    this.#unread = this.#unread.subarray(start + length);
    return frame;
  }

  #decode(frame: Uint8Array): ServerMessage | undefined {
    try {
      if (frame[0] === frameKind.message) return fromBinary(ServerMessageSchema, frame.subarray(1));
      if (frame[0] !== frameKind.snapshot) return undefined;
      const value = decodeSnapshot(frame.subarray(1), this.#rate);
      return create(ServerMessageSchema, { body: { case: "snapshot", value } });
    } catch (cause) {
      throw new ProtocolError("a frame is damaged", { cause });
    }
  }
}
