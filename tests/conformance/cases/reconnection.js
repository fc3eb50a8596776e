import assert from "node:assert/strict";
import { ann, Stage, welcome } from "../stage.js";

const resumed = { login: { session: "first", character: "Ann" } };

function reconnection(name, run) {
  return {
    name: `reconnection: ${name}`,
    needs: ["transport", "reconnection"],
    run: async (driver, t) => run(await Stage.playing(driver, t)),
  };
}

export const reconnectionCases = [
  reconnection("comes back with the newest token and character, and no password", async ({ stage, peer }) => {
    const mule = { ...ann, id: 5, name: "Mule" };
    await peer.show(welcome({ id: mule.id }), { snapshot: { tick: 100, enter: [mule, ann] } });
    await peer.show({ session: { token: "second" } });
    peer.drop();
    assert.deepEqual((await stage.greeting()).command, { login: { session: "second", character: "Mule" } });
  }),

  reconnection("comes back after a damaged frame", async ({ stage, peer }) => {
    peer.write(Buffer.of(0));
    assert.deepEqual((await stage.greeting()).command, resumed);
  }),

  reconnection("forgets the half of a frame that a lost connection left", async ({ stage, peer }) => {
    peer.write(Buffer.of(100, 0));
    peer.drop();
    await (await stage.greeting()).peer.admit();
  }),

  reconnection("refuses commands while it is away, and never sends them later", async ({ stage, peer, player }) => {
    peer.drop();
    const { peer: second } = await stage.greeting();
    assert.equal(await player.send({ buy: { item: "sword", count: 1 } }), false);
    await second.admit();
    assert.equal(await player.send({ look: {} }), true);
    assert.deepEqual(await second.command(), { look: {} });
  }),

  reconnection("asks for the player's language again, before the login", async ({ stage, peer, player }) => {
    await player.send({ language: { tag: "es" } });
    await peer.command();
    peer.drop();
    const { peer: second, command } = await stage.greeting();
    assert.deepEqual(command, { language: { tag: "es" } });
    assert.deepEqual(await second.command(), resumed);
  }),

  ...["busy", "unavailable", "throttled", "zone_full", "shutting_down", "timeout"].map((code) =>
    reconnection(`tries again after '${code}'`, async ({ stage, peer }) => {
      peer.drop();
      (await stage.greeting()).peer.refuse(code);
      assert.deepEqual((await stage.greeting()).command, resumed);
    }),
  ),

  ...["bad_session", "unknown_character"].map((code) =>
    reconnection(`gives up when its return meets '${code}'`, async ({ stage, peer, player }) => {
      peer.drop();
      (await stage.greeting()).peer.refuse(code);
      assert.equal(await player.givesUp(), code);
    }),
  ),

  ...["replaced", "kicked", "banned", "logged_out"].map((code) =>
    reconnection(`stays away after '${code}'`, async ({ peer, player }) => {
      peer.refuse(code);
      peer.drop();
      assert.equal(await player.givesUp(), code);
    }),
  ),
];
