/* The GM's strokes that reveal and hide cells. */
import { cellOf, cellRect, contains, grow, intersect, union } from "../../sync/plane.js";
import { confirmAction } from "../../ui/dialog.js";
/** @import { Stroke } from "../../map/input.js" */
/** @import { MapNode } from "../../sync/node.js" */
/** @import { Point, Rect } from "../../sync/plane.js" */
/** @import { Table } from "../table.js" */

/** What the brush covers around its cell. @param {Point} cell */
export const brushArea = (cell) => grow(cellRect(cell), 1);

/** @param {Table} table @param {string} op "reveal" or "hide". @param {Record<string, unknown>} shape */
export const changeFog = ({ replica, view }, op, shape) =>
  replica.apply([{ op, node: view.node?.id, ...shape }], `${op} cells`);

/** @param {Table} table @param {string} op */
export async function changeAllFog(table, op) {
  const name = table.view.node?.record.name;
  const text =
    op === "reveal"
      ? `Players will see all of ${name} at once.`
      : `Players will lose all that they have seen of ${name}.`;
  const verb = op === "reveal" ? "Reveal" : "Hide";
  if (await confirmAction(`${verb} the whole map?`, text, verb)) await changeFog(table, op, {});
}

/** Shows at once, and is one revision. @param {Table} table @param {MapNode} node @param {string} op @param {Point} start @returns {Stroke} */
export function brushStroke({ replica }, node, op, start) {
  const draft = replica.draft();
  const cell = cellOf(op === "reveal" || null);
  let last = start;
  /** @param {Point} at */
  const dab = (at) => {
    const area = intersect(brushArea(at), node.record);
    if (area.width <= 0 || area.height <= 0) return;
    draft.ops.push({ op, node: node.id, ...area });
    for (let y = area.y; y < area.y + area.height; y++)
      for (let x = area.x; x < area.x + area.width; x++) draft.guess(node.revealed, { x, y }, cell);
  };
  /** @param {Point} to */
  const move = (to) => {
    const [across, down] = [to.x - last.x, to.y - last.y];
    const steps = Math.max(Math.abs(across), Math.abs(down));
    for (let i = 1; i <= steps; i++)
      dab({
        x: Math.round(last.x + (across * i) / steps),
        y: Math.round(last.y + (down * i) / steps),
      });
    last = to;
  };
  dab(start);
  return { move, end: () => draft.send(`${op} cells`), cancel: () => draft.discard() };
}

/**
 * @param {Table} table @param {MapNode} node @param {string} op @param {Point} start
 * @param {(area: Rect | undefined) => void} show @returns {Stroke | undefined}
 */
export function rectangleStroke(table, node, op, start, show) {
  if (!contains(node.record, start)) return undefined;
  let area = cellRect(start);
  show(area);
  return {
    move: (to) => show((area = intersect(union(cellRect(start), cellRect(to)), node.record))),
    end: () => (show(undefined), changeFog(table, op, area)),
    cancel: () => show(undefined),
  };
}
