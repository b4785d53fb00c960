/* The box for a cell's note. */
import { draftBox } from "../shell/draft-box.js";
import { h } from "../ui/dom.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point } from "../sync/plane.js" */
/** @import { Op, Replica } from "../sync/replica.js" */
/** @import { Workbench } from "./state.js" */

/** @typedef {Point & {node: MapNode}} Cell */

/** @param {Replica} replica @param {Cell} cell @returns {import("../shell/draft-box.js").Subject} */
function noteOf(replica, { node, x, y }) {
  /** @param {Op} op */
  const writesIt = (op) => op.op === "note" && op.node === node.id && op.x === x && op.y === y;
  return {
    id: `${x},${y} ${node.id}`,
    label: "write a note",
    read: () =>
      String(
        replica.waitingOps.findLast(writesIt)?.text ?? node.cells.get(`${x},${y}`)?.note ?? "",
      ),
    write: (text, baseText) => ({ op: "note", node: node.id, x, y, text, baseText }),
  };
}

/** The box is never rebuilt, so that another's edit cannot take away what is being typed. @param {Workbench} bench */
export function noteBox(bench) {
  const element = h("textarea", { rows: 4, placeholder: "Only you can read this" });
  const bind = draftBox(bench, element);
  /** @param {Cell | undefined} cell */
  const show = (cell) => bind(cell && noteOf(bench.replica, cell));
  return { element, show };
}
