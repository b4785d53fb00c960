/* A game's map in the editor. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chooseFiles, press } from "./maps.js";
import { settled, useBrowser } from "./support.js";

const install = useBrowser();

const MAP = `<map orientation="orthogonal" width="7" height="3" tilewidth="16" tileheight="16">
 <objectgroup name="Hedges">
  <object id="1" x="48" y="0" width="16" height="48"/>
  <object id="2" x="80" y="0"><polyline points="0,0 0,32"/></object>
 </objectgroup>
</map>`;

test("the import takes the name of what blocks, and its layer shows the blocked cells", async (t) => {
  const mw = await install(t);
  const tab = await mw.open();
  writeFileSync(join(mw.home, "garden.tmx"), MAP);
  const card = tab.getByRole("button", { name: /Import a file/ });
  await chooseFiles(tab, card, join(mw.home, "garden.tmx"));
  const dialog = tab.getByRole("dialog");
  await dialog.getByLabel("What blocks").selectOption("");
  await dialog.locator("[data-key='collision name']").fill("Hedge");
  await press(dialog, "Import");
  await tab.locator("dialog .problem", { hasText: '"Hedge" matches nothing' }).waitFor();
  await dialog.locator("[data-key='collision name']").fill("Hedges");
  await press(dialog, "Import");
  await tab.waitForFunction(() => window.mapwright.node?.record.collisions);
  await tab.evaluate(() => window.mapwright.setMode("build"));
  await tab.getByRole("tab", { name: "Layers" }).click();
  await tab.locator("[data-key='layer blocked']").click();
  await tab.locator(".blocked-legend", { hasText: 'the object layer "Hedges"' }).waitFor();
  await settled(tab);
  assert.ok(await tab.locator("[data-key='eye blocked']").isDisabled());
});
