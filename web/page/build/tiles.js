/* Sorts tiles into the palette's groups. Variants, such as grass-1 and grass-2, are one entry. */
import { humanize } from "../ui/dom.js";
/** @import { Art, Catalog, Tile } from "../map/art.js" */

/** @typedef {{title: string, entries: string[][], indoors?: boolean}} Group */

/** The first that takes a tile has it. @type {[string, (tile: Tile) => unknown, boolean?][]} */
const GROUPS = [
  ["Land and water", ({ name }) => !name.startsWith("interior-") && /-\d$/.test(name)],
  [
    "Walls and doors",
    ({ name }) => /^interior-(cave-)?(wall|door|mouth|stairs|trapdoor)/.test(name),
    true,
  ],
  ["Floors and furnishings", ({ name }) => name.startsWith("interior-"), true],
  ["Roads", ({ name }) => name.startsWith("road-")],
  ["Rivers", ({ name }) => name.startsWith("river-")],
  ["Coasts and docks", ({ name }) => /^(coast|dock)-/.test(name)],
  ["Town walls", ({ name }) => /^town-(wall|gate|water)/.test(name)],
  ["Classic", ({ name, gemap }) => name === gemap],
  ["Places and buildings", () => true],
];
/** A large sheet is cut into groups of this many, which are drawn only when opened. */
const SHEET_GROUP = 240;

/** @param {string} name */
const familyOf = (name) => name.replace(/-\d+$/, "");

/** A built-in tile's variants, itself among them. @param {Catalog} catalog @param {string} name */
export function variantsOf({ tiles }, name) {
  if (!tiles.has(name) || familyOf(name) === name) return [name];
  return [...tiles.keys()].filter(
    (other) => other !== familyOf(other) && familyOf(other) === familyOf(name),
  );
}

/** @param {Catalog} catalog @param {string} name */
export function tileLabel(catalog, name) {
  if (!catalog.tiles.has(name)) return name.replace(/^\d+:(\d+)$/, "Tile $1");
  return humanize(familyOf(name).replace(/^interior-/, "")).replace(
    / ([nsewhv]|[ns][ew])$/,
    (way) => way.toUpperCase(),
  );
}

/** @param {Catalog} catalog @returns {Group[]} */
function builtInGroups(catalog) {
  /** @type {Group[]} */
  const groups = GROUPS.map(([title, , indoors]) => ({ title, indoors, entries: [] }));
  // Fog, tokens and exit arrows mean nothing, and are not for painting.
  const tiles = [...catalog.tiles.values()].filter(({ meaning }) => meaning && meaning !== "none");
  for (const tile of tiles.sort((a, b) => a.id - b.id)) {
    const variants = variantsOf(catalog, tile.name);
    if (variants[0] === tile.name)
      groups[GROUPS.findIndex(([, takes]) => takes(tile))].entries.push(variants);
  }
  const [land, ...rest] = groups;
  return [land, ...rest.splice(-1), ...rest];
}

/** The node's own tiles first, and then those that suit it. @param {Art} art @returns {Group[]} */
export function paletteGroups({ catalog, node, sheet }) {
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
  const indoors = node?.record.kind === "interior";
  const builtIn = builtInGroups(catalog).sort((a, b) =>
    indoors ? Number(!a.indoors) - Number(!b.indoors) : 0,
  );
  return [...own, ...builtIn].filter(({ entries }) => entries.length);
}
