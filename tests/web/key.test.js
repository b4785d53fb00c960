import assert from "node:assert/strict";
import { test } from "node:test";
import { bareCrypt, keyedCrypt, openKey, storedFeatures } from "./key.js";
import { colorAt, daemonCells, finish, press, reaches, stroke } from "./maps.js";
import { setMode } from "./notes.js";
import { Relay } from "./relay.js";
import { PHONE, clickCell, pointOf, settled, until, useBrowser } from "./support.js";

const install = useBrowser();

async function start(t, ops, { relayed = false } = {}) {
  const mw = await install(t);
  const relay = relayed && (await Relay.start(t, mw));
  const campaign = await mw.campaign("Vale", { ops });
  const tab = await mw.open({ campaign, node: "crypt" });
  const page = await openKey(tab);
  const features = () => storedFeatures(mw, campaign, tab);
  /** The one stored feature with some fields. */
  const stored = async (wanted) =>
    (await features()).find((each) =>
      Object.keys(wanted).every((key) => each[key] === wanted[key]),
    );
  const apply = (...ops) => mw.call("campaign.apply", { campaign, ops });
  return { mw, relay, campaign, tab, page, features, stored, apply };
}

const heading = (page, name) => page.getByRole("heading", { name, level: 2 }).waitFor();
const lines = async (scope) => (await scope.innerText()).split("\n").filter(Boolean);

async function beginAdding(tab, kind) {
  await press(tab, "Add to the key");
  await tab.getByRole("menuitem", { name: kind }).click();
}

/** Clicks the top left corner of a cell. */
async function clickCorner(tab, x, y) {
  const [a, b] = [await pointOf(tab, x - 1, y - 1), await pointOf(tab, x, y)];
  await tab.mouse.click((a[0] + b[0]) / 2, (a[1] + b[1]) / 2);
}

/** Whether the map has a purple badge, which is a secret door's, on a cell. */
async function showsSecret(tab, x, y) {
  const { red, green, blue } = await colorAt(tab, x + 0.28, y);
  return blue > 150 && red > green + 40;
}

test("the GM reads, searches and changes the key, which players and their preview never show", async (t) => {
  const { mw, campaign, tab, page, stored } = await start(t, keyedCrypt());
  assert.equal(await page.getByLabel("Title").inputValue(), "The Drowned Crypt");
  assert.match(await page.getByLabel("Story").inputValue(), /^The abbots sleep/);
  assert.deepEqual(await page.locator(".key-room strong").allInnerTexts(), [
    "Hall of Urns",
    "Shrine",
    "Vault",
  ]);
  assert.deepEqual((await lines(page.locator("article").nth(1))).slice(2), [
    "A façade of <b>bones</b> hides the altar.",
    "Flooded pit",
    "Ten feet deep.",
    "Locked door west, to 1. Hall of Urns",
    "Secret door east, to 10. Vault",
    "Light",
  ]);

  await tab.keyboard.press("k");
  for (const [query, found] of [
    ["FACADE altar", ["Shrine"]],
    ["ten feet", ["Flooded pit"]],
    ["secret", ["Secret door", "Rusty lever"]],
    ["id-", []],
    ["(", []],
    ["ghoul", ["Ghoul"]],
  ]) {
    await page.getByLabel("Search the key").fill(query);
    assert.deepEqual(await page.locator("li strong").allInnerTexts(), found);
  }
  await tab.keyboard.press("Enter");
  await heading(page, "Ghoul");
  assert.deepEqual(await tab.evaluate(() => window.mapwright.view.center), { x: 5.5, y: 2.5 });
  await tab.evaluate(() => window.mapwright.view.fit());

  // A plugin's kind and fields are shown, and outlast an edit.
  await clickCell(tab, 16, 5);
  await heading(page, "Rusty lever");
  assert.deepEqual(await page.locator("output").allInnerTexts(), [
    "Secret door",
    "left: 2; tags: stiff",
  ]);
  await page.getByLabel("GM's note").fill("Squeaks");
  await clickCell(tab, 9, 2);
  await page.getByLabel("Depth").fill("12");
  await clickCell(tab, 7, 3);
  const lever = await stored({ id: "id-lever" });
  assert.deepEqual(
    [lever.note, lever.opens, lever.pulls],
    ["Squeaks", "id-secret", { left: 2, tags: ["stiff"] }],
  );
  assert.equal((await stored({ id: "id-pit" })).depth, 12);

  // A key on another floor.
  await page.getByLabel("Opened by").selectOption({ label: "Iron key, in Cellar" });
  assert.equal((await stored({ id: "id-locked" })).key, "id-iron");
  assert.doesNotMatch(await tab.locator("body").innerText(), /id-/);
  await press(page, "Go to its key");
  await heading(page, "Iron key");
  await page.getByRole("button", { name: "Locked door in The Drowned Crypt" }).waitFor();
  await press(page, "Delete");
  await tab.getByText("Deleted “Iron key”").waitFor();
  assert.equal((await stored({ id: "id-locked" })).key, undefined);

  await tab.evaluate(() => window.mapwright.goTo("crypt"));
  assert.ok(await showsSecret(tab, 14, 3));
  await press(page, "Hide the badges");
  assert.ok(!(await showsSecret(tab, 14, 3)));
  await press(page, "Show the badges");

  await setMode(tab, "Play");
  await openKey(tab);
  await tab.keyboard.press("]");
  await tab.keyboard.press("]");
  await heading(page, "Shrine");
  assert.ok(await showsSecret(tab, 14, 3));
  await press(tab, "Player view");
  await tab.waitForFunction(() => window.mapwright.view.node !== window.mapwright.node);
  await tab.keyboard.press("k");
  assert.ok(!(await showsSecret(tab, 14, 3)));
  assert.equal(await page.textContent(), "");
  assert.equal(await tab.getByRole("tab", { name: "Key" }).count(), 0);
  await press(tab, "Player view");
  await heading(page, "Shrine");

  const { token } = await mw.call("access.create", { campaign, role: "spectator" });
  const player = await mw.open({ token });
  await settled(player);
  await page.getByLabel("GM's note").fill("Whispers");
  await page.getByLabel("GM's note").blur();
  await stored({ note: "Whispers" });
  await mw.call("campaign.apply", { campaign, ops: [{ op: "clock.set", watch: 2 }] });
  await reaches(player, (await mw.call("campaign.get", { campaign, view: "players" })).revision);
  assert.doesNotMatch(player.received.join(), /"id-|abbots|Urns|Whispers/);
  const files = await player.evaluate(() => performance.getEntries().map(({ name }) => name));
  assert.deepEqual(
    files.filter((name) => name.includes("/key/")),
    [],
  );
});

test("every kind is added, moved, reshaped, deleted and undone on the map", async (t) => {
  const { mw, campaign, tab, page, features, stored } = await start(t, bareCrypt());
  const tileAt = async (cell) => (await daemonCells(mw, campaign, "crypt"))[cell].join();

  // One click takes the floor as far as the doors and the passage.
  await press(page, "Mark a room");
  await clickCell(tab, 16, 2);
  await page.locator("[type=text]:focus").fill("Vault");
  await beginAdding(tab, "Wall");
  for (const corner of [
    [15, 9],
    [15, 11],
    [15, 13],
  ])
    await clickCorner(tab, ...corner);
  await press(tab, "Done");
  await beginAdding(tab, "Room");
  await clickCell(tab, 18, 10);
  await beginAdding(tab, "Room");
  await stroke(tab, [1, 1], [3, 5]);
  await stroke(tab, [3, 1], [6, 2]);
  await tab.getByRole("radio", { name: "Take away" }).click();
  await clickCell(tab, 1, 5);
  await press(tab, "Done");
  assert.deepEqual((await stored({ name: "Vault", number: 1 })).rects, [[15, 1, 6, 5]]);
  assert.deepEqual((await stored({ number: 2 })).rects, [[15, 9, 6, 4]]);
  assert.deepEqual((await stored({ number: 3 })).rects, [
    [1, 1, 6, 2],
    [1, 3, 3, 2],
    [2, 5, 2, 1],
  ]);
  assert.deepEqual((await stored({ kind: "wall" })).points, [
    [15, 9],
    [15, 11],
    [15, 13],
  ]);

  for (const [x, kind] of ["Trap", "Treasure", "Light", "Creature"].entries()) {
    await beginAdding(tab, kind);
    await clickCell(tab, 8 + x, 1);
    await heading(page, kind);
  }
  await page.getByLabel("Name").fill("Rat");
  await page.getByLabel("How many").fill("6");
  await stroke(tab, [11, 1], [11, 4]);
  await reaches(tab, 0);
  const [{ name, count, at, hidden }] = (await mw.call("campaign.get", { campaign })).markers;
  assert.deepEqual([name, count, at.x, at.y, hidden], ["Rat", 6, 11, 4, true]);

  // A door in a wall gets a tile, which goes where the door goes.
  await beginAdding(tab, "Door");
  await clickCell(tab, 7, 1);
  await page.getByRole("radio", { name: "Locked" }).click();
  await page.getByLabel("Secret").check();
  await press(page, "Lay a new key");
  await clickCell(tab, 13, 5);
  await stroke(tab, [7, 1], [7, 5]);
  const door = await stored({ kind: "door", x: 7, y: 5, state: "locked", secret: true });
  assert.equal(door.key, (await stored({ kind: "key", x: 13, y: 5 })).id);
  assert.match(
    `${await tileAt("7,1")} ${await tileAt("7,5")}`,
    /^interior-wall\S* interior-door-v$/,
  );
  await press(page, "Wall it up");
  assert.equal(await stored({ kind: "door" }), undefined);
  assert.match(await tileAt("7,5"), /^interior-wall/);

  // By keys alone.
  await clickCell(tab, 8, 1);
  await heading(page, "Trap");
  await tab.keyboard.press("Shift+ArrowDown");
  assert.equal((await stored({ kind: "trap" })).y, 2);
  await tab.keyboard.press("Delete");
  await until(async () => !(await stored({ kind: "trap" })));
  await tab.keyboard.press("Control+z");
  await heading(page, "Trap");
  await tab.keyboard.press("Control+y");
  await page.getByLabel("Search the key").waitFor();
  for (const { id } of await features()) assert.match(id, /^[0-9a-f]{16}$/);
});

test("typed text outlasts another tab's change, a deletion, a lost link and a reload", async (t) => {
  const { mw, relay, campaign, tab, page, stored, apply } = await start(t, keyedCrypt(), {
    relayed: true,
  });
  const text = (scope) => scope.getByLabel("What one sees");
  await clickCell(tab, 15, 1);
  await text(page).fill("Mine");
  const other = await mw.open({ campaign, node: "crypt" }, PHONE);
  await settled(other);
  await other.touchscreen.tap(...(await pointOf(other, 18, 3)));
  await text(other).fill("Theirs");
  await other.getByLabel("Name", { exact: true }).first().fill("Treasury");
  await press(other, "Show on the map");
  await heading(page, "Treasury");
  assert.equal(await text(page).inputValue(), "Mine");
  await clickCell(tab, 9, 2);
  assert.equal((await stored({ id: "id-vault" })).text, "Theirs\n\nMine");

  await page.getByLabel("GM's note").fill("Eels below");
  await apply({ op: "feature.remove", node: "crypt", id: "id-pit" });
  const dialog = tab.getByRole("dialog", { name: "This could not be saved" });
  assert.equal(await dialog.getByLabel("GM's note").inputValue(), "Eels below");
  assert.match(await dialog.innerText(), /That is no longer on the map/);
  await finish(tab, "Discard");

  relay.drop();
  await page.getByLabel("Story").fill("Written offline");
  await beginAdding(tab, "Trap");
  await clickCell(tab, 10, 5);
  await page.locator("[type=text]:focus").fill("Half typed");
  await tab.reload();
  relay.mend();
  await tab.getByText("Saved 3 edits that had been waiting").waitFor();
  assert.equal((await stored({ kind: "trap" })).name, "Half typed");
  assert.equal((await mw.call("node.get", { campaign, node: "crypt" })).story, "Written offline");
});

test("of 10,000 features one page is in the document, and any is found", async (t) => {
  const size = { width: 400, height: 200 };
  const ops = [{ op: "node.create", id: "crypt", name: "Maze", kind: "interior", ...size }];
  for (let i = 0; i < 5000; i++) {
    const [x, y] = [(i % 100) * 4, Math.floor(i / 100) * 4];
    const set = { op: "feature.set", node: "crypt" };
    ops.push({ ...set, id: `r${i}`, kind: "room", number: i + 1, rects: [[x, y, 3, 3]] });
    ops.push({ ...set, id: `k${i}`, kind: "key", name: `Key of the ${i + 1}th`, x, y });
  }
  const { tab, page } = await start(t, ops);
  await press(page, "Next page");
  await page.getByText("61 to 120 of 5,000").waitFor();
  assert.equal(await page.locator("article").count(), 60);
  await page.getByLabel("Search the key").fill("4321");
  await tab.keyboard.press("Enter");
  await page.getByRole("button", { name: "Key of the 4321th" }).waitFor();
  assert.deepEqual(await tab.evaluate(() => window.mapwright.view.center), { x: 81.5, y: 173.5 });
});

test("rooms are found from tiles, and the inspector tells and sets what a tile does", async (t) => {
  const own = { node: "crypt", name: "ooze" };
  const { mw, campaign, tab, page, features } = await start(t, [
    ...bareCrypt(),
    { op: "tile.define", ...own, meaning: "shallows", glyph: "~" },
    { op: "paint", node: "crypt", x: 2, y: 2, tile: "ooze" },
    { op: "paint", node: "crypt", x: 1, y: 1, tile: "interior-hearth", overlay: true },
  ]);
  await press(page, "Find rooms");
  await tab.getByText("Found 4 rooms").waitFor();
  const rooms = (await features()).filter(({ kind }) => kind === "room");
  assert.deepEqual(rooms.map(({ number }) => number).sort(), [1, 2, 3, 4]);

  await tab.getByRole("tab", { name: "Cell" }).click();
  await clickCell(tab, 1, 1);
  await tab.getByText("Lights 6 cells around it").waitFor();
  await clickCell(tab, 2, 2);
  await tab
    .getByText("Waded through, 2 times as slowly as open floor. Does not block sight.")
    .waitFor();
  await press(tab, "Set what ooze does");
  await tab.getByRole("dialog").getByLabel("Blocks sight").check();
  await tab.getByLabel("Cost of a step").fill("3");
  await finish(tab, "Save");
  await tab.getByText("Waded through, 3 times as slowly as open floor. Blocks sight.").waitFor();
  const { tiles } = await mw.call("node.get", { campaign, node: "crypt" });
  assert.deepEqual(tiles.ooze.traits, { moveCost: 3, blocksSight: true });
});

test("a town's places are listed by district, and they and its labels are changed like rooms", async (t) => {
  const place = (number, fields) => ({
    op: "feature.set",
    node: "crypt",
    id: `id-${number}`,
    kind: "place",
    x: 3 * number,
    y: 2,
    number,
    ...fields,
  });
  const { tab, page, stored } = await start(t, [
    bareCrypt()[0],
    place(1, { name: "Old Mill", type: "windmill" }),
    place(2, {
      name: "The Sly Fox",
      district: "Oakley Cross",
      keeper: "Ada",
      rumours: ["Wolves."],
    }),
  ]);
  const headings = await page.locator(".eyebrow, .key-room strong").allTextContents();
  assert.deepEqual(headings, ["Oakley Cross", "The Sly Fox", "Elsewhere", "Old Mill"]);
  assert.deepEqual(await page.locator(".key-fact").allInnerTexts(), [
    "Keeper: Ada",
    "Rumour: Wolves.",
  ]);
  await page.getByRole("button", { name: "The Sly Fox" }).click();
  await page.getByLabel("Rumours").fill("Wolves.\n\nNo, bears.");
  await beginAdding(tab, "Label");
  for (const x of [5, 9, 9]) await clickCorner(tab, x, 4);
  await heading(page, "Label");
  assert.deepEqual((await stored({ number: 2 })).rumours, ["Wolves.", "No, bears."]);
  assert.equal(String((await stored({ kind: "label" })).points), "5,4,9,4");
});
