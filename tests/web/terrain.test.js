/* The terrain brush in the editor. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { daemonCells, press, stroke } from "./maps.js";
import { until, useBrowser } from "./support.js";

const install = useBrowser();

/** Runs in the page. */
function paintSheet() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 8 });
  canvas.getContext("2d").fillRect(0, 0, 128, 8);
  return canvas.toDataURL().split(",")[1];
}

test("a terrain from the palette fits its neighbours, and a plain tile does not", async (t) => {
  const mw = await install(t);
  const campaign = await mw.campaign("Terrains");
  const tab = await mw.open({ campaign });
  writeFileSync(join(mw.home, "sheet.png"), Buffer.from(await tab.evaluate(paintSheet), "base64"));
  // A tile's id has a bit for each corner that is water, clockwise from the top right.
  const wangtiles = Array.from({ length: 16 }, (_, tileid) => ({
    tileid,
    wangid: [0, 1, 2, 3].flatMap((corner) => [0, 1 + ((tileid >> corner) & 1)]),
  }));
  const colors = [{ name: "Meadow" }, { name: "Lake" }];
  const size = { width: 8, height: 8 };
  const tiles = { tilewidth: 8, tileheight: 8 };
  const wangsets = [{ name: "Land", type: "corner", colors, wangtiles }];
  const tilesets = [{ firstgid: 1, name: "own", image: "sheet.png", ...tiles, wangsets }];
  const layers = [{ type: "tilelayer", name: "Ground", ...size, data: Array(64).fill(1) }];
  const path = join(mw.home, "map.tmj");
  writeFileSync(path, JSON.stringify({ type: "map", ...size, ...tiles, tilesets, layers }));
  const { node } = await mw.call("node.import", { campaign, input: { path } });
  const shows = (y, wanted) =>
    until(async () => {
      const cells = await daemonCells(mw, campaign, node);
      return [1, 2, 3, 4, 5].map((x) => cells[`${x},${y}`][0].slice(2)).join(" ") === wanted;
    });

  await press(tab, "Lake");
  await stroke(tab, [2, 2], [4, 2]);
  await shows(1, "2 6 6 6 4");
  await shows(2, "3 15 15 15 12");

  await tab.locator('.tiles button[value="0:15 false"]').click();
  assert.equal(
    await tab.getByRole("button", { name: "Lake" }).getAttribute("aria-pressed"),
    "false",
  );
  await stroke(tab, [3, 6]);
  await shows(6, "0 0 15 0 0");
});
