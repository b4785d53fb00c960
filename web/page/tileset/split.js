/* Cuts an element into several. */
import { artOf, cellKey } from "./layers.js";
import { boundsOf, cellsOf, groupBy } from "./sheet.js";
/** @import { Point } from "../sync/plane.js" */
/** @import { Ink } from "./ink.js" */
/** @import { ElementLayer, SheetElement } from "./sheet.js" */

/** @typedef {Map<string, number>} Owners The number of each cell's piece, by its key. */

const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];

/**
 * Floods from cells that have an owner, and gives that owner to each cell that it reaches.
 * @param {Owners} owners @param {Point[]} starts @param {(from: Point, to: Point) => boolean} joins
 */
function spread(owners, starts, joins) {
  const front = [...starts];
  for (const from of front)
    for (const [dx, dy] of SIDES) {
      const to = { x: from.x + dx, y: from.y + dy };
      if (owners.has(cellKey(to)) || !joins(from, to)) continue;
      owners.set(cellKey(to), owners.get(cellKey(from)) ?? 0);
      front.push(to);
    }
}

/** @typedef {(drawn: Point[], ink: Ink, corner: Point) => Owners} Cutter */

/** Tiles stay together where the drawing runs from one into the other. @type {Cutter} */
export function byPieces(drawn, ink) {
  const own = new Set(drawn.map(cellKey));
  /** @type {Owners} */
  const owners = new Map();
  for (const [number, cell] of drawn.entries()) {
    if (owners.has(cellKey(cell))) continue;
    owners.set(cellKey(cell), number);
    spread(owners, [cell], (from, to) => own.has(cellKey(to)) && ink.crosses(from, to));
  }
  return owners;
}

/** Blocks of this many tiles, from the top left. @param {number} width @param {number} height @returns {Cutter} */
export const byGrid = (width, height) => (drawn, _, corner) => {
  const blockOf = (/** @type {Point} */ { x, y }) =>
    Math.floor((y - corner.y) / height) * 2 ** 16 + Math.floor((x - corner.x) / width);
  return new Map(drawn.map((cell) => [cellKey(cell), blockOf(cell)]));
};

/**
 * Returns the layers of each piece, in reading order. A blank tile or a mark is no piece of its
 * own, and goes with the nearest.
 * @param {SheetElement} element @param {Ink} ink @param {Cutter} cutter @returns {ElementLayer[][]}
 */
export function split(element, ink, cutter) {
  const art = artOf(element).sort((a, b) => a.y - b.y || a.x - b.x);
  const drawn = art.filter((cell) => ink.covers(cell));
  if (!drawn.length) return [element.layers];
  const owners = cutter(drawn, ink, boundsOf(art));
  const numbers = [...new Set(owners.values())].sort((a, b) => a - b);
  const own = new Set(cellsOf(element.layers).map(cellKey));
  spread(owners, drawn, (_, to) => own.has(cellKey(to)));
  /** @type {Map<number, ElementLayer[]>} */
  const pieces = new Map(numbers.map((number) => [number, []]));
  for (const { tiles, ...layer } of element.layers) {
    const shares = groupBy(tiles, ([y, x]) => owners.get(cellKey({ x, y })) ?? numbers[0]);
    for (const [number, share] of shares)
      pieces.get(number)?.push({ ...structuredClone(layer), tiles: share });
  }
  return [...pieces.values()];
}
