import assert from "node:assert/strict";
import { test } from "node:test";
import { ChangedTiles } from "passerby-client";
import { importFromThePage } from "./support.js";

const { Prediction, Terrain } = await importFromThePage(
  'export * from "./world/prediction.js"; export * from "./world/terrain.js";',
);

const [lagMs, frameMs, speed] = [200, 10, 4];
/** A row of eight tiles, the last of which is a wall. */
const terrain = new Terrain({ area: { x: 0, y: 0, width: 8, height: 1 }, blocked: [0x80] });

/** Where the character is drawn in each frame, if the server lets it walk east as far as `limit`. */
function drawn(order, limit) {
  const prediction = new Prediction();
  const places = [];
  for (let now = 0; now <= 3000; now += frameMs) {
    const x = Math.min(0.5 + (Math.max(now - lagMs, 0) * speed) / 1000, limit);
    const reported = { x, y: 0.5, vx: now >= lagMs && x < limit ? speed : 0, vy: 0 };
    places.push(prediction.advance(now, { reported, lagMs, speed, terrain }).x);
    if (now === 0) order(prediction);
  }
  return places;
}

const steerEast = (prediction) => prediction.steer({ x: 1, y: 0 }, 0);

test("the character sets off at once, keeps an even pace, and stops at a wall", () => {
  const places = drawn(steerEast, 6.98);
  for (let frame = 1; frame < 100; frame++)
    assert.ok(Math.abs(places[frame] - places[frame - 1] - 0.04) < 0.005, `frame ${frame}`);
  assert.ok(Math.max(...places) < 7);
});

test("it knows the tiles that scripts have blocked and opened", () => {
  const changed = new ChangedTiles();
  changed.apply({ body: { case: "tiles", value: { blocked: [2, 0], opened: [7, 0] } } });
  const known = new Terrain({ area: { x: 0, y: 0, width: 8, height: 1 }, blocked: [0x80] }, changed);
  assert.equal(known.slide({ x: 1.9, y: 0.5 }, 0.2, 0).x, 1.9);
  assert.ok(known.slide({ x: 6.9, y: 0.5 }, 0.2, 0).x > 7);
});

test("it does not run past the tile that was clicked", () => {
  const places = drawn((prediction) => prediction.walkTo({ x: 3.5, y: 0.5 }, 0), 3.5);
  assert.ok(places[1] > 0.5);
  assert.ok(Math.abs(Math.max(...places) - 3.5) < 0.01);
});

test("it returns to where the server says, if the server does not move it", () => {
  const places = drawn(steerEast, 0.5);
  assert.ok(Math.max(...places) > 1);
  assert.ok(Math.abs(places.at(-1) - 0.5) < 0.001);
});

test("an errand goes round a wall, and stops in front of a counter", () => {
  // Three columns and three rows. The middle column is blocked, but for its last tile.
  const area = { x: 0, y: 0, width: 3, height: 3 };
  const [here, merchant] = [0.5, 2.5].map((x) => ({ x, y: 0.5 }));
  const spotWith = (lowWalls) => new Terrain({ area, blocked: [0b10010], lowWalls }).spotToReach(here, merchant, 2.25);
  assert.deepEqual(spotWith([]), { x: 2.5, y: 2.5 });
  assert.deepEqual(spotWith([0b10]), here);
});
