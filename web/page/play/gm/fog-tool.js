/* The GM's strokes that reveal and hide cells. */
import { projectionOf } from "../../map/projection.js";
import { cellOf, cellRect, cellsOf, contains, intersect, union } from "../../sync/plane.js";
import { confirmAction } from "../../ui/dialog.js";
/** @import { Stroke } from "../../map/input.js" */
/** @import { MapNode } from "../../sync/node.js" */
/** @import { Point, Rect } from "../../sync/plane.js" */
/** @import { Table } from "../table.js" */

const BRUSH_SIZE = 3;

/** What the brush covers around its cell. @param {MapNode} node @param {Point} cell */
export const brushAreas = ({ record }, cell) =>
  projectionOf(record)
    .patch(cell, BRUSH_SIZE)
    .map((area) => intersect(area, record))
    .filter(({ width, height }) => width > 0 && height > 0);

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
  const dabbed = new Set();
  let last = start;
  /** @param {Point} at */
  const dab = (at) => {
    for (const area of brushAreas(node, at)) {
      if (dabbed.has(JSON.stringify(area))) continue;
      dabbed.add(JSON.stringify(area));
      draft.ops.push({ op, node: node.id, ...area });
      for (const each of cellsOf(area)) draft.guess(node.revealed, each, cell);
    }
  };
  /** @param {Point} to */
  const move = (to) => {
    for (const step of projectionOf(node.record).line(last, to)) dab(step);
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
