import assert from "node:assert/strict";
import { ann, Stage, welcome } from "../stage.js";

const wolf = { id: 2, kind: "npc", name: "Wolf", npcKind: "wolf", x: 1, y: 1, vx: 4, vitals: { hp: 9, maxHp: 9 } };

function snapshot(tick, changes) {
  return { snapshot: { tick, ...changes } };
}

function viewCase(feature, name, run) {
  return {
    name: `${feature}: ${name}`,
    needs: ["transport", feature],
    async run(driver, t) {
      const { peer, player } = await Stage.playing(driver, t);
      await run(peer, (tick) => player.view(tick));
    },
  };
}

export const viewCases = [
  viewCase("view", "objects enter, go on as they were going, and leave", async (peer, view) => {
    await peer.show(snapshot(110, { enter: [wolf] }));
    assert.deepEqual((await view(115)).objects, [ann, { ...wolf, x: 2 }]);
    await peer.show(snapshot(120, { leave: [wolf.id] }));
    assert.deepEqual((await view(120)).objects, [ann]);
  }),

  viewCase("view", "an update keeps the appearance, unless it has a kind", async (peer, view) => {
    await peer.show(snapshot(110, { enter: [wolf] }), snapshot(120, { update: [{ id: 2, x: 3, y: 1, vx: -2 }] }));
    assert.deepEqual((await view(130)).objects, [ann, { ...wolf, x: 2, vx: -2 }]);
    const dog = { id: 2, kind: "npc", name: "Dog", x: 2, y: 1 };
    await peer.show(snapshot(130, { update: [dog] }));
    assert.deepEqual((await view(140)).objects, [ann, dog]);
  }),

  viewCase("view", "a teleport brings an epoch, and a welcome forgets all objects", async (peer, view) => {
    await peer.show({ teleport: { epoch: 2 } });
    assert.equal((await view(100)).epoch, 2);
    await peer.show(welcome({ epoch: 3, tick: 7 }), snapshot(7, { enter: [wolf] }));
    const { epoch, objects } = await view(7);
    assert.deepEqual({ epoch, objects }, { epoch: 3, objects: [wolf] });
  }),

  viewCase("interpolation", "a turn is drawn without a jump, and a teleport with one", async (peer, view) => {
    await peer.show(
      snapshot(110, { enter: [wolf] }),
      snapshot(120, { update: [{ id: 2, x: 2.8, y: 1.2, vy: 4 }] }),
      snapshot(130, { update: [{ id: 2, x: 50, y: 50 }] }),
    );
    for (const [tick, ...place] of [
      [109, 1, 1],
      [115.25, 2.05, 1],
      [119, 2.8, 1],
      [119.5, 2.8, 1.1],
      [120, 2.8, 1.2],
      [129.5, 2.8, 3],
      [130, 50, 50],
    ]) {
      const { x, y } = (await view(tick)).objects[1];
      assert.deepEqual([tick, x, y], [tick, ...place]);
    }
  }),

  viewCase("facing", "an object faces the way that it last walked, unless it is shoved", async (peer, view) => {
    const still = { id: 2, x: 1, y: 1 };
    await peer.show(snapshot(101, { enter: [{ ...still, kind: "npc" }] }));
    const steps = [
      [{ kind: "npc", facing: 90 }, 90],
      [{ vx: -2, vy: -2 }, 225],
      [{}, 225],
      [{ kind: "npc", facing: 225, shoved: true, vx: 8 }, 225],
    ];
    for (const [index, [change, facing]] of steps.entries()) {
      await peer.show(snapshot(102 + index, { update: [{ ...still, ...change }] }));
      assert.equal((await view(102 + index)).facings[2], facing);
    }
  }),

  viewCase("projectiles", "each flies from its launch to its landing, or out of range", async (peer, view) => {
    const shots = [1, 2, 3].map((id) => ({ id, vx: 10, vy: -5 }));
    const launch = { launch: { tick: 110, until: 130, kind: "arrow", x: 1, y: 9, shots } };
    // One may come twice, and another may end that was never seen.
    await peer.show(launch, launch, { landing: { tick: 114, impacts: [{ id: 1 }], expired: [2, 99] } });
    const flying = (ids, x, y) => ids.map((id) => ({ id, kind: "arrow", x, y }));
    assert.deepEqual((await view(109)).projectiles, []);
    assert.deepEqual((await view(112)).projectiles, flying([1, 2, 3], 2, 8.5));
    assert.deepEqual((await view(114)).projectiles, flying([3], 3, 8));
    assert.deepEqual((await view(130)).projectiles, []);
    await peer.show(welcome());
    assert.deepEqual((await view(112)).projectiles, []);
  }),

  viewCase("panels", "an update replaces the first widget of its id, however deep", async (peer, view) => {
    const bar = (value) => ({ id: "heat", bar: { value, most: 9 } });
    const forge = (first) => ({
      name: "forge",
      state: "open",
      body: [{ list: { widgets: [{ row: { widgets: [{ text: { text: "Heat" } }, first] } }] } }, bar(1)],
    });
    const update = (name) => ({ panel: { name, state: "update", body: [{ ...bar(7), id: "none" }, bar(5)] } });
    await peer.show({ panel: forge(bar(1)) }, update("forge"), update("one that is not open"));
    assert.deepEqual((await view(100)).panels, [forge(bar(5))]);
  }),

  viewCase("panels", "each closes by its name, and all at a welcome", async (peer, view) => {
    const [bank, well] = ["bank", "well"].map((name) => ({ name, state: "open" }));
    await peer.show({ panel: bank }, { panel: well }, { panel: { name: "bank", state: "closed" } });
    assert.deepEqual((await view(100)).panels, [well]);
    await peer.show(welcome());
    assert.deepEqual((await view(100)).panels, []);
  }),

  viewCase("tiles", "scripts' changes add up, until they start afresh or a welcome comes", async (peer, view) => {
    const tiles = async () => (await view(100)).tiles.map((each) => `${each}`).sort();
    await peer.show({ tiles: { blocked: [1, 2, -3, 4], opened: [5, 6] } }, { tiles: { opened: [1, 2] } });
    assert.deepEqual(await tiles(), ["-3,4,true", "1,2,false", "5,6,false"]);
    await peer.show({ tiles: { blocked: [7, 8], afresh: true } });
    assert.deepEqual(await tiles(), ["7,8,true"]);
    await peer.show(welcome());
    assert.deepEqual(await tiles(), []);
  }),
];
