/* Draws walls and doors boldly while they are worked on, and what the tool in hand would do. */
import { INK, LINE_COLORS, drawCaption, FONTS } from "../../map/ink.js";
import { grow, overlap } from "../../sync/plane.js";
import { projector, strokeEdged, traceLine } from "../badges.js";
import { nearMisses } from "./lines.js";
/** @import { MapView } from "../../map/view.js" */
/** @import { Point } from "../../sync/plane.js" */
/** @import { Contents } from "../contents.js" */
/** @import { Line } from "./lines.js" */

/**
 * @typedef {object} Sketch What a click, or the drag under way, would do.
 * @property {Point[][]} [lines]
 * @property {string} [color]
 * @property {boolean} [thick]
 * @property {Point[]} [dots]
 * @property {Point & {radius: number}} [ring]
 * @property {string} [caption] It goes beside the last dot.
 */

export const DANGER = "#ff4d4d";
/** With smaller cells than this, in pixels, corners are not marked. */
const LEAST_SCALE = 10;
/** With more lines than this, looking for gaps would slow each edit. */
const MOST_CHECKED = 600;

/** @type {WeakMap<Line[], Point[]>} */
const misses = new WeakMap();

/** @param {Record<string, any>} feature @returns {keyof typeof LINE_COLORS} */
function sortOf({ kind, secret, type, state }) {
  if (kind === "wall") return "wall";
  if (secret) return "secret";
  return type === "window" ? "window" : state === "locked" ? "locked" : "door";
}

/** @param {number} scale @param {boolean} [thick] */
const widthOf = (scale, thick) => Math.max(1.5, Math.min(3, scale / 9)) * (thick ? 2.4 : 1);

/** @param {CanvasRenderingContext2D} context @param {Point[]} centres In pixels. @param {number} radius */
function traceDots(context, centres, radius) {
  context.beginPath();
  for (const { x, y } of centres) {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
}

/** @param {CanvasRenderingContext2D} context @param {MapView} view @param {Contents} contents @param {Line[]} all */
export function drawLines(context, view, contents, all) {
  const { scale } = view;
  const project = projector(view);
  const seen = grow(view.visibleCells(), 1);
  const lines = all.filter(({ feature }) => {
    const mark = contents.marks.get(feature.id);
    return mark && overlap(grow(mark.bounds, 1), seen);
  });
  for (const [sort, color] of Object.entries(LINE_COLORS)) {
    context.beginPath();
    for (const { feature, points } of lines)
      if (sortOf(feature) === sort) traceLine(context, points.map(project));
    strokeEdged(context, color, widthOf(scale, sort !== "wall"));
  }
  if (scale >= LEAST_SCALE) {
    const corners = lines.flatMap(({ points }) => points).map(project);
    traceDots(context, corners, Math.min(3.5, scale / 7));
    Object.assign(context, { fillStyle: "#fff", strokeStyle: INK.halo, lineWidth: 2.5 }).stroke();
    context.fill();
  }
  if (!misses.has(all)) misses.set(all, all.length > MOST_CHECKED ? [] : nearMisses(all));
  traceDots(context, (misses.get(all) ?? []).map(project), 9);
  strokeEdged(context, DANGER, 2);
}

/** @param {CanvasRenderingContext2D} context @param {MapView} view @param {Sketch} sketch */
export function drawSketch(context, view, sketch) {
  const { lines = [], color = INK.selection, thick, dots = [], ring, caption } = sketch;
  const project = projector(view);
  context.beginPath();
  for (const points of lines) traceLine(context, points.map(project));
  strokeEdged(context, color, widthOf(view.scale, thick) + 0.5);
  if (ring) {
    traceDots(context, [project(ring)], ring.radius * view.scale);
    Object.assign(context, { fillStyle: color, globalAlpha: 0.18 }).fill();
    context.globalAlpha = 1;
    strokeEdged(context, color, 1);
  }
  traceDots(context, dots.map(project), 5);
  strokeEdged(context, color, 2);
  if (!caption || !dots.length) return;
  const { x, y } = project(dots[dots.length - 1]);
  context.font = `600 13px ${FONTS.sans}`;
  drawCaption(context, caption, x, y - 22);
}
