/* Small campaigns, strokes, and a map as a tab or the daemon has it. */
import assert from "node:assert/strict";
import { pointOf, settled } from "./support.js";

/** The ops of a node of plain grass whose id is "field". */
export const field = (name = "Field") => [
  { op: "node.create", id: "field", name, kind: "region", width: 16, height: 12 },
  { op: "rect", node: "field", x: 0, y: 0, width: 16, height: 12, tile: "grass-1" },
];

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

export async function chooseTile(tab, name) {
  await tab.getByLabel("Find a tile").fill(name);
  await tab.getByRole("button", { name, exact: true }).first().click();
}

/** Presses on the first cell, drags through the rest, and keeps the button down. */
export async function beginStroke(tab, first, ...rest) {
  await tab.mouse.move(...(await pointOf(tab, ...first)));
  await tab.mouse.down();
  for (const cell of rest) await tab.mouse.move(...(await pointOf(tab, ...cell)));
}

export async function stroke(tab, ...cells) {
  await beginStroke(tab, ...cells);
  await tab.mouse.up();
}

/** The filled cells of a plane of `node.get`, as [x, y, value]. */
export const cellsOf = ({ palette, rows }) =>
  rows.flatMap(([left, y, ...runs]) =>
    runs
      .flatMap((run) => (Array.isArray(run) ? Array(run[1]).fill(run[0]) : run))
      .map((index, i) => [left + i, y, palette[index]])
      .filter(([, , value]) => value),
  );

/** Each filled cell's tiles, bottom first, by "X,Y". */
export async function daemonCells(installation, campaign, node = "field") {
  const { layers } = await installation.call("node.get", { campaign, node });
  const cells = {};
  for (const { paint } of layers)
    for (const [x, y, entry] of cellsOf(paint))
      (cells[`${x},${y}`] ??= []).push(entry.tile ?? entry);
  return cells;
}

/** The same of what a tab shows, guesses included. */
export function tabCells(tab) {
  return tab.evaluate(async () => {
    const { nameOf } = await import("/sync/plane.js");
    const { layers, sketch } = window.mapwright.node;
    const cells = {};
    for (const plane of [...layers.map(({ paint }) => paint), sketch])
      plane.each((x, y, cell) => (cells[`${x},${y}`] ??= []).push(nameOf(cell)));
    return cells;
  });
}

/** Waits until a tab has nothing to send, and has reached a revision. */
export const reaches = (tab, revision) =>
  tab.waitForFunction(
    (revision) => !window.mapwright.link.unsaved && window.mapwright.replica.revision >= revision,
    revision,
  );

/** The colour on the canvas in the middle of a cell. */
export async function colorAt(tab, x, y) {
  const point = await pointOf(tab, x, y);
  return tab.evaluate(([x, y]) => {
    const { canvas } = window.mapwright.view;
    const { left, top } = canvas.getBoundingClientRect();
    const [red, green, blue] = canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data;
    return { red, green, blue };
  }, point);
}

export async function chooseFiles(tab, target, paths) {
  const [chooser] = await Promise.all([tab.waitForEvent("filechooser"), target.click()]);
  await chooser.setFiles(paths);
}

/** Takes a dialog's action, and waits until it has been done. */
export async function finish(tab, action) {
  await press(tab.getByRole("dialog"), action);
  await tab.locator("dialog:not(:has(.problem:not(:empty)))").waitFor({ state: "detached" });
  assert.deepEqual(await tab.locator("dialog .problem").allTextContents(), []);
  await settled(tab);
}
