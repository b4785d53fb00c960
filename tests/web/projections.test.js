/* Isometric, staggered and hex maps in the editor. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Projection } from "../../web/page/map/projection.js";
import { beginStroke, colorAt, daemonCells, finish, press, reaches, stroke } from "./maps.js";
import { clickCell, until, useBrowser } from "./support.js";
import { Game } from "./table.js";

const install = useBrowser();

const hexes = { kind: "hexagonal", tileWidth: 28, tileHeight: 32, hexSide: 16 };
const diamonds = { kind: "staggered", tileWidth: 64, tileHeight: 32 };
/** Each layout, with the top left pixels of cells 2,3 and 3,2 in Tiled. */
const LAYOUTS = [
  [{ ...diamonds, kind: "isometric" }, [-64, 80], [0, 80]],
  [{ ...diamonds, staggerAxis: "y", staggerIndex: "odd" }, [160, 48], [192, 32]],
  [{ ...diamonds, staggerAxis: "x", staggerIndex: "even" }, [64, 112], [96, 64]],
  [{ ...hexes, staggerAxis: "y", staggerIndex: "even" }, [56, 72], [98, 48]],
  [{ ...hexes, staggerAxis: "x", staggerIndex: "odd" }, [44, 96], [66, 80]],
];

test("cells lie where Tiled has them, and each side has its neighbour behind it", () => {
  for (const [layout, ...pixels] of LAYOUTS) {
    const projection = new Projection(layout);
    const pixelOf = (x, y) =>
      Object.values(projection.box({ x, y }))
        .slice(0, 2)
        .map((at) => Math.round(at * layout.tileWidth) + 0);
    const same = (a, b) => assert.equal(`${a.x},${a.y}`, `${b.x},${b.y}`, JSON.stringify(layout));
    assert.deepEqual([pixelOf(2, 3), pixelOf(3, 2)], pixels);
    for (let i = 0; i < 36; i++) {
      const cell = { x: (i % 6) - 3, y: Math.floor(i / 6) - 3 };
      const [middle, corners] = [projection.middle(cell), projection.corners(cell)];
      const cellToward = ({ x, y }, part) =>
        projection.cellAt({
          x: middle.x + (x - middle.x) * part,
          y: middle.y + (y - middle.y) * part,
        });
      projection.neighbours(cell).forEach((near, side) => {
        const [from, to] = [corners[side], corners[(side + 1) % corners.length]];
        same(cellToward(from, 0.97), cell);
        same(cellToward({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, 1.03), near);
      });
      const line = [cell, ...projection.line(cell, { x: 4, y: 7 })];
      same(line.at(-1), { x: 4, y: 7 });
      assert.ok(line.slice(1).every((next, j) => projection.steps(line[j], next) === 1));
    }
    assert.equal(
      projection.patch({ x: 1, y: 1 }, 5).reduce((sum, { width }) => sum + width ** 2, 0),
      projection.hex ? 19 : 25,
    );
  }
});

/** Runs in the page. A green diamond, and a red pillar that stands on one and is three times as high. */
function paintSheet() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 96 });
  const context = canvas.getContext("2d");
  Object.assign(context, { fillStyle: "#00c800" }).fill(new Path2D("M32 63l34 17-34 17-34-17z"));
  Object.assign(context, { fillStyle: "#c80000" }).fill(new Path2D("M80 0h32v88h-32z"));
  return canvas.toDataURL().split(",")[1];
}

const hueOf = ({ red, green }) => (red > 180 ? "red" : green > 180 ? "green" : "dark");

test("a tall tile stands over the cells behind it, in paint and in fog; and hexes are walked", async (t) => {
  const mw = await install(t);
  const game = new Game(mw, await mw.campaign("Projections"));
  const tab = await mw.open({ campaign: game.campaign });
  writeFileSync(join(mw.home, "sheet.png"), Buffer.from(await tab.evaluate(paintSheet), "base64"));
  const size = { width: 8, height: 8 };
  const layer = (name, data) => ({ type: "tilelayer", name, ...size, data });
  const sheet = { image: "sheet.png", imagewidth: 128, imageheight: 96, columns: 2, tilecount: 2 };
  const map = {
    ...{ type: "map", orientation: "isometric", ...size, tilewidth: 64, tileheight: 32 },
    tilesets: [{ firstgid: 1, name: "own", tilewidth: 64, tileheight: 96, ...sheet }],
    layers: [
      layer("Ground", Array(64).fill(1)),
      layer(
        "Collisions",
        Array(64)
          .fill(0)
          .with(4 * 8 + 4, 2),
      ),
    ],
  };
  const path = join(mw.home, "map.tmj");
  writeFileSync(path, JSON.stringify(map));
  const { node } = await game.call("node.import", { input: { path } });
  await game.call("party.teleport", { node, x: 7, y: 7 });
  await tab.waitForFunction((id) => window.mapwright?.node?.id === id, node);
  await reaches(tab, (await game.call("campaign.get")).revision);
  const hues = async (...cells) => {
    const found = [];
    for (const cell of cells) found.push(hueOf(await colorAt(tab, ...cell)));
    return found.join(" ");
  };
  assert.equal(await hues([4, 4], [3, 3], [1, 1], [4, 3], [-1, 4]), "red red green green dark");

  // A stroke shows the pillar before the daemon has it.
  const pick = async (x, y) => {
    await tab.keyboard.press("i");
    await clickCell(tab, x, y);
  };
  await pick(4, 4);
  await beginStroke(tab, [6, 2]);
  assert.equal(await hues([5, 1]), "red");
  await tab.mouse.up();
  await until(async () => (await daemonCells(mw, game.campaign, node))["6,2"].length === 2);
  // Ground takes the place of ground, although its picture has clear corners.
  await pick(0, 7);
  await stroke(tab, [6, 2], [7, 2]);
  await until(async () => (await daemonCells(mw, game.campaign, node))["6,2"].length === 1);

  await game.apply({ op: "hide", node }, { op: "reveal", node, x: 4, y: 4, width: 4, height: 4 });
  await tab.evaluate(() => window.mapwright.setMode("play"));
  await game.rest(tab);
  await press(tab, "Player view");
  await tab.waitForFunction(() => window.mapwright.view.node !== window.mapwright.node);
  await game.rest(tab);
  assert.equal(await hues([4, 3], [2, 5]), "dark dark");
  assert.ok((await colorAt(tab, 3, 3)).red > 90, "the pillar's top is cut off");

  await tab.evaluate(() => window.mapwright.setMode("build"));
  await press(tab, "Add a map");
  await tab.getByRole("menuitem", { name: "Blank map…" }).click();
  await tab.getByRole("dialog").getByLabel("Name").fill("Marches");
  await tab.getByRole("dialog").getByLabel("Grid").selectOption({ label: "Hexes, points up" });
  await finish(tab, "Create");
  const marches = await tab.evaluate(() => window.mapwright.node.id);
  await game.call("party.teleport", { node: marches, x: 10, y: 10 });
  await game.apply(
    { op: "reveal", node: marches },
    { op: "node.update", node: marches, scale: "1 mi" },
  );
  await tab.evaluate(() => window.mapwright.setMode("play"));
  await tab.mouse.move(...(await game.aim(tab, { x: 12, y: 14 })));
  await tab.locator(".play-tip").getByText("4 steps").waitFor();
  await game.click(tab, { x: 12, y: 14 });
  await game.arrives({ x: 12, y: 14 });
  await game.rest(tab);
  await tab.keyboard.press("q");
  await game.arrives({ x: 11, y: 13 });
});
