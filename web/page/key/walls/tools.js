/* What each of the wall tools makes of a click and of a drag. */
import { LINE_COLORS } from "../../map/ink.js";
import { contains } from "../../sync/plane.js";
import { featureUnder } from "../badges.js";
import { moveFeature } from "../edits.js";
import { cellUnder, distance, plus } from "../geometry.js";
import { LIGHT } from "../kinds.js";
import { DANGER } from "./draw.js";
import * as edits from "./edits.js";
import * as geometry from "./lines.js";
/** @import { Point } from "../../sync/plane.js" */
/** @import { Key } from "../key.js" */
/** @import { Sketch } from "./draw.js" */
/** @import { Target } from "./edits.js" */
/** @import { Line, Snapping } from "./lines.js" */

/**
 * @typedef {object} Chain The wall that is being clicked out. Each click saves it.
 * @property {Point} start
 * @property {string} [id]
 *
 * @typedef {object} Gesture A click, or a drag so far. Its places are in cells.
 * @property {Key} key
 * @property {Line[]} lines
 * @property {Snapping} snapping
 * @property {{chain?: Chain}} state
 * @property {Point} from
 * @property {Point} [to] Only of a drag.
 * @property {Point[]} path The places that a drag has passed.
 *
 * @typedef {Sketch & {run?: () => unknown, pans?: boolean}} Plan What a gesture would do. With `pans`,
 *   a drag from there is left to the view.
 */

/** A longer wall goes on as another, since a feature holds only so many points. */
const MOST_CORNERS = 500;
/** How far, in cells, a wall may stray from the drag that drew it. */
const FREEHAND_TOLERANCE = 0.08;
const MIDDLE = { x: 0.5, y: 0.5 };

/** @param {number} cells */
const inWords = (cells) => String(Math.round(Math.abs(cells) * 10) / 10);

/** A place snapped, and within the map. @param {Gesture} gesture @param {Point} place @param {Line[]} [among] */
function cornerAt({ key, lines, snapping }, place, among = lines) {
  const { x, y, width, height } = key.node.record;
  const corner = geometry.snap(among, place, snapping);
  return {
    x: Math.max(x, Math.min(x + width, corner.x)),
    y: Math.max(y, Math.min(y + height, corner.y)),
  };
}

/** Its saved corners, which an undo takes back. @param {Line[]} lines @param {Chain} chain */
export const savedCorners = (lines, { id }) =>
  lines.find(({ feature }) => feature.id === id)?.points;

/** A wall that follows a drag, as round a cave. Its ends still join the walls that they touch. @param {Gesture} gesture @returns {Plan} */
function freehand(gesture) {
  const { key, lines, snapping, path } = gesture;
  const points = geometry
    .simplify(path, FREEHAND_TOLERANCE)
    .map((place) => cornerAt(gesture, place));
  const reach = Math.min(snapping.reach, 0.5);
  const start = geometry.join(lines, points[0], reach);
  const end = points[points.length - 1];
  const closes = points.length > 3 && distance(end, start) < reach;
  const all = [start, ...points.slice(1, -1), closes ? start : geometry.join(lines, end, reach)];
  return { lines: [all], run: () => edits.drawWall(key, all) };
}

/** @param {Gesture} gesture @returns {Plan} */
function wall(gesture) {
  const { key, lines, state, from, to } = gesture;
  const { chain } = state;
  if (to && !chain && !gesture.snapping.on) return freehand(gesture);
  const corner = cornerAt(gesture, to ?? from);
  const saved = chain && savedCorners(lines, chain);
  const corners = saved ?? [chain?.start ?? cornerAt(gesture, from)];
  const last = corners[corners.length - 1];
  if (geometry.isSame(corner, last))
    return { dots: [corner], run: () => (state.chain = chain ? undefined : { start: corner }) };
  const run = () => {
    const id = edits.drawWall(key, [...corners, corner], saved && chain.id);
    const goesOn = chain && !geometry.isSame(corner, corners[0]);
    const next = corners.length < MOST_CORNERS ? { start: corners[0], id } : { start: corner };
    state.chain = goesOn ? next : undefined;
  };
  return { lines: [[last, corner]], dots: [last, corner], run };
}

/** It is dragged out, or clicked at two opposite corners. @param {Gesture} gesture @returns {Plan} */
function room(gesture) {
  const { key, state, from, to } = gesture;
  const a = (!to && state.chain?.start) || cornerAt(gesture, from);
  const b = cornerAt(gesture, to ?? from);
  if (geometry.isSame(a, b))
    return { dots: [b], run: () => (state.chain = state.chain ? undefined : { start: a }) };
  const [width, height] = [b.x - a.x, b.y - a.y];
  const flat = Math.min(Math.abs(width), Math.abs(height)) < 0.1;
  const run = () => {
    state.chain = undefined;
    if (flat) edits.drawWall(key, [a, b]);
    else edits.drawRoom(key, a, b);
  };
  const caption = `${inWords(width)} × ${inWords(height)}`;
  return { lines: [edits.rectangleOf(a, b)], dots: [a, b], caption, run };
}

/** The ends of a door or a gap; none off the map. @param {Gesture} gesture */
function spanOf({ key, lines, snapping, from, to }) {
  const dragged = to && geometry.spanBetween(lines, from, to, snapping);
  const ends =
    dragged && distance(dragged[0], dragged[1]) > 0.1
      ? dragged
      : geometry.spanAt(lines, from, snapping);
  const { x, y, width, height } = key.node.record;
  const within = (/** @type {Point} */ end) =>
    Math.min(end.x - x, end.y - y, x + width - end.x, y + height - end.y) > -0.01;
  return ends.every(within) ? ends : undefined;
}

/** @param {"door" | "secret" | "window"} tool @returns {(gesture: Gesture) => Plan} */
const opening = (tool) => (gesture) => {
  const { key, lines, snapping, to } = gesture;
  const look = { color: LINE_COLORS[tool], thick: true };
  const ends = spanOf(gesture);
  if (!ends) return {};
  const middle = { x: (ends[0].x + ends[1].x) / 2, y: (ends[0].y + ends[1].y) / 2 };
  const doors = geometry.ofKind(lines, "door");
  const [there] = geometry.segmentsNear(doors, middle, Math.min(0.2, snapping.reach));
  if (!there) return { ...look, lines: [ends], run: () => edits.addDoor(key, tool, ends) };
  const { feature, points } = there.line;
  return to
    ? { ...look, lines: [ends], run: () => edits.reshape(key, [{ feature, points: ends }]) }
    : { dots: points, run: () => edits.changeDoor(key, tool, feature) };
};

/** @param {Gesture} gesture @returns {Plan} */
function gap(gesture) {
  const ends = spanOf(gesture);
  const cuts =
    ends && gesture.lines.some(({ points }) => geometry.cutLine(points, ends[0], ends[1]));
  if (!cuts) return {};
  return { lines: [ends], color: DANGER, thick: true, run: () => edits.cutGap(gesture.key, ends) };
}

/** @param {Gesture} gesture @returns {Plan} */
function light({ key, from, to }) {
  const cell = cellUnder(from);
  const middle = plus(cell, MIDDLE);
  const radius = to ? Math.max(1, Math.round(distance(middle, to))) : LIGHT.radius;
  const there = key.contents.on(cell).find(({ kind }) => kind === "light");
  if (!contains(key.node.record, cell)) return {};
  if (there) return { dots: [middle], run: () => key.select(there.id) };
  return {
    color: LINE_COLORS.light,
    dots: [middle],
    ring: { ...middle, radius },
    caption: to && `${radius} cells`,
    run: () => edits.addLight(key, cell, radius),
  };
}

/** A corner, a door, a badge or a wall, whichever is first within reach. @param {Gesture} gesture @param {Line[]} cornered The lines whose corners count. @returns {Target | undefined} */
function targetOf({ key, lines, snapping: { reach }, from }, cornered) {
  const corner = geometry.nearestCorner(cornered, from, Math.min(reach, 0.3));
  if (corner) return { feature: corner.line.feature, points: [corner.point] };
  const [door] = geometry.segmentsNear(geometry.ofKind(lines, "door"), from, reach);
  const badge = key.badges && featureUnder(key.app.view, key.contents, from, geometry.isLine);
  const whole = door?.line.feature ?? (badge && /^(light|room)$/.test(badge.kind) && badge);
  if (whole) return { feature: whole, points: [] };
  const [part] = geometry.segmentsNear(lines, from, reach);
  return part && { feature: part.line.feature, points: [part.a, part.b] };
}

/** @param {Gesture} gesture @param {Target} target @returns {Sketch} */
function highlight({ key, lines }, { feature, points }) {
  const whole = lines.find((line) => line.feature === feature)?.points;
  const badge = key.contents.marks.get(feature.id)?.at;
  if (points.length) return points.length > 1 ? { lines: [points] } : { dots: points };
  return whole ? { lines: [whole], thick: true } : { ring: badge && { ...badge, radius: 0.7 } };
}

/** The lines that a drag changes, as they would be. @param {Gesture} gesture @param {Target} target @param {Point} to @returns {Line[]} */
function dragged(gesture, { feature, points: [a, b] }, to) {
  const { lines, snapping, from } = gesture;
  const { points } = /** @type {Line} */ (lines.find((line) => line.feature === feature));
  if (!a) {
    const by = geometry.toGrid({ x: to.x - from.x, y: to.y - from.y }, snapping);
    return [{ feature, points: points.map((point) => plus(point, by)) }];
  }
  // What moves must not snap to where it was, but a wall may still be closed on its own end.
  const held = b
    ? lines.filter((line) => line.feature === feature)
    : edits.withCornerAt(lines, a, a);
  const ends = held.flatMap((line) =>
    line.points
      .filter((point) => !geometry.isSame(point, a))
      .map((point) => ({ ...line, points: [point] })),
  );
  const others = lines.filter((line) => !held.some((each) => each.feature === line.feature));
  const corner = cornerAt(gesture, to, [...others, ...ends]);
  if (!b) return edits.withCornerAt(lines, a, corner);
  return [
    { feature, points: geometry.withoutRepeats(points.toSpliced(points.indexOf(b), 0, corner)) },
  ];
}

/** @param {Gesture} gesture @returns {Plan} */
function move(gesture) {
  const { key, lines, to } = gesture;
  const target = targetOf(gesture, lines);
  if (!target) return { pans: true, run: () => key.select("") };
  const { feature } = target;
  const open = () => (
    key.select(feature.id),
    feature.kind === "wall" || key.app.showPanel("right")
  );
  if (!to || feature.kind === "room")
    return { ...highlight(gesture, target), pans: feature.kind === "room", run: open };
  if (feature.kind === "light") {
    const cell = cellUnder(to);
    const by = { x: cell.x - (feature.x ?? 0), y: cell.y - (feature.y ?? 0) };
    const run = () => contains(key.node.record, cell) && moveFeature(key, feature.id, by);
    return { dots: [plus(cell, MIDDLE)], run };
  }
  const changed = dragged(gesture, target, to);
  return { lines: changed.map(({ points }) => points), run: () => edits.reshape(key, changed) };
}

/** All the walls and doors that lie wholly in a box. @param {Gesture} gesture @param {Point} to @returns {Plan} */
function eraseBox({ key, lines, from }, to) {
  /** @param {Point} point */
  const inside = ({ x, y }) => (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0;
  const caught = lines.filter(({ points }) => points.every(inside));
  return {
    lines: [edits.rectangleOf(from, to), ...caught.map(({ points }) => points)],
    color: DANGER,
    run: () => caught.length && edits.eraseAll(key, caught),
  };
}

/** @param {Gesture} gesture @returns {Plan} */
function erase(gesture) {
  if (gesture.to) return eraseBox(gesture, gesture.to);
  const target = targetOf(gesture, geometry.ofKind(gesture.lines, "wall"));
  if (!target) return {};
  const run = () => edits.erase(gesture.key, target);
  return { ...highlight(gesture, target), color: DANGER, run };
}

/** @param {Gesture} gesture @returns {Plan} */
function party({ key, from }) {
  const cell = cellUnder(from);
  if (!contains(key.node.record, cell)) return { pans: true };
  const ring = { ...plus(cell, MIDDLE), radius: 0.5 };
  return { ring, pans: true, run: () => edits.startPlay(key, cell) };
}

/** @type {Record<string, (gesture: Gesture) => Plan>} */
export const PLANNERS = {
  ...{ wall, room, gap, light, move, erase, party },
  door: opening("door"),
  secret: opening("secret"),
  window: opening("window"),
};
