import assert from "node:assert/strict";
import { test } from "node:test";
import { COLUMNS, SHEET, drag, drawn, stateOf } from "./kits.js";
import { chooseFiles, press } from "./maps.js";
import { useBrowser } from "./support.js";

const install = useBrowser();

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
