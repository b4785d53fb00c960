/* Draws the key over the GM's map: room numbers, badges and free walls. */
import { FONTS, INK, surface } from "../map/ink.js";
import { grow, intersect, overlap } from "../sync/plane.js";
import { iconPath } from "../ui/icons.js";
import { distance, distanceToSegment, floorOf, listAt, pointsOf, rectsOf } from "./geometry.js";
import { LIGHT, LOCKED_COLOR, isName, kindOf, lookOf } from "./kinds.js";
/** @import { MapView } from "../map/view.js" */
/** @import { Point } from "../sync/plane.js" */
/** @import { Contents, Mark } from "./contents.js" */
/** @import { Feature } from "./kinds.js" */

/** @typedef {CanvasRenderingContext2D} Context */

const PAPER = "#fff8e6";
const DARK = "#2a2118";
/** With smaller cells than this, in pixels, a badge is a dot. */
const LEAST_SCALE = 7;
/** So it is too with more badges than this in view, which would hide the map. */
const MOST_BADGES = 1200;
/** A room that is smaller than this on the screen has no number. */
const LEAST_ROOM = 18;
/** How many badges fan out from one cell. */
const MOST_FANNED = 5;
/** How near a line a click must be, in pixels. */
export const GRIP = 7;

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** Plain doors and names are many and say little, so theirs is smaller. @param {Feature} feature @param {number} scale */
function radiusOf(feature, scale) {
  const { kind, secret, state } = feature;
  const radius = Math.max(7.5, Math.min(14, scale * 0.42));
  const plain = isName(feature) || (kind === "door" && !secret && state !== "locked");
  return Math.round(radius * (kind === "room" ? 1.2 : plain ? 0.8 : 1));
}

/** @param {Context} context @param {{icon: string, color: string}} look @param {number} radius @param {boolean} square */
function paintDisc(context, { icon, color }, radius, square) {
  context.save();
  context.beginPath();
  context.roundRect(-radius, -radius, 2 * radius, 2 * radius, square ? radius / 2.5 : radius);
  Object.assign(context, { fillStyle: color, shadowColor: INK.halo, shadowBlur: 3 });
  context.fill();
  Object.assign(context, { strokeStyle: PAPER, lineWidth: radius / 8, shadowBlur: 0 });
  context.stroke();
  context.scale(radius / 16.5, radius / 16.5);
  context.translate(-12, -12);
  Object.assign(context, {
    strokeStyle: "#fff",
    lineWidth: 2.5,
    lineCap: "round",
    lineJoin: "round",
  });
  context.stroke(iconPath(icon));
  context.restore();
}

/** A badge is painted once for each look and size. @param {Feature} feature @param {number} radius */
function spriteOf(feature, radius) {
  const look = lookOf(feature);
  const square = feature.kind === "door";
  const locked = square && feature.secret && feature.state === "locked";
  const found = feature.found === true && { icon: "check", color: kindOf("creature").color };
  const pip = locked ? { icon: "lock", color: LOCKED_COLOR } : found;
  const name = [look.icon, look.color, pip && pip.icon, radius, devicePixelRatio].join();
  const known = sprites.get(name);
  if (known) return known;
  const side = Math.ceil(4 * radius * devicePixelRatio);
  const context = surface(side, side);
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, side / 2, side / 2);
  paintDisc(context, look, radius, square);
  context.translate(radius * 0.85, radius * 0.75);
  if (pip) paintDisc(context, pip, radius * 0.62, false);
  sprites.set(name, context.canvas);
  return context.canvas;
}

/** @param {Context} context @param {string} text @param {Point} at @param {number} radius */
function drawNumber(context, text, { x, y }, radius) {
  const half = radius * Math.max(1, 0.3 + 0.38 * text.length);
  context.beginPath();
  context.roundRect(x - half, y - radius, 2 * half, 2 * radius, radius);
  Object.assign(context, { fillStyle: PAPER, strokeStyle: DARK, lineWidth: 1.5 });
  context.fill();
  context.stroke();
  context.fillStyle = DARK;
  context.fillText(text, x, y + radius * 0.08);
}

/** Turns the corners of lines into pixels of the canvas. @param {MapView} view */
export const projector = (view) => (/** @type {Point} */ at) =>
  view.pixelOf(view.projection.lineToPlane(at));

/** Where a mark is on the canvas. @param {MapView} view @param {Mark} mark */
export const pixelOfMark = (view, { feature, at }) =>
  feature.points ? projector(view)(at) : view.pixelOf(view.projection.toPlane(at));

/** Strokes the path with a dark edge, so that it shows on any ground. @param {Context} context @param {string} color @param {number} width */
export function strokeEdged(context, color, width) {
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  Object.assign(context, { strokeStyle: INK.halo, lineWidth: width + 2.5 }).stroke();
  Object.assign(context, { strokeStyle: color, lineWidth: width }).stroke();
}

/** @param {Context} context @param {Point[]} points In pixels. */
export function traceLine(context, points) {
  points.forEach(({ x, y }, i) => (i ? context.lineTo(x, y) : context.moveTo(x, y)));
}

/** A line with a handle at each corner. @param {Context} context @param {Point[]} points In pixels. */
export function drawHandles(context, points) {
  context.beginPath();
  traceLine(context, points);
  strokeEdged(context, INK.selection, 3);
  context.beginPath();
  for (const { x, y } of points) context.rect(x - 3, y - 3, 6, 6);
  strokeEdged(context, PAPER, 2);
}

/** Tints a floor, and outlines it as a whole. @param {Context} context @param {MapView} view @param {number[][]} rects They do not overlap. */
export function drawFloor(context, view, rects) {
  if (!rects.length) return;
  const floor = view.shapeOf(rectsOf({ rects }));
  const outside = new Path2D(floor);
  outside.rect(0, 0, view.width, view.height);
  context.save();
  Object.assign(context, { fillStyle: INK.selection, globalAlpha: 0.16 }).fill(floor);
  context.clip(outside, "evenodd");
  Object.assign(context, {
    strokeStyle: INK.selection,
    globalAlpha: 1,
    lineWidth: 5,
    lineCap: "round",
  }).stroke(floor);
  context.restore();
}

/** Where a badge is on the canvas. Those of one cell fan out. @param {MapView} view @param {Mark} mark */
function badgeOf(view, mark) {
  const { feature, crowd, slot } = mark;
  const { x, y } = pixelOfMark(view, mark);
  const scale = view.cellSize;
  const step = 1.6 * radiusOf(crowd[0], scale);
  const offset = Math.min(slot, MOST_FANNED - 1) - (Math.min(crowd.length, MOST_FANNED) - 1) / 2;
  return { x: x + offset * step, y, radius: radiusOf(feature, scale) };
}

/** @param {Context} context @param {Feature} feature @param {Point & {radius: number}} badge */
function drawBadge(context, feature, { x, y, radius }) {
  if (feature.kind === "room")
    return drawNumber(context, String(feature.number ?? "–"), { x, y }, radius);
  const sprite = spriteOf(feature, radius);
  const side = sprite.width / devicePixelRatio;
  context.drawImage(sprite, Math.round(x - side / 2), Math.round(y - side / 2), side, side);
}

/** @param {Context} context @param {number} scale */
function useNumberFont(context, scale) {
  const size = Math.round(1.2 * radiusOf({ id: "", kind: "room" }, scale));
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  context.font = `700 ${size}px ${FONTS.sans}`;
}

/** A label's line shows only while it is selected. @param {Feature} feature */
const showsLine = ({ kind, points }) => Boolean(points) && kind !== "label";

/** What is in view, and large enough to show. @param {MapView} view @param {Contents} contents */
function marksInView(view, contents) {
  const scale = view.cellSize;
  const seen = grow(view.visibleCells(), 1);
  const marks = [];
  for (const mark of contents.marks.values()) {
    const { feature, bounds } = mark;
    const tiny =
      feature.kind === "room" && Math.max(bounds.width, bounds.height) * scale < LEAST_ROOM;
    if (overlap(bounds, seen) && mark.slot < MOST_FANNED && !(tiny && scale < LEAST_SCALE))
      marks.push(mark);
  }
  return marks;
}

/** @param {Context} context @param {MapView} view @param {Contents} contents @param {(feature: Feature) => boolean} [skips] */
export function drawBadges(context, view, contents, skips) {
  const scale = view.cellSize;
  const project = projector(view);
  const marks = marksInView(view, contents).filter(({ feature }) => !skips?.(feature));
  const dotted = scale < LEAST_SCALE || marks.length > MOST_BADGES;
  /** By colour. @type {Map<string, Feature[]>} */
  const lines = new Map();
  for (const { feature } of marks.filter((mark) => showsLine(mark.feature)))
    listAt(lines, feature.kind === "wall" ? PAPER : lookOf(feature).color).push(feature);
  for (const [color, alike] of lines) {
    context.beginPath();
    for (const line of alike) traceLine(context, pointsOf(line).map(project));
    strokeEdged(context, color, Math.max(1, Math.min(4, scale / 7)));
  }
  useNumberFont(context, scale);
  const dot = Math.max(2, Math.min(6, scale));
  const numbered = marks.filter(({ feature }) => feature.kind === "room").length <= MOST_BADGES;
  for (const mark of marks) {
    const { feature } = mark;
    if (feature.kind === "wall") continue;
    if (feature.kind === "room" ? numbered : !dotted)
      drawBadge(context, feature, badgeOf(view, mark));
    else {
      const { x, y } = pixelOfMark(view, mark);
      context.fillStyle = lookOf(feature).color;
      context.fillRect(x - dot / 2, y - dot / 2, dot, dot);
    }
  }
}

/** Shows a feature's extent, and rings its badge. @param {Context} context @param {MapView} view @param {Mark} mark */
export function drawSelected(context, view, mark) {
  const { feature } = mark;
  const project = projector(view);
  const badge = badgeOf(view, mark);
  const seen = grow(view.visibleCells(), 1);
  const floor = rectsOf(feature).filter((rect) => overlap(rect, seen));
  drawFloor(context, view, floorOf(floor.map((rect) => intersect(rect, seen))));
  if (feature.points) drawHandles(context, pointsOf(feature).map(project));
  if (feature.kind === "wall") return;
  if (feature.kind === "light") {
    context.beginPath();
    const { x, y } = view.projection.stride;
    const reach = (feature.radius ?? 0) * view.scale;
    context.ellipse(badge.x, badge.y, reach * x, reach * y, 0, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: feature.color ?? LIGHT.color, globalAlpha: 0.25 }).fill();
    context.globalAlpha = 1;
    strokeEdged(context, feature.color ?? LIGHT.color, 1);
  }
  context.beginPath();
  context.arc(badge.x, badge.y, badge.radius * 1.25 + 3, 0, 2 * Math.PI);
  strokeEdged(context, INK.selection, 2.5);
  useNumberFont(context, view.cellSize);
  drawBadge(context, feature, badge);
}

/** The feature whose badge or line is nearest under a point. @param {MapView} view @param {Mark[] | Contents} among @param {Point} at As the corner of a line. @param {(feature: Feature) => boolean} [skips] */
export function featureUnder(view, among, at, skips) {
  const project = projector(view);
  const point = project(at);
  let [found, least] = [/** @type {Feature | undefined} */ (undefined), 1];
  for (const mark of Array.isArray(among) ? among : marksInView(view, among)) {
    const { feature } = mark;
    if (skips?.(feature)) continue;
    const badge = badgeOf(view, mark);
    const reach =
      view.cellSize < LEAST_SCALE && feature.kind !== "room" ? GRIP / 2 : badge.radius + 2;
    const toLine = pointsOf(showsLine(feature) ? feature : {})
      .map(project)
      .map(
        (corner, i, corners) => distanceToSegment(point, corners[i - 1] ?? corner, corner) / GRIP,
      );
    const gap = Math.min(feature.kind === "wall" ? 1 : distance(point, badge) / reach, ...toLine);
    // A door in a free wall is the one that is meant.
    const rank = feature.kind === "wall" ? 0.9 + gap / 10 : gap * 0.9;
    if (gap < 1 && rank < least) [found, least] = [feature, rank];
  }
  return found;
}
