/* Large props, such as a bed, whose pieces are placed and turned as one thing. */
import { surface } from "../map/ink.js";
/** @import { Art, Catalog } from "../map/art.js" */
/** @import { Point, Rect } from "../sync/plane.js" */

/**
 * @typedef {{name: string, width: number, height: number}} Prop
 * @typedef {Rect & {pieces: (Point & {tile: string, flips: number})[]}} Layout
 */

/** The prop that a tile is a piece of. @param {Catalog} catalog @param {string} name */
export const propOf = ({ tiles }, name) => tiles.get(name)?.prop;

/** The name of a prop's piece, in reading order. @param {Prop} prop @param {number} index */
export const pieceOf = ({ name }, index) => `${name}-${String.fromCharCode(97 + index)}`;

/**
 * Where each piece goes when the whole is flipped as a tile is.
 * @param {Prop} prop @param {number} flips @param {Point} [at] Its top left cell.
 * @param {Rect} [bounds] It is moved to lie inside these, if it can.
 * @returns {Layout}
 */
export function layOut(prop, flips, at = { x: 0, y: 0 }, bounds) {
  const [width, height] = flips & 2 ? [prop.height, prop.width] : [prop.width, prop.height];
  const x = bounds ? Math.max(bounds.x, Math.min(at.x, bounds.x + bounds.width - width)) : at.x;
  const y = bounds ? Math.max(bounds.y, Math.min(at.y, bounds.y + bounds.height - height)) : at.y;
  const pieces = Array.from({ length: width * height }, (_, i) => {
    const [column, row] = [i % prop.width, Math.floor(i / prop.width)];
    const [across, down] = flips & 2 ? [row, column] : [column, row];
    return {
      x: x + (flips & 8 ? width - 1 - across : across),
      y: y + (flips & 4 ? height - 1 - down : down),
      tile: pieceOf(prop, i),
      flips,
    };
  });
  return { x, y, width, height, pieces };
}

/**
 * A small picture of a tile, or of the whole prop that it is a piece of.
 * @param {Art} art @param {string} tile @param {number} flips @param {number} size In CSS pixels.
 */
export function swatchOf(art, tile, flips, size) {
  const prop = propOf(art.catalog, tile);
  if (!prop) return art.swatch({ tile, flips }, size);
  const { width, height, pieces } = layOut(prop, flips);
  const side = Math.floor((size * devicePixelRatio) / Math.max(width, height));
  const whole = side * Math.max(width, height);
  const context = surface(whole, whole);
  const [left, top] = [width, height].map((cells) => Math.floor((whole - cells * side) / 2));
  for (const { x, y, ...piece } of pieces)
    art.draw(context, piece, { x: left + x * side, y: top + y * side, width: side, height: side });
  context.canvas.className = "swatch";
  context.canvas.style.width = context.canvas.style.height = `${size}px`;
  return context.canvas;
}
