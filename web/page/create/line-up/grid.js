/* A grid over a picture, and the ways in which it is changed. All measures are the picture's pixels. */
/** @import { Point } from "../../sync/plane.js" */

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {Point & Size} Grid A cell's size, and the crossing that stays put when that changes.
 */

export const LEAST_CELL = 4;

/** @param {number} value @param {number} step */
const modulo = (value, step) => ((value % step) + step) % step;

/** Where the first lines lie. @param {Grid} grid */
export function offsetOf({ x, y, width, height }) {
  // A rounding error must not put the first line a whole cell further on.
  const first = (/** @type {number} */ at, /** @type {number} */ step) =>
    Math.max(0, modulo(at + 1e-6, step) - 1e-6);
  return { x: first(x, width), y: first(y, height) };
}

/** @param {Grid} grid @param {Point} point */
export const nearestCrossing = ({ x, y, width, height }, point) => ({
  x: x + Math.round((point.x - x) / width) * width,
  y: y + Math.round((point.y - y) / height) * height,
});

/** The place that is furthest from the fixed crossing, where an error shows most. @param {Grid} grid @param {{landmarks: Point[]}} picture */
export function farCorner({ x, y }, { landmarks }) {
  const reach = (/** @type {Point} */ at) => Math.abs(at.x - x) + Math.abs(at.y - y);
  return landmarks.reduce((a, b) => (reach(b) > reach(a) ? b : a));
}

/** The same grid, fixed at a crossing near the top left where there is something to see. @param {Grid} grid @param {Size & {landmarks: Point[]}} picture @returns {Grid} */
export function pinned(grid, picture) {
  const near = farCorner({ ...grid, x: picture.width, y: picture.height }, picture);
  return { ...grid, ...nearestCrossing(grid, near) };
}

/** @param {Grid} grid @param {number} factor @returns {Grid} */
export function scaled(grid, factor) {
  const held = Math.max(factor, LEAST_CELL / Math.min(grid.width, grid.height));
  return { ...grid, width: grid.width * held, height: grid.height * held };
}

/** Scales it so that its crossing nearest to `from` follows a drag. @param {Grid} grid @param {Point} from @param {Point} to */
export function stretched(grid, from, to) {
  const held = nearestCrossing(grid, from);
  const [x, y] = [held.x - grid.x, held.y - grid.y];
  const along = ((to.x - from.x) * x + (to.y - from.y) * y) / (x * x + y * y);
  return Number.isFinite(along) ? scaled(grid, 1 + along) : grid;
}

/** Moves it with a drag. The crossing that is held becomes the fixed one. @param {Grid} grid @param {Point} from @param {Point} to @returns {Grid} */
export function moved(grid, from, to) {
  const held = nearestCrossing(grid, from);
  return { ...grid, x: held.x + to.x - from.x, y: held.y + to.y - from.y };
}

/** The grid of a box whose longer side covers some squares; or nothing, if they would be too small. @param {Point} from @param {Point} to @param {number} squares @returns {Grid | undefined} */
export function boxed(from, to, squares) {
  const [short, long] = [to.x - from.x, to.y - from.y].map(Math.abs).sort((a, b) => a - b);
  const side = long / squares;
  const square = Math.round(short / side) === squares;
  const cell = square ? (short + long) / 2 / squares : side;
  return cell >= LEAST_CELL ? { ...from, width: cell, height: cell } : undefined;
}
