import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseTile, colorAt, daemonCells, field, press, stroke } from "./maps.js";
import { PHONE, clickCell, pointOf, settled, until, useBrowser } from "./support.js";

const install = useBrowser();
const HOSTILE = "<img src=x onerror=alert(1)>";

async function openField(t, ops = [], options = {}) {
  const mw = await install(t);
  const campaign = await mw.campaign("Table", { ops: [...field(), ...ops] });
  const tab = await mw.open({}, options);
  await settled(tab);
  const node = () => mw.call("node.get", { campaign, node: "field" });
  const nodes = async () => (await mw.call("campaign.get", { campaign })).nodes;
  /** Waits until the daemon has these tiles on a cell. */
  const holds = (cell, pattern) =>
    until(async () => pattern.test((await daemonCells(mw, campaign))[cell] ?? ""));
  return { mw, campaign, tab, node, nodes, holds };
}

test("the tools, layers and inspector edit the daemon's map", async (t) => {
  const { tab, node, holds } = await openField(t);
  const tool = (name) => tab.getByRole("radio", { name, exact: true }).click();
  await chooseTile(tab, "Desert");
  await tool("Rectangle");
  await stroke(tab, [2, 2], [5, 4]);
  await holds("4,3", /^desert-\d$/);

  await chooseTile(tab, "Snow");
  await tool("Fill");
  await clickCell(tab, 2, 2);
  await holds("5,4", /^snow-\d$/);
  await holds("6,4", /^grass-1$/);

  // A see-through tile goes over the ground, and a road takes the place of a road.
  await tool("Brush");
  await chooseTile(tab, "Road, across");
  await stroke(tab, [1, 8], [6, 8]);
  await holds("6,8", /^grass-1,road-h$/);
  await tab.keyboard.press("t");
  await stroke(tab, [5, 8]);
  await until(async () =>
    (await node()).layers[1].paint.palette.some((entry) => entry?.flips === 10),
  );
  await chooseTile(tab, "Road cross");
  await stroke(tab, [3, 8]);
  await holds("3,8", /^grass-1,road-cross$/);

  await chooseTile(tab, "Castle");
  await tool("2×");
  await clickCell(tab, 10, 3);
  await until(async () => (await node()).cells["10,3"]?.span === 2);

  await tool("Eraser");
  await stroke(tab, [6, 8]);
  await holds("6,8", /^$/);
  await tab.keyboard.press("Control+z");
  await holds("6,8", /road-h/);
  await tab.keyboard.press("Control+Shift+z");
  await holds("6,8", /^$/);

  await tool("Select");
  await clickCell(tab, 10, 3);
  await tab.getByLabel("GM's note").fill(HOSTILE);
  await tab.getByLabel("GM's note").blur();
  await tab.getByLabel("Point of interest").selectOption("landmark");
  await until(async () => (await node()).cells["10,3"].poi);
  assert.deepEqual((await node()).cells["10,3"], { span: 2, note: HOSTILE, poi: "landmark" });
  await clickCell(tab, 10, 3);
  await tab.keyboard.press("Control+c");
  await clickCell(tab, 14, 10);
  await tab.keyboard.press("Control+v");
  await holds("14,10", /^grass-1,castle$/);

  await tab.getByRole("tab", { name: "Layers" }).click();
  await press(tab, "New layer");
  await tab.getByRole("dialog").getByLabel("Name").fill("Roof");
  await press(tab, "Add");
  await tab.getByRole("button", { name: "Roof", pressed: true }).waitFor();
  await tool("Eraser");
  const grass = await colorAt(tab, 14, 1);
  await press(tab, "Hide Ground");
  await until(async () => Math.abs((await colorAt(tab, 14, 1)).blue - grass.blue) > 25);
  assert.deepEqual(
    (await node()).layers.map(({ visible }) => visible),
    [false, undefined, undefined],
  );
});

test("the tree finds, warns, links, renames, moves and deletes, and names stay text", async (t) => {
  const inner = {
    op: "node.create",
    id: "inner",
    name: HOSTILE,
    parent: "field",
    width: 4,
    height: 4,
  };
  const { tab, node, nodes } = await openField(t, [inner]);
  const row = (name) => tab.getByRole("treeitem", { name, exact: true });
  const dialog = tab.getByRole("dialog");
  await row(HOSTILE).locator(".badge.warning").waitFor();
  await tab.getByLabel("Find a map").fill("onerror");
  await row(HOSTILE).getByText(`${HOSTILE}, Field`).click();
  await tab.getByLabel("Find a map").fill("");
  await tab.getByRole("navigation").getByRole("button", { name: HOSTILE }).waitFor();

  await press(tab, "Link from Field");
  await tab.getByLabel("Painted cells lead to").waitFor();
  await stroke(tab, [3, 3], [6, 3]);
  await row(HOSTILE).locator(".badge.warning").waitFor({ state: "detached" });
  assert.deepEqual((await node()).links, { rows: [[3, 3, [0, 4]]], palette: ["inner"] });
  assert.match(await tab.locator(".readout").textContent(), /^6, 3/);
  assert.equal(await tab.locator("img[src=x]").count(), 0);

  await tab.keyboard.press("v");
  await tab.mouse.dblclick(...(await pointOf(tab, 4, 3)));
  await tab.getByRole("treeitem", { name: HOSTILE, selected: true }).press("F2");
  await dialog.getByLabel("Name").fill("Vale");
  await tab.keyboard.press("Enter");
  await dialog.waitFor({ state: "detached" });
  await row("Vale").press("Shift+F10");
  await tab.getByRole("menuitem", { name: "Move…" }).click();
  await dialog.getByLabel("Into").selectOption("");
  await press(dialog, "Move");
  await dialog.waitFor({ state: "detached" });
  assert.deepEqual((await nodes()).map(({ name, parent }) => [name, parent]).sort(), [
    ["Field", null],
    ["Vale", null],
  ]);

  await row("Vale").press("Delete");
  await press(dialog, "Delete");
  await tab.getByRole("treeitem", { name: "Field", selected: true }).waitFor();
  assert.equal((await nodes()).length, 1);
  await press(tab.locator(".toast"), "Undo");
  await row("Vale").waitFor();
});

test("the keys alone paint, and zoom keeps the cell under the pointer", async (t) => {
  const { mw, campaign, tab, holds } = await openField(t);
  await chooseTile(tab, "Desert");
  await tab.getByRole("button", { name: "Skip to the map" }).press("Enter");
  await tab.keyboard.press("ArrowUp");
  const { x, y } = await tab.evaluate(() => window.mapwright.view.cursor);
  await tab.keyboard.down("Shift");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await tab.keyboard.press(key);
  await tab.keyboard.up("Shift");
  await holds(`${x + 2},${y + 1}`, /^desert/);
  const cells = Object.values(await daemonCells(mw, campaign));
  assert.equal(cells.filter(([tile]) => tile !== "grass-1").length, 4);

  const before = await pointOf(tab, 3, 2);
  await tab.mouse.move(...before);
  await tab.mouse.wheel(0, -200);
  await tab.waitForFunction(() => window.mapwright.view.moved);
  const after = await pointOf(tab, 3, 2);
  assert.ok(Math.hypot(after[0] - before[0], after[1] - before[1]) < 2);

  await press(tab, "View options");
  await tab.getByRole("menuitemcheckbox", { name: "Glyphs: Cogmind" }).click();
  assert.ok((await colorAt(tab, 3, 2)).red < 60);

  const unnamed = await tab
    .locator("button, input, select, textarea")
    .evaluateAll((all) =>
      all
        .filter(
          (each) =>
            !each.ariaLabel &&
            !each.labels.length &&
            !(each.type === "button" || each.type === "submit" ? each.textContent : ""),
        )
        .map((each) => each.outerHTML),
    );
  assert.deepEqual(unnamed, []);
});

test("on a phone the panels are drawers, and a pinch paints nothing", async (t) => {
  const { mw, campaign, tab, holds } = await openField(t, [], PHONE);
  assert.equal(
    await tab.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
  const tools = await tab.locator(".toolbar").boundingBox();
  assert.ok(tools.x >= 0 && tools.x + tools.width <= PHONE.viewport.width);
  await press(tab, "Right panel");
  await press(tab, "Desert");
  const touch = await tab.context().newCDPSession(tab);
  const fingers = (type, ...xs) =>
    touch.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: xs.map((x, id) => ({ x, y: 440, id })),
    });
  const scale = () => tab.evaluate(() => window.mapwright.view.scale);
  const before = await scale();
  await fingers("touchStart", 160);
  await fingers("touchStart", 160, 220);
  await fingers("touchMove", 130, 250);
  await fingers("touchEnd");
  assert.ok(Math.abs((await scale()) / before - 2) < 0.1);

  await tab.touchscreen.tap(...(await pointOf(tab, 8, 4)));
  await holds("8,4", /^desert/);
  const cells = Object.values(await daemonCells(mw, campaign));
  assert.equal(cells.filter(([tile]) => tile !== "grass-1").length, 1);
});
