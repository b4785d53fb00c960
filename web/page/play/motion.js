/* Where tokens are drawn, which lags the campaign for as long as they take to walk there. */
import { Emitter } from "../sync/emitter.js";
import { prefersStill } from "./ink.js";
import { PARTY } from "./table.js";
/** @import { Point } from "../sync/plane.js" */
/** @import { Place } from "../sync/replica.js" */
/** @import { Table } from "./table.js" */

const STEP_MS = 90;
const WALK_MS = { least: 160, most: 900 };
/** Only the tab that made a move is told its path. In the others a token glides. */
const GLIDE_MS = 380;

/** @param {Point} a @param {Point} b */
export const sameCell = (a, b) => a.x === b.x && a.y === b.y;

/** Emits `rest` when every token has arrived, with whether this tab moved them. */
export class Motion extends Emitter {
  /** @type {Map<string, Place>} */
  #places = new Map();
  /** @type {Map<string, {node: string, path: Point[], start: number, length: number}>} */
  #walks = new Map();
  #timer = 0;
  #own = false;
  #table;

  /** @param {Table} table @param {AbortSignal} signal */
  constructor(table, signal) {
    super();
    this.#table = table;
    // A move's change comes before its result, which has the path.
    table.on("change", () => table.busy || this.#catchUp(), signal);
    table.on("travelled", (result) => this.#catchUp(result), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.#catchUp();
  }

  get moving() {
    return this.#walks.size > 0;
  }

  /** A token's place at this instant, which may lie between cells. @param {string} id @returns {Place | undefined} */
  placeOf(id) {
    const walk = this.#walks.get(id);
    if (!walk) return this.#places.get(id);
    const { node, path, start, length } = walk;
    const time = Math.min(1, (performance.now() - start) / length);
    const along = ((1 - Math.cos(Math.PI * time)) / 2) * (path.length - 1);
    const [from, to, part] = [path[Math.floor(along)], path[Math.ceil(along)], along % 1];
    return { node, ...this.#table.view.projection.between(from, to, part) };
  }

  /** @param {{path: Point[]}} [result] */
  #catchUp(result) {
    const { replica, view } = this.#table;
    const before = this.#places;
    this.#places = new Map();
    this.#own ||= Boolean(result);
    for (const id of [PARTY, ...replica.markers.keys()]) {
      const [from, to] = [before.get(id), this.#table.placeOf(id)];
      if (to) this.#places.set(id, to);
      if (from && to && from.node === view.node?.id && !prefersStill())
        this.#setOut(id, from, to, result?.path ?? []);
    }
    const ends = [...this.#walks.values()].map(({ start, length }) => start + length);
    clearTimeout(this.#timer);
    if (ends.length)
      this.#timer = setTimeout(() => this.#rest(), Math.max(...ends) - performance.now());
    else this.#rest();
    view.redraw();
  }

  /** @param {string} id @param {Place} from @param {Place} to @param {Point[]} path */
  #setOut(id, from, to, path) {
    const { node } = from;
    const start = performance.now();
    const length = Math.max(WALK_MS.least, Math.min(WALK_MS.most, path.length * STEP_MS));
    if (node === to.node && sameCell(from, to)) return;
    if (path.length > 1 && sameCell(path[0], from))
      this.#walks.set(id, { node, path, start, length });
    else if (node === to.node)
      this.#walks.set(id, { node, path: [from, to], start, length: GLIDE_MS });
    else this.#walks.delete(id);
  }

  #rest() {
    const own = this.#own;
    this.#walks.clear();
    this.#own = false;
    this.#table.view.redraw();
    this.emit("rest", own);
  }
}
