/* Finds the cells whose drawing a change of a node's features alters. */
import { cellRect, grow, union } from "../sync/plane.js";
/** @import { FeatureRecord, MapNode } from "../sync/node.js" */
/** @import { Rect } from "../sync/plane.js" */

const DRAWN_KINDS = new Set(["door", "wall", "trap", "key", "treasure"]);

/** The cells that a feature lies on, and those beside them, where a leaf may swing. @param {FeatureRecord} feature */
function areaOf({ x = 0, y = 0, points }) {
  const cells = points?.map(([u, v]) => ({ x: Math.floor(u), y: Math.floor(v) })) ?? [{ x, y }];
  return grow(
    cells.map(cellRect).reduce((all, cell) => union(all, cell)),
    1,
  );
}

export class DrawnFeatures {
  /** @param {MapNode} node */
  constructor(node) {
    this.node = node;
    this.known = new Map(node.features);
  }

  /** The areas of the features that have come, gone or changed since it was last asked. @returns {Rect[]} */
  changes() {
    const [before, after] = [this.known, (this.known = new Map(this.node.features))];
    /** @param {typeof before} one @param {typeof before} other */
    const onlyIn = (one, other) => [...one].filter(([id, feature]) => other.get(id) !== feature);
    return [...onlyIn(before, after), ...onlyIn(after, before)]
      .filter(([, { kind }]) => DRAWN_KINDS.has(kind))
      .map(([, feature]) => areaOf(feature));
  }
}
