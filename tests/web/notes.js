/* Cell notes and markers as a test types and reads them. */
import { field } from "./maps.js";
import { clickCell, settled } from "./support.js";

/** The ops of a field with the party on it, and a cave inside. */
export const fieldAndCave = () => [
  ...field(),
  { op: "node.create", id: "cave", name: "Cave", parent: "field", width: 8, height: 8 },
  { op: "rect", node: "cave", x: 0, y: 0, width: 8, height: 8, tile: "grass-1" },
  { op: "link", node: "field", x: 12, y: 9, to: "cave" },
  { op: "party.place", node: "field", x: 1, y: 1 },
  { op: "reveal", node: "field" },
];

/** Selects a cell in Build mode, and returns the box for its note. */
export async function noteBox(tab, x, y) {
  await settled(tab);
  await tab.getByRole("radio", { name: "Select" }).click();
  await clickCell(tab, x, y);
  await tab.getByRole("heading", { name: `Cell ${x}, ${y}` }).waitFor();
  return tab.getByLabel("GM's note");
}

export async function writeNote(tab, x, y, text) {
  const box = await noteBox(tab, x, y);
  await box.fill(text);
  await box.blur();
}

/** The daemon's notes on the field, by "X,Y". */
export async function notesOf(mw, campaign) {
  const { cells = {} } = await mw.call("node.get", { campaign, node: "field" });
  return Object.fromEntries(Object.entries(cells).map(([name, { note }]) => [name, note]));
}

export const setMode = async (tab, name) => {
  await tab.getByRole("radio", { name, exact: true }).click();
  await settled(tab);
};
