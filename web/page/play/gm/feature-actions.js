/* What the GM does in play with a door, trap, key or treasure. */
import { newId } from "../../key/features.js";
import { lookOf, nameOf } from "../../key/kinds.js";
import { factsAt } from "../../shell/tile-traits.js";
/** @import { Feature } from "../../key/kinds.js" */
/** @import { Catalog } from "../../map/art.js" */
/** @import { MapNode } from "../../sync/node.js" */
/** @import { Point } from "../../sync/plane.js" */
/** @import { Replica } from "../../sync/replica.js" */

/** @typedef {{label: string, icon: string, run: () => Promise<unknown>}} FeatureAction */

const PLAYED_KINDS = new Set(["door", "trap", "key", "treasure"]);

/** @param {Feature} feature */
export const isPlayed = ({ kind }) => PLAYED_KINDS.has(kind);

/**
 * What the door and trap tiles of a cell stand for, where it has no feature of that kind. Their id is "".
 * @param {Catalog} catalog @param {MapNode} node @param {Point} cell @param {Feature[]} recorded Those on the cell.
 * @returns {Feature[]}
 */
export function impliedFeatures(catalog, node, { x, y }, recorded) {
  const tiles = factsAt(catalog, node, { x, y });
  const door = tiles.find(
    ({ meaning, name }) => meaning === "door" && !catalog.tiles.get(name)?.gap,
  );
  const trap = tiles.some(({ traits }) => traits?.hiddenUntilFound);
  const state = door?.traits.blocksSight ? "closed" : "open";
  return [
    ...(door && node.rules?.lineOfSight ? [{ id: "", kind: "door", x, y, state }] : []),
    ...(trap ? [{ id: "", kind: "trap", x, y }] : []),
  ].filter(({ kind }) => !recorded.some((feature) => feature.kind === kind));
}

/** The likeliest comes first. @param {Replica} replica @param {string} node @param {Feature} feature @returns {FeatureAction[]} */
export function featureActions(replica, node, feature) {
  const { id, kind, state = "closed", secret, found, type } = feature;
  const name = kind === "door" ? `the ${type ?? "door"}` : nameOf(feature);
  /** @param {string} label @param {string} icon @param {object} fields @param {string} deed For the history. */
  const action = (label, icon, fields, deed = `${label.toLowerCase()} ${name}`) => {
    const target = id ? { id } : { ...feature, id: newId(kind) };
    const run = () => replica.apply([{ op: "feature.set", node, ...target, ...fields }], deed);
    return { label, icon, run };
  };
  if (kind === "trap")
    return found
      ? [action("Hide the trap", "eye-off", { found: null }, `hide ${name}`)]
      : [action("Reveal the trap", "eye", { found: true }, `reveal ${name}`)];
  if (kind !== "door")
    return found
      ? [action("Mark as not found", "eye-off", { found: null }, `mark ${name} as not found`)]
      : [action("Mark as found", "check", { found: true }, `mark ${name} as found`)];
  const open = action("Open", "open-door", { state: "open" });
  const close = action("Close", lookOf({ kind, type }).icon, { state: "closed" });
  const lock = action("Lock", "lock", { state: "locked" });
  const unlock = action("Unlock", "unlock", { state: "closed" });
  const moves =
    state === "open" ? [close, lock] : state === "locked" ? [unlock, open] : [open, lock];
  return secret
    ? [action("Reveal the secret door", "eye", { secret: null }, "reveal a secret door"), ...moves]
    : [...moves, action("Make it secret", "eye-off", { secret: true }, `make ${name} secret`)];
}
