import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chooseFiles, daemonCells, field, finish, press, tabCells } from "./maps.js";
import { BUILD, ROOT, useBrowser } from "./support.js";

const install = useBrowser();

const shown = (tab) =>
  tab.evaluate(() => ({ campaign: window.mapwright.replica.id, ...window.mapwright.node.record }));

test("two clicks on an empty install give a world with a party, whose sites expand", async (t) => {
  const mw = await install(t);
  const tab = await mw.open();
  await tab.getByRole("button", { name: /Generate a world/ }).click();
  await tab.getByAltText("Preview of the map").waitFor();
  const seed = Number(await tab.getByLabel("Seed").inputValue());
  await finish(tab, "Generate");
  const { campaign, origin } = await shown(tab);
  const { party, nodes } = await mw.call("campaign.get", { campaign });
  assert.deepEqual([origin.archetype, origin.seed], ["world", seed]);
  assert.ok((await mw.call("party.exits", { campaign })).exits.length && party.node);

  const town = nodes.find((node) => node.origin.archetype === "town");
  await tab.evaluate((id) => window.mapwright.goTo(id), town.id);
  await tab.locator(".tree .site").first().click();
  await tab.waitForFunction((id) => window.mapwright.node.record.parent === id, town.id);
});

test("a description's preview says which words it did not use", async (t) => {
  const mw = await install(t);
  const tab = await mw.open();
  await tab.getByRole("button", { name: /Describe a map/ }).click();
  await tab.getByLabel("Description").fill("a crypt with a vault and a kraken");
  await tab.getByText("Not used: “kraken”").waitFor();
  await tab.getByText("“a vault” → room vault").waitFor();
  await finish(tab, "Generate");
  const { campaign, id } = await shown(tab);
  const cells = Object.values(await daemonCells(mw, campaign, id));
  assert.ok(cells.flat().includes("treasure"));
});

test("a swapped-in plugin shows in the open Generate dialog", async (t) => {
  const mw = await install(t);
  await mw.campaign("Table", { ops: field() });
  const tab = await mw.open();
  const puppet = "puppet-generator";
  const swap = (edition) =>
    copyFileSync(join(BUILD, `tests/plugins/puppet-${edition}.so`), join(mw.plugins, "puppet.so"));
  await press(tab, "Generate…");
  await tab.getByLabel("Generator").waitFor();
  swap(1);
  await tab.getByLabel("Generator").selectOption(puppet);
  const [{ options }] = (await mw.call("plugins.list")).plugins.filter(({ id }) => id === puppet);
  for (const { description } of Object.values(options.properties))
    await tab.getByRole("dialog").getByText(description, { exact: true }).waitFor();
  await finish(tab, "Generate");
  assert.equal((await shown(tab)).origin.archetype, puppet);
});

test("a map from a tileset is generated, exported in every format, and dropped back in", async (t) => {
  const mw = await install(t);
  const campaign = await mw.campaign("Table", { ops: field() });
  const tab = await mw.open();
  const example = join(ROOT, "data/examples/village");
  await press(tab, "Generate…");
  await tab.getByLabel("Generator").selectOption("composite");
  await tab.getByText("From a file").click();
  const picker = tab.locator("dialog details").getByRole("button");
  await chooseFiles(
    tab,
    picker,
    readdirSync(example).map((name) => join(example, name)),
  );
  await tab.getByRole("combobox", { name: "Options file" }).selectOption("village.json");
  await finish(tab, "Generate");
  const village = await shown(tab);

  const saved = {};
  const { plugins } = await mw.call("plugins.list");
  for (const { id } of plugins.filter(({ writes, extensions }) => writes && extensions?.length)) {
    await press(tab, "Export…");
    await tab.locator(`input[value="${id}"]`).check();
    const [download] = await Promise.all([tab.waitForEvent("download"), finish(tab, "Download")]);
    saved[id] = await download.path();
    assert.match(download.suggestedFilename(), /^village\.\w+$/);
  }
  assert.equal(readFileSync(saved["art-png"]).toString("latin1", 1, 4), "PNG");
  const folder = join(mw.home, "unpacked");
  execFileSync("python3", ["-m", "zipfile", "-e", saved["tiled-tmx"], folder]);
  const files = readdirSync(folder).map((name) => [name, [...readFileSync(join(folder, name))]]);
  const drop = async (files) => {
    const dataTransfer = await tab.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of files)
        transfer.items.add(new File([Uint8Array.from(bytes)], name));
      return transfer;
    }, files);
    await tab.getByRole("application").dispatchEvent("drop", { dataTransfer });
  };

  await drop([["broken.json", [...Buffer.from('{"layers": [')]]]);
  await press(tab.getByRole("dialog"), "Import");
  assert.match(await tab.locator("dialog .problem:not(:empty)").textContent(), /broken\.json/);
  await press(tab, "Cancel");

  await drop(files);
  await finish(tab, "Import");
  assert.notEqual((await shown(tab)).id, village.id);
  assert.deepEqual(await tabCells(tab), await daemonCells(mw, campaign, village.id));
});
