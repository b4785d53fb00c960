import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { diff } from "../../web/page/tileset/diff.js";
import { OPTIONS, SHEET, STATE, answer, drawn, hamletKit, pickFromMenu } from "./kits.js";
import { chooseFiles, press } from "./maps.js";
import { Relay } from "./relay.js";
import { until, useBrowser } from "./support.js";

const install = useBrowser();

const elementsOf = (content) => content.state.tilesets[0].elements;
const openElement = (tab, name) => tab.getByRole("row", { name }).dblclick();
const linkIs = (tab, open) =>
  tab.waitForFunction((open) => (window.mapwright.link.state === "open") === open, open);

test("two tabs keep each other's work through a dropped link, a reload and a restart", async (t) => {
  const mw = await install(t);
  const content = await hamletKit(mw);
  const names = elementsOf(await content()).map(({ name }) => name);
  const first = await mw.open({ mode: "tileset" });
  const relay = await Relay.start(t, mw);
  const second = await mw.open({ mode: "tileset" });
  const quantity = (tab) => tab.getByLabel("How many", { exact: true });

  // The first tab takes away an element above the one that the second changes unawares.
  await openElement(second, names[2]);
  relay.drop();
  await linkIs(second, false);
  await quantity(second).fill("7");
  await openElement(first, names[0]);
  await press(first, "Delete this element");
  await until(async () => elementsOf(await content()).length < names.length);
  await openElement(first, names[2]);
  relay.mend();
  await until(async () => (await quantity(first).inputValue()) === "7");
  await quantity(first).fill("8");
  await until(async () => (await quantity(second).inputValue()) === "8");
  assert.equal(await second.getByLabel("Name", { exact: true }).inputValue(), names[2]);

  // Both change one thing.
  relay.drop();
  await linkIs(second, false);
  await quantity(second).fill("20");
  await quantity(first).fill("9");
  await until(async () => elementsOf(await content())[1].quantity === 9);
  relay.mend();
  await second.getByText(`"${names[2]}" was changed elsewhere`).waitFor();
  await answer(second, "Keep my version");
  const copy = (await mw.call("kit.get", { kit: "hamlet (my version)" })).content;
  assert.deepEqual(
    [copy, await content()].map((each) => elementsOf(each)[1].quantity),
    [20, 9],
  );

  // A change waits through a reload, and another through the daemon's death.
  await pickFromMenu(second, "hamlet (my version)", "hamlet");
  await second.getByRole("button", { name: "hamlet", exact: true }).waitFor();
  await openElement(second, names[2]);
  relay.drop();
  await linkIs(second, false);
  await quantity(second).fill("11");
  await second.reload();
  relay.mend();
  await until(async () => (await quantity(first).inputValue()) === "11");
  await mw.killDaemon();
  await quantity(first).fill("12");
  await openElement(second, names[2]);
  await until(async () => (await quantity(second).inputValue()) === "12");

  // A change that waited through a reload meets another.
  relay.drop();
  await linkIs(second, false);
  await quantity(second).fill("14");
  await second.reload();
  await quantity(first).fill("13");
  await until(async () => elementsOf(await content())[1].quantity === 13);
  relay.mend();
  await answer(second, "Use my change");
  await until(async () => (await quantity(first).inputValue()) === "14");

  await pickFromMenu(first, "hamlet", "Delete this kit");
  await second.getByText("“hamlet” was deleted").waitFor();
  await pickFromMenu(second, "hamlet (my version)", "New kit…");
  await second.getByRole("dialog").getByLabel("Name").fill("<b>Caves</b>");
  await answer(second, "Create");
  await chooseFiles(second, second.getByRole("button", { name: "Upload a sheet…" }), SHEET);
  await answer(second, "Add the sheet");
  await until(async () => (await mw.call("kit.get", { kit: "<b>Caves</b>" })).sheets === 1);
  await pickFromMenu(second, "<b>Caves</b>", "Deleted kits…");
  await press(second, "Bring back hamlet");
  await second.getByRole("button", { name: "hamlet", exact: true }).waitFor();
  assert.equal(elementsOf(await content())[1].quantity, 14);
});

/** Stores work as the first release did, or without any gives what is stored. */
const browserWork = (tab, project) =>
  tab.evaluate(async (project) => {
    const resultOf = (request) =>
      new Promise((done) => (request.onsuccess = () => done(request.result)));
    const opening = indexedDB.open("mapwright", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("work");
    const store = (await resultOf(opening)).transaction("work", "readwrite").objectStore("work");
    return resultOf(project ? store.put(project, "tileset") : store.get("tileset"));
  }, project);

test("what a browser holds is taken over once and whole, and stays until then", async (t) => {
  const mw = await install(t);
  const { files } = await mw.call("tileset.open", { state: { path: STATE } });
  const state = JSON.parse(Buffer.from(files[0].data, "base64"));
  const options = JSON.parse(readFileSync(OPTIONS, "utf8"));
  const pictures = { "hamlet.png": readFileSync(SHEET, "base64") };
  const edits = [{ element: "well-001", number: 0, remove: true }];
  const project = { state, pictures, options, seed: 5, size: { width: 61 }, edits };
  const tab = await mw.open();
  const refused = { ...project, pictures: { "hamlet.png": "AAAA" } };
  await browserWork(tab, refused);
  const failing = await mw.openBeside(tab, { mode: "tileset" });
  await failing.getByText("Your earlier work stays in this browser").waitFor();
  assert.deepEqual(await browserWork(tab), refused);

  // The second round is a tab that read the work before the first had removed it.
  for (let round = 0; round < 2; round++) {
    await browserWork(tab, project);
    const other = await mw.openBeside(tab, { mode: "tileset" });
    await other.getByRole("radio", { name: "Map" }).click();
    assert.equal((await drawn(other)).width, 61);
    assert.equal(await browserWork(tab), undefined);
  }
  const [{ kit }, ...more] = (await mw.call("kit.list")).kits;
  const stored = await mw.call("kit.get", { kit, withPictures: true });
  assert.deepEqual(more, []);
  assert.deepEqual(
    { ...stored.content, pictures: stored.pictures },
    { name: "hamlet", ...project },
  );
});

test("the daemon makes of the page's ops what the page had, and undoes them", async (t) => {
  const mw = await install(t);
  const content = await hamletKit(mw);
  const kit = "hamlet";
  let state = 1;
  const below = (count) => (state = (state * 48_271) % 0x7fffffff) % count;
  const take = (list) => list.splice(below(list.length), 1)[0];
  const moves = [
    (list) => list.length > 3 && take(list),
    (list) => list.splice(below(list.length), 0, take(list)),
    (list) => list.splice(below(list.length), 0, structuredClone(list[below(list.length)])),
    (list) => (list[below(list.length)].name = `name-${below(4)}`),
    (list) => (list[below(list.length)].quantity = below(9)),
    (list) => list[below(list.length)].layers[0].tiles.push([below(9), below(9)]),
    (list) => list[below(list.length)].layers.reverse(),
    (_, edits) => edits.push({ element: "pond", number: below(2), remove: true }),
    (_, edits) => edits.length && take(edits),
  ];
  const history = [await content()];
  while (history.length < 60) {
    const next = structuredClone(history.at(-1));
    for (let i = below(3); i >= 0; i--) moves[below(moves.length)](elementsOf(next), next.edits);
    const ops = diff(history.at(-1), next);
    if (ops.length) await mw.cli("call", "kit.apply", JSON.stringify({ kit, ops }));
    assert.deepEqual(await content(), next);
    if (ops.length) history.push(next);
  }
  for (const earlier of history.slice(0, -1).reverse()) {
    await mw.cli("kit", "undo", kit);
    assert.deepEqual(await content(), earlier);
  }
});
