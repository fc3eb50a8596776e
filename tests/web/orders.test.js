import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { test } from "node:test";
import { importFromThePage } from "./support.js";

const { Orders } = await importFromThePage('export * from "./orders.js";');

test("neither the answer to one order nor an error lifts the guard on another", async () => {
  const server = new EventEmitter();
  const sent = [];
  const orders = new Orders({
    view: {},
    latest: { inventory: { items: [] } },
    send: (_, { item }) => sent.push(item),
    on: (kind, listener) => server.on(kind, listener) && (() => server.off(kind, listener)),
  });
  const buy = (item) => orders.send("buy", { item, count: 1 });
  const [apple, sword] = [buy("apple"), buy("sword")];
  server.emit("error", { code: "unreachable" });
  server.emit("inventory", { items: [{ item: "apple" }] });
  assert.equal(await apple, "done");
  buy("sword");
  server.emit("inventory", { items: [{ item: "apple" }, { item: "sword" }] });
  assert.equal(await sword, "done");
  assert.deepEqual(sent, ["apple", "sword"]);
});
