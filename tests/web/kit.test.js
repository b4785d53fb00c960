import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { OPTIONS, SHEET, STATE, drag, drawn, placeOf, saved } from "./kits.js";
import { chooseFiles, finish, press } from "./maps.js";
import { PHONE, until, useBrowser } from "./support.js";

const install = useBrowser();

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
