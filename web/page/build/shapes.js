/* The edge of a rectangle, and the sides on which a piece joins. */
/** @import { Projection } from "../map/projection.js" */
/** @import { Point, Rect } from "../sync/plane.js" */

/** The four sides of a rectangle, one cell thick. @param {Rect} area @returns {Rect[]} */
export const edgesOf = (area) => [
  { ...area, height: 1 },
  { ...area, x: area.x + area.width - 1, width: 1 },
  { ...area, y: area.y + area.height - 1, height: 1 },
  { ...area, width: 1 },
];

/** The sides on which a cell `joins` its neighbour, as an index into a family's pieces. @param {Projection} projection @param {Point} at @param {(near: Point) => unknown} joins */
export const armsOf = (projection, at, joins) =>
  projection
    .neighbours(at)
    .reduce((bits, near, side) => (joins(near) ? bits | (1 << side) : bits), 0);
