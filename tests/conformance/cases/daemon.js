import assert from "node:assert/strict";
import { Daemon, Folder, password } from "../../web/support.js";
import { newGame } from "../game.js";
import { Player, rounded } from "../player.js";

const registration = { register: { name: "Ann", password } };
const secureSchemes = ["tls", "wss"];

async function serve(t, scheme) {
  const game = newGame(t);
  const daemon = await Daemon.start(t, game, secureSchemes.includes(scheme) ? game.certify().settings : {});
  return { daemon, game, url: scheme.startsWith("ws") ? daemon.url : `${scheme}://127.0.0.1:${daemon.port}` };
}

async function exchangeValues(player) {
  const values = [{ name: "路人甲", list: [-(2 ** 53), "", [3]] }];
  await player.send({ custom: { kind: "echo", values } });
  assert.deepEqual((await player.hear("custom")).values, values);
}

async function walk(player) {
  await player.send({ move: { x: 5, y: 5 } });
  // Once it stands at its goal, no later snapshot can overtake the answer.
  for (let self; self?.x !== 5.5 || self.y !== 5.5 || self.vx || self.vy; )
    self = (await player.hear("snapshot")).update?.[0];
  await player.send({ look: {} });
  const truth = await player.hear("view");
  const { objects } = await player.view(truth.tick);
  const places = (list) => list.map(({ id, name, x, y }) => rounded({ id, name, x, y })).sort((a, b) => a.id - b.id);
  assert.deepEqual(places(objects), places(truth.objects));
}

async function operatePanel(player) {
  await player.send({ custom: { kind: "well" } });
  const [field, { row }] = (await player.hear("panel")).body;
  const entries = [{ control: field.control, text: "Rain" }];
  await player.send({ panel: { panel: "well", control: row.widgets[0].control, entries } });
  await player.hear("panel");
  assert.equal((await player.view(0)).panels[0].body[1].row.widgets[1].text.text, "Rain");
}

async function outliveCrash(player, daemon) {
  await daemon.stop("SIGKILL");
  await daemon.launch();
  await player.hear("welcome");
  await exchangeValues(player);
}

export const daemonCases = [
  ...["tcp", "ws", ...secureSchemes].map((scheme) => ({
    name: `${scheme}: plays against the real server`,
    needs: [scheme],
    async run(driver, t) {
      const { daemon, game, url } = await serve(t, scheme);
      if (secureSchemes.includes(scheme)) await driver.ask("trust", game.path("certificate.pem"));
      const player = await new Player(driver).connect(t, url, registration);
      await player.hear("snapshot");
      await exchangeValues(player);
      if (driver.features.includes("view")) await walk(player);
      if (driver.features.includes("panels")) await operatePanel(player);
      if (driver.features.includes("reconnection")) await outliveCrash(player, daemon);
      await player.send({ logout: {} });
      assert.equal(await player.givesUp(), "logged_out");
    },
  })),
  ...secureSchemes.map((scheme) => ({
    name: `${scheme}: refuses a certificate that it was not told to trust`,
    needs: [scheme],
    async run(driver, t) {
      const { url } = await serve(t, scheme);
      const other = new Folder(t);
      other.certify();
      await driver.ask("trust", other.path("certificate.pem"));
      const player = await new Player(driver).connect(t, url, registration);
      await assert.rejects(player.hear("welcome"), /gave up with 'disconnected'/);
    },
  })),
];
