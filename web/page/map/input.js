/* Turns the pointer, touch and keys into moves of the view and calls of the mode's tool. */
import { isSecondPress } from "../ui/clicks.js";
/** @import { Point } from "../sync/plane.js" */
/** @import { MapView } from "./view.js" */

/**
 * @typedef {{move: (cell: Point) => void, end: () => void, cancel: () => void}} Stroke
 * @typedef {object} Tool What a mode does with the map. Cells may lie off the node.
 * @property {(cell: Point, event: PointerEvent | KeyboardEvent) => Stroke | undefined} [press]
 *   Begins a stroke. If it gives none, dragging pans.
 * @property {(cell: Point, event: PointerEvent | KeyboardEvent) => void} [click]
 *   A press with no drag and no stroke, or Enter on the cell cursor.
 * @property {(cell: Point) => void} [doubleClick]
 * @property {(cell: Point, at: Point) => void} [menu] `at` is a point of the window.
 */

const CLICK_SLOP = 6;
const LONG_PRESS_MS = 550;
const ZOOM_STEP = 1.4;
/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class MapInput {
  /** @type {Map<number, Point>} */
  #pointers = new Map();
  /** @type {Stroke | undefined} */
  #stroke;
  /** How far the press has strayed, in pixels. */
  #travel = 0;
  /** Where it began. */
  #start = { x: 0, y: 0 };
  /** Whether the last run of clicks began on the map. */
  #firstPress = false;
  #spaceHeld = false;
  #longPress = 0;
  #view;

  /** @param {MapView} view */
  constructor(view) {
    const { canvas } = view;
    this.#view = view;
    canvas.addEventListener("pointerdown", (event) => this.#down(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#up(event));
    canvas.addEventListener("pointercancel", (event) => this.#up(event));
    canvas.addEventListener("pointerleave", () => view.keyboard || view.setCursor(undefined));
    // If the first click was on something else, such as a menu, it is not the map's.
    canvas.addEventListener("dblclick", (event) => {
      if (this.#firstPress) view.tool?.doubleClick?.(this.#cell(event));
    });
    addEventListener("mousedown", ({ detail, target }) => {
      if (detail === 1) this.#firstPress = target === canvas;
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    canvas.addEventListener("keyup", (event) => this.#release(event.key));
    canvas.addEventListener("blur", () => {
      this.#release(" ");
      this.#release("Shift");
      if (view.keyboard) view.redraw();
    });
    canvas.addEventListener(
      "focus",
      () => canvas.matches(":focus-visible") && this.#step({ x: 0, y: 0 }),
    );
  }

  cancelStroke() {
    this.#stroke?.cancel();
    this.#stroke = undefined;
    this.#travel = Infinity;
  }

  /** @param {MouseEvent} event */
  #point({ clientX, clientY }) {
    const { left, top } = this.#view.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {MouseEvent} event */
  #cell(event) {
    return this.#view.cellAt(this.#point(event));
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const view = this.#view;
    view.canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.#point(event));
    // A second finger means a pinch, and that the first was not meant to paint.
    if (this.#pointers.size > 1) return this.cancelStroke();
    this.#travel = this.#spaceHeld ? Infinity : 0;
    this.#start = this.#point(event);
    view.setCursor(this.#cell(event));
    if (event.button === 1) event.preventDefault();
    if (event.button === 0 && !this.#spaceHeld)
      this.#stroke = view.tool?.press?.(this.#cell(event), event);
    this.#longPress = event.timeStamp + LONG_PRESS_MS;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const view = this.#view;
    const from = this.#pointers.get(event.pointerId);
    const to = this.#point(event);
    if (from) this.#pointers.set(event.pointerId, to);
    if (this.#stroke)
      this.#travel = Math.max(this.#travel, Math.hypot(to.x - this.#start.x, to.y - this.#start.y));
    if (!from || this.#stroke) {
      view.setCursor(this.#cell(event));
      return this.#stroke?.move(this.#cell(event));
    }
    const other = [...this.#pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.#travel += Math.hypot(to.x - from.x, to.y - from.y);
    if (other) {
      /** @param {Point} point */
      const gap = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      view.panBy((to.x - from.x) / 2, (to.y - from.y) / 2);
      view.zoomBy(gap(to) / gap(from), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    } else if (this.#travel > CLICK_SLOP) {
      view.canvas.classList.add("panning");
      view.panBy(to.x - from.x, to.y - from.y);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const { tool, canvas } = this.#view;
    if (!this.#pointers.delete(event.pointerId)) return;
    canvas.classList.remove("panning");
    const again = event.button === 0 && isSecondPress() && this.#travel <= CLICK_SLOP;
    if (again || event.type === "pointercancel") return this.cancelStroke();
    if (this.#stroke) return this.#endStroke();
    if (this.#travel > CLICK_SLOP) return;
    const held = event.pointerType === "touch" && event.timeStamp > this.#longPress;
    const at = { x: event.clientX, y: event.clientY };
    // After this event, which would dismiss a menu that opened during it.
    if (event.button === 2 || held) setTimeout(() => tool?.menu?.(this.#cell(event), at));
    else if (event.button === 0) tool?.click?.(this.#cell(event), event);
  }

  #endStroke() {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    stroke?.end();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 32 : 1);
    // A touchpad's pinch comes as small steps with Ctrl.
    const change = Math.max(-0.5, Math.min(0.5, pixels * (event.ctrlKey ? 0.01 : 0.002)));
    this.#view.zoomBy(Math.exp(-change), this.#point(event));
    this.#view.setCursor(this.#cell(event));
  }

  /** Moves the cell cursor. @param {Point} by */
  #step(by) {
    const view = this.#view;
    if (!view.node) return;
    const { x, y, width, height } = view.node.record;
    const seen = [view.cursor, view.home?.()].find((at) => at && view.shows(at));
    const from = seen ?? view.cellAt({ x: view.width / 2, y: view.height / 2 });
    const cell = {
      x: Math.max(x, Math.min(x + width - 1, from.x + by.x)),
      y: Math.max(y, Math.min(y + height - 1, from.y + by.y)),
    };
    view.setCursor(cell, true);
    view.keepInView(cell);
    this.#stroke?.move(cell);
  }

  /** @param {string} key */
  #release(key) {
    if (key === " ") this.#spaceHeld = false;
    if (key === "Shift" && !this.#pointers.size) this.#endStroke();
  }

  /** Returns whether the key was ours. @param {KeyboardEvent} event */
  #key(event) {
    const view = this.#view;
    const { key, shiftKey } = event;
    const { tool, cursor } = view;
    const arrow = ARROWS[key];
    if (arrow && (event.ctrlKey || event.metaKey)) view.panBy(-arrow.x * 120, -arrow.y * 120);
    else if (event.ctrlKey || event.metaKey || event.altKey) return false;
    else if (arrow) {
      if (shiftKey && cursor) this.#stroke ??= tool?.press?.(cursor, event);
      this.#step(arrow);
    } else if (key === "+" || key === "=") view.zoomBy(ZOOM_STEP);
    else if (key === "-") view.zoomBy(1 / ZOOM_STEP);
    else if (key === "0") view.fit();
    else if (key === "Escape" && this.#stroke) this.cancelStroke();
    else if (key === " " && !view.keyboard) this.#spaceHeld = true;
    else if (!cursor) return false;
    else if (key === "Enter" && shiftKey) tool?.doubleClick?.(cursor);
    else if (key === "Enter" || key === " ") {
      const stroke = tool?.press?.(cursor, event);
      if (stroke) stroke.end();
      else tool?.click?.(cursor, event);
    } else if (key === "ContextMenu" || (key === "F10" && shiftKey))
      tool?.menu?.(cursor, view.toWindow(cursor));
    else return false;
    return true;
  }
}
