/* Puts a dot on the hidden cells that the daemon says lie beside open ones. */
import { Plane, grow, intersect, union } from "../sync/plane.js";
import { PLAY_INK } from "./ink.js";
import { oneAtATime } from "./table.js";
/** @import { Rect } from "../sync/plane.js" */
/** @import { Table } from "./table.js" */

/** A dot's width, in cells. */
const DOT = 0.26;
/** A change of these tables of a node may move the frontier, within its area if it has one. */
const FRONTIER_TABLES = new Set([undefined, "revealed", "paint", "layers", "tiles", "nodes"]);

/** @param {Table} table @param {AbortSignal} signal */
export function markFrontier(table, signal) {
  const { view, replica } = table;
  /** The frontier of the map in view, and the part of it that is to be asked for. @type {{id?: string, cells: Plane, stale?: Rect}} */
  let known = { cells: new Plane() };
  let watching = new AbortController();
  const fetch = oneAtATime(async () => {
    const { id, cells, stale: area } = known;
    known.stale = undefined;
    if (!area || area.width <= 0 || area.height <= 0) return;
    const { frontier } = await replica.call("node.get", { node: id, area });
    cells.take({
      palette: [null],
      rows: Array.from({ length: area.height }, (_, i) => [area.x, area.y + i, [0, area.width]]),
    });
    cells.take(frontier);
    view.redraw();
  }, signal);
  /** @param {{table?: string, area?: Rect}} change */
  const follow = ({ table, area }) => {
    const { node } = view;
    if (!node || node.id !== known.id || !FRONTIER_TABLES.has(table)) return;
    if (!area) known = { id: node.id, cells: new Plane() };
    const changed = node.record.kind === "interior" && (area ?? node.revealed.extent());
    if (!changed) return;
    known.stale = intersect(union(known.stale, grow(changed, 1)), node.record);
    // Once all of a revision has been taken.
    queueMicrotask(fetch);
  };
  const watch = () => {
    watching.abort();
    watching = new AbortController();
    known = { id: view.node?.id, cells: new Plane() };
    view.node?.on("change", follow, watching.signal);
    follow({});
  };
  /** @param {CanvasRenderingContext2D} context */
  const draw = (context) => {
    if (known.id !== view.node?.id) return;
    const inset = (view.cellSize * (1 - DOT)) / 2;
    context.beginPath();
    known.cells.each((column, row) => {
      const { x, y, width } = grow(view.tokenBox({ x: column, y: row }), -inset);
      if (!view.node?.revealed.get(column, row)) context.roundRect(x, y, width, width, width / 2);
    });
    context.fillStyle = PLAY_INK.frontier;
    context.fill();
  };
  table.watch(["node"], watch, signal);
  signal.addEventListener("abort", () => watching.abort());
  view.addOverlay(draw, signal, { above: false });
}
