/* What Build mode's toolbar, panels and tools share. It lasts while the tab does. */
import { Emitter } from "../sync/emitter.js";
/** @import { Terrain } from "../map/art.js" */
/** @import { Rect } from "../sync/plane.js" */

/** Emits each field's name when it changes. */
export class BuildState extends Emitter {
  tool = "select";
  /** The tile to paint, or its variants, which are scattered. */
  tiles = ["grass-1", "grass-2", "grass-3"];
  /** The terrain to paint instead, whose icon `tiles` then holds. @type {Terrain | undefined} */
  terrain;
  /** Whether a terrain is painted on one corner of each cell. */
  narrow = false;
  /** Whether a piece is painted as it is, and not joined to its neighbours. */
  exact = false;
  /** What the room tool draws, and the part that the palette sets. */
  room = { floor: "interior-floor-1", wall: "interior-wall-h" };
  /** @type {"floor" | "wall"} */
  roomPart = "floor";
  merge = true;
  /** The side of the brush, in cells. */
  size = 1;
  span = 1;
  flips = 0;
  /** "auto" lays see-through tiles over what is there; or "replace", or "overlay". */
  placing = "auto";
  /** Whether the eraser takes just a cell's top tile. */
  topOnly = false;
  /** The one layer to work on; "" is a cell's whole stack. */
  layer = "";
  /** The node that the region brush links to; "" unlinks. */
  region = "";
  /** @type {Rect | undefined} */
  selection;
  /** @type {(Rect & {node: string}) | undefined} */
  copied;
  /** The page of the right panel. */
  page = "paint";
  /** What is wrong with nodes, by id. @type {Map<string, {kind: string, message: string}>} */
  warnings = new Map();

  /** @param {Partial<BuildState>} fields */
  set(fields) {
    if (fields.tiles) this.terrain = undefined;
    Object.assign(this, fields);
    for (const name of Object.keys(fields)) this.emit(name);
  }
}

/**
 * @typedef {object} Workbench
 * @property {import("../shell/app.js").App} app
 * @property {import("../sync/replica.js").Replica} replica
 * @property {BuildState} state
 * @property {AbortSignal} signal
 */

/**
 * Draws a part now, and again after a change of some of the state's fields or the campaign's tables.
 * A change of node counts as the field "node".
 * @param {Workbench} bench @param {string[]} fields @param {string[]} tables @param {() => void} draw
 */
export function follow({ app, state, signal }, fields, tables, draw) {
  for (const name of fields) (name === "node" ? app : state).on(name, draw, signal);
  app.on(
    "change",
    (change) => (change.snapshot || tables.some((table) => change.tables.has(table))) && draw(),
    signal,
  );
  draw();
}
