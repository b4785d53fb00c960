/* What the editor marks on the map for its user: the cells that have notes, and rulers. */
import { parseCell } from "../sync/node.js";
import { cellRect, contains, grow, overlap } from "../sync/plane.js";
import { FONTS, INK, drawCaption } from "./ink.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point } from "../sync/plane.js" */
/** @import { MapView } from "./view.js" */

/** The least pixels to a cell at which notes are marked. */
const LEAST_NOTED = 9;
const RULER = 18;
const NUMBER_STEPS = [1, 2, 5, 10, 20, 50, 100, 200];

/** @param {MapNode} node */
export const notedCells = (node) =>
  [...node.cells].filter(([, { note }]) => note).map(([name]) => parseCell(name));

/** Turns down the corner of cells with notes. @param {CanvasRenderingContext2D} context @param {MapView} view @param {Point[]} notes */
export function drawNotes(context, view, notes) {
  if (view.cellSize < LEAST_NOTED) return;
  const seen = view.visibleCells();
  const size = Math.min(12, view.cellSize * 0.4);
  context.beginPath();
  for (const at of notes) {
    if (!overlap(cellRect(at), seen)) continue;
    // A square within a diamond or a hex has the corner.
    const inset = view.projection.square ? 0 : view.cellSize * 0.2;
    const { x, y, width } = grow(view.tokenBox(at), -inset);
    context.moveTo(x + width - size, y);
    context.lineTo(x + width, y);
    context.lineTo(x + width, y + size);
    context.closePath();
  }
  Object.assign(context, { fillStyle: INK.label, strokeStyle: INK.halo, lineWidth: 1 });
  context.fill();
  context.stroke();
}

/** Writes cells' numbers on them, as many as there is room for. @param {CanvasRenderingContext2D} context @param {MapView} view @param {number} room */
function numberCells(context, view, room) {
  const { projection, scale } = view;
  const seen = view.visibleCells();
  const canvas = { x: 0, y: 0, width: view.width, height: view.height };
  /** @param {Point} way */
  const stepFor = (way) => {
    const fits = (/** @type {number} */ step) => {
      const [from, to] = [0, step].map((i) => projection.middle({ x: way.x * i, y: way.y * i }));
      return Math.hypot(to.x - from.x, 1.5 * (to.y - from.y)) * scale >= room;
    };
    return NUMBER_STEPS.find(fits) ?? 500;
  };
  const [across, down] = [stepFor({ x: 1, y: 0 }), stepFor({ x: 0, y: 1 })];
  context.font = `10px ${FONTS.sans}`;
  for (let y = Math.ceil(seen.y / down) * down; y < seen.y + seen.height; y += down)
    for (let x = Math.ceil(seen.x / across) * across; x < seen.x + seen.width; x += across) {
      const at = view.middleOf({ x, y });
      if (contains(canvas, at)) drawCaption(context, `${x},${y}`, at.x, at.y, 2.5);
    }
}

/** Numbers the columns and rows along the top and left, or where those are not straight, on the cells. @param {CanvasRenderingContext2D} context @param {MapView} view */
export function drawRulers(context, view) {
  const seen = view.visibleCells();
  const digits = Math.max(
    ...[seen.x, seen.x + seen.width, seen.y, seen.y + seen.height].map((at) => String(at).length),
  );
  const room = digits * 6.5 + 10;
  if (!view.projection.square) return numberCells(context, view, 2 * room + 4);
  const step = NUMBER_STEPS.find((each) => each * view.scale >= room) ?? 500;
  context.fillStyle = INK.ruler;
  context.fillRect(0, 0, view.width, RULER);
  context.fillRect(0, RULER, room, view.height);
  Object.assign(context, { fillStyle: INK.rulerText, textAlign: "center", textBaseline: "middle" });
  context.font = `10px ${FONTS.sans}`;
  for (let x = Math.ceil(seen.x / step) * step; x < seen.x + seen.width; x += step) {
    const at = view.toScreen(cellRect({ x, y: 0 })).x + view.scale / 2;
    if (at > room) context.fillText(String(x), at, RULER / 2 + 1);
  }
  for (let y = Math.ceil(seen.y / step) * step; y < seen.y + seen.height; y += step) {
    const at = view.toScreen(cellRect({ x: 0, y })).y + view.scale / 2;
    if (at > RULER + 4) context.fillText(String(y), room / 2, at);
  }
}
