/* A sheet of the state with its picture: where its tiles lie, and thumbnails of them. */
import { h } from "../ui/dom.js";
/** @import { Point, Rect } from "../sync/plane.js" */

/**
 * @typedef {{tileWidth: number, tileHeight: number, margin: number, spacing: number,
 *   tilesetColumns: number, tileRows: number}} Grid In the state's words.
 * @typedef {{type: string, tiles: [row: number, column: number][], properties?: object}} ElementLayer
 * @typedef {{name: string, layers: ElementLayer[]} & Record<string, any>} SheetElement
 * @typedef {Grid & Record<string, any>} SheetRecord
 */

const MOST_THUMBNAIL_PIXELS = 256;

/** @param {string} data A picture in base64, whose format the browser tells from its bytes. */
export async function loadPicture(data) {
  const image = h("img", { src: `data:image/png;base64,${data}` });
  await image.decode();
  return image;
}

/** The pixels that some cells take up. @param {Grid} grid @param {Point & Partial<Rect>} cells */
export function pixelsOf({ tileWidth, tileHeight, margin, spacing }, cells) {
  const { x, y, width = 1, height = 1 } = cells;
  return {
    x: margin + x * (tileWidth + spacing),
    y: margin + y * (tileHeight + spacing),
    width: width * (tileWidth + spacing) - spacing,
    height: height * (tileHeight + spacing) - spacing,
  };
}

/** In reading order. @param {Rect} rect @returns {Point[]} */
export const cellsIn = ({ x, y, width, height }) =>
  Array.from({ length: width * height }, (_, i) => ({
    x: x + (i % width),
    y: y + Math.floor(i / width),
  }));

/** @param {Point[]} cells At least one. @returns {Rect} */
export function boundsOf(cells) {
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const least = (/** @type {number[]} */ all) => all.reduce((a, b) => Math.min(a, b));
  const most = (/** @type {number[]} */ all) => all.reduce((a, b) => Math.max(a, b));
  const [x, y] = [least(xs), least(ys)];
  return { x, y, width: most(xs) - x + 1, height: most(ys) - y + 1 };
}

/** @param {ElementLayer[]} layers @returns {Point[]} */
export const cellsOf = (layers) => layers.flatMap(({ tiles }) => tiles.map(([y, x]) => ({ x, y })));

/** @template Item, Key @param {Item[]} items @param {(item: Item) => Key} keyOf */
export function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return groups;
}

export class Sheet {
  /** @param {SheetRecord} record @param {HTMLImageElement} image */
  constructor(record, image) {
    this.record = record;
    this.image = image;
  }

  /** @param {Point} cell */
  indexOf({ x, y }) {
    return y * this.record.tilesetColumns + x;
  }

  /** @param {number} index */
  cellOf(index) {
    const columns = this.record.tilesetColumns;
    return { x: index % columns, y: Math.floor(index / columns) };
  }

  /** A picture of some tiles, as they lie on the sheet. @param {Point[]} cells */
  thumbnail(cells) {
    const { tileWidth: width, tileHeight: height } = this.record;
    const box = boundsOf(cells.length ? cells : [{ x: 0, y: 0 }]);
    const [across, down] = [box.width * width, box.height * height];
    const scale = Math.min(1, MOST_THUMBNAIL_PIXELS / Math.max(across, down));
    const size = { width: Math.ceil(across * scale), height: Math.ceil(down * scale) };
    const canvas = h("canvas", { ...size, class: "thumbnail", "aria-hidden": "true" });
    const context = canvas.getContext("2d");
    context?.scale(scale, scale);
    for (const cell of cells) {
      const from = pixelsOf(this.record, cell);
      const [x, y] = [(cell.x - box.x) * width, (cell.y - box.y) * height];
      context?.drawImage(this.image, from.x, from.y, width, height, x, y, width, height);
    }
    return canvas;
  }

  /** @param {number | null | undefined} index */
  tile(index) {
    return this.thumbnail(typeof index === "number" ? [this.cellOf(index)] : []);
  }
}
