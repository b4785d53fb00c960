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

export const PLAYED_KINDS = new Set(["door", "trap", "key", "treasure"]);

/**
 * A cell's doors, traps, keys and treasure. A door or trap tile without a feature counts as one whose id
 * is "", and a door that states no state has its tile's.
 * @param {Catalog} catalog @param {MapNode} node @param {Point} cell @param {Feature[]} recorded All that are on the cell.
 * @returns {Feature[]}
 */
export function playedFeatures(catalog, node, { x, y }, recorded) {
  const tiles = factsAt(catalog, node, { x, y });
  const door = tiles.find(
    ({ meaning, name }) => meaning === "door" && !catalog.tiles.get(name)?.gap,
  );
  const trap = tiles.some(({ traits }) => traits?.hiddenUntilFound);
  const state = door && !door.traits.blocksSight ? "open" : "closed";
  const implied = [door && node.rules?.lineOfSight ? "door" : "", trap ? "trap" : ""]
    .filter((kind) => !recorded.some((feature) => feature.kind === kind))
    .map((kind) => ({ id: "", kind, x, y }));
  return [...recorded, ...implied]
    .filter(({ kind }) => PLAYED_KINDS.has(kind))
    .map((feature) => (feature.kind === "door" ? { state, ...feature } : feature));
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
