/* Where features lie, and the rectangles of a room's floor. */
import { cellRect, union } from "../sync/plane.js";
/** @import { FeatureRecord } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */

/** North first, and then clockwise. */
export const SIDES = [
  { name: "north", x: 0, y: -1 },
  { name: "east", x: 1, y: 0 },
  { name: "south", x: 0, y: 1 },
  { name: "west", x: -1, y: 0 },
];

/** @param {Point} a @param {Point} b */
export const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The cell that a point lies in. @param {Point} point */
export const cellUnder = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });

/** @param {Rect} rect */
export const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** @param {Pick<FeatureRecord, "rects">} feature @returns {Rect[]} */
export const rectsOf = ({ rects = [] }) =>
  rects.map(([x, y, width, height]) => ({ x, y, width, height }));

/** @param {Pick<FeatureRecord, "points">} feature @returns {Point[]} */
export const pointsOf = ({ points = [] }) => points.map(([x, y]) => ({ x, y }));

/** @param {FeatureRecord} feature */
export const placeOf = ({ x, y }) => (x === undefined || y === undefined ? undefined : { x, y });

/** Nothing for a plugin's feature that has no place. @param {FeatureRecord} feature @returns {Rect | undefined} */
export function boundsOf(feature) {
  const cell = placeOf(feature);
  const corners = pointsOf(feature).map((point) => ({ ...point, width: 0, height: 0 }));
  return [...rectsOf(feature), ...corners].reduce(union, cell && cellRect(cell));
}

/** The fields that put a feature further on. @param {FeatureRecord} feature @param {Point} by */
export function shifted(feature, by) {
  const cell = placeOf(feature);
  /** @param {number[]} part */
  const shift = ([x, y, ...size]) => [x + by.x, y + by.y, ...size];
  return {
    ...(cell && plus(cell, by)),
    ...(feature.rects && { rects: feature.rects.map(shift) }),
    ...(feature.points && { points: feature.points.map(shift) }),
  };
}

/** @param {Point} point @param {Point} a @param {Point} b */
export function distanceToSegment(point, a, b) {
  const [across, down] = [b.x - a.x, b.y - a.y];
  const along = ((point.x - a.x) * across + (point.y - a.y) * down) / (across ** 2 + down ** 2);
  const share = Math.max(0, Math.min(1, along || 0));
  return distance(point, { x: a.x + share * across, y: a.y + share * down });
}

/** The runs of a row that are added and not removed, as [from, to]. @param {number[][]} edges Each is [x, added, removed]. */
function runsOf(edges) {
  /** @type {number[][]} */
  const runs = [];
  let [added, removed] = [0, 0];
  edges.sort((a, b) => a[0] - b[0]);
  edges.forEach(([x, add, remove], i) => {
    added += add;
    removed += remove;
    if (!added || removed || edges[i + 1][0] === x) return;
    const last = runs.at(-1);
    if (last?.[1] === x) last[1] = edges[i + 1][0];
    else runs.push([x, edges[i + 1][0]]);
  });
  return runs;
}

/**
 * A floor as `rects` that do not overlap: each row's runs, with equal runs of adjacent rows joined.
 * @param {Rect[]} added @param {Rect[]} [removed] @returns {number[][]}
 */
export function floorOf(added, removed = []) {
  /** @type {Map<number, number[][]>} */
  const rows = new Map();
  /** @param {Rect} rect @param {number} add @param {number} remove */
  const mark = ({ x, y, width, height }, add, remove) => {
    for (let row = y; row < y + height; row++)
      listAt(rows, row).push([x, add, remove], [x + width, -add, -remove]);
  };
  for (const rect of added) mark(rect, 1, 0);
  for (const rect of removed) mark(rect, 0, 1);
  /** @type {number[][]} */
  const rects = [];
  /** The latest rectangle with each run. @type {Map<string, number[]>} */
  const latest = new Map();
  for (const [y, edges] of [...rows].sort((a, b) => a[0] - b[0]))
    for (const [from, to] of runsOf(edges)) {
      const above = latest.get(`${from},${to}`);
      if (above && above[1] + above[3] === y) above[3]++;
      else latest.set(`${from},${to}`, rects[rects.push([from, y, to - from, 1]) - 1]);
    }
  return rects;
}

/** The list under a key, which is made if there is none. @template K, V @param {Map<K, V[]>} lists @param {K} key */
export function listAt(lists, key) {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  return list;
}
