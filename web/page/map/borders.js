/* The lines between things: soft borders of biomes, and the outlines of territories. Both are drawn
 * in cells as units, one quarter turn of a cell at a time. */
/** @import { Plane, Rect } from "../sync/plane.js" */
/** @import { Ground } from "./art.js" */

/** For each turn: the corner that comes to the top left, then the ways along the top and inwards. */
const TURNS = [
  [0, 0, 1, 0, 0, 1],
  [1, 0, 0, 1, -1, 0],
  [1, 1, -1, 0, 0, -1],
  [0, 1, 0, -1, 1, 0],
];
const FRINGE = 0.11;
const OUTER_REACH = 0.3;
const INNER_REACH = 0.46;
const TINT = 0.1;

/** Paths by colour, written in the frame of a turned cell. */
class Pen {
  /** @type {Map<string, Path2D>} */
  paths = new Map();
  x = 0;
  y = 0;
  turn = TURNS[0];

  /** @param {Rect} origin Paths count from here, since they hold only single precision. */
  constructor(origin) {
    this.origin = origin;
  }

  /**
   * What lies `u` cells along and `v` inwards.
   * @template T @param {(x: number, y: number) => T} read @param {number} u @param {number} v
   */
  look(read, u, v) {
    const turn = this.turn;
    return read(this.x + u * turn[2] + v * turn[4], this.y + u * turn[3] + v * turn[5]);
  }

  /** Adds a start and then quadratic curves, all as pairs of u and v. @param {string} color @param {number[]} points */
  curve(color, ...points) {
    const path = this.paths.get(color) ?? new Path2D();
    const [left, top, ux, uy, vx, vy] = this.turn;
    /** @param {number} i */
    const x = (i) => this.x - this.origin.x + left + points[i] * ux + points[i + 1] * vx;
    /** @param {number} i */
    const y = (i) => this.y - this.origin.y + top + points[i] * uy + points[i + 1] * vy;
    this.paths.set(color, path);
    path.moveTo(x(0), y(0));
    for (let i = 2; i < points.length; i += 4)
      path.quadraticCurveTo(x(i), y(i), x(i + 2), y(i + 2));
  }

  /**
   * Turns each cell that differs from a neighbour four ways.
   * @template T @param {(x: number, y: number) => T} read @param {(own: NonNullable<T>) => void} visit
   */
  sweep(read, visit, diagonals = false) {
    const { x: left, y: top, width, height } = this.origin;
    for (let y = top; y < top + height; y++)
      for (let x = left; x < left + width; x++) {
        const own = read(x, y);
        if (!own) continue;
        let inside = true;
        for (let i = 0; i < 9 && inside; i++)
          if (diagonals || i % 2) inside = read(x + (i % 3) - 1, y + Math.floor(i / 3) - 1) === own;
        if (inside) continue;
        this.x = x;
        this.y = y;
        for (this.turn of TURNS) visit(own);
      }
  }
}

/** @param {Ground | null} low @param {Ground | null} high */
const isBelow = (low, high) => Boolean(low && high && low.sea === high.sea && low.rank < high.rank);

/** From 0 to 1, and always the same for a cell. @param {number} x @param {number} y */
export function scatter(x, y) {
  const mixed = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 8) / 2 ** 24;
}

/**
 * A ground spills a fringe over lower ones, fills their inner corners and gives up its outer ones.
 * @param {CanvasRenderingContext2D} context In cells, from the area's corner.
 * @param {Rect} area
 * @param {(x: number, y: number) => Ground | null} groundAt
 */
export function drawBiomeBorders(context, area, groundAt) {
  const pen = new Pen(area);
  /** @param {string} color @param {number} reach */
  const corner = (color, reach) => pen.curve(color, 0, 0, 0, 0, 0, reach, 0.04, 0.04, reach, 0);
  pen.sweep(groundAt, (own) => {
    const above = pen.look(groundAt, 0, -1);
    const beside = pen.look(groundAt, -1, 0);
    if (!above || above.rank === own.rank) return;
    if (isBelow(own, above)) {
      /** Where the higher ground's corner is rounded off, its fringe stops short. @param {number} way */
      const gap = (way) => (isBelow(pen.look(groundAt, way, -1), above) ? OUTER_REACH : 0);
      const [from, to] = [gap(-1), 1 - gap(1)];
      const chance = scatter(pen.x, pen.y);
      const middle = from + (to - from) * (0.35 + 0.3 * chance);
      const depth = FRINGE * (to - from);
      const first = [(from + middle) / 2, depth * (0.5 + chance), middle, depth * 0.5];
      pen.curve(above.color, from, 0, ...first, (middle + to) / 2, depth * (1.5 - chance), to, 0);
      if (beside && isBelow(own, beside))
        corner((isBelow(beside, above) ? beside : above).color, INNER_REACH);
    } else if (beside && isBelow(above, own) && isBelow(beside, own)) {
      if (pen.look(groundAt, -1, -1)?.rank !== own.rank)
        corner((isBelow(beside, above) ? above : beside).color, OUTER_REACH * 1.3);
    }
  });
  for (const [color, path] of pen.paths) {
    context.fillStyle = color;
    context.fill(path);
  }
}

/** How strongly a territory is tinted. @param {boolean} highlighted */
export const tintOf = (highlighted) => TINT * (highlighted ? 3.5 : 1);

/**
 * Tints each territory, and draws a line inside its edge.
 * @param {CanvasRenderingContext2D} context In cells, from the area's corner.
 * @param {Rect} area
 * @param {{links: Plane, hueOf: (cell: number) => string | undefined, highlight: number, side: number}} scene
 */
export function drawTerritories(context, area, { links, hueOf, highlight, side }) {
  for (let y = 0; y < area.height; y++)
    for (let x = 0, length = 1; x < area.width; x += length, length = 1) {
      const cell = links.get(area.x + x, area.y + y);
      const hue = hueOf(cell);
      while (x + length < area.width && links.get(area.x + x + length, area.y + y) === cell)
        length++;
      if (!hue) continue;
      Object.assign(context, { fillStyle: hue, globalAlpha: tintOf(cell === highlight) });
      context.fillRect(x, y, length, 1);
    }

  const pen = new Pen(area);
  const read = links.get.bind(links);
  const width = Math.min(Math.max(0.07, 1.5 / side), (3 * devicePixelRatio) / side);
  const inset = width * 0.8;
  /** @param {number} own */
  const outline = (own) => {
    const hue = hueOf(own);
    if (!hue) return;
    const above = pen.look(read, 0, -1) !== own;
    const beside = pen.look(read, -1, 0) !== own;
    if (above && beside) pen.curve(hue, inset, 0.5, inset, inset, 0.5, inset);
    else if (above) pen.curve(hue, 0, inset, 0, inset, 0.5, inset);
    else if (beside) pen.curve(hue, inset, 0, inset, 0, inset, 0.5);
    else if (pen.look(read, -1, -1) !== own) pen.curve(hue, 0, inset, inset, inset, inset, 0);
  };
  pen.sweep(read, outline, true);
  Object.assign(context, { globalAlpha: 0.9, lineWidth: width });
  for (const [hue, path] of pen.paths) {
    context.strokeStyle = hue;
    context.stroke(path);
  }
}
