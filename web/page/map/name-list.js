/* The display list of the names and points of interest around the view. It is made for the view's own
 * zoom, and its text keeps its size while the zoom changes. */
import { grow, intersect, overlap } from "../sync/plane.js";
import { CanvasPen, drawText, useFont } from "./canvas-pen.js";
import { surface } from "./ink.js";
import { loadLettering } from "./lettering.js";
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { DisplayList, TextItem } from "./display-list.js" */
/** @import { ListSource } from "./list-source.js" */
/** @import { MapView } from "./view.js" */

/** While the view zooms, a list serves until it is this many times too large or too small. */
const MOST_STRETCH = 1.4;
/** The daemon's limit. */
const MOST_KEPT_CLEAR = 1000;

const MOST_PLATES = 2000;

const measure = surface(1, 1);

/** Returns a box that holds a text, measured from its anchor. @param {TextItem} item @returns {Rect} */
function boundsOf(item) {
  const { letters, size } = item;
  if (letters && letters.length > 1) {
    const [xs, ys] = [letters.map(({ x }) => x - item.x), letters.map(({ y }) => y - item.y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return grow({ x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y }, size * 1.3);
  }
  useFont(measure, item);
  const across = measure.measureText(item.text).width + size;
  const before = { start: size / 2, middle: across / 2, end: across - size / 2 };
  return item.angle
    ? grow({ x: 0, y: 0, width: 0, height: 0 }, across + size)
    : { x: -before[item.anchor], y: -size * 1.3, width: across, height: size * 1.9 };
}

/** A text as a bitmap, with its place from the anchor in the canvas's pixels. @param {TextItem} item */
function makePlate(item) {
  const ratio = devicePixelRatio;
  const box = boundsOf(item);
  const [x, y] = [Math.floor(box.x * ratio), Math.floor(box.y * ratio)];
  const plate = surface(Math.ceil(box.width * ratio), Math.ceil(box.height * ratio));
  plate.setTransform(ratio, 0, 0, ratio, -x - item.x * ratio, -y - item.y * ratio);
  drawText(plate, item);
  return { image: plate.canvas, x, y };
}

/** Texts with one key look alike, whichever list has them. @param {TextItem} item */
function plateKey(item) {
  const letters = item.letters?.map(({ x, y, angle = 0 }) =>
    [x - item.x, y - item.y, angle].map((value) => value.toFixed(1)),
  );
  return JSON.stringify({ ...item, x: 0, y: 0, letters });
}

export class NameList {
  /** @type {DisplayList | undefined} */
  #list;
  /** The part of the plane that it was asked for, and the cells that names were to keep off. */
  #area = { x: 0, y: 0, width: 0, height: 0 };
  /** @type {Point[]} */
  #keepClear = [];
  #stale = true;
  /** @type {WeakMap<TextItem, string>} */
  #keys = new WeakMap();
  /** By key, oldest first. @type {Map<string, ReturnType<typeof makePlate>>} */
  #plates = new Map();
  #ratio = devicePixelRatio;
  /** The typeface is fetched only once there is a name to write. @type {"unasked" | "coming" | "here"} */
  #lettering = "unasked";

  /** @param {ListSource} source */
  constructor(source) {
    this.source = source;
  }

  /** Has the list asked for again. @param {Rect} [area] Where on the plane tiles have changed, if that is all. */
  expire(area) {
    this.#stale ||= !area || overlap(area, this.#area);
  }

  /**
   * Asks for a list if the view needs one, and returns whether it has all that it can get.
   * @param {MapView} view @param {Point[]} keepClear @param {boolean} zooming
   */
  want(view, keepClear, zooming) {
    const seen = view.visibleArea();
    if (!view.node || seen.width <= 0 || seen.height <= 0) return true;
    const scale = Math.round(view.scale * 100) / 100;
    const reach = Math.ceil(Math.max(view.width, view.height) / 2 / scale);
    const around = (/** @type {number} */ by) => intersect(grow(seen, by), view.extent);
    const covers = (/** @type {Rect} */ cells) => {
      const { width, height } = intersect(cells, this.#area);
      return width === cells.width && height === cells.height;
    };
    const stretch = Math.abs(Math.log(scale / (this.#list?.scale ?? Infinity)));
    const fits = stretch <= (zooming ? Math.log(MOST_STRETCH) : 0);
    const current = fits && !this.#stale && keepClear === this.#keepClear;
    if (!current || !covers(around(Math.ceil(reach / 2)))) {
      const area = current || !fits || !covers(seen) ? around(reach) : this.#area;
      const layers = ["points", "names"];
      const params = { scale, layers, keepClear: keepClear.slice(0, MOST_KEPT_CLEAR) };
      this.source.fetch([{ area, list: this.#list }], params, ([list], answer) => {
        this.#list = list;
        this.#area = area;
        this.#keepClear = keepClear;
        this.#stale = !answer.current;
        if (list.layers.names && this.#lettering === "unasked") this.#awaitLettering();
      });
    }
    return (current && covers(seen) && this.#lettering !== "coming") || !this.source.reachable;
  }

  async #awaitLettering() {
    this.#lettering = "coming";
    await loadLettering();
    this.#lettering = "here";
    this.#plates.clear();
    this.source.onAnswer();
  }

  /**
   * Returns whether it drew all. Texts that are new wait for the next frame once they have taken so long.
   * @param {CanvasRenderingContext2D} context @param {MapView} view @param {"points" | "names"} layer
   * @param {number} milliseconds
   */
  draw(context, view, layer, milliseconds) {
    const list = this.#list;
    if (!list) return true;
    const ratio = devicePixelRatio;
    const corner = view.place(list);
    const origin = { x: corner.x * ratio, y: corner.y * ratio };
    const zoom = (view.scale * ratio) / list.scale;
    const pen = new CanvasPen(context, view.art);
    const budget = { milliseconds };
    let complete = true;
    if (this.#ratio !== ratio) this.#plates.clear();
    this.#ratio = ratio;
    context.save();
    context.resetTransform();
    for (const item of list.layers[layer] ?? []) {
      const at = { x: origin.x + item.x * zoom, y: origin.y + item.y * zoom };
      if (item.type !== "text") pen.play([item], origin, zoom);
      else if (!this.#drawText(pen, item, at, budget)) complete = false;
    }
    context.restore();
    return complete;
  }

  /**
   * Returns false if the text needs a plate and the budget is spent.
   * @param {CanvasPen} pen @param {TextItem} item @param {Point} at @param {{milliseconds: number}} budget
   */
  #drawText({ context, width, height }, item, { x, y }, budget) {
    const reach = (item.text.length + 2) * item.size * devicePixelRatio;
    if (x < -reach || y < -reach || x > width + reach || y > height + reach) return true;
    const key = this.#keys.get(item) ?? plateKey(item);
    const known = this.#plates.get(key);
    this.#keys.set(item, key);
    if (!known && budget.milliseconds <= 0) return false;
    const start = performance.now();
    const plate = known ?? makePlate(item);
    // A canvas is painted when it is first copied.
    context.drawImage(plate.image, Math.round(x) + plate.x, Math.round(y) + plate.y);
    if (known) return true;
    budget.milliseconds -= performance.now() - start;
    this.#plates.set(key, plate);
    for (const oldest of this.#plates.keys()) {
      if (this.#plates.size <= MOST_PLATES) break;
      this.#plates.delete(oldest);
    }
    return true;
  }
}
