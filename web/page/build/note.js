/* The box for a cell's note. What is typed is in the outbox from the first key, and is sent on leaving. */
import { showRefused } from "../shell/recovery.js";
import { randomId } from "../sync/link.js";
import { h } from "../ui/dom.js";
import { reportWarnings } from "../ui/toast.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point } from "../sync/plane.js" */
/** @import { Op, Replica } from "../sync/replica.js" */
/** @import { Workbench } from "./state.js" */

/** @typedef {Point & {node: MapNode}} Cell */

const METHOD = "campaign.apply";

/** A cell's note, as it will be once the waiting edits are in. @param {Replica} replica @param {Cell} cell @returns {string} */
function noteOf(replica, { node, x, y }) {
  /** @param {Op} op */
  const writesIt = (op) => op.op === "note" && op.node === node.id && op.x === x && op.y === y;
  const waiting = replica.link.waiting
    .flatMap(({ params }) => (params.campaign === replica.id && params.ops) || [])
    .findLast(writesIt);
  return waiting?.text ?? node.cells.get(`${x},${y}`)?.note ?? "";
}

/** The box is never rebuilt, so that another's edit cannot take away what is being typed. @param {Workbench} bench */
export function noteBox({ replica, signal }) {
  const { link } = replica;
  /** @type {Cell | undefined} */
  let cell;
  /** The edit that is being typed. @type {import("../sync/outbox.js").Entry | undefined} */
  let draft;
  /** The text that the typing started from. */
  let baseText = "";
  const type = () => {
    if (!cell) return;
    const id = draft?.id ?? randomId(12);
    const ops = [
      { op: "note", node: cell.node.id, x: cell.x, y: cell.y, text: element.value, baseText },
    ];
    // Each text has a key of its own, since another tab sends the draft of one that seems closed.
    const params = { key: randomId(12), campaign: replica.id, ops, label: "write a note" };
    link.outbox?.keep((draft = { id, method: METHOD, params }));
  };
  const save = () => {
    const entry = draft;
    draft = undefined;
    if (!entry) return;
    baseText = element.value;
    replica
      .edit(METHOD, entry.params)
      .then(reportWarnings)
      .catch((error) => showRefused(link.outbox, [{ entry, error }]));
    link.outbox?.remove(entry.id);
  };
  const draw = () => {
    if (cell && !draft) element.value = baseText = noteOf(replica, cell);
  };
  /** @param {Cell | undefined} next */
  const show = (next) => {
    if (next?.node !== cell?.node || next?.x !== cell?.x || next?.y !== cell?.y) save();
    cell = next;
    draw();
  };
  const element = h("textarea", {
    rows: 4,
    placeholder: "Only you can read this",
    oninput: type,
    onblur: save,
  });
  link.on("answered", draw, signal);
  signal.addEventListener("abort", save);
  addEventListener("beforeunload", save, { signal });
  return { element, show };
}
