/* How a node's cells lie on the plane that the view shows, and which are neighbours. It is the twin of
 * include/mapwright/projection.h. The plane's unit is a tile's width, so on a square map it is the cell. */
import { cellRect, grow, roundOut, union } from "../sync/plane.js";
/** @import { NodeRecord } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */

/**
 * @typedef {{kind: "orthogonal" | "isometric" | "staggered" | "hexagonal", tileWidth: number,
 *   tileHeight: number, staggerAxis?: "x" | "y", staggerIndex?: "odd" | "even",
 *   hexSide?: number}} Layout A node's `projection`.
 */

/** Axial steps across each side, clockwise. */
// prettier-ignore
const STEPS = {
  four: [[0, -1], [1, 0], [0, 1], [-1, 0]],
  six: [[0, -1], [1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0]],
};
/** How far beyond the box around its cells a projected map's art is shown. */
const OVERHANG = 8;
const ROW_OF_HEXES = Math.sqrt(3) / 2;

/** @param {Point} point @returns {Point} */
const swap = ({ x, y }) => ({ x: y, y: x });

export class Projection {
  #columns;
  #even;
  /** Staggered rows: a cell's length along them, its pointed end, and the distance between them. */
  #rows = { width: 1, point: 0, pitch: 1 };
  /** From the corner of a cell's box. @type {Point[]} */
  #shape;

  /** @param {Layout} [layout] */
  constructor(layout) {
    const { kind = "orthogonal", tileWidth = 1, tileHeight = 1, hexSide = 0 } = layout ?? {};
    this.kind = kind;
    /** Whether the plane is the grid itself. */
    this.square = !layout;
    this.hex = kind === "hexagonal";
    this.diamond = kind === "isometric" || kind === "staggered";
    /** Whether a cell's neighbours depend on its row or column. */
    this.staggered = this.hex || kind === "staggered";
    this.#columns = this.staggered && layout?.staggerAxis === "x";
    this.#even = Number(layout?.staggerIndex === "even");

    // Tiled rounds a staggered cell down to even numbers of pixels.
    const size = [tileWidth, tileHeight].map((side) => (this.staggered && side & ~1) || side);
    const [along, across] = this.#columns ? [size[1], size[0]] : size;
    const side = this.hex ? hexSide : 0;
    const point = Math.trunc((across - side) / 2);
    const [w, h, p] = [...size, point].map((pixels) => pixels / tileWidth);
    const pitch = Math.max(point + side, 1) / tileWidth;
    this.#rows = { width: along / tileWidth, point: p, pitch };
    /** The box around a cell. */
    this.cell = { width: w, height: h };
    /** The side of a token that stands on a cell. */
    this.girth =
      Math.min(w, h) * (this.diamond ? Math.min(1.15, 0.72 * Math.sqrt(w / h + h / w)) : 1);
    const lengths = this.hex ? { x: along / tileWidth, y: pitch / ROW_OF_HEXES } : { x: w, y: h };
    const { x, y } = this.#columns && this.hex ? swap(lengths) : lengths;
    /** How long one step is across the plane and down it, for distances on the ground. */
    this.stride = this.diamond ? { x: x / Math.SQRT2, y: y / Math.SQRT2 } : { x, y };

    // prettier-ignore
    const corners = this.diamond ? [[w / 2, 0], [w, h / 2], [w / 2, h], [0, h / 2]]
      : !this.hex ? [[0, 0], [w, 0], [w, h], [0, h]]
      : this.#columns ? [[p, 0], [w - p, 0], [w, h / 2], [w - p, h], [p, h], [0, h / 2]]
      : [[0, p], [w / 2, 0], [w, p], [w, h - p], [w / 2, h], [0, h - p]];
    this.#shape = corners.map(([x, y]) => ({ x, y }));
  }

  /** 1 for a row or column that is moved, 0 for the others, and a share between two. @param {number} line */
  #shift(line) {
    const whole = Math.floor(line);
    return Math.abs(((whole & 1) ^ this.#even) - (line - whole));
  }

  /** Lets staggered columns be worked out as rows. @param {Point} point */
  #asRows(point) {
    return this.#columns ? swap(point) : point;
  }

  /** A place in cells and their fractions, as a point of the plane. @param {Point} place @returns {Point} */
  toPlane({ x, y }) {
    const { width, height } = this.cell;
    if (this.kind === "isometric") return { x: ((x - y) * width) / 2, y: ((x + y) * height) / 2 };
    if (!this.staggered) return { x: x * width, y: y * height };
    const rows = this.#rows;
    const at = this.#asRows({ x: x - 0.5, y: y - 0.5 });
    const origin = this.#asRows({
      x: (at.x + this.#shift(at.y) / 2) * rows.width,
      y: at.y * rows.pitch,
    });
    return { x: origin.x + width / 2, y: origin.y + height / 2 };
  }

  /** The inverse of `toPlane`. @param {Point} point @returns {Point} */
  fromPlane({ x, y }) {
    const { width, height } = this.cell;
    if (this.kind === "isometric") return { x: y / height + x / width, y: y / height - x / width };
    if (!this.staggered) return { x: x / width, y: y / height };
    const rows = this.#rows;
    const at = this.#asRows({ x: x - width / 2, y: y - height / 2 });
    const row = at.y / rows.pitch;
    return this.#asRows({ x: at.x / rows.width - this.#shift(row) / 2 + 0.5, y: row + 0.5 });
  }

  /**
   * A corner of a free wall or a label, as a point of the plane. So that lines stay straight, their
   * coordinates are not staggered: a cell's middle lies a quarter to one side of its x + 0.5, y + 0.5.
   * @param {Point} corner @returns {Point}
   */
  lineToPlane(corner) {
    if (!this.staggered) return this.toPlane(corner);
    const [at, middle] = [this.#asRows(corner), this.#asRows(this.toPlane(corner))];
    return this.#asRows({ x: (at.x + 0.25) * this.#rows.width, y: middle.y });
  }

  /** The inverse of `lineToPlane`. @param {Point} point @returns {Point} */
  lineFromPlane(point) {
    if (!this.staggered) return this.fromPlane(point);
    const [at, place] = [this.#asRows(point), this.#asRows(this.fromPlane(point))];
    return this.#asRows({ x: at.x / this.#rows.width - 0.25, y: place.y });
  }

  /** @param {Point} cell */
  middle({ x, y }) {
    return this.toPlane({ x: x + 0.5, y: y + 0.5 });
  }

  /** The cell, with fractions, that is part of the way along a straight line. @param {Point} from @param {Point} to @param {number} part */
  between(from, to, part) {
    /** @param {Point} a @param {Point} b */
    const mix = (a, b) => ({ x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part });
    if (!this.staggered || !part) return mix(from, to);
    const { x, y } = this.fromPlane(mix(this.middle(from), this.middle(to)));
    return { x: x - 0.5, y: y - 0.5 };
  }

  /** The box around a cell. @param {Point} cell @returns {Rect} */
  box(cell) {
    const { width, height } = this.cell;
    const { x, y } = this.middle(cell);
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** Side i runs from corner i to the next. @param {Point} cell */
  corners(cell) {
    const box = this.box(cell);
    return this.#shape.map(({ x, y }) => ({ x: box.x + x, y: box.y + y }));
  }

  /** The cell that holds a point of the plane. @param {Point} point @returns {Point} */
  cellAt(point) {
    if (!this.staggered) {
      const { x, y } = this.fromPlane(point);
      return { x: Math.floor(x), y: Math.floor(y) };
    }
    const { width, pitch, point: tip } = this.#rows;
    const at = this.#asRows(point);
    const alongIn = (/** @type {number} */ row) => at.x / width - this.#shift(row) / 2;
    let row = Math.floor(at.y / pitch);
    const part = alongIn(row) - Math.floor(alongIn(row));
    // Beside the pointed end of a cell lies the row above.
    if (at.y - row * pitch < tip * Math.abs(2 * part - 1)) row--;
    return this.#asRows({ x: Math.floor(alongIn(row)), y: row });
  }

  /** The box around a rectangle of cells. @param {Rect} cells @returns {Rect} */
  bounds(cells) {
    if (this.square) return cells;
    /** The first, the second, which may be moved, and the last. @param {number} from @param {number} length */
    const ends = (from, length) =>
      [0, 1, Infinity].map((i) => from + Math.max(0, Math.min(i, length - 1)));
    return ends(cells.x, cells.width)
      .flatMap((x) => ends(cells.y, cells.height).map((y) => this.box({ x, y })))
      .reduce((all, box) => union(all, box));
  }

  /** A rectangle of cells that has all those which touch an area of the plane. @param {Rect} area @returns {Rect} */
  cellsIn(area) {
    if (this.square) return area;
    const { x, y, width, height } = area;
    const cells = [x, x + width]
      .flatMap((x) => [y, y + height].map((y) => cellRect(this.cellAt({ x, y }))))
      .reduce((all, cell) => union(all, cell));
    return this.staggered ? grow(cells, 1) : cells;
  }

  /** To coordinates in which each side is the same step everywhere. @param {Point} cell @returns {Point} */
  toAxial(cell) {
    if (!this.staggered) return cell;
    const at = this.#asRows(cell);
    // In half cells, counted so that x + y is even.
    const { x, y } = this.#asRows({ x: 2 * at.x + this.#shift(at.y) - this.#even, y: at.y });
    if (!this.hex) return { x: (x + y) / 2, y: (y - x) / 2 };
    return this.#columns ? { x, y: (y - x) / 2 } : { x: (x - y) / 2, y };
  }

  /** @param {Point} axial @returns {Point} */
  fromAxial({ x, y }) {
    if (!this.staggered) return { x, y };
    const hex = this.#columns ? { x, y: 2 * y + x } : { x: 2 * x + y, y };
    const at = this.#asRows(this.hex ? hex : { x: x - y, y: x + y });
    return this.#asRows({ x: (at.x + this.#even - this.#shift(at.y)) / 2, y: at.y });
  }

  /** The cell across each side. @param {Point} cell */
  neighbours(cell) {
    const { x, y } = this.toAxial(cell);
    const steps = this.hex ? STEPS.six : STEPS.four;
    return steps.map(([right, down]) => this.fromAxial({ x: x + right, y: y + down }));
  }

  /** The fewest steps across sides from one cell to another. @param {Point} from @param {Point} to */
  steps(from, to) {
    const [a, b] = [this.toAxial(from), this.toAxial(to)];
    const steps = Math.abs(b.x - a.x) + Math.abs(b.y - a.y);
    return this.hex ? (steps + Math.abs(b.x - a.x + b.y - a.y)) / 2 : steps;
  }

  /** How far apart two cells are: in hexes, or else in a straight line. @param {Point} from @param {Point} to */
  distance(from, to) {
    const [a, b] = [this.toAxial(from), this.toAxial(to)];
    return this.hex ? this.steps(from, to) : Math.hypot(b.x - a.x, b.y - a.y);
  }

  /**
   * The cells after one and up to another. Each shares a side with the last, so that a wall has no
   * gaps and a road is whole.
   * @param {Point} from @param {Point} to @returns {Generator<Point>}
   */
  *line(from, to) {
    const [a, b] = [this.toAxial(from), this.toAxial(to)];
    /** @param {Point} cell */
    const stray = (cell) => {
      const { x, y } = this.toAxial(cell);
      return Math.abs((x - a.x) * (b.y - a.y) - (y - a.y) * (b.x - a.x));
    };
    for (let at = from, left = this.steps(from, to); left > 0; left--) {
      const nearer = this.neighbours(at).filter((cell) => this.steps(cell, to) < left);
      // Between two that are as good, the step across comes first.
      at = nearer.sort(
        (p, q) => stray(p) - stray(q) || Math.abs(p.y - at.y) - Math.abs(q.y - at.y),
      )[0];
      yield at;
    }
  }

  /** What a brush covers: a square of the grid's own axes, or a hexagon of hexes. @param {Point} cell @param {number} size @returns {Rect[]} */
  patch(cell, size) {
    const back = Math.floor((size - 1) / 2);
    const { x, y } = this.toAxial(cell);
    if (!this.staggered) return [{ x: x - back, y: y - back, width: size, height: size }];
    const offsets = Array.from({ length: size }, (_, i) => i - back);
    return offsets.flatMap((down) =>
      offsets
        .filter((right) => !this.hex || Math.abs(right + down) <= size / 2)
        .map((right) => cellRect(this.fromAxial({ x: x + right, y: y + down }))),
    );
  }

  /**
   * The nearest place to `to` where cells that begin at `from` keep their shape. An odd number of
   * staggered rows away, they would be zigzagged the other way.
   * @param {Point} from @param {Point} to @param {Rect} bounds
   */
  alignedTo(from, to, bounds) {
    const axis = this.#columns ? "x" : "y";
    if (!this.staggered || (to[axis] - from[axis]) % 2 === 0) return to;
    return { ...to, [axis]: to[axis] + (to[axis] > bounds[axis] ? -1 : 1) };
  }
}

const SQUARE = new Projection();
/** By their layouts as text, so that a record's change of name gives the same one. @type {Map<string, Projection>} */
const known = new Map();

/** @param {NodeRecord | undefined} record */
export function projectionOf(record) {
  if (!record?.projection) return SQUARE;
  const key = JSON.stringify(record.projection);
  const projection = known.get(key) ?? new Projection(record.projection);
  known.set(key, projection);
  return projection;
}

/** The part of the plane where anything of a node is drawn. @param {NodeRecord} record @returns {Rect} */
export const extentOf = (record) =>
  record.projection ? grow(roundOut(projectionOf(record).bounds(record)), OVERHANG) : record;
