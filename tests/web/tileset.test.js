import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chooseFiles, finish, press } from "./maps.js";
import { PHONE, ROOT, until, useBrowser } from "./support.js";

const install = useBrowser();
const HAMLET = join(ROOT, "data/examples/hamlet");
const [SHEET, STATE, OPTIONS] = ["hamlet.png", "session-editor-state.json", "options.json"].map(
  (name) => join(HAMLET, name),
);
const COLUMNS = 20;

/** The middle of a cell of the sheet or the map, whichever is in view. */
async function pointAt(tab, columns, [x, y]) {
  const box = await tab.locator(".tileset-view .board-picture").boundingBox();
  const side = box.width / columns;
  return [box.x + (x + 0.5) * side, box.y + (y + 0.5) * side];
}

async function drag(tab, columns, from, to = from) {
  await tab.mouse.move(...(await pointAt(tab, columns, from)));
  await tab.mouse.down();
  await tab.mouse.move(...(await pointAt(tab, columns, to)));
  await tab.mouse.up();
}

async function saved(tab, action) {
  const [download] = await Promise.all([tab.waitForEvent("download"), action()]);
  return download.path();
}

async function stateOf(tab) {
  await press(tab, "Files");
  const path = await saved(tab, () => tab.getByText("Download the state").click());
  return JSON.parse(readFileSync(path, "utf8"));
}

async function drawn(tab) {
  await tab.locator(".map-view:not([aria-busy]) .board-picture:not([hidden])").waitFor();
  const text = await tab.getByText(/cells, with/).textContent();
  const [width, height, count] = text.match(/\d+/g).map(Number);
  return { width, height, count };
}

async function placeOf(tab) {
  const values = ["x", "y"].map((key) => tab.locator(`input[data-key="${key}"]`).inputValue());
  return (await Promise.all(values)).map(Number);
}

test("a bare sheet gets layers, roles, a spot and an animation, which outlast a reload", async (t) => {
  const mw = await install(t);
  const tab = await mw.open({ mode: "tileset" });
  await chooseFiles(tab, tab.getByRole("button", { name: "Upload a sheet…" }), SHEET);
  await tab.getByText(/20 × \d+ tiles, \d+ elements found/).waitFor();
  await press(tab, "Add the sheet");
  await tab.getByText("Click an element to review it.").waitFor();

  await drag(tab, COLUMNS, [12, 8]);
  assert.match(
    await tab.getByLabel("Under the cursor").textContent(),
    /^Row 8, column 12, index 172/,
  );
  await tab.getByRole("radio", { name: /Roofs and treetops/ }).click();
  await drag(tab, COLUMNS, [12, 8], [13, 8]);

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
  const roof = elements.flatMap(({ layers }) => layers).find(({ type }) => type === "over-player");
  assert.deepEqual(roof.tiles, [
    [8, 12],
    [8, 13],
  ]);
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

test("a placed element is moved or deleted, and the map downloads and joins a campaign", async (t) => {
  const mw = await install(t);
  const tab = await mw.open({ mode: "tileset" });
  const open = tab.getByRole("button", { name: "Open a saved state…" });
  await chooseFiles(tab, open, [STATE, SHEET, OPTIONS]);
  await tab.getByRole("radio", { name: "Map" }).click();
  await tab.getByLabel("Seed").fill("1");
  const { width, count } = await drawn(tab);

  const chosen = tab.getByLabel("Chosen element");
  await chosen.selectOption("well-001 #0");
  const vacant = await placeOf(tab);
  await tab.getByRole("application", { name: "The map" }).press("Delete");
  await until(async () => (await drawn(tab)).count === count - 1);

  await chosen.selectOption("bush-001 #0");
  const before = await placeOf(tab);
  await drag(tab, width, before, vacant);
  await tab.getByRole("button", { name: "Discard 2 edits" }).waitFor();
  const [x, y] = await placeOf(tab);
  assert.notDeepEqual([x, y], before);

  await press(tab, "Download…");
  await tab.locator('input[value="tiled-json"]').check();
  const folder = join(mw.home, "unpacked");
  const archive = await saved(tab, () => press(tab.getByRole("dialog"), "Download"));
  execFileSync("python3", ["-m", "zipfile", "-e", archive, folder]);
  const file = readdirSync(folder).find((name) => name.endsWith(".json"));
  const { layers } = JSON.parse(readFileSync(join(folder, file), "utf8"));
  const cells = layers
    .filter(({ name }) => name.startsWith("bush-0010"))
    .flatMap(({ data }) =>
      data.flatMap((gid, i) => (gid ? [[i % width, Math.floor(i / width)]] : [])),
    );
  assert.deepEqual(
    [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis]))),
    [x, y],
  );
  assert.ok(!layers.some(({ name }) => name.startsWith("well-")));

  await press(tab, "Add to campaign…");
  await tab.getByRole("dialog").getByLabel("Name").fill("Oakford");
  await finish(tab, "Add");
  const [{ campaign }] = (await mw.call("campaign.list")).campaigns;
  const [node] = (await mw.call("campaign.get", { campaign })).nodes;
  assert.deepEqual([node.name, node.width], ["Oakford", width]);
});

test("on a phone, a file that is no sheet is refused by name, and a state opens", async (t) => {
  const mw = await install(t);
  const tab = await mw.open({ mode: "tileset" }, PHONE);
  const open = tab.getByRole("button", { name: "Open a saved state…" });
  writeFileSync(join(mw.home, "photo.png"), "not a picture");
  await chooseFiles(tab, open, join(mw.home, "photo.png"));
  await tab.getByText("“photo.png” is not a PNG picture").waitFor();
  await chooseFiles(tab, open, STATE);
  await tab.getByText("Choose the state together with its sheets").waitFor();
  await chooseFiles(tab, open, [STATE, SHEET]);
  await tab.getByRole("radio", { name: "Map" }).click();
  await drawn(tab);
  assert.ok(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
