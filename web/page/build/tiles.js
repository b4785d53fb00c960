/* Sorts tiles into the palette's groups. A tile's variants are one entry, and so are its pieces. */
import { isShore, standInFor, stemOf } from "../map/tile-names.js";
import { pieceOf, propOf } from "./props.js";
/** @import { Art, Catalog, Terrain, Tile } from "../map/art.js" */

/** @typedef {"indoors" | "battle"} Setting Where a group comes first: indoors, or on an outdoor battle map. */
/** @typedef {{title: string, entries: string[][], suits?: Setting, exact?: boolean, terrains?: Terrain[]}} Group */

/** The catalog's groups, in the palette's order. @type {{id: string, title: string, suits?: Setting}[]} */
const GROUPS = [
  { id: "land", title: "Land and water" },
  { id: "ways", title: "Roads, rivers and town walls" },
  { id: "town", title: "Roofs, streets and fields" },
  { id: "places", title: "Places and buildings" },
  { id: "terrain", title: "Ground, water and cliffs", suits: "battle" },
  { id: "plants", title: "Trees, plants and rocks", suits: "battle" },
  { id: "works", title: "Camps, fences and bridges", suits: "battle" },
  { id: "walls", title: "Walls and doors", suits: "indoors" },
  { id: "floors", title: "Floors", suits: "indoors" },
  { id: "furnishings", title: "Furniture", suits: "indoors" },
  { id: "lights", title: "Fires and lights", suits: "indoors" },
  { id: "dressing", title: "Rugs, water and litter", suits: "indoors" },
  { id: "docks", title: "Docks" },
  { id: "classic", title: "Classic" },
];
/** The piece that runs east and west stands for its family. */
const ACROSS = 10;
/** A large sheet is cut into groups of this many, which are drawn only when opened. */
const SHEET_GROUP = 240;

/**
 * What the palette's entry for a tile holds: its variants, its family's piece, or its prop's first.
 * @param {Catalog} catalog @param {string} name
 */
export function entryOf(catalog, name) {
  const { tiles, families } = catalog;
  const prop = propOf(catalog, name);
  if (prop) return [pieceOf(prop, 0)];
  const family = tiles.get(standInFor(name))?.family;
  if (family) return [families[family][ACROSS].tile];
  if (!tiles.has(name) || stemOf(name) === name) return [name];
  return [...tiles.keys()].filter(
    (other) => other !== stemOf(other) && stemOf(other) === stemOf(name),
  );
}

/** The catalog's furnishings are too many for one group. @param {Tile} tile */
function groupOf({ group, meaning, covering, litter, traits }) {
  if (group !== "furnishings") return group;
  if (covering || litter) return "dressing";
  if (traits.lightRadius) return "lights";
  return meaning === "floor" ? "floors" : group;
}

/** @param {Catalog} catalog @returns {Group[]} */
function builtInGroups(catalog) {
  const tiles = [...catalog.tiles.values()].sort((a, b) => a.id - b.id);
  const groups = GROUPS.map(({ id, title, suits }) => ({
    title,
    suits,
    entries: tiles
      .filter((tile) => groupOf(tile) === id && entryOf(catalog, tile.name)[0] === tile.name)
      .map(({ name }) => entryOf(catalog, name)),
  }));
  const pieces = tiles
    .filter(({ name, family }) => isShore(catalog, name) || (family && family !== name))
    .map(({ name }) => [name]);
  return [...groups, { title: "Single pieces", exact: true, entries: pieces }];
}

/** @param {Art["node"]} node @returns {Setting | undefined} */
export function settingOf(node) {
  if (node?.record.kind === "interior") return "indoors";
  return node?.rules?.lineOfSight ? "battle" : undefined;
}

/** The node's own tiles first, and then those that suit it. @param {Art} art @returns {Group[]} */
export function paletteGroups({ catalog, node, sheet }, setting = settingOf(node)) {
  const isNumbered = (/** @type {string} */ name) => /^\d+:\d+$/.test(name);
  const named = [...(node?.tiles.keys() ?? [])].filter(
    (name) => !isNumbered(name) && !catalog.tiles.has(standInFor(name)),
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
  // At five feet to a cell, the other setting's tiles fit too, and those of regions do not.
  const rank = (/** @type {Group} */ { suits }) => (suits === setting ? 0 : suits ? 1 : 2);
  const builtIn = builtInGroups(catalog).sort((a, b) => (setting ? rank(a) - rank(b) : 0));
  return [...own, ...builtIn].filter(({ entries }) => entries.length);
}

/** A group for each of the node's terrain sets, with the terrains that match a search. @param {Art} art @param {string} query @returns {Group[]} */
export function terrainGroups({ sheet }, query) {
  const all = sheet?.terrains ?? [];
  const sets = [...new Set(all.map(({ set }) => set))];
  const found = all.filter(({ set, name }) =>
    `${set} ${name ?? "erase"}`.toLowerCase().includes(query),
  );
  return sets
    .map((name) => ({
      title: sets.length > 1 ? `Terrains: ${name}` : "Terrains",
      entries: [],
      terrains: found.filter(({ set }) => set === name),
    }))
    .filter(({ terrains }) => terrains.length);
}
