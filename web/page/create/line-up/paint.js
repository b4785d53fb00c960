/* Draws a picture with a grid over it. */
import { INK } from "../../map/ink.js";
/** @import { Point } from "../../sync/plane.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Picture } from "./picture.js" */

/** @typedef {Point & {zoom: number}} Camera The picture's pixel in the middle, and CSS pixels to one of its own. */

const LINE = "#ff2fd0";
/** Lines that are closer than this, in pixels, would hide the picture. */
const LEAST_GAP = 4;
/** From this size the grid is only crosses, so that the picture's own lines show between them. */
const LEAST_CROSSED = 32;

/** @param {HTMLCanvasElement} canvas @param {Picture} picture @param {Grid} grid @param {Camera} camera @param {Point[]} [box] Two corners. */
export function paintGrid(canvas, picture, grid, camera, box) {
  const ratio = devicePixelRatio;
  const zoom = camera.zoom * ratio;
  canvas.width = Math.round(canvas.clientWidth * ratio);
  canvas.height = Math.round(canvas.clientHeight * ratio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [left, top] = [canvas.width / 2 - camera.x * zoom, canvas.height / 2 - camera.y * zoom];
  context.setTransform(zoom, 0, 0, zoom, left, top);
  picture.draw(context, zoom);
  context.resetTransform();

  const thickness = Math.max(1, Math.round(ratio));
  /** The lines in view along one axis. @param {number} origin @param {number} at @param {number} step @param {number} length @param {number} room */
  const lines = (origin, at, step, length, room) => {
    const [from, to] = [Math.max(0, -origin / zoom), Math.min(length, (room - origin) / zoom)];
    const first = Math.ceil((from - at) / step - 1e-6);
    const number = step * camera.zoom < LEAST_GAP ? 0 : (to - at) / step - first + 1 + 1e-6;
    return Array.from({ length: number }, (_, i) =>
      Math.round(origin + (at + (first + i) * step) * zoom - thickness / 2),
    );
  };
  const columns = lines(left, grid.x, grid.width, picture.width, canvas.width);
  const rows = lines(top, grid.y, grid.height, picture.height, canvas.height);
  context.beginPath();
  if (grid.width * camera.zoom < LEAST_CROSSED) {
    for (const x of columns) context.rect(x, top, thickness, picture.height * zoom);
    for (const y of rows) context.rect(left, y, picture.width * zoom, thickness);
  } else {
    const arm = Math.round((grid.width * zoom) / 4);
    for (const x of columns)
      for (const y of rows) {
        context.rect(x - arm, y, 2 * arm + thickness, thickness);
        context.rect(x, y - arm, thickness, 2 * arm + thickness);
      }
  }
  const faint = grid.width * camera.zoom < 24;
  Object.assign(context, { fillStyle: LINE, globalAlpha: faint ? 0.55 : 1 }).fill();

  context.beginPath();
  context.arc(left + grid.x * zoom, top + grid.y * zoom, 6 * ratio, 0, 2 * Math.PI);
  if (box) {
    const [a, b] = box;
    context.rect(left + a.x * zoom, top + a.y * zoom, (b.x - a.x) * zoom, (b.y - a.y) * zoom);
  }
  Object.assign(context, { strokeStyle: INK.halo, lineWidth: 4 * ratio, globalAlpha: 1 }).stroke();
  Object.assign(context, { strokeStyle: INK.selection, lineWidth: 2 * ratio }).stroke();
}
