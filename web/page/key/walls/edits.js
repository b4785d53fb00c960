/* The edits of the wall tools. Each is one revision, and shows before the daemon has answered. */
import { intersect, overlap } from "../../sync/plane.js";
import { newId, removeOp, setOp } from "../features.js";
import { rectsOf } from "../geometry.js";
import { LIGHT, lookOf } from "../kinds.js";
import { cutLine, isSame, linesOf, ofKind, withoutCorner, withoutRepeats } from "./lines.js";
/** @import { Point } from "../../sync/plane.js" */
/** @import { Key } from "../key.js" */
/** @import { Feature } from "../kinds.js" */
/** @import { Line } from "./lines.js" */

/**
 * @typedef {object} Target What lies under the pointer.
 * @property {Feature} feature
 * @property {Point[]} points The corner, or the two ends of the part, that is meant; none for all of it.
 */

/** A rectangle that is narrower than this, in cells, is a passage or a pillar, and gets no number. */
const LEAST_ROOM = 3;
/** What each tool makes of a door. @type {Record<string, Record<string, unknown>>} */
export const DOORS = {
  door: { type: null, secret: null },
  secret: { type: null, secret: true },
  window: { type: "window", secret: null, state: "closed" },
};

/** @param {Point[]} points */
const pairsOf = (points) =>
  points.map(({ x, y }) => [x, y].map((value) => Math.round(value * 1e4) / 1e4));

/** @param {Key} key @param {string} kind @param {object} fields */
const addOp = (key, kind, fields) => setOp(key.node, { id: newId(kind) }, { kind, ...fields });

/** Makes a line into some pieces. The first keeps its id and fields. @param {Key} key @param {Feature} feature @param {Point[][]} pieces */
function replaceOps(key, feature, pieces) {
  const [first, ...rest] = pieces.filter(({ length }) => length > 1).map(pairsOf);
  return [
    first ? setOp(key.node, feature, { points: first }) : removeOp(key.node, feature),
    ...rest.map((points) => addOp(key, feature.kind, { points })),
  ];
}

/** Returns its id. @param {Key} key @param {Point[]} points @param {string} [id] That of a wall to redraw. */
export function drawWall(key, points, id = newId("wall")) {
  key.replica.apply(
    [setOp(key.node, { id }, { kind: "wall", points: pairsOf(points) })],
    "draw a wall",
  );
  return id;
}

/** @param {Point} a @param {Point} b */
export const rectangleOf = (a, b) => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }, a];

/** Four walls, and a numbered room within them unless one is there. @param {Key} key @param {Point} a @param {Point} b */
export function drawRoom(key, a, b) {
  const { rooms } = key.contents;
  const [left, right] = [a.x, b.x].map(Math.round).sort((p, q) => p - q);
  const [top, bottom] = [a.y, b.y].map(Math.round).sort((p, q) => p - q);
  const floor = intersect(
    { x: left, y: top, width: right - left, height: bottom - top },
    key.node.record,
  );
  const { x, y, width, height } = floor;
  const ops = [addOp(key, "wall", { points: pairsOf(rectangleOf(a, b)) })];
  const taken = rooms.flatMap(rectsOf).some((rect) => overlap(rect, floor));
  const number = (rooms.findLast((room) => room.number)?.number ?? 0) + 1;
  if (Math.min(width, height) >= LEAST_ROOM && !taken)
    ops.push(addOp(key, "room", { number, rects: [[x, y, width, height]] }));
  key.replica.apply(ops, "draw a room");
}

/** @param {Key} key @param {string} tool @param {Point[]} ends */
export function addDoor(key, tool, ends) {
  const fields = { kind: "door", state: "closed", ...DOORS[tool], points: pairsOf(ends) };
  key.replica.apply([addOp(key, "door", fields)], `add a ${lookOf(fields).label.toLowerCase()}`);
}

/** Makes a door of the tool's sort. One that is so already is locked, or unlocked. @param {Key} key @param {string} tool @param {Feature} door */
export function changeDoor(key, tool, door) {
  const sort = door.secret ? "secret" : door.type === "window" ? "window" : "door";
  const state = door.state === "locked" ? "closed" : "locked";
  if (sort !== tool) key.replica.apply([setOp(key.node, door, DOORS[tool])], "change a door");
  else if (sort !== "window")
    key.replica.apply(
      [setOp(key.node, door, { state })],
      `${state === "locked" ? "lock" : "unlock"} a door`,
    );
}

/** Cuts every wall and door that lies there, since two rooms may each have one. @param {Key} key @param {Point[]} ends */
export function cutGap(key, [from, to]) {
  const ops = linesOf(key.contents).flatMap(({ feature, points }) => {
    const pieces = cutLine(points, from, to);
    return pieces ? replaceOps(key, feature, feature.kind === "door" ? [] : pieces) : [];
  });
  if (ops.length) key.replica.apply(ops, "cut a gap");
}

/** It is selected, so that its colour and reach can be set. @param {Key} key @param {Point} cell @param {number} radius */
export function addLight(key, cell, radius) {
  const op = addOp(key, "light", { ...LIGHT, ...cell, radius });
  key.replica.apply([op], "add a light");
  key.select(String(op.id));
}

/** The lines that meet in a corner, with it somewhere else. @param {Line[]} lines @param {Point} from @param {Point} to @returns {Line[]} */
export const withCornerAt = (lines, from, to) =>
  lines
    .filter(({ points }) => points.some((point) => isSame(point, from)))
    .map(({ feature, points }) => ({
      feature,
      points: withoutRepeats(points.map((point) => (isSame(point, from) ? to : point))),
    }));

/** @param {Key} key @param {Line[]} lines With their new points. */
export function reshape(key, lines) {
  const ops = lines.flatMap(({ feature, points }) => replaceOps(key, feature, [points]));
  key.replica.apply(ops, `move a ${ofKind(lines, "wall").length ? "corner" : "door"}`);
}

/** @param {Key} key @param {Target} target */
export function erase(key, { feature, points: [a, b] }) {
  const points = linesOf(key.contents).find((line) => line.feature === feature)?.points ?? [];
  const what = feature.kind === "wall" && a && !b ? "corner" : feature.kind;
  const pieces = !a ? [] : b ? (cutLine(points, a, b) ?? []) : [withoutCorner(points, a)];
  key.replica.apply(replaceOps(key, feature, pieces), `erase a ${what}`);
}

/** @param {Key} key @param {Line[]} lines */
export function eraseAll(key, lines) {
  key.replica.apply(
    lines.map(({ feature }) => removeOp(key.node, feature)),
    "erase walls and doors",
  );
}

/** Puts the party there, and play begins. @param {Key} key @param {Point} cell */
export async function startPlay(key, cell) {
  const { app, node, replica } = key;
  await replica.edit("party.teleport", { node: node.id, ...cell });
  key.rest();
  await app.setMode("play");
}
