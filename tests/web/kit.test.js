import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  OPTIONS,
  SHEET,
  STATE,
  answer,
  drag,
  drawn,
  hamletKit,
  pickFromMenu,
  placeOf,
  saved,
} from "./kits.js";
import { chooseFiles, finish, press } from "./maps.js";
import { PHONE, until, useBrowser } from "./support.js";

const install = useBrowser();

async function dropFile(tab, name, bytes) {
  const dataTransfer = await tab.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], name));
      return transfer;
    },
    [name, bytes.toString("base64")],
  );
  await tab.locator(".tileset").dispatchEvent("drop", { dataTransfer });
}

test("a placed element is moved or deleted, and the map travels and joins a campaign", async (t) => {
  const mw = await install(t);
  const tab = await mw.open({ mode: "tileset" });
  const open = tab.getByRole("button", { name: "Open a saved kit…" });
  await chooseFiles(tab, open, [STATE, SHEET, OPTIONS]);
  await tab.getByRole("radio", { name: "Map" }).click();
  await tab.getByLabel("Seed").fill("1");
  const { width, count } = await drawn(tab);

  const chosen = tab.getByLabel("Chosen element");
  await chosen.selectOption({ label: "Well 1" });
  const vacant = await placeOf(tab);
  await tab.getByRole("application", { name: "The map" }).press("Delete");
  await until(async () => (await drawn(tab)).count === count - 1);

  await chosen.selectOption({ label: "Bush 1 (copy 1)" });
  const before = await placeOf(tab);
  await drag(tab, width, before, vacant);
  await tab.getByRole("button", { name: "Discard 2 edits" }).waitFor();
  const [x, y] = await placeOf(tab);
  assert.notDeepEqual([x, y], before);

  await press(tab, "Download…");
  assert.ok(await tab.locator('input[value="tiled-json"]').isChecked());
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

  // Another installation, given the download, makes the very same files.
  const whole = join(mw.home, "kit.zip");
  copyFileSync(await saved(tab, () => pickFromMenu(tab, "Files", "Download everything")), whole);
  const elsewhere = await install(t);
  const other = await elsewhere.open({ mode: "tileset" });
  await dropFile(other, "kit.zip", readFileSync(whole));
  await other.getByRole("radio", { name: "Map" }).click();
  await other.getByRole("button", { name: "Discard 2 edits" }).waitFor();
  await press(other, "Download…");
  const again = await saved(other, () => press(other.getByRole("dialog"), "Download"));
  assert.ok(readFileSync(again).equals(readFileSync(archive)));
  await elsewhere.cli("kit", "generate", "hamlet", "-o", file);
  assert.ok(readFileSync(join(elsewhere.home, file)).equals(readFileSync(join(folder, file))));

  await press(tab, "Add to campaign…");
  await tab.getByRole("dialog").getByLabel("Name").fill("Oakford");
  await finish(tab, "Add");
  const [{ campaign }] = (await mw.call("campaign.list")).campaigns;
  const [node] = (await mw.call("campaign.get", { campaign })).nodes;
  assert.deepEqual([node.name, node.width], ["Oakford", width]);
});

test("on a phone, bad files are refused by name and change nothing, and an older ZIP opens", async (t) => {
  const mw = await install(t);
  const tab = await mw.open({ mode: "tileset" }, PHONE);
  const open = tab.getByRole("button", { name: "Open a saved kit…" });
  writeFileSync(join(mw.home, "photo.png"), "not a picture");
  await chooseFiles(tab, open, join(mw.home, "photo.png"));
  await tab.getByText("“photo.png” is not a PNG, JPEG or WebP picture").waitFor();
  await chooseFiles(tab, open, STATE);
  await tab.getByText("Choose it together with its sheets").waitFor();
  const older = join(mw.home, "older.zip");
  execFileSync("python3", ["-m", "zipfile", "-c", older, STATE, OPTIONS, SHEET]);
  await dropFile(tab, "cut.zip", readFileSync(older).subarray(0, 900));
  await tab.getByText("cut.zip: this ZIP is damaged or cut short").waitFor();
  writeFileSync(join(mw.home, "huge.zip"), Buffer.alloc(41 << 20));
  await chooseFiles(tab, open, join(mw.home, "huge.zip"));
  await tab.getByText("an upload holds up to 40").waitFor();
  assert.deepEqual((await mw.call("kit.list")).kits, []);

  await chooseFiles(tab, open, older);
  await tab.getByText("Opened “hamlet”").waitFor();
  await dropFile(tab, "options.json", Buffer.from('{"mainPathSize": "wide"}'));
  await tab.getByText("“options.json” was not loaded").waitFor();
  assert.equal((await mw.call("kit.list")).kits[0].revision, 1);
  await tab.getByRole("radio", { name: "Map" }).click();
  await drawn(tab);
  assert.ok(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("hand edits outlast a new layout, and a toast's Undo takes back what it names", async (t) => {
  const mw = await install(t);
  const content = await hamletKit(mw);
  const tab = await mw.open({ mode: "tileset" });
  await tab.getByRole("radio", { name: "Map" }).click();
  await tab.getByLabel("Width", { exact: true }).fill("70");
  await until(async () => (await drawn(tab)).width === 70);
  const { count } = await drawn(tab);
  const chosen = tab.getByLabel("Chosen element");
  await chosen.selectOption({ label: "Well 1" });
  await press(tab, "Delete the element");
  await tab.getByRole("button", { name: "Discard 1 edit" }).waitFor();
  await chosen.selectOption({ label: "Bush 1 (copy 1)" });
  await tab.locator('input[data-key="x"]').fill("66");
  await press(tab, "Move");
  await until(async () => (await content()).edits.length === 2);
  const { edits } = await content();

  await press(tab, "Roll");
  await tab.getByText("Kept your 2 hand edits").waitFor();
  await tab.getByLabel("Width", { exact: true }).fill("50");
  await tab.getByText(/^Bush 1 \(copy 1\) is not moved: .* outside the map/).waitFor();
  assert.equal((await drawn(tab)).count, count - 1);
  assert.doesNotMatch(await tab.locator(".tileset").innerText(), /-001|#\d/);

  await press(tab, "Discard 2 edits");
  await tab.getByLabel("Seed").fill("77");
  await until(async () => (await content()).seed === 77);
  await press(tab.locator(".toast"), "Undo");
  await tab.getByRole("button", { name: "Discard 2 edits" }).waitFor();
  assert.deepEqual([(await content()).edits, (await content()).seed], [edits, 77]);

  // The history outlasts the page: the seed, the width, and the roll.
  await tab.reload();
  await tab.getByRole("radio", { name: "Map" }).click();
  for (let i = 0; i < 3; i++) await press(tab.locator(".tileset-bar"), "Undo");
  await until(async () => (await tab.getByLabel("Seed").inputValue()) === "1");
  await until(async () => (await drawn(tab)).width === 70);
  assert.deepEqual((await content()).edits, edits);

  await pickFromMenu(tab, "Files", "Remove this sheet");
  await pickFromMenu(tab, "hamlet", "Rename…");
  await tab.getByRole("dialog").getByLabel("Name").fill("Oakford");
  await answer(tab, "Rename");
  await press(tab.locator(".toast"), "Undo");
  await tab.getByRole("application", { name: "The sheet" }).waitFor();
  assert.equal((await content()).name, "Oakford");
});
