/* Sorts tiles into the palette's groups. A tile's variants are one entry, and so are its pieces. */
import { isShore, stemOf } from "../map/tile-names.js";
/** @import { Art, Catalog, Tile } from "../map/art.js" */

/** @typedef {{title: string, entries: string[][], indoors?: boolean, exact?: boolean}} Group */

/** The first that takes a tile has it. @type {[string, (tile: Tile) => unknown, boolean?][]} */
const GROUPS = [
  ["Land and water", ({ name }) => !name.startsWith("interior-") && /-\d$/.test(name)],
  ["Roads, rivers and town walls", ({ family = "" }) => /^(road|river|town)/.test(family)],
  [
    "Walls and doors",
    ({ name }) => /^interior-(cave-)?(wall|door|mouth|stairs|trapdoor)/.test(name),
    true,
  ],
  ["Floors and furnishings", ({ name }) => name.startsWith("interior-"), true],
  ["Docks", ({ name }) => name.startsWith("dock-")],
  ["Classic", ({ name, gemap }) => name === gemap],
  ["Places and buildings", () => true],
];
/** The piece that runs east and west stands for its family. */
const ACROSS = 10;
/** A large sheet is cut into groups of this many, which are drawn only when opened. */
const SHEET_GROUP = 240;

/**
 * What the palette's entry for a tile holds: its variants, or its family's piece.
 * @param {Catalog} catalog @param {string} name
 */
export function entryOf({ tiles, families }, name) {
  const family = tiles.get(name)?.family;
  if (family) return [families[family][ACROSS].tile];
  if (!tiles.has(name) || stemOf(name) === name) return [name];
  return [...tiles.keys()].filter(
    (other) => other !== stemOf(other) && stemOf(other) === stemOf(name),
  );
}

/** @param {Catalog} catalog @returns {Group[]} */
function builtInGroups(catalog) {
  /** @type {Group[]} */
  const groups = GROUPS.map(([title, , indoors]) => ({ title, indoors, entries: [] }));
  /** @type {Group} */
  const pieces = { title: "Single pieces", exact: true, entries: [] };
  // Fog, tokens and exit arrows mean nothing, and are not for painting.
  const tiles = [...catalog.tiles.values()].filter(({ meaning }) => meaning && meaning !== "none");
  for (const tile of tiles.sort((a, b) => a.id - b.id)) {
    const entry = entryOf(catalog, tile.name);
    const shore = isShore(catalog, tile.name);
    if (shore || (tile.family && tile.family !== tile.name)) pieces.entries.push([tile.name]);
    if (entry[0] === tile.name && !shore)
      groups[GROUPS.findIndex(([, takes]) => takes(tile))].entries.push(entry);
  }
  const [land, ways, ...rest] = groups;
  return [land, ways, ...rest.splice(-1), ...rest, pieces];
}

/** The node's own tiles first, and then those that suit it. @param {Art} art @returns {Group[]} */
export function paletteGroups(
  { catalog, node, sheet },
  indoors = node?.record.kind === "interior",
) {
  const isNumbered = (/** @type {string} */ name) => /^\d+:\d+$/.test(name);
  const named = [...(node?.tiles.keys() ?? [])].filter(
    (name) => !isNumbered(name) && !catalog.tiles.has(name),
  );
  const arts = new Set([...(node?.tiles.values() ?? [])].map(({ art }) => art));
  const numbered = [...(sheet?.tiles.keys() ?? [])].filter(
    (name) => isNumbered(name) && !arts.has(name),
  );
  /** @type {Group[]} */
  const own = [{ title: "This map's tiles", entries: named.map((name) => [name]) }];
  for (let i = 0; i < numbered.length; i += SHEET_GROUP) {
    const title =
      numbered.length > SHEET_GROUP ? `Tileset, part ${i / SHEET_GROUP + 1}` : "Tileset";
    own.push({ title, entries: numbered.slice(i, i + SHEET_GROUP).map((name) => [name]) });
  }
  const builtIn = builtInGroups(catalog).sort((a, b) =>
    indoors ? Number(!a.indoors) - Number(!b.indoors) : 0,
  );
  return [...own, ...builtIn].filter(({ entries }) => entries.length);
}
