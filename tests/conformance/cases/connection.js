import assert from "node:assert/strict";
import { password } from "../../web/support.js";
import { frameOf } from "../reference.js";
import { Stage } from "../stage.js";

const overEachTransport = ["tcp", "ws"].flatMap((scheme) => [
  {
    name: `${scheme}: opens with the preamble and the login, and sends commands in order`,
    needs: [scheme],
    async run(driver, t) {
      const stage = await Stage.open(driver, t, scheme);
      const { peer, command } = await stage.greeting();
      assert.deepEqual(command, { login: { name: "Ann", password } });
      await peer.admit();
      const commands = ["one", "x".repeat(10_000), "three"].map((text) => ({ chat: { text } }));
      for (const each of commands) assert.equal(await stage.player.send(each), true);
      for (const each of commands) assert.deepEqual(await peer.command(), each);
    },
  },
  {
    name: `${scheme}: hears a message of a megabyte, and a thousand small ones in order`,
    needs: [scheme],
    async run(driver, t) {
      const { peer, player } = await Stage.playing(driver, t, scheme);
      const texts = ["x".repeat(1 << 20), ...Array.from({ length: 1000 }, (_, index) => `${index}`)];
      for (const text of texts) peer.write(frameOf({ notice: { text } }));
      for (const text of texts) assert.ok((await player.hear("notice")).text === text, "a notice is out of turn");
    },
  },
  {
    name: `${scheme}: hears the server's last words before it hangs up`,
    needs: [scheme],
    async run(driver, t) {
      const { peer, player } = await Stage.playing(driver, t, scheme);
      peer.refuse("kicked");
      peer.drop();
      assert.equal(await player.givesUp(), "kicked");
    },
  },
]);

/** The first login is not tried again, so that the player learns of the failure. */
function failedLogin(name, code, answer) {
  return {
    name: `login: gives up ${name}`,
    needs: ["transport"],
    async run(driver, t) {
      const stage = await Stage.open(driver, t);
      answer((await stage.greeting()).peer);
      assert.equal(await stage.player.givesUp(), code);
      assert.equal(await stage.player.send({ look: {} }), false);
    },
  };
}

export const connectionCases = [
  ...overEachTransport,
  failedLogin("when it is refused", "bad_login", (peer) => peer.refuse("bad_login")),
  failedLogin("when the server is busy", "busy", (peer) => peer.refuse("busy")),
  failedLogin("when the server hangs up", "disconnected", (peer) => peer.drop()),
  failedLogin("on a damaged frame", "disconnected", (peer) => peer.write(Buffer.of(0))),
  {
    name: "login: plays on after a refused command",
    needs: ["transport"],
    async run(driver, t) {
      const { peer, player } = await Stage.playing(driver, t);
      for (const code of ["too_far", "busy"]) {
        peer.refuse(code);
        assert.equal((await player.hear("error")).code, code);
      }
      await player.send({ look: {} });
      assert.deepEqual(await peer.command(), { look: {} });
    },
  },
  {
    name: "epochs: names the latest in a move and a steer, unless the game has",
    needs: ["transport", "epochs"],
    async run(driver, t) {
      const { peer, player } = await Stage.playing(driver, t);
      await player.send({ move: { x: 1 } });
      assert.deepEqual(await peer.command(), { move: { x: 1, epoch: 1 } });
      await peer.show({ teleport: { epoch: 2 } });
      await player.send({ steer: { dx: 1 } });
      assert.deepEqual(await peer.command(), { steer: { dx: 1, epoch: 2 } });
      await player.send({ move: { x: 1, epoch: 1 } });
      assert.deepEqual(await peer.command(), { move: { x: 1, epoch: 1 } });
    },
  },
];
