/* The names of elements and spots, and the keys by which the map's edits and options know them. */
/** @import { Project } from "./work.js" */

/** @typedef {Record<string, any>} Item An element or a spot. */

/** The generator finds where an element's name ends by one of these after it. */
const KNOWN_TYPES = /^(collisions-over-player|collisions|over-player|below-player|path|base)$/;
/** The options that have an entry for each element or spot. */
const TABLES = [
  "groundSpots",
  "elementsQuantity",
  "elementsFreeSpaceAround",
  "elementsAllowPathsInFreeSpace",
  "mapCenteredElements",
];

/** @param {Item} element */
function elementKey({ name, layers = [] }) {
  const key = name.includes("-") ? name.trim() : `${name.trim()}-001`;
  const plain =
    !layers.length || layers.some((/** @type {Item} */ { type }) => KNOWN_TYPES.test(type));
  return plain ? key : key.replace(/-(?=.*-)/g, "_");
}

/** @param {Item} spot */
const spotKey = ({ name }) =>
  name
    .trim()
    .replace(/^(path|corner|border)$/, "$1_spot")
    .replace(/[-,]/g, "_");

/** Returns a function that gives a stem the lowest number that is free. @param {Iterable<string>} names */
function numberer(names) {
  const taken = new Set(names);
  /** @type {Map<string, number>} */
  const last = new Map();
  return (/** @type {string} */ stem) => {
    for (let number = (last.get(stem) ?? 0) + 1; ; number++) {
      const name = stem + String(number).padStart(3, "0");
      if (taken.has(name)) continue;
      last.set(stem, number);
      taken.add(name);
      return name;
    }
  };
}

/** @param {Project} project @param {string} list @returns {Item[]} */
export const itemsOf = ({ state }, list) => state.tilesets.flatMap((sheet) => sheet[list] ?? []);

/**
 * The key that `tileset.build` gives each element and spot. No two of a kind are alike.
 * @param {Project} project
 */
export function keysOf(project) {
  /** @type {Map<Item, string>} */
  const keys = new Map();
  for (const [list, wish] of Object.entries({ elements: elementKey, spots: spotKey })) {
    const items = itemsOf(project, list);
    const next = numberer(items.map(wish));
    const given = new Set();
    for (const item of items) {
      const key = wish(item);
      const stem = /\d$/.test(key) ? key.replace(/\d+$/, "") : `${key}_`;
      keys.set(item, given.has(key) ? next(stem) : key);
      given.add(key);
    }
  }
  return keys;
}

/**
 * Returns a function that makes "oak-003" of "oak" or "oak-001", if the two before it are taken.
 * @param {Project} project @param {string} list
 */
export function namer(project, list) {
  const names = itemsOf(project, list).map(({ name }) => name);
  const next = numberer([...names, ...keysOf(project).values()]);
  return (/** @type {string} */ like) => next(`${like.replace(/-\d+$/, "")}-`);
}

/**
 * Wraps a change to elements or spots, so that hand edits and options follow those whose keys it
 * alters. What takes the key of something long gone does not inherit its edits.
 * @param {(project: Project) => unknown} alter @returns {(project: Project) => void}
 */
export const keepingEdits = (alter) => (project) => {
  const before = keysOf(project);
  alter(project);
  /** @type {Map<string, string>} */
  const renamed = new Map();
  const reused = new Set();
  for (const [item, key] of keysOf(project)) {
    const old = before.get(item);
    if (old === key) continue;
    reused.add(key);
    if (old) renamed.set(old, key);
  }
  if (project.edits.some(({ element }) => renamed.has(element) || reused.has(element)))
    project.edits = project.edits
      .filter(({ element }) => renamed.has(element) || !reused.has(element))
      .map((edit) => ({ ...edit, element: renamed.get(edit.element) ?? edit.element }));
  for (const table of TABLES.map((name) => project.options[name]).filter(Boolean)) {
    const moving = [...renamed].filter(([old]) => Object.hasOwn(table, old));
    const entries = moving.map(([old, key]) => [key, table[old]]);
    for (const [old] of moving) delete table[old];
    Object.assign(table, Object.fromEntries(entries));
  }
};
