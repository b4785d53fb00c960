import assert from "node:assert/strict";
import { test } from "node:test";
import { beginStroke, chooseTile, daemonCells, field, press, stroke, tabCells } from "./maps.js";
import { pointOf, settled, until, useBrowser } from "./support.js";

const install = useBrowser();

async function openField(t) {
  const mw = await install(t);
  const campaign = await mw.campaign("Table", { ops: field() });
  const tab = await mw.open();
  await settled(tab);
  const tool = (name) => tab.getByRole("radio", { name, exact: true }).click();
  /** Waits until the daemon has these top tiles on some cells. */
  const shows = (wanted) =>
    until(async () => {
      const cells = await daemonCells(mw, campaign);
      return Object.entries(wanted).every(([at, tile]) => cells[at]?.at(-1).startsWith(tile));
    });
  const revision = async () => (await mw.call("campaign.get", { campaign })).revision;
  return { mw, campaign, tab, tool, shows, revision };
}

test("roads, rivers, shores, walls and doors join as they are drawn", async (t) => {
  const { mw, campaign, tab, tool, shows } = await openField(t);
  await chooseTile(tab, "Road");
  await beginStroke(tab, [1, 2], [5, 2], [5, 4]);
  const guessed = await tabCells(tab);
  assert.deepEqual(
    ["1,2", "5,2", "5,3"].map((at) => guessed[at].at(-1)),
    ["road-end-e", "road-corner-sw", "road-v"],
  );
  await tab.mouse.up();
  await chooseTile(tab, "Water");
  await stroke(tab, [1, 8], [5, 8]);
  await chooseTile(tab, "River");
  await stroke(tab, [3, 0], [3, 8]);
  await shows({
    "5,2": "road-corner-sw",
    "3,2": "river-bridge-h",
    "2,7": "coast-s",
    "3,8": "water",
  });

  await tool("Room");
  await stroke(tab, [8, 1], [12, 5]);
  await stroke(tab, [10, 5], [14, 9]);
  await chooseTile(tab, "Door");
  await stroke(tab, [8, 3]);
  await stroke(tab, [12, 9]);
  await shows({
    "8,1": "interior-wall-corner-se",
    "11,5": "interior-floor",
    "8,3": "interior-door-v",
    "12,9": "interior-door-h",
  });
  await tool("Eraser");
  await stroke(tab, [10, 1]);
  await shows({ "9,1": "interior-wall-end-w" });
  await tab.keyboard.press("Control+z");
  await shows({ "9,1": "interior-wall-h" });

  // A slanting drag leaves no gap that one could see or walk through.
  await chooseTile(tab, "Town wall");
  await tool("Brush");
  await stroke(tab, [0, 10], [1, 11]);
  await shows({ "1,10": "town-wall-corner-sw" });
  await tab.waitForFunction(() => !window.mapwright.link.unsaved);
  assert.deepEqual(await tabCells(tab), await daemonCells(mw, campaign));
});

test("each rectangle of roof is a building of its own, over the ground", async (t) => {
  const { mw, campaign, tab, tool, shows } = await openField(t);
  await chooseTile(tab, "Town tile");
  await tool("Rectangle");
  await stroke(tab, [1, 1], [3, 3]);
  await stroke(tab, [4, 1], [5, 2]);
  await shows({ "3,1": "town-tile-corner-sw", "4,1": "town-tile-corner-se" });
  await tab.waitForFunction(() => !window.mapwright.link.unsaved);
  const cells = await daemonCells(mw, campaign);
  assert.equal(cells["2,2"].length, 2);
  assert.deepEqual(await tabCells(tab), cells);
});

test("a double click does a thing once, on the map, in a menu and on a button", async (t) => {
  const { mw, campaign, tab, shows, revision } = await openField(t);
  const start = await revision();
  await chooseTile(tab, "Desert");
  await tab.mouse.dblclick(...(await pointOf(tab, 2, 2)));
  await shows({ "2,2": "desert" });

  // The menu closes at the first click, and the second lands on the map.
  await tab.mouse.click(...(await pointOf(tab, 6, 3)), { button: "right" });
  await tab.getByRole("menuitem", { name: "Put the party here" }).dblclick();
  await tab.getByRole("tab", { name: "Layers" }).click();
  await tab.getByRole("button", { name: "Lock Ground" }).dblclick();
  await tab.getByRole("button", { name: "Unlock Ground" }).waitFor();
  await tab.getByRole("button", { name: "New layer" }).dblclick();
  await tab.getByRole("dialog").getByLabel("Name").fill("Roof");
  await tab.getByRole("button", { name: "Add", exact: true }).dblclick();
  await tab.getByRole("button", { name: "Roof", pressed: true }).waitFor();
  await tab.waitForFunction(() => !window.mapwright.link.unsaved);
  assert.equal(await revision(), start + 4);
  assert.equal(await tab.getByRole("dialog").count(), 0);

  // Undo is meant to be clicked in a hurry.
  await press(tab, "Undo");
  await tab.getByRole("button", { name: "Undo", exact: true }).dblclick();
  await until(async () => (await revision()) === start + 7);
  const { layers } = await mw.call("node.get", { campaign, node: "field" });
  assert.deepEqual([layers.length, layers[0].locked], [1, undefined]);
});
