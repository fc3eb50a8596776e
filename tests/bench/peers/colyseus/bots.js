// The `field` workload's players, over WebSocket, on either server's own SDK.
// It is given the server's kind, its port, a file with a ticket for each bot, and how many seconds to count for.
import { subscribe } from "node:diagnostics_channel";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Client as ColyseusClient } from "@colyseus/sdk";
import { Client as PasserbyClient } from "passerby-client";

const [kind, port, ticketFile, seconds] = process.argv.slice(2);
const tickets = JSON.parse(readFileSync(ticketFile, "utf8"));
const inputsPerSecond = 5;
const checkers = 20;
/** Long enough for a JIT compiler to have done its work. */
const warmUpMs = Math.min(seconds, 8) * 1000;

const newTally = () => ({ inputs: 0, patches: 0, views: 0, objects: 0 });
let tally = newTally();
const sockets = [];
subscribe("net.client.socket", ({ socket }) => sockets.push(socket));
const bytesRead = () => sockets.reduce((sum, socket) => sum + socket.bytesRead, 0);

function checkView(truth, size, agrees) {
  if (truth.length !== size || !truth.every(agrees)) throw new Error("a view differs from the server's");
  ++tally.views;
  tally.objects += size;
}

async function joinPasserby(ticket) {
  const client = new PasserbyClient(`ws://127.0.0.1:${port}/ws`, { reconnect: false });
  await client.login({ ticket });
  client.on("status", () => {
    throw client.lastError;
  });
  client.on("error", ({ message }) => {
    throw new Error(message);
  });
  client.on("view", ({ tick, objects }) =>
    checkView(objects, client.view.objects.size, ({ id, x, y }) => {
      const known = client.view.objects.get(id)?.at(tick);
      return known && Math.hypot(known.x - x, known.y - y) < 1e-6;
    }),
  );
  return {
    steer: (dx, dy) => client.send("steer", { dx, dy }),
    look: () => client.send("look", {}),
    isHindered: () => client.view.self.entity.vx === 0 || client.view.self.entity.vy === 0,
  };
}

async function joinColyseus() {
  const room = await new ColyseusClient(`ws://127.0.0.1:${port}`).joinOrCreate("field");
  room.onLeave((code) => {
    throw new Error(`disconnected with ${code}`);
  });
  room.onStateChange(() => ++tally.patches);
  room.onMessage(1, (truth) => {
    const { entities } = room.state;
    if (truth) checkView(truth, entities.size, ([id, x, y]) => entities.get(id)?.x === x && entities.get(id).y === y);
  });
  return { steer: (dx, dy) => room.send(0, [dx, dy]), look: () => room.send(1), isHindered: () => false };
}

/** Neither part of a direction is near 0, so a part of the velocity that is 0 shows a wall. */
const anyPart = () => Math.floor(5 + Math.random() * 56) * (Math.random() < 0.5 ? -1 : 1);

const bots = [];
function act(bot, number) {
  if (++bot.inputs % inputsPerSecond === 0 || bot.isHindered()) bot.direction = [anyPart(), anyPart()];
  bot.steer(...bot.direction);
  ++tally.inputs;
  if (number < checkers && bot.inputs % (2 * inputsPerSecond) === 0) bot.look();
}

// Inputs are spread evenly over time.
const start = performance.now();
let turns = 0;
setInterval(() => {
  const due = ((performance.now() - start) / 1000) * inputsPerSecond * tickets.length;
  for (turns = Math.max(turns, Math.floor(due) - tickets.length); turns < due; ++turns) {
    const number = turns % tickets.length;
    if (number < bots.length) act(bots[number], number);
  }
}, 1);

const join = kind === "passerby" ? joinPasserby : joinColyseus;
bots.push({ ...(await join(tickets[0])), inputs: 0, direction: [anyPart(), anyPart()] });
for (let first = 1; first < tickets.length; first += 25) {
  for (const bot of await Promise.all(tickets.slice(first, first + 25).map(join))) {
    bots.push({ ...bot, inputs: bots.length, direction: [anyPart(), anyPart()] });
  }
}
await sleep(warmUpMs);

tally = newTally();
const bytesBefore = bytesRead();
console.log("ready");
await sleep(seconds * 1000);
if (tally.views === 0) throw new Error("no view was checked");
console.log(
  JSON.stringify({
    bytes: (bytesRead() - bytesBefore) / bots.length,
    inputs: tally.inputs / bots.length,
    patches: tally.patches / bots.length,
    objectsInView: tally.objects / tally.views,
    node: process.version,
  }),
);
// The benchmark ends this process. Should it be gone, the load still stops.
await sleep(10_000);
process.exit(1);
