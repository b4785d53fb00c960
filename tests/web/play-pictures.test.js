/* The page's map in play: it follows doors, and shows players no more of a picture than they know. */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { useBrowser } from "./support.js";
import { Game } from "./table.js";

const install = useBrowser();

/** The colour near the middle of a cell of a tab's map. */
function colorAt(tab, x, y) {
  return tab.evaluate(
    (cell) => {
      const { view } = window.mapwright;
      const box = view.toScreen({ ...cell, width: 1, height: 1 });
      const at = [box.x + box.width * 0.68, box.y + box.height * 0.5];
      const [left, top] = at.map((pixels) => Math.round(pixels * devicePixelRatio));
      return [...view.canvas.getContext("2d").getImageData(left, top, 1, 1).data].slice(0, 3);
    },
    { x, y },
  );
}

test("a door is drawn again as it opens, and only the lists near it are asked for", async (t) => {
  const mw = await install(t);
  const node = "hall";
  const ops = [
    { op: "node.create", id: node, name: "Hall", kind: "interior", width: 96, height: 8 },
    { op: "room", node, x: 0, y: 0, width: 96, height: 7 },
    { op: "paint", node, x: 5, y: 6, tile: "interior-door" },
  ];
  const game = new Game(mw, await mw.campaign("Doors", { ops }));
  await game.call("party.teleport", { node, x: 5, y: 4 });
  const tabs = [await game.gm(), await game.guest()];
  for (const tab of tabs) {
    await tab.evaluate(() => window.mapwright.view.centerOn({ x: 24, y: 4 }, 16, true));
    await game.rest(tab);
    const [red, , blue] = await colorAt(tab, 5, 6);
    assert.ok(red > 1.7 * blue, "it is wood");
    await tab.evaluate(() => {
      const { replica } = window.mapwright;
      const call = replica.call.bind(replica);
      window.asked = [];
      replica.call = (method, params, ...rest) => {
        if (method === "node.draw" && params.layers.includes("tiles"))
          window.asked.push(...params.areas.filter(({ tag }) => tag).map(({ x }) => x));
        return call(method, params, ...rest);
      };
    });
  }
  await game.apply({ op: "feature.set", node, kind: "door", x: 5, y: 6, state: "open" });
  for (const tab of tabs) {
    await game.rest(tab);
    const [red, , blue] = await colorAt(tab, 5, 6);
    assert.ok(red < 1.45 * blue, "it is floor");
    assert.deepEqual(new Set(await tab.evaluate(() => window.asked)), new Set([0]));
  }
});

test("a picture shows whole to the GM, and to players as the fog lifts", async (t) => {
  const mw = await install(t);
  const folder = mkdtempSync(join(tmpdir(), "picture-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const game = new Game(mw, await mw.campaign("Picture"));
  const blank = await mw.open();
  const png = await blank.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 100 });
    for (const [i, fillStyle] of ["#c80000", "#00c800"].entries())
      Object.assign(canvas.getContext("2d"), { fillStyle }).fillRect(i * 200, 0, 200, 100);
    return canvas.toDataURL().split(",")[1];
  });
  await blank.close();
  writeFileSync(join(folder, "picture.png"), Buffer.from(png, "base64"));
  const layers = [{ type: "imagelayer", name: "Picture", image: "picture.png" }];
  const size = { width: 20, height: 5, tilewidth: 20, tileheight: 20 };
  const path = join(folder, "map.tmj");
  writeFileSync(path, JSON.stringify({ type: "map", ...size, layers, tilesets: [] }));
  const { node } = await game.call("node.import", { input: { path } });
  await game.apply({ op: "node.update", node, kind: "region", scale: "1 mi" });
  await game.call("party.teleport", { node, x: 3, y: 2 });
  await game.apply({ op: "hide", node, x: 8, y: 0, width: 12, height: 5 });
  const [gm, player] = [await game.gm(), await game.guest()];
  for (const tab of [gm, player]) {
    await tab.evaluate(() => window.mapwright.view.centerOn({ x: 10, y: 2.5 }, 30, true));
    await game.rest(tab);
    assert.deepEqual(await colorAt(tab, 2, 2), [200, 0, 0]);
  }
  assert.ok((await colorAt(gm, 15, 2))[1] > 70 && (await colorAt(player, 15, 2))[1] < 40);
  await game.apply({ op: "reveal", node, x: 14, y: 1, width: 3, height: 3 });
  await game.rest(player);
  assert.deepEqual(await colorAt(player, 15, 2), [0, 200, 0]);
});
