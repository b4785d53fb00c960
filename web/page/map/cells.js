/* Small sums about cells, for the tools that work on the map. */
import { cellOf } from "../sync/plane.js";
/** @import { Plane, Point, Rect } from "../sync/plane.js" */
/** @import { Projection } from "./projection.js" */

/** From 0 to 1, and always the same for a cell. @param {number} x @param {number} y */
export function scatter(x, y) {
  const mixed = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 8) / 2 ** 24;
}

/** The square that a brush with a span would cover. @param {Rect} bounds @param {Point} at @param {number} span */
export function spanArea(bounds, at, span) {
  const side = Math.min(span, bounds.width, bounds.height);
  const x = Math.min(at.x, bounds.x + bounds.width - side);
  return { x, y: Math.min(at.y, bounds.y + bounds.height - side), width: side, height: side };
}

/** @type {WeakMap<Plane, {version: number, cells: Map<string, Point | undefined>}>} */
const middles = new WeakMap();

/** Of the cells that lead to a node, the nearest to their middle. @param {Plane} links @param {string} id */
export function middleOfLinks(links, id) {
  let known = middles.get(links);
  if (known?.version !== links.version)
    middles.set(links, (known = { version: links.version, cells: new Map() }));
  if (known.cells.has(id)) return known.cells.get(id);

  const wanted = cellOf(id);
  /** @type {Point[]} */
  const cells = [];
  links.each((x, y, cell) => cell === wanted && cells.push({ x, y }));
  const mean = (/** @type {"x" | "y"} */ axis) =>
    cells.reduce((sum, at) => sum + at[axis], 0) / cells.length;
  const [x, y] = [mean("x"), mean("y")];
  const away = (/** @type {Point} */ at) => (at.x - x) ** 2 + (at.y - y) ** 2;
  const middle = cells.reduce((best, at) => (away(at) < away(best) ? at : best), cells[0]);
  known.cells.set(id, middle);
  return middle;
}

/** The sides on which a cell `joins` its neighbour, as an index into a family's pieces. @param {Projection} projection @param {Point} at @param {(near: Point) => unknown} joins */
export const armsOf = (projection, at, joins) =>
  projection
    .neighbours(at)
    .reduce((bits, near, side) => (joins(near) ? bits | (1 << side) : bits), 0);
