/* Keeps the map as small canvases, so that a pan copies pixels. Each frame draws new ones for only
 * so long, and stretches those of other zooms over what is left. */
import { grow, intersect, overlap } from "../sync/plane.js";
import { MOST_PLOTTED } from "./canvas-pen.js";
import { drawChunk } from "./chunk.js";
import { surface } from "./ink.js";
/** @import { Rect } from "../sync/plane.js" */
/** @import { Scene } from "./chunk.js" */

/**
 * @typedef {{key: string, area: Rect, side: number}} Square
 * @typedef {Square & {context: CanvasRenderingContext2D, stale: boolean}} Chunk
 * @typedef {object} Frame In the canvas's own pixels.
 * @property {number} side Pixels to a unit of the plane, which on a square map is a cell.
 * @property {number} left Where column 0 begins.
 * @property {number} top
 * @property {Rect} seen The part of the plane that is in view.
 * @property {boolean} zooming
 * @property {number} milliseconds How long new chunks may take.
 */

/** From this many pixels a cell, the view keeps to whole numbers and chunks are copied one to one. */
export const LEAST_EXACT = 12;
const CHUNK_PIXELS = 256;
const MOST_CHUNK_CELLS = { plotted: 64, drawn: 16 };
const LEAST_KEPT_PIXELS = 12e6;

/** @param {Frame} frame */
export function sideFor({ side, zooming }) {
  if (side >= LEAST_EXACT && !zooming) return Math.round(side);
  return 2 ** Math.max(0, Math.round(Math.log2(side) + 0.2));
}

/** The squares that cover some cells. @param {Rect} bounds @param {Rect} cells @param {number} side */
function squaresOver(bounds, cells, side) {
  const most = MOST_CHUNK_CELLS[side <= MOST_PLOTTED ? "plotted" : "drawn"];
  // A power of two, so that no chunk lies across two display lists.
  const step = Math.max(2, Math.min(most, 2 ** Math.round(Math.log2(CHUNK_PIXELS / side))));
  const { x: left, y: top, width, height } = intersect(cells, bounds);
  /** @type {Square[]} */
  const squares = [];
  if (width <= 0 || height <= 0) return squares;
  for (let y = Math.floor(top / step) * step; y < top + height; y += step)
    for (let x = Math.floor(left / step) * step; x < left + width; x += step) {
      const area = intersect({ x, y, width: step, height: step }, bounds);
      squares.push({ key: `${side}:${x},${y}`, area, side });
    }
  return squares;
}

export class Terrain {
  /** The least recently shown first. @type {Map<string, Chunk>} */
  #chunks = new Map();
  #pixels = 0;

  /** Has an area drawn again, or everything. Its old pixels show until then. @param {Rect} [area] */
  spoil(area) {
    for (const chunk of this.#chunks.values()) chunk.stale ||= !area || overlap(chunk.area, area);
  }

  clear() {
    this.#chunks.clear();
    this.#pixels = 0;
  }

  /**
   * Returns whether all that is in view is up to date.
   * @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Frame} frame
   */
  draw(context, scene, frame) {
    const deadline = performance.now() + frame.milliseconds;
    const squares = squaresOver(scene.extent, frame.seen, sideFor(frame));
    /** @type {Square[]} */
    const gaps = [];
    let made = 0;
    let complete = true;
    for (const square of squares) {
      let chunk = this.#chunks.get(square.key);
      if (!chunk || chunk.stale) {
        if (!made++ || performance.now() < deadline) chunk = this.#make(scene, square);
        else complete = false;
      }
      if (chunk) this.#show(context, chunk, frame);
      else gaps.push(square);
    }
    if (gaps.length) this.#patch(context, scene, gaps, frame, deadline + frame.milliseconds / 3);
    this.#trim(Math.max(LEAST_KEPT_PIXELS, 5 * context.canvas.width * context.canvas.height));
    return complete;
  }

  /** Makes one chunk just out of view. Returns whether there was one to make. @param {Scene} scene @param {Frame} frame */
  prepare(scene, frame) {
    const around = grow(frame.seen, Math.ceil(CHUNK_PIXELS / 2 / frame.side));
    const square = squaresOver(scene.extent, around, sideFor(frame)).find(
      ({ key }) => this.#chunks.get(key)?.stale ?? true,
    );
    return Boolean(square && this.#make(scene, square));
  }

  /** @param {Scene} scene @param {Square} square */
  #make(scene, square) {
    const { key, area, side } = square;
    let chunk = this.#chunks.get(key);
    if (!chunk) {
      const settings = { alpha: false, willReadFrequently: side <= MOST_PLOTTED };
      const context = surface(area.width * side, area.height * side, settings);
      this.#chunks.set(key, (chunk = { ...square, context, stale: false }));
      this.#pixels += area.width * area.height * side * side;
    }
    chunk.stale = false;
    drawChunk(chunk.context, scene, area, side);
    return chunk;
  }

  /** @param {CanvasRenderingContext2D} context @param {Chunk} chunk @param {Frame} frame */
  #show(context, chunk, frame, part = chunk.area) {
    const { area, side } = chunk;
    /** @param {number} cells */
    const edge = (cells) => Math.round(cells * frame.side);
    const [x, y] = [edge(part.x), edge(part.y)];
    context.drawImage(
      chunk.context.canvas,
      (part.x - area.x) * side,
      (part.y - area.y) * side,
      part.width * side,
      part.height * side,
      frame.left + x,
      frame.top + y,
      edge(part.x + part.width) - x,
      edge(part.y + part.height) - y,
    );
    this.#chunks.delete(chunk.key);
    this.#chunks.set(chunk.key, chunk);
  }

  /**
   * Covers gaps with the zoom that was shown last, over a map of one pixel a cell.
   * @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Square[]} gaps
   * @param {Frame} frame @param {number} deadline
   */
  #patch(context, scene, gaps, frame, deadline) {
    const others = [...this.#chunks.values()].filter(
      ({ side, stale, area }) =>
        side > 1 && side !== gaps[0].side && !stale && overlap(area, frame.seen),
    );
    for (const gap of gaps) {
      for (const square of squaresOver(scene.extent, gap.area, 1)) {
        const known = this.#chunks.get(square.key);
        const coarse = known ?? (performance.now() < deadline && this.#make(scene, square));
        if (coarse) this.#show(context, coarse, frame, intersect(coarse.area, gap.area));
      }
      for (const chunk of others)
        if (overlap(chunk.area, gap.area))
          this.#show(context, chunk, frame, intersect(chunk.area, gap.area));
    }
  }

  /** @param {number} most */
  #trim(most) {
    for (const { key, context } of this.#chunks.values()) {
      if (this.#pixels <= most) return;
      this.#pixels -= context.canvas.width * context.canvas.height;
      this.#chunks.delete(key);
    }
  }
}
