/* Which cell each part of a cell goes with, where free walls run through the cells of a picture: the
 * nearest whose middle it can see. core/rules/cell-owners.c has the same rule. */
import { showsPicture } from "../map/pictures.js";
import { grow } from "../sync/plane.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */

/** @typedef {[Point, Point]} Stretch */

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

/** @param {Stretch[]} stretches @param {Point} from @param {Point} to */
const crossesAny = (stretches, from, to) =>
  stretches.some(
    ([p, q]) =>
      isLeftOf(p, q, from) !== isLeftOf(p, q, to) &&
      isLeftOf(from, to, p) !== isLeftOf(from, to, q),
  );

/**
 * Visits the cells of an area that a stretch meets, if each is taken as `margin` larger.
 * @param {Stretch} stretch @param {number} margin @param {Rect} area @param {(x: number, y: number) => void} visit
 */
function visitCells([p, q], margin, area, visit) {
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
  #area;

  /** Those for some cells, if the node has a picture and lines. @param {MapNode} node @param {Rect} cells */
  static of(node, cells) {
    const lines = [...node.features.values()].filter(
      ({ kind, points }) => points && (kind === "wall" || kind === "door"),
    );
    if (!lines.length || !showsPicture(node)) return undefined;
    const owners = new CellOwners(grow(cells, 3));
    for (const { points = [] } of lines) {
      const corners = points.map(([x, y]) => ({ x, y }));
      for (let i = 1; i < corners.length; i++) owners.#add([corners[i - 1], corners[i]]);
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

  /** The stretches that may lie between two neighbouring cells. @param {Point} one @param {Point} other */
  #between(one, other) {
    const keys = [one.y, other.y].flatMap((y) => [this.#key(one.x, y), this.#key(other.x, y)]);
    return [...new Set(keys)].flatMap((key) => this.#touching.get(key) ?? []);
  }

  /** Whether a line runs through a cell. @param {number} x @param {number} y */
  isSplit(x, y) {
    return this.#split.has(this.#key(x, y));
  }

  /** Whether a line lies between the middles of two neighbouring cells. @param {Point} one @param {Point} other */
  areParted(one, other) {
    return crossesAny(
      this.#between(one, other),
      middleOf(one.x, one.y),
      middleOf(other.x, other.y),
    );
  }

  /** The owner of each of a cell's squares, in reading order. @param {number} x @param {number} y @param {number} count Squares a side. */
  find(x, y, count) {
    const around = Array.from({ length: NO_OWNER }, (_, i) => {
      const cell = { x: x + (i % 3) - 1, y: y + Math.floor(i / 3) - 1 };
      return { middle: middleOf(cell.x, cell.y), stretches: this.#between({ x, y }, cell) };
    });
    return Uint8Array.from({ length: count * count }, (_, i) => {
      const point = {
        x: x + ((i % count) + 0.5) / count,
        y: y + (Math.floor(i / count) + 0.5) / count,
      };
      let [best, least] = [NO_OWNER, Infinity];
      if (!crossesAny(around[OWN_CELL].stretches, point, around[OWN_CELL].middle)) return OWN_CELL;
      around.forEach(({ middle, stretches }, owner) => {
        const distance = (middle.x - point.x) ** 2 + (middle.y - point.y) ** 2;
        if (distance < least && !crossesAny(stretches, point, middle))
          [best, least] = [owner, distance];
      });
      return best;
    });
  }
}
