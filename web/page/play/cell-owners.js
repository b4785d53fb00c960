/* Which cell each part of a cell goes with, where free walls run through the cells of a picture: the
 * nearest whose middle it can see. core/rules/cell-owners.c has the same rule. */
import { showsPicture } from "../map/pictures.js";
import { grow } from "../sync/plane.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */

/** @typedef {{from: Point, to: Point}} Stretch */

/** An owner is given as its place among a cell and the eight around it, in reading order. */
export const OWN_CELL = 4;
const NO_OWNER = 9;
/** A line this near a cell's edge lies on the edge. */
const EDGE = 1e-4;

/** Where the daemon has a cell's middle, so that no diagonal runs through it. @param {number} x @param {number} y */
const middleOf = (x, y) => ({ x: x + 0.500013, y: y + 0.500029 });

/** @param {Point} from @param {Point} to @param {Point} point */
const isLeftOf = (from, to, point) =>
  (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x);

/** @param {Stretch[] | undefined} stretches @param {Point} from @param {Point} to */
function crossesAny(stretches, from, to) {
  for (let i = 0; stretches && i < stretches.length; i++) {
    const line = stretches[i];
    if (
      isLeftOf(line.from, line.to, from) !== isLeftOf(line.from, line.to, to) &&
      isLeftOf(from, to, line.from) !== isLeftOf(from, to, line.to)
    )
      return true;
  }
  return false;
}

/**
 * Visits the cells of an area that a stretch meets, if each is taken as `margin` larger.
 * @param {Stretch} stretch @param {number} margin @param {Rect} area @param {(x: number, y: number) => void} visit
 */
function visitCells({ from: p, to: q }, margin, area, visit) {
  const [least, most] = [Math.min(p.y, q.y), Math.max(p.y, q.y)];
  const last = Math.min(Math.floor(most + margin), area.y + area.height - 1);
  /** @param {number} y */
  const xAt = (y) => p.x + ((q.x - p.x) * (y - p.y)) / (q.y - p.y);
  for (let y = Math.max(Math.floor(least - margin), area.y); y <= last; y++) {
    const ends =
      least === most
        ? [p.x, q.x]
        : [xAt(Math.max(least, y - margin)), xAt(Math.min(most, y + 1 + margin))];
    const right = Math.min(Math.floor(Math.max(...ends) + margin), area.x + area.width - 1);
    for (let x = Math.max(Math.floor(Math.min(...ends) - margin), area.x); x <= right; x++)
      visit(x, y);
  }
}

export class CellOwners {
  /** The stretches that touch each cell. @type {Map<number, Stretch[]>} */
  #touching = new Map();
  /** @type {Set<number>} */
  #split = new Set();
  /** What `find` has worked out. @type {Map<number, Uint8Array>} */
  #found = new Map();
  #area;

  /** Those of a node as it is now, if it has a picture and lines. @param {MapNode} node */
  static of(node) {
    const lines = [...node.features.values()].filter(
      ({ kind, points }) => points && (kind === "wall" || kind === "door"),
    );
    if (!lines.length || !showsPicture(node)) return undefined;
    const owners = new CellOwners(grow(node.record, 2));
    for (const { points = [] } of lines) {
      const corners = points.map(([x, y]) => ({ x, y }));
      for (let i = 1; i < corners.length; i++)
        owners.#add({ from: corners[i - 1], to: corners[i] });
    }
    return owners;
  }

  /** @param {Rect} area */
  constructor(area) {
    this.#area = area;
  }

  /** @param {number} x @param {number} y */
  #key(x, y) {
    return (y - this.#area.y) * this.#area.width + x - this.#area.x;
  }

  /** @param {Stretch} stretch */
  #add(stretch) {
    visitCells(stretch, EDGE, this.#area, (x, y) => {
      const key = this.#key(x, y);
      if (!this.#touching.get(key)?.push(stretch)) this.#touching.set(key, [stretch]);
    });
    visitCells(stretch, -EDGE, this.#area, (x, y) => this.#split.add(this.#key(x, y)));
  }

  /** Whether a line lies between a point of a cell and the middle of another beside it. @param {Point} point @param {Point} cell @param {Point} other */
  #hides(point, cell, other) {
    const middle = middleOf(other.x, other.y);
    for (let y = Math.min(cell.y, other.y); y <= Math.max(cell.y, other.y); y++)
      for (let x = Math.min(cell.x, other.x); x <= Math.max(cell.x, other.x); x++)
        if (crossesAny(this.#touching.get(this.#key(x, y)), point, middle)) return true;
    return false;
  }

  /** @param {Point} point @param {Point} cell */
  #ownerOf(point, cell) {
    if (!this.#hides(point, cell, cell)) return OWN_CELL;
    let best = NO_OWNER;
    for (let owner = 0, least = Infinity; owner < NO_OWNER; owner++) {
      const other = { x: cell.x + (owner % 3) - 1, y: cell.y + Math.floor(owner / 3) - 1 };
      const distance = (other.x + 0.5 - point.x) ** 2 + (other.y + 0.5 - point.y) ** 2;
      if (distance >= least || owner === OWN_CELL || this.#hides(point, cell, other)) continue;
      best = owner;
      least = distance;
    }
    return best;
  }

  /** Whether a line runs through a cell. @param {number} x @param {number} y */
  isSplit(x, y) {
    return this.#split.has(this.#key(x, y));
  }

  /** Whether a line lies between the middles of two neighbouring cells. @param {Point} one @param {Point} other */
  areParted(one, other) {
    return this.#hides(middleOf(one.x, one.y), one, other);
  }

  /** The owner of each of a cell's squares, in reading order. @param {number} x @param {number} y @param {number} count Squares a side. */
  find(x, y, count) {
    const known = this.#found.get(this.#key(x, y));
    if (known?.length === count * count) return known;
    const found = new Uint8Array(count * count);
    for (let i = 0; i < found.length; i++) {
      const point = {
        x: x + ((i % count) + 0.5) / count,
        y: y + (Math.floor(i / count) + 0.5) / count,
      };
      found[i] = this.#ownerOf(point, { x, y });
    }
    this.#found.set(this.#key(x, y), found);
    return found;
  }
}
