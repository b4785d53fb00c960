/* The floor that walls and doors enclose around a cell, by flood fill. */
import { factsAt } from "../shell/tile-traits.js";
import { Refusal } from "../sync/link.js";
import { cellRect, contains } from "../sync/plane.js";
import { SIDES, plus, pointsOf } from "./geometry.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Key } from "./key.js" */

const MOST_CELLS = 20_000;
const CORNERS = SIDES.map((side, i) => [side, SIDES[(i + 1) % SIDES.length]]);

/** The steps that free walls and doors bar, each named by the sum of its two cells. @param {Key} key @param {Rect} extent */
function barredSteps({ contents }, extent) {
  const barred = new Set();
  /** @param {Point} a @param {Point} b @param {"x" | "y"} along @param {"x" | "y"} across */
  const bar = (a, b, along, across) => {
    const end = extent[along] + (along === "x" ? extent.width : extent.height);
    const first = Math.max(extent[along], Math.round(Math.min(a[along], b[along])));
    const last = Math.min(end, Math.round(Math.max(a[along], b[along])));
    for (let cell = first; cell < last; cell++) {
      const share = (cell + 0.5 - a[along]) / (b[along] - a[along]);
      const line = Math.round(a[across] + share * (b[across] - a[across]));
      const sum = { [along]: 2 * cell, [across]: 2 * line - 1 };
      barred.add(`${sum.x},${sum.y}`);
    }
  };
  for (const feature of contents.sorted.filter(({ kind }) => kind === "wall" || kind === "door"))
    pointsOf(feature).forEach((point, i, points) => {
      if (i) (bar(points[i - 1], point, "x", "y"), bar(points[i - 1], point, "y", "x"));
    });
  return barred;
}

/** Returns the test of whether a cell is floor that no room has yet. @param {Key} key @param {MapNode} node */
function floorTest({ app, contents }, node) {
  /** @type {Map<string, boolean>} */
  const known = new Map();
  /** @param {Point} cell */
  const test = (cell) => {
    if (!contains(node.record, cell) || contents.roomAt(cell)) return false;
    if (contents.on(cell).some(({ kind }) => kind === "door")) return false;
    const tiles = factsAt(app.catalog, node, cell);
    return (
      tiles.length > 0 && !tiles.some(({ traits }) => /^(wall|rampart)$/.test(traits.joins ?? ""))
    );
  };
  return (/** @type {Point} */ cell) => {
    const name = `${cell.x},${cell.y}`;
    if (!known.has(name)) known.set(name, test(cell));
    return known.get(name);
  };
}

/**
 * The cells of the room around one. It takes in a niche, and ends where a passage one cell wide
 * begins, unless that is where it starts.
 * @param {Key} key @param {MapNode} node @param {Point} start @returns {Rect[]}
 */
export function enclosedFloor(key, node, start) {
  const isFloor = floorTest(key, node);
  const barred = barredSteps(key, node.record);
  /** @param {Point} from @param {Point} by */
  const canStep = (from, by) =>
    isFloor(plus(from, by)) && !barred.has(`${2 * from.x + by.x},${2 * from.y + by.y}`);
  /** @param {Point} cell */
  const isWide = (cell) =>
    CORNERS.some(([a, b]) => canStep(cell, a) && canStep(cell, b) && canStep(plus(cell, a), b));
  /** @param {Point} cell */
  const isNiche = (cell) => SIDES.filter((side) => canStep(cell, side)).length === 1;
  if (!isFloor(start)) throw new Refusal("invalid", "Click a room's floor, or drag over it");
  const wide = isWide(start);
  const cells = new Map([[`${start.x},${start.y}`, start]]);
  for (const cell of cells.values()) {
    if (cells.size > MOST_CELLS)
      throw new Refusal("limit", "No walls enclose that floor. Drag over the room instead");
    for (const next of SIDES.filter((side) => canStep(cell, side)).map((side) => plus(cell, side)))
      if (isWide(next) === wide || isNiche(next)) cells.set(`${next.x},${next.y}`, next);
  }
  return [...cells.values()].map(cellRect);
}
