// The `field` workload on Colyseus, without collision or scripts. It is given the map's side and the number of NPCs.
import { Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const [side, npcCount] = process.argv.slice(2).map(Number);
const rate = 20;
const stride = 4 / rate;
const viewRadius = 16;
const cellSide = 8;
const cellsAcross = Math.ceil(side / cellSide);
/** Positions travel as 16 bits, which is the least that a schema can spend on them. */
const unitsPerTile = Math.floor(65535 / side);

Encoder.BUFFER_SIZE = 16 << 20;

const Entity = schema({ x: t.uint16(), y: t.uint16(), name: t.string(), hp: t.uint16() }, "Entity");
const State = schema({ entities: t.map(Entity).view() }, "State");

/** What moves. It is apart from the schema, whose accessors are slower than plain fields. */
class Walker {
  x = Math.random() * side;
  y = Math.random() * side;
  vx = 0.5;
  vy = 0.5;
  /** Says to `updateView` whether this was in that view. */
  mark = 0;

  constructor(name) {
    this.name = name;
    this.entity = new Entity({ x: 0, y: 0, name, hp: 100 });
    this.turn();
  }

  steer(dx, dy) {
    const length = Math.sqrt(dx * dx + dy * dy);
    this.vx = (dx / length) * stride;
    this.vy = (dy / length) * stride;
  }

  turn() {
    this.steer(Math.random() - 0.5, Math.random() - 0.5);
  }

  move() {
    if (this.x + this.vx < 0 || this.x + this.vx >= side) this.vx = -this.vx;
    if (this.y + this.vy < 0 || this.y + this.vy >= side) this.vy = -this.vy;
    this.x += this.vx;
    this.y += this.vy;
    this.entity.x = Math.floor(this.x * unitsPerTile);
    this.entity.y = Math.floor(this.y * unitsPerTile);
  }

  sees(other) {
    return (other.x - this.x) ** 2 + (other.y - this.y) ** 2 <= viewRadius ** 2;
  }
}

const cellOf = (tiles) => Math.min(Math.max(Math.floor(tiles / cellSide), 0), cellsAcross - 1);

class Field extends Room {
  walkers = [];
  cells = Array.from({ length: cellsAcross ** 2 }, () => []);
  lastMark = 0;
  /** Those who joined since the last tick are in no view yet. */
  shown = 0;

  onCreate() {
    this.state = new State();
    while (this.walkers.length < npcCount) this.add();
    this.onMessage(0, (client, [dx, dy]) => client.userData.walker.steer(dx, dy));
    this.onMessage(1, (client) =>
      client.send(1, client.userData.hasView ? this.truthFor(client.userData.walker) : null),
    );
    this.setTimestep(() => this.tick(), 1000 / rate);
    this.patchRate = null;
  }

  add() {
    const walker = new Walker(String(this.walkers.length));
    this.walkers.push(walker);
    this.state.entities.set(walker.name, walker.entity);
    return walker;
  }

  onJoin(client) {
    client.view = new StateView();
    client.userData = { walker: this.add(), seen: [], spare: [], hasView: false };
  }

  tick() {
    for (const cell of this.cells) cell.length = 0;
    for (let index = 0; index < this.walkers.length; ++index) {
      const walker = this.walkers[index];
      if (index < npcCount && Math.random() < 1 / rate) walker.turn();
      walker.move();
      this.cells[cellOf(walker.y) * cellsAcross + cellOf(walker.x)].push(walker);
    }
    for (const client of this.clients) this.updateView(client.view, client.userData);
    this.broadcastPatch();
    this.shown = this.walkers.length;
  }

  /** Only what enters or leaves is told to the view. */
  updateView(view, player) {
    const { walker, seen, spare: now } = player;
    const wasSeen = ++this.lastMark;
    for (const other of seen) other.mark = wasSeen;
    now.length = 0;
    const [left, right] = [cellOf(walker.x - viewRadius), cellOf(walker.x + viewRadius)];
    for (let row = cellOf(walker.y - viewRadius); row <= cellOf(walker.y + viewRadius); ++row) {
      for (let column = left; column <= right; ++column) {
        for (const other of this.cells[row * cellsAcross + column]) {
          if (!walker.sees(other)) continue;
          if (other.mark !== wasSeen) view.add(other.entity);
          other.mark = 0;
          now.push(other);
        }
      }
    }
    for (const other of seen) if (other.mark === wasSeen) view.remove(other.entity);
    player.seen = now;
    player.spare = seen;
    player.hasView = true;
  }

  truthFor(walker) {
    const seen = this.walkers.slice(0, this.shown).filter((other) => walker.sees(other));
    return seen.map(({ name, entity }) => [name, entity.x, entity.y]);
  }
}

const transport = new WebSocketTransport({ pingInterval: 0, perMessageDeflate: false });
const server = new Server({ transport, greet: false });
server.define("field", Field);
await server.listen(0, "127.0.0.1");
console.log(`ready http=127.0.0.1:${transport.server.address().port}`);
