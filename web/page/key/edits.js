/* The key's edits. Each is one revision, and shows before the daemon has answered. */
import { factsAt } from "../shell/tile-traits.js";
import { contains } from "../sync/plane.js";
import { toast } from "../ui/toast.js";
import { newId, removeOp, setOp } from "./features.js";
import { SIDES, floorOf, placeOf, plus, rectsOf, shifted } from "./geometry.js";
import { kindOf, titleOf } from "./kinds.js";
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Op } from "../sync/replica.js" */
/** @import { Floors } from "./floors.js" */
/** @import { Key, Task } from "./key.js" */
/** @import { Feature } from "./kinds.js" */

/** @param {Key} key @param {Point} cell @param {string} meaning */
const tileMeaning = ({ app, node }, cell, meaning) =>
  factsAt(app.catalog, node, cell).find((tile) => tile.meaning === meaning)?.name;

/** The tile of a wall next to a cell. @param {Key} key @param {Point} cell */
const wallNear = (key, cell) =>
  SIDES.map((side) => tileMeaning(key, plus(cell, side), "wall")).find(Boolean);

/** @param {Key} key @param {Point} cell @param {string} tile @returns {Op} */
const paintOp = ({ node }, { x, y }, tile) => ({
  op: "paint",
  node: node.id,
  x,
  y,
  tile,
  join: true,
});

/** The op that lays a door to suit its wall, if the cell has none. @param {Key} key @param {Point} cell */
function layDoor(key, cell) {
  const { app, node } = key;
  if (tileMeaning(key, cell, "door")) return [];
  const wall = app.catalog.tiles.get(tileMeaning(key, cell, "wall") ?? wallNear(key, cell) ?? "");
  const own = [...node.tiles].find(([, { meaning }]) => meaning === "door")?.[0];
  const builtIn = wall?.group === "classic" ? "door" : "interior-door";
  return [paintOp(key, cell, wall ? builtIn : (own ?? builtIn))];
}

/** The wall that would stand in place of a door's tile. @param {Key} key @param {Feature} feature */
export function wallBeside(key, feature) {
  const cell = feature.kind === "door" && placeOf(feature);
  return cell && tileMeaning(key, cell, "door") ? wallNear(key, cell) : undefined;
}

/** @param {Key} key @param {Feature} door */
function wallOps(key, door) {
  const [cell, wall] = [placeOf(door), wallBeside(key, door)];
  return cell && wall ? [paintOp(key, cell, wall)] : [];
}

/** Adds a feature and selects it. @param {Key} key @param {string} kind @param {object} fields @param {(id: string) => Op[]} [before] */
function add(key, kind, fields, before = () => []) {
  const id = newId(kind);
  const { label, start } = kindOf(kind);
  const ops = [...before(id), setOp(key.node, { id }, { kind, ...start, ...fields })];
  key.replica.apply(ops, `add a ${label.toLowerCase()}`);
  key.select(id);
}

/** Among numbered places, a new one gets the number after the highest. @param {Feature[]} places */
function placeAfter(places) {
  const highest = places.reduce((most, { number = 0 }) => Math.max(most, number), 0);
  return highest ? { number: highest + 1 } : {};
}

/** @param {Key} key @param {Task} task @param {Point} cell */
export function addAt(key, { kind, door }, cell) {
  if (!contains(key.node.record, cell)) return;
  const there = kind === "door" && key.contents.on(cell).find((each) => each.kind === kind);
  if (there) key.select(there.id);
  else if (kind === "door") add(key, kind, cell, () => layDoor(key, cell));
  else if (kind === "place") add(key, kind, { ...cell, ...placeAfter(key.contents.places) });
  else add(key, kind, cell, (id) => (door ? [setOp(key.node, { id: door }, { key: id })] : []));
  key.emit("added");
}

/** @param {Key} key @param {string} kind @param {Point[]} corners */
export function addLine(key, kind, corners) {
  add(key, kind, { points: corners.map(({ x, y }) => [x, y]) });
}

/** It gets the number after the highest. @param {Key} key @param {Rect[]} floor */
export function addRoom(key, floor) {
  const highest = key.contents.rooms.findLast(({ number }) => number)?.number ?? 0;
  add(key, "room", { number: highest + 1, rects: floorOf(floor) });
}

/** @param {Key} key @param {Feature} feature @param {Record<string, unknown>} fields */
export function setFields(key, feature, fields, verb = "change") {
  return key.replica.apply([setOp(key.node, feature, fields)], `${verb} ${titleOf(feature)}`);
}

/** @param {Key} key @param {Rect} area @param {boolean} removes */
export function changeFloor(key, area, removes) {
  const room = key.feature;
  if (!room) return;
  const rects = removes ? floorOf(rectsOf(room), [area]) : floorOf([...rectsOf(room), area]);
  if (!rects.length) toast("A room needs some floor. Its form has a button that deletes it");
  else if (String(rects) !== String(room.rects))
    setFields(key, room, { rects }, "change the floor of");
}

/** A door takes its tile along, and the wall closes behind it. @param {Key} key @param {string} id @param {Point} by */
export function moveFeature(key, id, by) {
  const feature = key.contents.features.get(id);
  if (!feature) return;
  const from = feature.kind === "door" && !feature.points && placeOf(feature);
  const ops = [setOp(key.node, feature, shifted(feature, by))];
  if (from && key.contents.on(plus(from, by)).some(({ kind }) => kind === "door"))
    return toast("There is a door there already");
  const tiled = from ? [...layDoor(key, plus(from, by)), ...ops, ...wallOps(key, feature)] : ops;
  key.replica.apply(tiled, `move ${titleOf(feature)}`);
  key.select(id);
}

/** @param {Key} key @param {Feature} feature @param {Op[]} more @param {string} [remark] */
async function remove(key, feature, more, remark = "") {
  const { replica, node } = key;
  const title = titleOf(feature);
  const { revision } = await replica.apply([removeOp(node, feature), ...more], `delete ${title}`);
  const run = () => replica.edit("campaign.undo", { revision });
  toast(`Deleted “${title}”${remark}`, { action: { label: "Undo", run }, topic: "deleted" });
}

/** The doors of a deleted key stay locked, with no key. @param {Key} key @param {Floors} floors @param {Feature} feature */
export async function removeFeature(key, floors, feature) {
  const cell = feature.kind === "door" && placeOf(feature);
  if (cell && tileMeaning(key, cell, "door"))
    return remove(key, feature, [], ". Its tile stays, as a plain door");
  if (feature.kind !== "key") return remove(key, feature, []);
  await floors.load();
  const doors = floors.doorsOf(feature.id);
  await remove(
    key,
    feature,
    doors.map((door) => setOp(door.node, door.feature, { key: null })),
  );
}

/** Deletes a door together with its tile. @param {Key} key @param {Feature} door */
export const wallUp = (key, door) => remove(key, door, wallOps(key, door));
