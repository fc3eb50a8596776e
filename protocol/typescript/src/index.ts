export { Client, ClientError, type ClientOptions, type Credentials, type Status } from "./client.js";
export { TickClock } from "./clock.js";
export {
  type Command,
  type CommandKind,
  Decoder,
  encode,
  type Message,
  type MessageKind,
  ProtocolError,
  preamble,
} from "./codec.js";
export * as catalogue from "./generated/passerby/catalogue/v1/catalogue_pb.js";
export * as wire from "./generated/passerby/wire/v1/wire_pb.js";
export { childrenOf, Panels } from "./panels.js";
export { fetchCatalogue, fetchDictionary, fetchScene } from "./published.js";
export type { Session, SessionStorage } from "./session.js";
export type { Socket } from "./socket.js";
export { ChangedTiles } from "./tiles.js";
export { fromValues, type ScriptValue, toValues } from "./values.js";
export { type Point, type Projectile, Sighting, View } from "./view.js";
