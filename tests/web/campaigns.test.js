import assert from "node:assert/strict";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chooseFiles, daemonCells, field, press } from "./maps.js";
import { settled, useBrowser } from "./support.js";

const install = useBrowser();

const openMenu = (tab) => tab.locator("header [aria-haspopup=menu]").first().click();
const item = (tab, name) => tab.getByRole("menuitem", { name });
const choose = async (tab, name) => (await openMenu(tab), item(tab, name).click());
const shows = (tab, campaign) =>
  tab.waitForFunction(
    (id) => window.mapwright.mounted && window.mapwright.replica?.id === id,
    campaign,
  );
const listed = async (mw, which) =>
  (await mw.call("campaign.list", which)).campaigns.map(({ campaign }) => campaign);
const toastOf = (tab, text) => tab.locator(".toast", { hasText: text });

async function drop(tab, name, bytes) {
  const dataTransfer = await tab.evaluateHandle(
    ([name, data]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
      return transfer;
    },
    [name, bytes.toString("base64")],
  );
  await tab.locator("main").dispatchEvent("drop", { dataTransfer });
}

test("a backup is downloaded, restored and told from its original; a deletion is undone", async (t) => {
  const mw = await install(t);
  const campaign = await mw.campaign("Salt Marsh", { ops: field() });
  const cells = await daemonCells(mw, campaign);
  const tab = await mw.open();
  await settled(tab);
  const [download] = await Promise.all([
    tab.waitForEvent("download"),
    choose(tab, "Download a backup"),
  ]);
  assert.match(download.suggestedFilename(), /^salt-marsh-\d{4}-\d\d-\d\d\.sqlite$/);
  const backup = readFileSync(await download.path());

  await drop(tab, "saved", backup);
  await shows(tab, "salt-marsh-2");
  assert.deepEqual(await daemonCells(mw, "salt-marsh-2"), cells);
  await openMenu(tab);
  await tab.getByRole("menu").waitFor();
  const [first, second] = await tab.getByRole("menuitemcheckbox").allTextContents();
  assert.match(first, /^Salt MarshField · changed today, /);
  assert.match(second, /^Salt Marsh \(2\)Field · changed/);

  const remove = async () => {
    await item(tab, "Delete campaign…").click();
    await press(tab.getByRole("dialog"), "Delete");
  };
  await remove();
  await press(toastOf(tab, "Deleted"), "Undo");
  await shows(tab, "salt-marsh-2");
  for (const next of [campaign, undefined]) {
    await openMenu(tab);
    await remove();
    await shows(tab, next);
  }
  await mw.killDaemon();
  await tab.reload();
  await press(tab, "Deleted campaigns…");
  await press(tab.getByRole("dialog").getByRole("listitem").first(), "Bring back");
  await shows(tab, campaign);
  assert.deepEqual(await daemonCells(mw, campaign), cells);
  assert.deepEqual(await listed(mw, { deleted: true }), ["salt-marsh-2"]);
});

test("on the first screen, bad and oversized files change nothing, and a backup is restored", async (t) => {
  const mw = await install(t);
  const tab = await mw.open();
  const backup = readFileSync(new URL("../fixtures/campaign-v1.sqlite", import.meta.url));
  const save = (name, bytes, size = bytes.length) => {
    writeFileSync(join(mw.home, name), bytes);
    truncateSync(join(mw.home, name), size);
    return join(mw.home, name);
  };
  const restore = tab.getByRole("button", { name: "Restore a backup…" });
  const card = tab.getByRole("button", { name: /Import a file/ });
  for (const [target, path, words] of [
    [restore, save("notes.sqlite", "my notes"), "notes.sqlite is not a backup"],
    [restore, save("half.sqlite", backup, backup.length / 2), "half.sqlite is damaged"],
    [restore, save("huge.sqlite", backup, 2 ** 31), "huge.sqlite is over 1024 MiB"],
    [card, save("huge.tmx", "<map", 2 ** 31), "huge.tmx is 2048 MiB; an import holds up to 1024"],
  ]) {
    await chooseFiles(tab, target, path);
    await press(toastOf(tab, words), "Dismiss");
  }
  await chooseFiles(tab, card, save("broken.json", '{"layers": ['));
  await press(tab.getByRole("dialog"), "Import");
  await tab.locator("dialog .problem", { hasText: "broken.json" }).waitFor();
  await press(tab, "Cancel");
  assert.deepEqual([await listed(mw), await listed(mw, { deleted: true })], [[], []]);

  await chooseFiles(tab, restore, save("whole.sqlite", backup));
  await toastOf(tab, "Restored").waitFor();
  await shows(tab, (await listed(mw))[0]);
});

test("checkpoints are made, restored, undone and deleted", async (t) => {
  const mw = await install(t);
  const campaign = await mw.campaign("Table", { ops: field() });
  const tab = await mw.open();
  await settled(tab);
  const before = await daemonCells(mw, campaign);
  await choose(tab, "Checkpoints…");
  await tab.getByLabel("Name of a new checkpoint").fill("<b>Calm</b>");
  await tab.keyboard.press("Enter");
  const row = tab.getByRole("listitem", { name: "<b>Calm</b>" });
  await row.getByText(/^Made today, /).waitFor();

  const ops = [{ op: "paint", node: "field", x: 1, y: 1, tile: "lava" }];
  await mw.call("campaign.apply", { campaign, ops });
  await press(row, "Restore");
  await toastOf(tab, "Went back").waitFor();
  assert.deepEqual(await daemonCells(mw, campaign), before);
  await press(toastOf(tab, "Went back"), "Undo");
  await tab.waitForFunction(() => window.mapwright.node.stack({ x: 1, y: 1 })[0]?.name === "lava");

  await choose(tab, "Checkpoints…");
  await press(row, "Delete");
  await press(tab.getByRole("dialog", { name: "Delete checkpoint?" }), "Delete");
  await row.waitFor({ state: "detached" });
  assert.deepEqual((await mw.call("checkpoint.list", { campaign })).checkpoints, []);
});
