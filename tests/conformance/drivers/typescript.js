// The conformance suite's driver for the TypeScript library, and the shortest one to copy.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Client, Decoder, encode, ProtocolError, wire } from "../../../protocol/typescript/dist/index.js";
import { protobuf, WebSocket } from "../reference.js";

const { create, fromJsonString, toJson } = protobuf;

function commandIn(json) {
  const { body } = fromJsonString(wire.ClientMessageSchema, json);
  return [body.case, body.value];
}

function jsonOf(body) {
  return toJson(wire.ServerMessageSchema, create(wire.ServerMessageSchema, { body }));
}

/** A method for each request, which is given the rest of its line. */
class Answers {
  #client;
  #trusted;
  #heard = [];

  features() {
    return ["ws", "wss", "reconnection", "epochs", "view", "interpolation", "facing", "projectiles", "panels", "tiles"];
  }

  encode(json) {
    return Buffer.from(encode(...commandIn(json))).toString("hex");
  }

  decode(pieces) {
    const [decoder, messages] = [new Decoder(), []];
    try {
      for (const piece of pieces.split(" "))
        for (const { body } of decoder.read(Buffer.from(piece, "hex"))) messages.push(jsonOf(body));
      return { messages, damaged: false };
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error;
      return { messages, damaged: true };
    }
  }

  trust(path) {
    this.#trusted = readFileSync(path);
  }

  connect(operands) {
    const [url, json] = firstWordAndRest(operands);
    this.#client = new Client(url, { openSocket: () => new WebSocket(url, { ca: this.#trusted }) });
    for (const { localName } of wire.ServerMessageSchema.fields)
      this.#client.on(localName, (value) => this.#heard.push(jsonOf({ case: localName, value })));
    const [kind, { name, password }] = commandIn(json);
    const entered =
      kind === "register" ? this.#client.register(name, password) : this.#client.login({ name, password });
    // A failure shows in `poll`.
    entered.catch(() => {});
  }

  send(json) {
    return this.#client.send(...commandIn(json));
  }

  poll() {
    const { status, lastError } = this.#client;
    return { messages: this.#heard.splice(0), closed: status === "closed" ? lastError.code : null };
  }

  view(operand) {
    const [{ view }, tick] = [this.#client, Number(operand)];
    const sightings = [...view.objects.values()];
    return {
      epoch: view.epoch,
      objects: sightings.map((each) => {
        const { x, y, vx, vy } = each.at(tick);
        return toJson(wire.EntitySchema, { ...each.entity, x, y, vx, vy });
      }),
      facings: Object.fromEntries(sightings.map(({ entity, facing }) => [entity.id, facing])),
      projectiles: [...view.projectiles(tick)].map(({ id, kind, x, y }) => ({ id, kind, x, y })),
      panels: [...view.panels.values()].map((each) => toJson(wire.PanelSchema, each)),
      tiles: [...view.changedTiles].map(({ x, y, isBlocked }) => [x, y, isBlocked]),
    };
  }

  close() {
    this.#client?.close();
    this.#heard = [];
  }
}

function firstWordAndRest(line) {
  return /^(\S*) ?(.*)$/s.exec(line).slice(1);
}

const answers = new Answers();
for await (const line of createInterface(process.stdin)) {
  const [verb, operands] = firstWordAndRest(line);
  console.log(JSON.stringify(answers[verb](operands) ?? null));
}
answers.close();
