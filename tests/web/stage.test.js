import assert from "node:assert/strict";
import { test } from "node:test";
import { launchChromium, Visitor } from "./browser.js";
import { Daemon, Folder, until } from "./support.js";

const grids = {
  isometric: 'orientation="isometric" tilewidth="64" tileheight="32"',
  staggered: 'orientation="staggered" tilewidth="64" tileheight="32" staggeraxis="x" staggerindex="even"',
  hexagonal:
    'orientation="hexagonal" tilewidth="64" tileheight="32" staggeraxis="y" staggerindex="odd" hexsidelength="16"',
};
/** `*` is the one red tile, and a wall stands between it and the start at (1, 1). */
const drawing = ["......", "......", "####..", "......", "..*...", "......"];

/** Grass, a tall wall and a red tile, each 64 × 64 with its cell at the bottom. `blue` tells the maps' reds apart. */
function paintTiles({ isHexagonal, blue }) {
  const canvas = new OffscreenCanvas(192, 64);
  const pen = canvas.getContext("2d");
  const outline = isHexagonal ? "m32 0 32 8v16l-32 8-32-8v-16z" : "m32 0 32 16-32 16-32-16z";
  for (const [index, colour] of ["#486", "#998", `rgb(255 0 ${blue})`].entries()) {
    Object.assign(pen, { fillStyle: colour, strokeStyle: "#243" });
    for (let top = 32; top >= (index === 1 ? 12 : 32); top--) {
      pen.setTransform(1, 0, 0, 1, 64 * index, top);
      pen.fill(new Path2D(outline));
    }
    pen.stroke(new Path2D(outline));
  }
  return canvas.convertToBlob().then(async (image) => [...new Uint8Array(await image.arrayBuffer())]);
}

function middleOfTheRed(blue) {
  const canvas = document.querySelector(".stage canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const sum = { x: 0, y: 0, count: 0 };
  for (let pixel = 0; 4 * pixel < data.length; pixel++) {
    if (data[4 * pixel] < 250 || data[4 * pixel + 1] > 0 || data[4 * pixel + 2] !== blue) continue;
    sum.x += pixel % canvas.width;
    sum.y += Math.floor(pixel / canvas.width);
    sum.count++;
  }
  return sum.count > 0 && { x: sum.x / sum.count, y: sum.y / sum.count };
}

function mapOf(name) {
  const layer = (title, gids) =>
    `<layer name="${title}" width="6" height="6"><data encoding="csv">${[...drawing.join("")].map((each) => gids[each] ?? 0)}</data></layer>`;
  return `<map ${grids[name]} width="6" height="6">
    <tileset firstgid="1" name="tiles" tilewidth="64" tileheight="64"><image source="${name}.png"/></tileset>
    ${layer("ground", { ".": 1, "*": 3 })}${layer("collision", { "#": 2 })}</map>`;
}

test("the stage", async (t) => {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const game = new Folder(t);
  const easel = await browser.newPage();
  for (const [blue, name] of Object.keys(grids).entries()) {
    const image = await easel.evaluate(paintTiles, { isHexagonal: name === "hexagonal", blue });
    game.write(`config/maps/${name}.png`, Buffer.from(image));
    game.write(`config/maps/${name}.tmx`, mapOf(name));
  }
  game.write("config/items.json", '{"pelt": {}, "fang": {}, "wolf meat": {}}');
  game.write(
    "scripts/player.npc",
    '.var pile; .command loot, loot; loot: spawn_item pile, "pelt", 1; spawn_item pile, "fang", 1; spawn_item pile, "wolf meat", 1',
  );
  const daemon = await Daemon.start(t, game, { walk_speed: 12, player_script: "player" });
  const ann = await Visitor.register(browser, daemon, "Ann", { query: "?renderer=canvas" });
  const place = () => JSON.parse(daemon.ctl("--json", "who")).players[0];

  for (const [blue, name] of Object.keys(grids).entries()) {
    await t.test(`on a map that is ${name}, a click on a tile as it is drawn leads round the walls to it`, async () => {
      daemon.ctl("teleport", "Ann", name, "1", "1");
      const { x, y } = await until("the red tile", () => ann.page.evaluate(middleOfTheRed, blue));
      await ann.page.locator(".stage").dispatchEvent("pointerdown", { button: 0, clientX: x, clientY: y });
      await until("the walk", () => place().x === 2 && place().y === 4);
      assert.equal(place().zone, name);
      await ann.capture(name);
    });
  }

  await t.test("the names of things that lie together do not cover each other", async () => {
    await ann.say("/loot");
    const names = ann.page.locator(".label .name");
    await names.nth(3).waitFor();
    const boxes = await names.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    boxes.sort((a, b) => a.top - b.top);
    for (const [index, box] of boxes.slice(1).entries()) assert.ok(box.top >= boxes[index].bottom - 1);
    await ann.capture("loot");
  });
  assert.deepEqual(ann.errors, []);
});
