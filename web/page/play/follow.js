/* Keeps the traveller in view: from map to map, and within one until the user pans or zooms. */
import { projectionOf } from "../map/projection.js";
import { Emitter } from "../sync/emitter.js";
import { cellRect, grow, intersect, overlap, union } from "../sync/plane.js";
import { prefersStill } from "./ink.js";
/** @import { MapView } from "../map/view.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Table } from "./table.js" */

/** The traveller is kept this far from each side: a part of the view, and at least some cells. */
const MARGIN = { part: 0.2, cells: 3 };
/** A pan waits this long after a click, so that the next click lands where it was aimed. */
const HOLD_MS = 600;
const PAN_MS = 420;
const LEAST_FRAMED = 12;
/** Pixels to a cell: on arriving the zoom is at least this, more for a finger, and the GM's shows more of the fog. */
const SCALE = { least: matchMedia("(pointer: coarse)").matches ? 34 : 24, gm: 52 };

/**
 * What has been revealed of a node and a little more, or else all of it, as part of the plane.
 * @param {MapNode} node @param {Point} least In the plane's units.
 * @param {boolean} bounded Whether it keeps to the node, whose edge does not show in solid fog.
 */
export function framing(node, least = { x: LEAST_FRAMED, y: LEAST_FRAMED }, bounded = true) {
  const projection = projectionOf(node.record);
  const record = projection.bounds(node.record);
  /** @type {Rect | undefined} */
  let extent;
  if (projection.kind !== "isometric") {
    const cells = node.revealed.extent();
    extent = cells && projection.bounds(cells);
  } else node.revealed.each((x, y) => (extent = union(extent, projection.box({ x, y }))));
  if (!extent) return record;
  const seen = intersect(grow(extent, 2 * projection.girth), record);
  /** @param {"x" | "y"} axis @param {"width" | "height"} size */
  const widen = (axis, size) => {
    const length = Math.min(record[size], Math.max(seen[size], least[axis]));
    const start = seen[axis] - (length - seen[size]) / 2;
    if (!bounded) return [start, length];
    return [Math.max(record[axis], Math.min(record[axis] + record[size] - length, start)), length];
  };
  const [[x, width], [y, height]] = [widen("x", "width"), widen("y", "height")];
  return { x, y, width, height };
}

/** The controls that lie over the map, in the canvas's pixels. @param {MapView} view @returns {Rect[]} */
export function occluders(view) {
  const { left, top } = view.canvas.getBoundingClientRect();
  return [...(view.element.parentElement?.querySelectorAll(".floating") ?? [])]
    .map((element) => element.getBoundingClientRect())
    .filter(({ width }) => width)
    .map(({ x, y, width, height }) => grow({ x: x - left, y: y - top, width, height }, 6));
}

/** The nearest place for a box that is in view and off some others. @param {MapView} view @param {Rect} box @param {Rect[]} others */
export function clearOf(view, box, others) {
  const inView = (/** @type {Rect} */ { x, y, width, height }) =>
    x >= 0 && y >= 0 && x + width <= view.width && y + height <= view.height;
  const distance = (/** @type {Rect} */ { x, y }) => Math.hypot(x - box.x, y - box.y);
  const xs = [box.x, ...others.flatMap(({ x, width }) => [x - box.width, x + width])];
  const ys = [box.y, ...others.flatMap(({ y, height }) => [y - box.height, y + height])];
  const places = xs
    .flatMap((x) => ys.map((y) => ({ ...box, x, y })))
    .filter((each) => inView(each) && !others.some((other) => overlap(grow(each, -0.01), other)));
  return places.sort((a, b) => distance(a) - distance(b))[0] ?? box;
}

/** Emits `change` when `following` or `panning` may have. */
export class Follower extends Emitter {
  /** Whether a pan is waiting or under way. */
  panning = false;
  /** Whether the user has taken the camera. */
  #held = false;
  /** The traveller's node when it last came to rest, and whether the map goes along from there. */
  #node;
  #along;
  /** @type {Point | undefined} */
  #cell;
  #clickedAt = -Infinity;
  #frame = 0;
  #table;

  /** @param {Table} table @param {Motion} motion @param {AbortSignal} signal */
  constructor(table, motion, signal) {
    super();
    const { view } = table;
    this.#table = table;
    this.#cell = table.place;
    this.#node = table.place?.node;
    this.#along = table.here;
    this.#held = view.moved;
    view.fitArea = () => this.#area();
    view.home = () => (table.here ? table.place : undefined);
    view.on("camera", (byUser) => this.#cameraMoved(byUser), signal);
    table.on("node", () => this.#entered(), signal);
    table.on("mover", () => this.resume(), signal);
    motion.on("rest", (own) => this.#arrived(own), signal);
    view.canvas.addEventListener("pointerup", ({ timeStamp }) => (this.#clickedAt = timeStamp), {
      signal,
    });
    view.canvas.addEventListener("pointerleave", () => (this.#clickedAt = -Infinity), { signal });
    const sizes = new ResizeObserver(() => view.moved || this.#frameArrival());
    sizes.observe(view.element);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      cancelAnimationFrame(this.#frame);
      view.fitArea = view.home = undefined;
    });
  }

  get following() {
    return this.#table.here && !this.#held;
  }

  /** Goes back to the traveller. */
  async resume() {
    const { place, here, app } = this.#table;
    this.#held = false;
    this.#along = true;
    this.#node = place?.node;
    if (place && here) this.#panTo(this.#table.view.projection.middle(place));
    else if (place) await app.goTo(place.node);
    this.emit("change");
  }

  #area() {
    const { view, isGm, here, place } = this.#table;
    if (!view.node) return undefined;
    const { girth } = view.projection;
    const scale = SCALE.gm / Math.sqrt(girth);
    const least = isGm
      ? { x: view.width / scale, y: view.height / scale }
      : { x: LEAST_FRAMED * girth, y: LEAST_FRAMED * girth };
    const area = framing(view.node, least, isGm);
    return here && place ? union(area, view.projection.box(place)) : area;
  }

  /** @param {boolean} byUser */
  #cameraMoved(byUser) {
    const held = byUser || (this.#held && this.#table.view.moved);
    if (byUser) this.#stop();
    if (held === this.#held) return;
    this.#held = held;
    this.emit("change");
  }

  #entered() {
    this.#stop();
    this.#along = this.#table.view.node?.id === this.#node;
    if (!this.#table.view.moved) this.#frameArrival();
    this.emit("change");
  }

  /** A fit of a wide land would leave the traveller a speck. */
  #frameArrival() {
    const { view, here, place } = this.#table;
    view.fit();
    if (!here || !place || view.cellSize >= SCALE.least || !view.node) return;
    const scale = SCALE.least / view.projection.girth;
    const [width, height] = [view.width / scale, view.height / scale];
    const { x, y } = view.projection.middle(place);
    const near = { x: x - width / 2, y: y - height / 2, width, height };
    view.fit(intersect(near, this.#area() ?? near));
    view.centerOn(this.#restingCenter(place));
  }

  /** @param {boolean} own */
  #arrived(own) {
    const { place, here, app } = this.#table;
    const [node, cell] = [this.#node, this.#cell];
    this.#node = place?.node;
    this.#cell = place;
    this.#along ||= here || own;
    if (place && !here && this.#along) app.goTo(place.node, { replace: !own });
    else if (
      place &&
      this.following &&
      (node !== place.node || cell?.x !== place.x || cell?.y !== place.y)
    )
      this.#panTo(this.#restingCenter(place), this.#table.view.shows(place));
    this.emit("change");
  }

  /** The least move of the camera that keeps a cell off the sides and the controls. @param {Point} cell */
  #restingCenter(cell) {
    const { view } = this.#table;
    const { scale, center } = view;
    const bounds = view.toScreen(view.node?.record ?? cellRect(cell));
    const box = view.tokenBox(cell);
    /** @param {"x" | "y"} axis @param {"width" | "height"} size */
    const inside = (axis, size) => {
      if (bounds[axis] >= 0 && bounds[axis] + bounds[size] <= view[size]) return box[axis];
      const wanted = Math.max(view[size] * MARGIN.part, MARGIN.cells * box.width);
      const margin = Math.min(wanted, (view[size] - box.width) / 2);
      return Math.max(margin, Math.min(view[size] - margin - box.width, box[axis]));
    };
    const kept = { ...box, x: inside("x", "width"), y: inside("y", "height") };
    const { x, y } = clearOf(view, kept, occluders(view));
    return { x: center.x + (box.x - x) / scale, y: center.y + (box.y - y) / scale };
  }

  /** @param {Point} to @param {boolean} [patient] Whether it waits for the clicks to end. */
  #panTo(to, patient = false) {
    const { view } = this.#table;
    const from = view.center;
    let start = 0;
    /** @param {number} now */
    const step = (now) => {
      if (!start && (!patient || now > this.#clickedAt + HOLD_MS)) start = now;
      const time = !start ? 0 : prefersStill() ? 1 : Math.min(1, (now - start) / PAN_MS);
      const part = 1 - (1 - time) ** 3;
      if (part)
        view.centerOn({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
      if (time < 1) this.#frame = requestAnimationFrame(step);
      else this.#stop();
    };
    this.#stop();
    if (Math.hypot(to.x - from.x, to.y - from.y) * view.scale < 1) return;
    this.panning = true;
    this.#frame = requestAnimationFrame(step);
  }

  #stop() {
    cancelAnimationFrame(this.#frame);
    if (!this.panning) return;
    this.panning = false;
    this.emit("change");
  }
}
