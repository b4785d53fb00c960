/* A map's features as the key has them, and the ops that change one. A campaign keeps a creature as a marker. */
import { randomId } from "../sync/link.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Op, Replica } from "../sync/replica.js" */
/** @import { Feature } from "./kinds.js" */

/** Sets the id of a creature's marker apart from those of the map's own features. */
const MARKER = "marker:";

/** @param {Op} op */
export const isFeatureOp = ({ op }) => /^(feature|marker)\.(set|remove)$/.test(op);

/** @param {{id: string}} feature */
export const isMarker = ({ id }) => id.startsWith(MARKER);

/** An id that tells nothing of its feature. @param {string} kind */
export const newId = (kind) => (kind === "creature" ? MARKER : "") + randomId(8);

/** Some records as they will be after the ops on them. @param {Map<string, any>} records @param {Op[]} ops */
function patched(records, ops) {
  const next = new Map(records);
  for (const op of ops) {
    const id = String(op.id);
    const fields = Object.entries({ ...next.get(id), ...op }).filter(
      ([name, value]) => value !== null && !/^(op|node|baseText|baseNote)$/.test(name),
    );
    if (op.op.endsWith(".remove")) next.delete(id);
    else if (next.has(id) || op.kind) next.set(id, Object.fromEntries(fields));
  }
  return next;
}

/** By id, with the edits that are on their way. @param {Replica} replica @param {MapNode} node */
export function featuresOf(replica, node) {
  const ops = replica.waitingOps.filter(isFeatureOp);
  const own = ops.filter((op) => op.op.startsWith("feature.") && op.node === node.id);
  const markers = patched(
    replica.markers,
    ops.filter(({ op }) => op.startsWith("marker.")),
  );
  /** @type {Map<string, Feature>} */
  const features = new Map();
  for (const [id, record] of patched(node.features, own)) features.set(id, { ...record, id });
  for (const [marker, { kind, at, name, count, text, note, hidden, feature }] of markers) {
    if (kind !== "creature" || at?.node !== node.id) continue;
    const id = MARKER + marker;
    features.set(id, { ...feature, id, kind, x: at.x, y: at.y, name, count, text, note, hidden });
  }
  return features;
}

/** @param {MapNode} node @param {{id: string}} feature @param {Record<string, any>} fields @returns {Op} */
export function setOp(node, { id }, fields) {
  if (!isMarker({ id })) return { ...fields, op: "feature.set", node: node.id, id };
  const { x, y, ...rest } = fields;
  const place = x !== undefined && { at: { node: node.id, x, y } };
  return { ...rest, ...place, op: "marker.set", id: id.slice(MARKER.length) };
}

/** @param {MapNode} node @param {Feature} feature @returns {Op} */
export const removeOp = (node, { id }) =>
  isMarker({ id })
    ? { op: "marker.remove", id: id.slice(MARKER.length) }
    : { op: "feature.remove", node: node.id, id };
