import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { COLUMNS, SHEET, drag, drawn, hamletKit, stateOf } from "./kits.js";
import { chooseFiles, press } from "./maps.js";
import { PHONE, ROOT, until, useBrowser } from "./support.js";

const install = useBrowser();
const NATURE = join(ROOT, "data/examples/village/nature.png");

const list = (tab) => tab.getByRole("grid", { name: "Elements" });
const row = (tab, name) => list(tab).getByRole("row", { name });
const selected = (tab) => list(tab).locator('[aria-selected="true"] b').allTextContents();
const total = async (tab) => Number(await list(tab).getAttribute("aria-rowcount"));
const elementsOf = async (tab) => (await stateOf(tab)).tilesets[0].elements;
const tilesOn = ({ layers }, type) => layers.find((layer) => layer.type === type)?.tiles ?? [];

async function choose(tab, menu, item) {
  await press(tab, menu);
  await tab.getByRole("menuitem", { name: item }).click();
}

async function undo(tab, elements) {
  await tab.getByRole("button", { name: "Undo" }).first().click();
  await until(async () => (await total(tab)) === elements);
}

async function openHamlet(mw) {
  await hamletKit(mw);
  const tab = await mw.open({ mode: "tileset" });
  await row(tab, "well-001").waitFor();
  return tab;
}

test("a bare sheet gets layers, roles, a spot and an animation, which outlast a reload", async (t) => {
  const mw = await install(t);
  const tab = await mw.open({ mode: "tileset" });
  await chooseFiles(tab, tab.getByRole("button", { name: "Upload a sheet…" }), SHEET);
  await tab.getByText(/20 × \d+ tiles, \d+ elements found/).waitFor();
  await press(tab, "Add the sheet");
  await list(tab).waitFor();

  await drag(tab, COLUMNS, [13, 8]);
  assert.match(
    await tab.getByLabel("Under the cursor").textContent(),
    /^Row 8, column 13, tile 173 · element-\d+ · blocks the way$/,
  );
  const [oak] = await selected(tab);
  await tab.keyboard.press("Enter");
  // A tile that no longer blocks stays in the picture.
  await drag(tab, COLUMNS, [13, 8]);
  await tab.getByRole("radio", { name: /Blocks and hides/ }).click();
  await drag(tab, COLUMNS, [12, 7], [13, 7]);
  assert.doesNotMatch(
    await tab.locator(".tileset-view").innerText(),
    /cluster|-player|collisions/i,
  );

  await tab.getByRole("radio", { name: "Map" }).click();
  await press(tab, "Choose the ground");
  await drag(tab, COLUMNS, [16, 1]);
  await tab.locator('[data-key="slot Path 0"]').click();
  await drag(tab, COLUMNS, [0, 0], [2, 2]);

  await tab.getByRole("tab", { name: "Spots" }).click();
  await tab.getByRole("button", { name: /spot/ }).click();
  await tab.locator('[data-key="slot Fill 0"]').click();
  await drag(tab, COLUMNS, [5, 0], [7, 2]);

  await tab.getByRole("tab", { name: "Animations" }).click();
  await tab.getByRole("button", { name: /animation/ }).click();
  await drag(tab, COLUMNS, [12, 4], [14, 4]);
  await press(tab, "Remove frame 3");
  await press(tab, "Remove frame 2");
  await tab.keyboard.press("Control+z");

  const state = await stateOf(tab);
  const [{ elements, tileOptions, spots, tileAnimations }] = state.tilesets;
  const tree = elements.find(({ name }) => name === oak);
  assert.deepEqual(tilesOn(tree, "below-player"), [[8, 13]]);
  assert.deepEqual(tilesOn(tree, "collisions-over-player").map(String), ["7,12", "7,13"]);
  assert.deepEqual([tileOptions.groundTile, tileOptions.pathTile], [36, 21]);
  assert.equal(tileOptions.surroundingTiles["1,-1"], 40);
  assert.deepEqual([spots[0].spotTile, spots[0].surroundingTiles["-1,1"]], [26, 7]);
  assert.deepEqual(
    tileAnimations[0].frames.map(({ tile }) => tile),
    [92, 93],
  );

  await tab.getByRole("radio", { name: "Map" }).click();
  assert.equal((await drawn(tab)).count, elements.length + 1);
  await tab.reload();
  assert.deepEqual(await stateOf(tab), state);
});

test("many elements are selected, merged, split, set and deleted, each in one step", async (t) => {
  const tab = await openHamlet(await install(t));
  const original = await elementsOf(tab);

  await row(tab, "cottage-001").click();
  await row(tab, "oak-001").click({ modifiers: ["Shift"] });
  await row(tab, "house-001").click({ modifiers: ["Control"] });
  assert.deepEqual(await selected(tab), ["cottage-001", "oak-001"]);
  await row(tab, "pine-001").dragTo(row(tab, "well-001"));
  assert.deepEqual(await selected(tab), ["pine-001", "well-001"]);
  for (const key of ["Home", "Shift+ArrowDown", "Control+End", "Space"]) await list(tab).press(key);
  assert.deepEqual(await selected(tab), ["bush-001", "cottage-001", "well-001"]);
  await tab.keyboard.press("Escape");
  assert.deepEqual(await selected(tab), []);
  await drag(tab, COLUMNS, [13, 9], [16, 7]);
  await tab.keyboard.down("Control");
  await drag(tab, COLUMNS, [7, 7]);
  await tab.keyboard.up("Control");
  assert.deepEqual(await selected(tab), ["house-001", "oak-001", "pine-001"]);

  await press(tab, "Merge");
  assert.deepEqual([await selected(tab), await total(tab)], [["house-001"], 4]);
  await choose(tab, "Split…", "Into parts that do not touch");
  assert.deepEqual(await selected(tab), ["house-001", "house-002", "house-003"]);
  const layersOf = (elements) => elements.map(({ layers }) => layers);
  assert.deepEqual(layersOf(await elementsOf(tab)), layersOf(original));

  await choose(tab, "Blocking…", "Only the bottom row");
  await press(tab, "How many…");
  await tab.getByLabel("How many of each").fill("5");
  await press(tab, "Set");
  await row(tab, /house-003 5 to place/).waitFor();
  const set = await elementsOf(tab);
  assert.deepEqual(
    set.map(({ quantity }) => quantity),
    [8, 3, 5, 5, 5, 1],
  );
  assert.deepEqual(
    tilesOn(set[2], "collisions").map(([y]) => y),
    [9, 9, 9, 9, 9],
  );
  assert.equal(tilesOn(set[2], "over-player").length, 20);

  await row(tab, "cottage-001").click();
  await choose(tab, "Split…", "By a grid…");
  await tab.getByLabel("Tiles across").fill("3");
  await press(tab, "Split");
  await tab.getByText("4 of 9 selected").waitFor();
  await list(tab).press("Delete");
  assert.equal(await total(tab), 5);
  await tab.getByRole("button", { name: "Delete bush-001" }).dblclick();
  assert.equal(await total(tab), 4);

  for (const elements of [5, 9, 6]) await undo(tab, elements);
  await undo(tab, 6);
  await row(tab, /house-003 2 to place/).waitFor();
  await undo(tab, 6);
  await row(tab, /house-001 2 to place · blocks 20/).waitFor();
  for (const elements of [4, 6]) await undo(tab, elements);
  assert.deepEqual(await elementsOf(tab), original);
});

test("hand edits follow a renamed element, and outlast a deleted one", async (t) => {
  const tab = await openHamlet(await install(t));
  const show = (name) => tab.getByRole("radio", { name, exact: true }).click();
  await show("Map");
  const { count } = await drawn(tab);
  for (const [done, label] of ["Oak 1 (copy 1)", "Well 1"].entries()) {
    await tab.getByLabel("Chosen element").selectOption({ label });
    const blocked = await tab.locator(".map-view .blocked").getAttribute("d");
    assert.equal(blocked.match(/M/g).length, done + 1);
    await tab.getByRole("application", { name: "The map" }).press("Delete");
    await until(async () => (await drawn(tab)).count === count - done - 1);
  }

  await show("Sheet");
  await row(tab, "oak-001").dblclick();
  await tab.getByLabel("Name", { exact: true }).selectText();
  // On the way, it has the name of another element.
  await tab.keyboard.type("well-0011");
  await tab.getByLabel("Name", { exact: true }).fill("Old tree");
  await press(tab, "All elements");
  await press(tab, "Delete well-001");
  await show("Map");
  await tab.getByText("Well 1 is not deleted: it is not on the map").waitFor();
  assert.equal((await drawn(tab)).count, count - 2);
  const labels = await tab.getByLabel("Chosen element").locator("option").allTextContents();
  assert.ok(labels.includes("Old tree 1 (copy 2)") && !labels.includes("Old tree 1 (copy 1)"));
});

test("a selection outlasts another tab's change, and two tile sizes make one map", async (t) => {
  const mw = await install(t);
  const tab = await openHamlet(mw);
  const other = await mw.open({ mode: "tileset" });
  await drag(tab, COLUMNS, [13, 7], [16, 7]);
  await press(other, "Delete bush-001");
  await tab.getByText("2 of 5 selected").waitFor();
  assert.deepEqual(await selected(tab), ["oak-001", "pine-001"]);
  await press(tab, "Delete the selected");
  await until(async () => (await total(other)) === 3);

  await press(tab, "Files");
  await chooseFiles(tab, tab.getByRole("menuitem", { name: "Add a sheet…" }), NATURE);
  await tab.getByLabel("Tile width").fill("8");
  await press(tab, "Add the sheet");
  await tab.getByLabel("Sheet in view").waitFor();
  const added = await total(tab);
  await tab.getByRole("radio", { name: "Map" }).click();
  // Three cottages, two houses, the well, the pond and the keep.
  assert.equal((await drawn(tab)).count, 8 + added);
  assert.ok(added > 0);
});

test("on a phone, taps select among thousands of pieces", async (t) => {
  const tab = await (await install(t)).open({ mode: "tileset" }, PHONE);
  await chooseFiles(tab, tab.getByRole("button", { name: "Upload a sheet…" }), SHEET);
  await tab.getByLabel("Tile width").fill("4");
  await tab.getByText(/80 × \d+ tiles/).waitFor();
  await press(tab, "Add the sheet");
  await tab.getByLabel(/Select all/).tap();
  await choose(tab, "Split…", "Into single tiles");
  const pieces = await total(tab);
  assert.ok(pieces > 2000 && (await list(tab).getByRole("row").count()) < 30);

  await tab.getByLabel(`${pieces} of ${pieces} selected`).tap();
  const box = await tab.locator(".tileset-view .board-picture").boundingBox();
  for (const x of [10.5, 30.5])
    await tab.touchscreen.tap(box.x + (x * box.width) / 80, box.y + (30.5 * box.width) / 80);
  await list(tab).locator('[aria-selected="false"]').last().tap();
  await tab.getByText(`3 of ${pieces} selected`).waitFor();
  await tab.getByRole("button", { name: "Delete the selected" }).tap();
  assert.equal(await total(tab), pieces - 3);
  assert.ok(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
