/* A picture cut into cells, with marks over it, that the pointer and the keys pick from. */
import { isSecondPress } from "../ui/clicks.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { boundsOf, groupBy, pixelsOf } from "./sheet.js";
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Grid } from "./sheet.js" */

/**
 * @typedef {Point & Partial<Rect> & {frame?: Rect, blocked?: Rect[]}} Shape Some cells. A placed
 *   element is drawn as its `frame` and what it has `blocked`, which count from its top left.
 *
 * @typedef {object} Mark
 * @property {string} kind Its classes.
 * @property {Shape[]} cells
 * @property {boolean} [outline] Draws only the edge round single cells that touch.
 *
 * @typedef {object} Manner How a stroke was made.
 * @property {boolean} adds With Ctrl, Shift, the space bar or a finger.
 * @property {boolean} [enter] With the Enter key.
 *
 * @typedef {object} BoardTool A stroke goes from one cell to another; a click, to the same.
 * @property {(cell: Point) => string} describe
 * @property {(from: Point, to: Point, manner: Manner) => void} [stroke]
 * @property {(cell: Point) => void} [open] A double click, whose first half was a stroke.
 * @property {(from: Point, to: Point) => Rect | undefined} [trace] What a stroke shows meanwhile.
 * @property {(cell: Point) => boolean} [grabs] Whether a finger there strokes, and does not scroll.
 */

const ZOOM_STEP = 1.5;
const MOST_CELL_PIXELS = 160;
const LEAST_RULED_PIXELS = 8;
const PADDING = 12;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string} tag @param {Record<string, string>} attributes */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @param {Point} corner @param {Rect} rect */
const inside = (corner, rect) => ({ ...rect, x: corner.x + rect.x, y: corner.y + rect.y });

/** @param {Grid} grid @param {Mark} mark */
function pathOf(grid, { cells, outline }) {
  const all = new Set(outline ? cells.map(({ x, y }) => `${x},${y}`) : []);
  return cells
    .map((cell) => {
      const { x, y, width, height } = pixelsOf(grid, cell.frame ? inside(cell, cell.frame) : cell);
      if (!outline) return `M${x} ${y}h${width}v${height}h${-width}z`;
      /** @param {number} dx @param {number} dy @param {string} edge */
      const side = (dx, dy, edge) => (all.has(`${cell.x + dx},${cell.y + dy}`) ? "" : edge);
      return (
        side(0, -1, `M${x} ${y}h${width}`) +
        side(0, 1, `M${x} ${y + height}h${width}`) +
        side(-1, 0, `M${x} ${y}v${height}`) +
        side(1, 0, `M${x + width} ${y}v${height}`)
      );
    })
    .join("");
}

/** One path for each kind, since a sheet may have thousands of marks. @param {Grid} grid @param {Mark[]} marks */
function pathsOf(grid, marks) {
  const blocked = marks.flatMap(({ cells }) =>
    cells.flatMap((shape) => shape.blocked?.map((rect) => inside(shape, rect)) ?? []),
  );
  const kinds = groupBy([{ kind: "blocked", cells: blocked }, ...marks], ({ kind }) => kind);
  return [...kinds].map(([kind, alike]) =>
    svg("path", { class: kind, d: alike.map((mark) => pathOf(grid, mark)).join("") }),
  );
}

/** @param {Grid} grid */
const rulesOf = ({ tilesetColumns: width, tileRows: height }) => [
  ...Array.from({ length: width }, (_, x) => ({ x, y: 0, width: 1, height })),
  ...Array.from({ length: height }, (_, y) => ({ x: 0, y, width, height: 1 })),
];

export class Board {
  /** @type {BoardTool} */
  tool = { describe: () => "" };
  /** @type {Grid | undefined} */
  #grid;
  #size = { width: 1, height: 1 };
  /** Times the size at which the picture fits. */
  #zoom = 1;
  /** @type {Point | undefined} */
  #cursor;
  /** Where the stroke began. @type {Point | undefined} */
  #anchor;
  #image = h("img", { alt: "", draggable: false });
  #marks = svg("g", {});
  #highlights = svg("g", {});
  #pointer = svg("path", { class: "cursor" });
  #overlay = svg("svg", { "aria-hidden": "true", preserveAspectRatio: "none" });
  #picture = h("div", { class: "board-picture", hidden: true }, this.#image, this.#overlay);
  #readout = h("output", { class: "board-readout truncate", "aria-label": "Under the cursor" });

  /** @param {string} label */
  constructor(label) {
    const props = { class: "board-scroll", tabIndex: 0, role: "application", "aria-label": label };
    this.surface = h("div", props, this.#picture);
    const footer = h(
      "div",
      { class: "board-footer" },
      this.#readout,
      iconButton("minus", "Zoom out", () => this.#zoomBy(1 / ZOOM_STEP), {
        keys: "-",
        repeats: true,
      }),
      iconButton("plus", "Zoom in", () => this.#zoomBy(ZOOM_STEP), { keys: "+", repeats: true }),
      iconButton("fit", "Fit", () => this.#zoomBy(0), { keys: "0" }),
    );
    this.element = h("div", { class: "board" }, this.surface, footer);
    this.#overlay.append(this.#marks, this.#highlights, this.#pointer);
    this.#listen();
    new ResizeObserver(() => this.#layOut()).observe(this.element);
  }

  /** @param {HTMLImageElement} image @param {Grid} grid @param {Mark[]} marks */
  show(image, grid, marks) {
    const size = { width: image.naturalWidth, height: image.naturalHeight };
    if (size.width !== this.#size.width || size.height !== this.#size.height) this.#zoom = 1;
    if (this.#image.src !== image.src) this.#image.src = image.src;
    this.#size = size;
    this.#grid = grid;
    this.#picture.hidden = false;
    this.#overlay.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
    this.#marks.replaceChildren(
      ...pathsOf(grid, [{ kind: "rules", cells: rulesOf(grid) }, ...marks]),
    );
    this.#layOut();
    this.#point(this.#cursor);
  }

  /** Marks that lie over the others, and change without them. @param {Mark[]} marks */
  highlight(marks) {
    this.#highlights.replaceChildren(...(this.#grid ? pathsOf(this.#grid, marks) : []));
  }

  clear() {
    this.#picture.hidden = true;
    this.#grid = this.#anchor = undefined;
    this.#point(undefined);
  }

  /** Moves the cursor to a cell, and scrolls it into view. @param {Point} cell */
  reveal(cell) {
    this.#point(cell);
    this.#pointer.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #layOut() {
    const { width, height } = this.#size;
    const { offsetWidth, offsetHeight } = this.surface;
    const room = Math.min(
      (offsetWidth - 2 * PADDING) / width,
      (offsetHeight - 2 * PADDING) / height,
    );
    if (!this.#grid || room <= 0) return;
    const { tileWidth } = this.#grid;
    const most = MOST_CELL_PIXELS / tileWidth;
    // Whole steps keep pixel art even.
    const fit = Math.min(room > 3 ? Math.floor(room) : room, most / 2);
    this.#zoom = clamp(this.#zoom, 1, most / fit);
    const scale = fit * this.#zoom;
    this.#picture.style.width = `${Math.floor(width * scale)}px`;
    this.#picture.style.height = `${Math.floor(height * scale)}px`;
    this.#picture.classList.toggle("enlarged", scale * devicePixelRatio >= 1);
    this.#picture.classList.toggle("ruled", scale * tileWidth >= LEAST_RULED_PIXELS);
  }

  /** @param {number} factor @param {Point} [about] A point of the window, which stays put. */
  #zoomBy(factor, about) {
    const frame = this.surface.getBoundingClientRect();
    const { x, y } = about ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    const before = this.#picture.getBoundingClientRect();
    this.#zoom *= factor;
    this.#layOut();
    const after = this.#picture.getBoundingClientRect();
    const growth = after.width / before.width;
    this.surface.scrollBy(
      after.x + (x - before.x) * growth - x,
      after.y + (y - before.y) * growth - y,
    );
  }

  /** @param {Point | undefined} cell It is brought within the grid. */
  #point(cell) {
    const grid = this.#grid;
    const cursor = (this.#cursor = grid &&
      cell && {
        x: clamp(cell.x, 0, grid.tilesetColumns - 1),
        y: clamp(cell.y, 0, grid.tileRows - 1),
      });
    const { trace = (from, to) => boundsOf([from, to]) } = this.tool;
    const shown = (cursor && this.#anchor && trace(this.#anchor, cursor)) ?? cursor;
    const text = cursor ? this.tool.describe(cursor) : "";
    this.#pointer.setAttribute(
      "d",
      grid && shown ? pathOf(grid, { kind: "", cells: [shown] }) : "",
    );
    if (this.#readout.value !== text) this.#readout.value = text;
  }

  /** @param {PointerEvent} event */
  #follow({ clientX, clientY }) {
    if (!this.#grid) return;
    const { tileWidth, tileHeight, margin, spacing } = this.#grid;
    const { x, y, width, height } = this.#picture.getBoundingClientRect();
    /** @param {number} pixel @param {number} side */
    const cell = (pixel, side) => Math.floor((pixel - margin + spacing / 2) / (side + spacing));
    this.#point({
      x: cell(((clientX - x) / width) * this.#size.width, tileWidth),
      y: cell(((clientY - y) / height) * this.#size.height, tileHeight),
    });
  }

  /** @param {Manner} [manner] Without it, the stroke does not count. */
  #endStroke(manner) {
    const [from, to] = [this.#anchor, this.#cursor];
    this.#anchor = undefined;
    this.#point(to);
    if (manner && from && to) this.tool.stroke?.(from, to, manner);
  }

  #listen() {
    const { surface } = this;
    const picture = this.#picture;
    let touching = false;
    picture.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return this.#endStroke();
      picture.setPointerCapture(event.pointerId);
      this.#follow(event);
      this.#anchor = this.#cursor;
    });
    picture.addEventListener("pointermove", (event) => this.#follow(event));
    picture.addEventListener("pointerup", ({ ctrlKey, metaKey, shiftKey, pointerType }) => {
      touching = pointerType !== "mouse";
      const still = this.#anchor?.x === this.#cursor?.x && this.#anchor?.y === this.#cursor?.y;
      if (still && isSecondPress()) this.#endStroke();
      else this.#endStroke({ adds: ctrlKey || metaKey || shiftKey || touching });
    });
    picture.addEventListener("dblclick", () => {
      if (this.#cursor && !touching) this.tool.open?.(this.#cursor);
    });
    picture.addEventListener("pointercancel", () => this.#endStroke());
    picture.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") this.#point(undefined);
    });
    /** @param {TouchEvent} event */
    const holdStill = (event) => {
      const strokes = this.#anchor && (this.#zoom === 1 || this.tool.grabs?.(this.#anchor));
      if (strokes && event.cancelable) event.preventDefault();
    };
    picture.addEventListener("touchstart", holdStill, { passive: false });
    /** @param {WheelEvent} event */
    const wheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.#zoomBy(Math.exp(clamp(-event.deltaY / 100, -0.4, 0.4)), event);
    };
    surface.addEventListener("wheel", wheel, { passive: false });
    surface.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    surface.addEventListener(
      "keyup",
      ({ key }) => key === "Shift" && this.#endStroke({ adds: true }),
    );
    surface.addEventListener("blur", () => this.#endStroke());
    surface.addEventListener("focus", () => {
      if (surface.matches(":focus-visible")) this.reveal(this.#cursor ?? { x: 0, y: 0 });
    });
  }

  /** Returns whether the key was ours. @param {KeyboardEvent} event */
  #key({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    const at = this.#cursor ?? { x: 0, y: 0 };
    if (ctrlKey || metaKey || altKey || !this.#grid) return false;
    if (ARROWS[key]) {
      if (shiftKey) this.#anchor ??= at;
      this.reveal({ x: at.x + ARROWS[key][0], y: at.y + ARROWS[key][1] });
    } else if (key === "Enter" || key === " ") {
      this.#point(at);
      this.#anchor ??= at;
      this.#endStroke({ adds: shiftKey || key === " ", enter: key === "Enter" });
    } else if (key === "Escape" && this.#anchor) this.#endStroke();
    else if (key === "+" || key === "=") this.#zoomBy(ZOOM_STEP);
    else if (key === "-") this.#zoomBy(1 / ZOOM_STEP);
    else if (key === "0") this.#zoomBy(0);
    else return false;
    return true;
  }
}
