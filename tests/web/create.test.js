import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chooseFiles, daemonCells, field, finish, press, tabCells } from "./maps.js";
import { BUILD, ROOT, settled, useBrowser } from "./support.js";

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
  await tab.getByLabel("Description").fill("a crypt with a vault and a zorblat");
  await tab.getByText("Not used: “zorblat”").waitFor();
  await tab.getByText("Met: “a crypt”, “a vault”").waitFor();
  await finish(tab, "Generate");
  const { campaign, id } = await shown(tab);
  const cells = Object.values(await daemonCells(mw, campaign, id));
  assert.ok(cells.flat().includes("interior-chest"));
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

test("Generate anew starts from the map's recipe, asks before work goes, and is undone", async (t) => {
  const mw = await install(t);
  const recipe = { archetype: "building", size: "21x13", options: { environ: "temple" } };
  const ops = [
    { op: "rect", node: "Shrine", x: 0, y: 0, width: 2, height: 1, tile: "lava" },
    { op: "note", node: "Shrine", x: 1, y: 1, text: "Mine" },
    { op: "node.create", name: "Vault", parent: "Shrine", width: 4, height: 4 },
  ];
  const campaign = await mw.campaign("Table", { ...recipe, name: "Shrine", ops });
  const before = await daemonCells(mw, campaign, "Shrine");
  const tab = await mw.open();
  await tab.getByRole("tab", { name: "Map", exact: true }).click();
  await tab.getByLabel("Width").fill("100000");
  await press(tab, "Resize");
  await tab.getByText("up to 16384 cells a side").waitFor();

  await press(tab, "Generate anew…");
  const dialog = tab.getByRole("dialog", { name: "Generate a map" });
  const values = ["Generator", "Width", "Height", "Environ"].map((label) =>
    dialog.getByLabel(label, { exact: true }).inputValue(),
  );
  assert.deepEqual(await Promise.all(values), ["building", "21", "13", "temple"]);
  await dialog.getByLabel("Width").fill("100000");
  await dialog.getByText("up to 4096 cells a side").waitFor();
  await dialog.getByLabel("Width").fill("21");
  const question = tab.getByRole("dialog", { name: "Replace Shrine?" });
  await press(dialog, "Generate");
  await question.waitFor();
  assert.deepEqual(await question.getByRole("listitem").allTextContents(), [
    "2 hand-painted cells",
    "1 note",
    "1 map inside it (Vault)",
  ]);
  await press(question, "Cancel");
  assert.deepEqual(await daemonCells(mw, campaign, "Shrine"), before);

  await press(dialog, "Generate");
  await press(question, "Replace");
  const toast = tab.locator(".toast", { hasText: "Replaced" });
  await toast.waitFor();
  const { width, height, environ } = await shown(tab);
  assert.deepEqual([width, height, environ], [21, 13, "temple"]);
  await press(toast, "Undo");
  await tab.waitForFunction(() => window.mapwright.replica.nodes.size === 2);
  assert.deepEqual(await daemonCells(mw, campaign, "Shrine"), before);
});

/** Runs in the page. Lists the cells whose mean colours differ between a PNG and the editor's drawing. */
async function compareWithEditor(data) {
  const { decodeImage } = await import("/ui/files.js");
  const { node, view, replica } = window.mapwright;
  const { width, height } = node.record;
  const image = await decodeImage(data);
  const side = image.width / width;
  const [drawn, exported] = [0, 1].map(() =>
    new OffscreenCanvas(image.width, height * side).getContext("2d", { willReadFrequently: true }),
  );
  view.configure({ backdrop: "#18161c" });
  view.centerOn({ x: width / 2, y: height / 2 }, side);
  while (!view.settled) await new Promise(requestAnimationFrame);
  const { x, y } = view.toScreen(node.record);
  drawn.drawImage(view.canvas, -x, -y);
  exported.drawImage(image, 0, 0);
  // In quarters of a cell, so that a flip shows.
  const means = (context, x, y) => {
    const pixels = context.getImageData(x * side, y * side, side / 2, side / 2).data;
    const sums = [0, 0, 0, 0];
    pixels.forEach((value, i) => (sums[i % 4] += (value * 4) / pixels.length));
    return sums;
  };
  const wrong = new Set();
  for (let y = 0; y < height; y += 0.5)
    for (let x = 0; x < width; x += 0.5) {
      const other = means(exported, x, y);
      if (means(drawn, x, y).some((mean, i) => Math.abs(mean - other[i]) > 14))
        wrong.add(`${Math.floor(x)},${Math.floor(y)}`);
    }
  // The editor has the party's token there.
  if (replica.party?.node === node.id) wrong.delete(`${replica.party.x},${replica.party.y}`);
  return [...wrong];
}

test("the usual export of an edited Tiled map is what the editor draws", async (t) => {
  const mw = await install(t);
  const campaign = await mw.campaign("Table");
  const sheet = (firstgid, name, tilewidth, tileheight) => ({
    ...{ firstgid, name, tilewidth, tileheight },
    image: join(ROOT, `data/examples/village/${name}.png`),
  });
  const at = (x, y, tile, more) => ({ op: "paint", x, y, tile, ...more });
  const edits = [
    { op: "rect", x: 0, y: 0, width: 3, height: 2, tile: "water-1" },
    { op: "rect", x: 3, y: 0, width: 2, height: 2, tile: "forest-1" },
    at(6, 0, "castle", { overlay: true, span: 3 }),
    at(0, 3, "0:3", { span: 2, flips: 8 }),
    at(3, 4, "road-corner-ne", { overlay: true, flips: 6 }),
    ...[0, 2, 4, 10].map((flips, i) => at(2 * i + 1, 7, "1:1", { overlay: true, flips })),
    at(4, 7, "0:2", { overlay: true }),
    { op: "layer.add", name: "Mist", opacity: 0.5 },
    { op: "rect", x: 6, y: 4, width: 3, height: 2, tile: "lava", layer: "Mist" },
    { op: "layer.add", name: "Secrets" },
    { op: "rect", x: 0, y: 0, width: 10, height: 8, tile: "wall", layer: "Secrets" },
    { op: "layer.update", layer: "Secrets", visible: false },
  ];
  const tab = await mw.open();
  for (const tileheight of [16, 8]) {
    const size = { width: 10, height: 8 };
    const map = {
      ...{ type: "map", orientation: "orthogonal", ...size, tilewidth: 16, tileheight },
      tilesets: [sheet(1, "ground", 16, tileheight), sheet(1000, "buildings", 16, 32)],
      layers: [{ type: "tilelayer", name: "Ground", ...size, data: Array(80).fill(1) }],
    };
    const path = join(mw.home, `cells-${tileheight}.json`);
    writeFileSync(path, JSON.stringify(map));
    const { node } = await mw.call("node.import", { campaign, input: { path } });
    const ops = edits.map((op) => ({ ...op, node }));
    const { revision } = await mw.call("campaign.apply", { campaign, ops });
    await tab.waitForFunction((n) => window.mapwright?.replica?.revision >= n, revision);
    await tab.evaluate((id) => window.mapwright.goTo(id), node);
    await tab.waitForFunction(() => window.mapwright.view.art.sheet);
    await settled(tab);
    await press(tab, "Export…");
    const [download] = await Promise.all([tab.waitForEvent("download"), finish(tab, "Download")]);
    const png = readFileSync(await download.path(), "base64");
    assert.deepEqual(await tab.evaluate(compareWithEditor, png), []);
  }

  await press(tab, "Export…");
  const dialog = tab.getByRole("dialog");
  await dialog.waitFor();
  const titles = await dialog.locator(".formats b").allTextContents();
  assert.equal(new Set(titles).size, titles.length);
  assert.doesNotMatch(await dialog.textContent(), /\w-(png|svg)/);
  const notes = join(mw.home, "notes.txt");
  writeFileSync(notes, "not what is asked for");
  for (const [row, button, words] of [
    [/^Picture The map/, "Skin", "notes.txt is not a skin"],
    [/^Glyph picture/, "Theme file…", "notes.txt is not a theme"],
  ]) {
    await dialog.getByRole("radio", { name: row }).check();
    if (button === "Skin") await dialog.getByText("More options").click();
    await chooseFiles(tab, dialog.getByRole("button", { name: button }), notes);
    await press(dialog, "Download");
    await dialog.locator(".problem", { hasText: new RegExp(`^${words}`) }).waitFor();
  }
});

test("a map is generated in a tileset's terrains, with a match corrected", async (t) => {
  const mw = await install(t);
  const tab = await mw.open();
  const files = ["tsx", "png"].map((ending) => join(ROOT, `data/examples/meadow/meadow.${ending}`));
  await tab.getByRole("button", { name: /Generate a world/ }).click();
  const dialog = tab.getByRole("dialog", { name: "Generate a map" });
  await dialog.getByLabel("Generator", { exact: true }).selectOption("wilderness");
  await dialog.getByLabel("Maps inside").selectOption("0");
  await dialog.getByLabel("Seed").fill("1");
  await dialog.getByText("In your own tileset").click();
  await chooseFiles(tab, dialog.getByRole("button", { name: "Skin" }), files);
  await dialog.getByLabel("Road", { exact: true }).selectOption("Sand");
  await dialog.getByText("Sand is sand, road").waitFor();
  await finish(tab, "Generate");
  const { campaign, id } = await shown(tab);
  const { layers } = await mw.call("node.get", { campaign, node: id });
  assert.ok(layers.some(({ name }) => name === "scenery"));

  await press(tab, "Export…");
  const saving = tab.getByRole("dialog");
  await saving.getByRole("radio", { name: /^Picture The map/ }).check();
  await saving.getByText("More options").click();
  await chooseFiles(tab, saving.getByRole("button", { name: "Skin" }), files);
  await saving.getByLabel("Grass", { exact: true }).selectOption("Sand");
  assert.equal(await saving.getByLabel("Your matches").inputValue(), "grass=Sand");
});
