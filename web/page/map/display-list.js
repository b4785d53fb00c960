/* Display lists as `node.draw` gives them. docs/display-lists.md has their form. */
/** @import { Rect } from "../sync/plane.js" */

/**
 * @typedef {Rect & {type: "images", cells: number[], angle?: number, opacity?: number,
 *   slant?: boolean, clip?: number[]}} ImagesItem
 *   A row of boxes. Each cell is 0, or sixteen times the number of a sprite plus its flips.
 * @typedef {Rect & {type: "path", d: string, fill?: string, stroke?: string, lineWidth?: number,
 *   shape?: Path2D}} PathItem
 * @typedef {{type: "text", text: string, x: number, y: number, size: number, font: string,
 *   anchor: "start" | "middle" | "end", spacing: number, fill?: string, halo?: string,
 *   haloWidth: number, haloCoats?: number, angle?: number, weight?: number, italic?: boolean,
 *   letters?: Letter[]}} TextItem
 * @typedef {{text: string, x: number, y: number, angle?: number}} Letter
 * @typedef {ImagesItem | PathItem | TextItem} Item
 * @typedef {{tile?: string, builtIn?: string, art?: string, picture?: string, glyph?: TextItem,
 *   paper?: string}} Sprite
 * @typedef {Rect & {tag: string, scale: number, layers: Record<string, Item[] | undefined>,
 *   sprites: Sprite[]}} DisplayList Its rectangle is of the plane, and its items in pixels from that corner.
 */

/** Every sprite that has come up, so that all lists share their bitmaps. @type {Sprite[]} */
const sprites = [{}];
/** @type {Map<string, number>} */
const numbers = new Map();

/** Returns an item's cell for a sprite. @param {Sprite} sprite */
export function spriteCell(sprite, flips = 0) {
  const key = JSON.stringify(sprite);
  if (!numbers.has(key)) numbers.set(key, sprites.push(sprite) - 1);
  return ((numbers.get(key) ?? 0) << 4) | flips;
}

/** @param {number} cell Of an item. */
export const spriteOf = (cell) => sprites[cell >> 4];

/** Takes over a list of the daemon's. @param {any} list @param {number} scale @returns {DisplayList} */
export function readList(list, scale) {
  const own = [0, ...list.sprites.map((/** @type {Sprite} */ sprite) => spriteCell(sprite))];
  for (const { cells = [] } of Object.values(list.layers).flat())
    for (let i = 0; i < cells.length; i++) cells[i] = own[cells[i] >> 4] | (cells[i] & 15);
  return Object.assign(list, { scale });
}
