/* A small picture of the fog over part of a map, which is stretched over the map to draw it. */
import { surface } from "../map/ink.js";
import { contains, grow, intersect, union } from "../sync/plane.js";
import { OWN_CELL } from "./cell-owners.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Rect } from "../sync/plane.js" */
/** @import { CellOwners } from "./cell-owners.js" */

/** @typedef {{hidden: number[], remembered: number[]}} Shades Each is red, green, blue, and alpha from 0 to 1. */

/** A mask's pixels to a cell, where its edges are soft. */
export const SOFT_GRAIN = 6;
/** How far a shade creeps over the clearer cell beside it, in cells. */
const FEATHER = 0.4;
const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));
/** The bit of the cell itself, among those of AROUND. */
const SELF = 1 << 4;
/** Squares of this side with nothing revealed are passed over. */
const SQUARE = 32;

/**
 * How deep a pixel of a cell lies in a shade, from 0 to 1. The pixels next to a shaded cell are all
 * in it, so that smoothing never thins the shade on that cell.
 * @param {number} shaded A bit for each of AROUND. @param {number} pixel
 */
function depthAt(shaded, pixel) {
  if (shaded & SELF) return 1;
  const [x, y] = [pixel % SOFT_GRAIN, Math.floor(pixel / SOFT_GRAIN)];
  /** @param {number} at @param {number} way */
  const gap = (at, way) => (way < 0 ? at : way > 0 ? SOFT_GRAIN - 1 - at : 0) / SOFT_GRAIN;
  /** @param {(way: {x: number, y: number}) => boolean} test */
  const depthFrom = (test) => {
    const ways = AROUND.filter((way, bit) => shaded & (1 << bit) && test(way));
    const gaps = ways.map((way) => Math.hypot(gap(x, way.x), gap(y, way.y)));
    return 1 - Math.min(FEATHER, ...gaps) / FEATHER;
  };
  // Shade on two sides adds up, which rounds the corner between them.
  const sides = Math.hypot(
    depthFrom((way) => !way.y),
    depthFrom((way) => !way.x),
  );
  const depth = Math.min(
    1,
    Math.max(
      sides,
      depthFrom(() => true),
    ),
  );
  return depth * depth * (3 - 2 * depth);
}

/** @type {Map<number, number[]>} */
const depths = new Map();

/** `depthAt` for each pixel of a cell. @param {number} shaded */
function depthsOf(shaded) {
  const known =
    depths.get(shaded) ?? Array.from({ length: SOFT_GRAIN ** 2 }, (_, i) => depthAt(shaded, i));
  depths.set(shaded, known);
  return known;
}

/** A pixel of ImageData. @param {Shades} shades @param {number} fog @param {number} dimness */
function pixelOf({ hidden, remembered }, fog, dimness) {
  const [dark, dim] = [hidden[3] * fog, remembered[3] * dimness * (1 - fog)];
  const color = [0, 1, 2].map((i) => (hidden[i] * dark + remembered[i] * dim) / (dark + dim || 1));
  return new Uint32Array(new Uint8ClampedArray([...color, 255 * (dark + dim)]).buffer)[0];
}

export class FogMask {
  /** The cells that have changed since they were painted. @type {Rect | undefined} */
  #stale;
  /** A cell's pixels, by which cells around it are hidden and remembered. @type {Map<number, Uint32Array>} */
  #stamps = new Map();
  #shades;
  #hidden;
  /** On a picture, the fog ends at free walls. @type {CellOwners | undefined} */
  #owners;
  #context;

  /** @param {MapNode} node @param {Rect} area @param {number} grain 1, or SOFT_GRAIN. @param {Shades} shades */
  constructor(node, area, grain, shades) {
    this.node = node;
    this.area = area;
    this.grain = grain;
    this.#shades = shades;
    this.#hidden = pixelOf(shades, 1, 0);
    this.#stale = area;
    this.#context = surface(area.width * grain, area.height * grain);
  }

  /** Has some cells painted again, by default all. @param {Rect} [cells] */
  spoil(cells = this.area) {
    const part = intersect(grow(cells, 2), this.area);
    if (part.width > 0 && part.height > 0) this.#stale = union(this.#stale, part);
  }

  /** The picture as it was last painted. */
  get image() {
    return this.#context.canvas;
  }

  /** Paints the cells that have changed. @param {CellOwners | undefined} owners */
  update(owners) {
    const cells = this.#stale;
    if (!cells) return;
    const { grain, area, node } = this;
    const image = new ImageData(cells.width * grain, cells.height * grain);
    const pixels = new Uint32Array(image.data.buffer).fill(this.#hidden);
    this.#owners = owners;
    /** @param {Rect} square */
    const paint = (square) => {
      for (let y = square.y; y < square.y + square.height; y++)
        for (let x = square.x; x < square.x + square.width; x++) {
          const stamp = this.#splitStampAt(x, y) ?? this.#stampAt(x, y);
          if (!stamp) continue;
          const corner = ((y - cells.y) * image.width + x - cells.x) * grain;
          for (let i = 0; i < grain * grain; i++)
            pixels[corner + Math.floor(i / grain) * image.width + (i % grain)] = stamp[i];
        }
    };
    for (let y = cells.y; y < cells.y + cells.height; y += SQUARE)
      for (let x = cells.x; x < cells.x + cells.width; x += SQUARE) {
        const square = intersect({ x, y, width: SQUARE, height: SQUARE }, cells);
        if (node.revealed.touches(grow(square, 1))) paint(square);
      }
    this.#context.putImageData(image, (cells.x - area.x) * grain, (cells.y - area.y) * grain);
    this.#stale = undefined;
  }

  /** The pixels of a cell that a line runs through: each as the nearest of its owner's. @param {number} x @param {number} y */
  #splitStampAt(x, y) {
    const { grain } = this;
    if (!this.#owners?.isSplit(x, y)) return undefined;
    const known = AROUND.map((way) => Boolean(this.node.revealed.get(x + way.x, y + way.y)));
    if (!known.includes(true)) return undefined;
    /** @type {(Uint32Array | undefined)[]} */
    const stamps = [];
    /** @param {number} owner */
    const stampOf = (owner) =>
      (stamps[owner] ??= this.#stampAt(x + AROUND[owner].x, y + AROUND[owner].y));
    // A pixel for a whole cell is left clear, since the picture has only what has been seen.
    if (grain === 1) return stampOf(known[OWN_CELL] ? OWN_CELL : known.indexOf(true));
    /** @param {number} at @param {number} way */
    const nearest = (at, way) => (way < 0 ? grain - 1 : way > 0 ? 0 : at);
    const pixels = new Uint32Array(grain * grain);
    this.#owners.find(x, y, grain).forEach((found, i) => {
      // What has no owner is clear only in the midst of revealed cells.
      const owner = AROUND[found] || known.includes(false) ? found : OWN_CELL;
      const way = AROUND[owner];
      const pixel =
        way && nearest(Math.floor(i / grain), way.y) * grain + nearest(i % grain, way.x);
      pixels[i] = (known[owner] ? stampOf(owner)?.[pixel] : undefined) ?? this.#hidden;
    });
    return pixels;
  }

  /** The pixels of a cell, if it is revealed. @param {number} x @param {number} y */
  #stampAt(x, y) {
    const { revealed, sight, record, rules } = this.node;
    if (!revealed.get(x, y)) return undefined;
    const dims = rules?.lineOfSight;
    let [hidden, remembered] = [0, dims && !sight.get(x, y) ? SELF : 0];
    for (let bit = 0; this.grain > 1 && bit < AROUND.length; bit++) {
      const at = { x: x + AROUND[bit].x, y: y + AROUND[bit].y };
      const known = revealed.get(at.x, at.y);
      if (!contains(record, at) || (known && !(dims && !sight.get(at.x, at.y)))) continue;
      if (this.#owners?.areParted({ x, y }, at)) continue;
      if (known) remembered |= 1 << bit;
      else hidden |= 1 << bit;
    }
    const name = (hidden << AROUND.length) | (remembered & SELF || remembered);
    let stamp = this.#stamps.get(name);
    if (!stamp) {
      stamp = Uint32Array.from({ length: this.grain ** 2 }, (_, i) =>
        pixelOf(this.#shades, depthsOf(hidden)[i], depthsOf(remembered)[i]),
      );
      this.#stamps.set(name, stamp);
    }
    return stamp;
  }
}
