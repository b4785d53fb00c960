/* Working in Tileset mode, with the hamlet example. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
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

/** Adds the hamlet as a kit with a fixed seed, and returns a function that reads its content. */
export async function hamletKit(mw) {
  const { kit } = await mw.call("kit.import", { input: { path: STATE }, optionsFile: OPTIONS });
  await mw.call("kit.apply", { kit, force: true, ops: [{ op: "set", path: ["seed"], value: 1 }] });
  return async () => (await mw.call("kit.get", { kit })).content;
}

export async function pickFromMenu(tab, menu, item) {
  await tab.locator(".tileset-bar").getByRole("button", { name: menu, exact: true }).click();
  await tab.getByRole("menu").getByText(item, { exact: true }).click();
}

/** Presses a dialog's button, and waits for the dialog to close. */
export async function answer(tab, name) {
  await tab.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  await tab.getByRole("dialog").waitFor({ state: "detached" });
}

export async function stateOf(tab) {
  const path = await saved(tab, () => pickFromMenu(tab, "Files", "Download the tile settings"));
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
