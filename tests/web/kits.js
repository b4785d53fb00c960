/* Working in Tileset mode, with the hamlet example. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { press } from "./maps.js";
import { ROOT } from "./support.js";

const HAMLET = join(ROOT, "data/examples/hamlet");
export const [SHEET, STATE, OPTIONS] = [
  "hamlet.png",
  "session-editor-state.json",
  "options.json",
].map((name) => join(HAMLET, name));
export const COLUMNS = 20;

/** The middle of a cell of the sheet or the map, whichever is in view. */
async function pointAt(tab, columns, [x, y]) {
  const box = await tab.locator(".tileset-view .board-picture").boundingBox();
  const side = box.width / columns;
  return [box.x + (x + 0.5) * side, box.y + (y + 0.5) * side];
}

export async function drag(tab, columns, from, to = from) {
  await tab.mouse.move(...(await pointAt(tab, columns, from)));
  await tab.mouse.down();
  await tab.mouse.move(...(await pointAt(tab, columns, to)));
  await tab.mouse.up();
}

export async function saved(tab, action) {
  const [download] = await Promise.all([tab.waitForEvent("download"), action()]);
  return download.path();
}

export async function stateOf(tab) {
  await press(tab, "Files");
  const path = await saved(tab, () => tab.getByText("Download the state").click());
  return JSON.parse(readFileSync(path, "utf8"));
}

export async function drawn(tab) {
  await tab.locator(".map-view:not([aria-busy]) .board-picture:not([hidden])").waitFor();
  const text = await tab.getByText(/cells, with/).textContent();
  const [width, height, count] = text.match(/\d+/g).map(Number);
  return { width, height, count };
}

export async function placeOf(tab) {
  const values = ["x", "y"].map((key) => tab.locator(`input[data-key="${key}"]`).inputValue());
  return (await Promise.all(values)).map(Number);
}
