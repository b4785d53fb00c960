/* The picture with its grid, and what the pointer, fingers and keys do there. */
import { Emitter } from "../../sync/emitter.js";
import { h } from "../../ui/dom.js";
import { boxed, farCorner, moved, scaled, stretched } from "./grid.js";
import { paintGrid } from "./paint.js";
/** @import { Point } from "../../sync/plane.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Camera } from "./paint.js" */
/** @import { Picture } from "./picture.js" */

const MOST_ZOOM = 16;
export const ZOOM_STEP = 1.6;
/** A press that strays less than this many pixels changes nothing. */
const SLOP = 4;
/** A close look shows this many cells along the shorter side. */
const CLOSE_CELLS = 6;

/** Emits `change` when the grid has changed. */
export class Stage extends Emitter {
  /** What a drag does: "move", "box", "stretch" or "pan". */
  tool = "move";
  /** How many squares a box covers. */
  squares = 3;
  canvas = h("canvas", {
    tabIndex: 0,
    role: "application",
    "aria-label": "The picture, with the grid over it",
    "aria-description": "Arrow keys move the grid, and the bracket keys resize it",
  });
  /** @type {Camera} */
  #camera = { x: 0, y: 0, zoom: 1 };
  #fitted = true;
  /** On the canvas, from its middle. @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {{from: Point, grid: Grid, to?: Point} | undefined} */
  #drag;
  #frame = 0;

  /** @param {Picture} picture @param {Grid} grid @param {AbortSignal} signal */
  constructor(picture, grid, signal) {
    super();
    const { canvas } = this;
    this.picture = picture;
    this.grid = grid;
    canvas.addEventListener("pointerdown", (event) => this.#press(event));
    canvas.addEventListener("pointermove", (event) => this.#follow(event));
    for (const name of /** @type {const} */ (["pointerup", "pointercancel"]))
      canvas.addEventListener(name, (event) => this.#release(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.#key(event));
    const observer = new ResizeObserver(() => (this.#fitted ? this.fit() : this.#redraw()));
    observer.observe(canvas);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      cancelAnimationFrame(this.#frame);
    });
  }

  /** @param {Grid} grid */
  set(grid) {
    this.grid = grid;
    this.#redraw();
    this.emit("change");
  }

  fit() {
    const { width, height } = this.picture;
    this.#look({ x: width / 2, y: height / 2, zoom: this.#fittingZoom });
    this.#fitted = true;
  }

  /** Looks closely at a point of the picture. @param {Point} point */
  goTo(point) {
    this.#look(closeLook(this, this.canvas, point, CLOSE_CELLS));
  }

  /** @param {number} factor @param {Point} [anchor] The point of the canvas that stays put. */
  zoomBy(factor, anchor = { x: 0, y: 0 }) {
    const { x, y } = this.#pixelAt(anchor);
    const zoom = Math.max(this.#fittingZoom / 2, Math.min(MOST_ZOOM, this.#camera.zoom * factor));
    this.#look({ x: x - anchor.x / zoom, y: y - anchor.y / zoom, zoom });
  }

  get #fittingZoom() {
    const { canvas, picture } = this;
    return (
      0.96 * Math.min(canvas.clientWidth / picture.width, canvas.clientHeight / picture.height)
    );
  }

  /** @param {Camera} camera */
  #look({ x, y, zoom }) {
    const { width, height } = this.picture;
    this.#camera = {
      x: Math.max(0, Math.min(width, x)),
      y: Math.max(0, Math.min(height, y)),
      zoom,
    };
    this.#fitted = false;
    this.#redraw();
  }

  /** @param {number} across @param {number} down */
  #panBy(across, down) {
    const { x, y, zoom } = this.#camera;
    this.#look({ x: x - across / zoom, y: y - down / zoom, zoom });
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      const drag = this.tool === "box" ? this.#drag : undefined;
      this.#frame = 0;
      paintGrid(
        this.canvas,
        this.picture,
        this.grid,
        this.#camera,
        drag?.to && [drag.from, drag.to],
      );
    });
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    return { x: clientX - x - width / 2, y: clientY - y - height / 2 };
  }

  /** @param {Point} point */
  #pixelAt(point) {
    const { x, y, zoom } = this.#camera;
    return { x: x + point.x / zoom, y: y + point.y / zoom };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const point = this.#pointOf(event);
    this.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    // A second finger means a pinch, and that the first was not meant to change the grid.
    if (this.#drag) this.set(this.#drag.grid);
    const changes = this.#pointers.size === 1 && event.button === 0 && this.tool !== "pan";
    this.#drag = changes ? { from: this.#pixelAt(point), grid: this.grid } : undefined;
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    const [from, to] = [this.#pointers.get(event.pointerId), this.#pointOf(event)];
    if (!from) return;
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#pointers.set(event.pointerId, to);
    if (this.#drag) return this.#dragTo(this.#drag, this.#pixelAt(to));
    const share = other ? 0.5 : 1;
    this.#panBy((to.x - from.x) * share, (to.y - from.y) * share);
    if (!other) return;
    const gap = (/** @type {Point} */ { x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
    this.zoomBy(gap(to) / gap(from), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }

  /** @param {{from: Point, grid: Grid, to?: Point}} drag @param {Point} to */
  #dragTo(drag, to) {
    const { from, grid } = drag;
    if (!drag.to && Math.hypot(to.x - from.x, to.y - from.y) * this.#camera.zoom < SLOP) return;
    drag.to = to;
    if (this.tool === "box") this.set(boxed(from, to, this.squares) ?? grid);
    else this.set((this.tool === "move" ? moved : stretched)(grid, from, to));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#pointers.delete(event.pointerId);
    this.#drag = undefined;
    this.#redraw();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const rate = event.deltaMode ? 0.06 : event.ctrlKey ? 0.01 : 0.002;
    this.zoomBy(2 ** Math.max(-1, Math.min(1, -1.5 * rate * event.deltaY)), this.#pointOf(event));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { grid, picture } = this;
    const step = event.shiftKey ? 0.2 : 1;
    const far = farCorner(grid, picture);
    const reach = Math.max(Math.abs(far.x - grid.x), Math.abs(far.y - grid.y));
    const pans = event.ctrlKey || event.metaKey;
    /** @param {number} x @param {number} y */
    const nudge = (x, y) => () =>
      pans
        ? this.#panBy(-120 * x, -120 * y)
        : this.set({ ...grid, x: grid.x + x * step, y: grid.y + y * step });
    /** It moves the lines at the far corner by one step. @param {number} way */
    const resize = (way) => () => this.set(scaled(grid, 1 + (way * step) / reach));
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: nudge(-1, 0),
      ArrowRight: nudge(1, 0),
      ArrowUp: nudge(0, -1),
      ArrowDown: nudge(0, 1),
      "[": resize(-1),
      "{": resize(-1),
      "]": resize(1),
      "}": resize(1),
      "+": () => this.zoomBy(ZOOM_STEP),
      "=": () => this.zoomBy(ZOOM_STEP),
      "-": () => this.zoomBy(1 / ZOOM_STEP),
      0: () => this.fit(),
      f: () => this.goTo(far),
      Enter: () => this.canvas.closest("form")?.requestSubmit(),
    };
    // Ctrl and Alt together are AltGr, with which some keyboards type a bracket.
    if (!actions[event.key] || (pans && !event.altKey && !event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    actions[event.key]();
  }
}

/** The camera that shows some cells round a point, and stays within the picture. @param {Stage} stage @param {HTMLElement} frame @param {Point} point @param {number} cells @returns {Camera} */
export function closeLook({ grid, picture }, { clientWidth, clientHeight }, point, cells) {
  const zoom = Math.min(MOST_ZOOM, Math.min(clientWidth, clientHeight) / (cells * grid.width)) || 1;
  /** @param {number} at @param {number} length @param {number} room */
  const hold = (at, length, room) => {
    const half = Math.min(length, room / zoom) / 2;
    return Math.max(half, Math.min(length - half, at));
  };
  return {
    x: hold(point.x, picture.width, clientWidth),
    y: hold(point.y, picture.height, clientHeight),
    zoom,
  };
}
