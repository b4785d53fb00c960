/* The geometry of free walls and the doors in them: snapping, cutting, and finding gaps. All is in cells. */
import { distance, distanceToSegment, pointsOf } from "../geometry.js";
/** @import { Point } from "../../sync/plane.js" */
/** @import { Contents } from "../contents.js" */
/** @import { Feature } from "../kinds.js" */

/**
 * @typedef {{feature: Feature, points: Point[]}} Line
 * @typedef {{line: Line, a: Point, b: Point}} Segment
 * @typedef {object} Snapping
 * @property {boolean} on
 * @property {boolean} halves Whether the cells are large enough on the screen to aim at their halves.
 * @property {number} reach How near the pointer must be to a line or a corner.
 */

/** Points that are nearer than this are one. */
const SAME = 0.002;
/** A door this near a wall lies in it, as the daemon has it. */
const IN_WALL = 0.1;
/** A half is taken only from this near, so that a hasty click still finds the grid's line. */
const HALF_REACH = 0.14;
/** Snapping reaches no further, so that it cannot swallow the next half cell. */
const MOST_REACH = 0.35;

/** @type {WeakMap<Contents, Line[]>} */
const cache = new WeakMap();

/** @param {Point} a @param {Point} b */
export const isSame = (a, b) => distance(a, b) < SAME;

/** @param {Feature} feature */
export const isLine = ({ kind, points }) => Boolean(points) && (kind === "wall" || kind === "door");

/** @param {Contents} contents */
export function linesOf(contents) {
  const lines =
    cache.get(contents) ??
    contents.sorted.filter(isLine).map((feature) => ({ feature, points: pointsOf(feature) }));
  cache.set(contents, lines);
  return lines;
}

/** @param {Line[]} lines @param {string} kind */
export const ofKind = (lines, kind) => lines.filter(({ feature }) => feature.kind === kind);

/** @param {Line[]} lines @param {Point} place @param {number} reach */
export function nearestCorner(lines, place, reach) {
  let found;
  for (const line of lines)
    for (const point of line.points)
      if (distance(point, place) < reach)
        [found, reach] = [{ line, point }, distance(point, place)];
  return found;
}

/** The nearest first. @param {Line[]} lines @param {Point} place @param {number} reach @returns {Segment[]} */
export function segmentsNear(lines, place, reach) {
  const found = [];
  for (const line of lines)
    for (let i = 1; i < line.points.length; i++) {
      const [a, b] = [line.points[i - 1], line.points[i]];
      const gap = distanceToSegment(place, a, b);
      if (gap < reach && !isSame(a, b)) found.push({ line, a, b, gap });
    }
  return found.sort((one, other) => one.gap - other.gap);
}

/** How far along the line through a and b a point lies, from a. @param {{a: Point, b: Point}} segment @param {Point} point */
const along = ({ a, b }, { x, y }) =>
  ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) / distance(a, b);

/** @param {{a: Point, b: Point}} segment @param {number} length */
function pointAlong({ a, b }, length) {
  const share = length / distance(a, b);
  return { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) };
}

/** The foot of a point on the line through a and b. @param {{a: Point, b: Point}} segment @param {Point} point */
const foot = (segment, point) => pointAlong(segment, along(segment, point));

/** @param {{a: Point, b: Point}} segment @param {Point} point */
const offLine = (segment, point) => distance(point, foot(segment, point));

/** The nearest crossing of the grid's lines, or of their halves. @param {Point} place @param {Snapping} snapping */
export function toGrid(place, { on, halves }) {
  /** @param {number} at */
  const round = (at) => {
    const half = Math.floor(at) + 0.5;
    return halves && Math.abs(at - half) < HALF_REACH ? half : Math.round(at);
  };
  return on ? { x: round(place.x), y: round(place.y) } : place;
}

/** A corner that is there already, or else a point of the grid or of a wall. @param {Line[]} lines @param {Point} place @param {Snapping} snapping */
export function snap(lines, place, snapping) {
  if (!snapping.on) return place;
  const reach = Math.min(snapping.reach, MOST_REACH);
  const corner = nearestCorner(lines, place, reach);
  if (corner) return corner.point;
  const crossing = toGrid(place, snapping);
  const [wall] = segmentsNear(lines, place, Math.min(reach, distance(place, crossing)));
  if (!wall) return crossing;
  const length = Math.max(0, Math.min(distance(wall.a, wall.b), along(wall, crossing)));
  return pointAlong(wall, length);
}

/** A corner or a point of a wall that is within reach, or else the place itself. @param {Line[]} lines @param {Point} place @param {number} reach */
export function join(lines, place, reach) {
  const [wall] = segmentsNear(lines, place, reach);
  return nearestCorner(lines, place, reach)?.point ?? (wall ? foot(wall, place) : place);
}

/** The ends of a door one cell wide: in the wall under a click, or else on the nearest edge of a cell. @param {Line[]} lines @param {Point} place @param {Snapping} snapping */
export function spanAt(lines, place, snapping) {
  const [wall] = segmentsNear(ofKind(lines, "wall"), place, snapping.reach);
  const cell = { x: Math.floor(place.x), y: Math.floor(place.y) };
  if (!wall) {
    const [x, y] = [Math.round(place.x), Math.round(place.y)];
    return Math.abs(place.y - y) <= Math.abs(place.x - x)
      ? [0, 1].map((step) => ({ x: cell.x + step, y }))
      : [0, 1].map((step) => ({ x, y: cell.y + step }));
  }
  const { a, b } = wall;
  const square = Math.min(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) < SAME;
  const middle = snapping.on && square ? { x: cell.x + 0.5, y: cell.y + 0.5 } : place;
  const length = distance(a, b);
  const start = Math.max(0, Math.min(length - 1, along(wall, middle) - 0.5));
  return [pointAlong(wall, start), pointAlong(wall, Math.min(length, start + 1))];
}

/** The ends of a door that is dragged out. It keeps to a wall that the drag follows. @param {Line[]} lines @param {Point} from @param {Point} to @param {Snapping} snapping */
export function spanBetween(lines, from, to, snapping) {
  const [wall] = segmentsNear(ofKind(lines, "wall"), from, snapping.reach)
    .filter((each) => offLine(each, to) < Math.min(0.6, distance(from, to) / 2))
    .sort((one, other) => offLine(one, to) - offLine(other, to));
  const ends = [from, to].map((place) => snap(lines, place, snapping));
  return wall ? ends.map((end) => foot(wall, end)) : ends;
}

/**
 * What is left of a line without the parts that lie between two points; or nothing, if no part does.
 * @param {Point[]} points @param {Point} from @param {Point} to @returns {Point[][] | undefined}
 */
export function cutLine(points, from, to) {
  const pieces = [[points[0]]];
  const gap = { a: from, b: to };
  points.slice(1).forEach((b, i) => {
    const segment = { a: points[i], b };
    const [first, last] = [along(segment, from), along(segment, to)].sort((p, q) => p - q);
    const [start, end] = [Math.max(0, first), Math.min(distance(segment.a, b), last)];
    const ends = [start, end].map((length) => pointAlong(segment, length));
    if (end - start > SAME && ends.every((point) => offLine(gap, point) <= IN_WALL)) {
      pieces[pieces.length - 1].push(ends[0]);
      pieces.push([ends[1]]);
    }
    pieces[pieces.length - 1].push(b);
  });
  if (pieces.length === 1) return undefined;
  // A loop that is cut once is still one line.
  if (isSame(points[0], points[points.length - 1])) pieces[0].unshift(...(pieces.pop() ?? []));
  return pieces.map(withoutRepeats).filter((piece) => piece.length > 1);
}

/** @param {Point[]} points */
export const withoutRepeats = (points) =>
  points.filter((point, i) => !i || !isSame(point, points[i - 1]));

/** The corners that keep a line within some distance of itself, by Ramer, Douglas and Peucker. @param {Point[]} points @param {number} tolerance @returns {Point[]} */
export function simplify(points, tolerance) {
  const [first, last] = [points[0], points[points.length - 1]];
  const gaps = points.map((point) => distanceToSegment(point, first, last));
  const furthest = gaps.indexOf(Math.max(...gaps));
  if (gaps[furthest] <= tolerance) return [first, last];
  const before = simplify(points.slice(0, furthest + 1), tolerance);
  return [...before.slice(0, -1), ...simplify(points.slice(furthest), tolerance)];
}

/** A line without one of its corners. A loop stays closed while it can. @param {Point[]} points @param {Point} corner */
export function withoutCorner(points, corner) {
  const rest = withoutRepeats(points.filter((point) => !isSame(point, corner)));
  const opened = isSame(points[0], corner) && isSame(points[points.length - 1], corner);
  if (opened) return rest.length > 2 ? [...rest, rest[0]] : rest;
  return rest.length === 3 && isSame(rest[0], rest[2]) ? rest.slice(0, 2) : rest;
}

/** The ends of walls that touch nothing but come near to it, where sight slips through unmeant. @param {Line[]} lines */
export function nearMisses(lines) {
  return ofKind(lines, "wall").flatMap((line) => {
    const { points } = line;
    if (isSame(points[0], points[points.length - 1])) return [];
    return [points[0], points[points.length - 1]].filter((end, last) => {
      // Its own last steps lead up to it, however short they are.
      const own = last ? points.toReversed() : points;
      const away = own.findIndex((point) => distance(point, end) > 1);
      const others = [{ ...line, points: away < 0 ? [] : own.slice(away) }];
      const [nearest] = segmentsNear(
        [...lines.filter((each) => each !== line), ...others],
        end,
        0.6,
      );
      return nearest && distanceToSegment(end, nearest.a, nearest.b) > 10 * SAME;
    });
  });
}
