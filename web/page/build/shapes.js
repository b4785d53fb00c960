/* The cells that a drag covers, and their neighbours. */
/** @import { Point, Rect } from "../sync/plane.js" */

/**
 * The cells after one and up to another. Each shares a side with the last, so that a wall has no
 * gaps and a road is whole.
 * @param {Point} from @param {Point} to
 */
export function* line(from, to) {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  let { x, y } = from;
  for (let i = 0, j = 0; i < across || j < down;) {
    if ((2 * i + 1) * down <= (2 * j + 1) * across) (i++, (x += Math.sign(to.x - from.x)));
    else (j++, (y += Math.sign(to.y - from.y)));
    yield { x, y };
  }
}

/** @param {Rect} area */
export function* cellsOf(area) {
  for (let y = area.y; y < area.y + area.height; y++)
    for (let x = area.x; x < area.x + area.width; x++) yield { x, y };
}

/** The four sides of a rectangle, one cell thick. @param {Rect} area @returns {Rect[]} */
export const edgesOf = (area) => [
  { ...area, height: 1 },
  { ...area, x: area.x + area.width - 1, width: 1 },
  { ...area, y: area.y + area.height - 1, height: 1 },
  { ...area, width: 1 },
];

const SIDES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** North first, and then clockwise. @param {Point} at */
export const neighbours = ({ x, y }) =>
  SIDES.map(([right, down]) => ({ x: x + right, y: y + down }));

/** The sides on which a cell `joins` its neighbour, as an index into a family's pieces. @param {Point} at @param {(near: Point) => unknown} joins */
export const armsOf = (at, joins) =>
  neighbours(at).reduce((bits, near, side) => (joins(near) ? bits | (1 << side) : bits), 0);
