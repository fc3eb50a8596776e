// The TypeScript driver, with the fault that its argument names planted in the library.
import { Client, Decoder, Sighting, View } from "../../../protocol/typescript/dist/index.js";

/** `replacement` is given the true method, and then its arguments. */
function plant({ prototype }, name, replacement) {
  const method = prototype[name];
  prototype[name] = function (...given) {
    return replacement(method.bind(this), ...given);
  };
}

const faults = {
  "loses single bytes": () => plant(Decoder, "read", (read, bytes) => (bytes.length > 1 ? read(bytes) : [])),
  "goes by whole ticks": () => plant(Sighting, "at", (at, tick) => at(Math.floor(tick))),
  "says that all was sent": () => plant(Client, "send", (send, ...command) => send(...command) || true),
  "dies of a teleport": () =>
    plant(View, "apply", (apply, message) => (message.body.case === "teleport" ? process.exit(1) : apply(message))),
};

faults[process.argv[2]]();
await import("./typescript.js");
