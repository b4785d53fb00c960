/* Where a sheet has something drawn, by the rule that `tileset.detect` has. */
import { h } from "../ui/dom.js";
import { pixelsOf } from "./sheet.js";
/** @import { Point } from "../sync/plane.js" */
/** @import { Sheet } from "./sheet.js" */

const MOST_ALPHA_OF_NOTHING = 10;
const BACKGROUND_DISTANCE = 30;

/** @param {string} colour RRGGBB or RGB, perhaps after a "#". */
function channelsOf(colour) {
  const digits = colour.replace("#", "").replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
  return [0, 2, 4].map((at) => parseInt(digits.slice(at, at + 2), 16));
}

export class Ink {
  #grid;
  #width;
  #pixels;
  #background;

  /** @param {Sheet} sheet */
  constructor({ record, image }) {
    const { naturalWidth: width, naturalHeight: height } = image;
    const context = h("canvas", { width, height }).getContext("2d");
    if (!context) throw new Error("This sheet is too large for the browser to look at.");
    context.drawImage(image, 0, 0);
    this.#grid = record;
    this.#width = width;
    this.#pixels = context.getImageData(0, 0, width, height).data;
    this.#background = record.bgColor ? channelsOf(record.bgColor) : undefined;
  }

  /** Whether a tile has any. @param {Point} cell */
  covers(cell) {
    const { x, y, width, height } = pixelsOf(this.#grid, cell);
    for (let i = 0; i < width * height; i++)
      if (this.#at(x + (i % width), y + Math.floor(i / width))) return true;
    return false;
  }

  /** Whether it runs across the seam between two neighbours. @param {Point} a @param {Point} b */
  crosses(a, b) {
    const cells = a.x + a.y < b.x + b.y ? [a, b] : [b, a];
    const [near, far] = cells.map((cell) => pixelsOf(this.#grid, cell));
    const east = a.y === b.y;
    for (let i = 0; i < (east ? near.height : near.width); i++) {
      const both = east
        ? this.#at(near.x + near.width - 1, near.y + i) && this.#at(far.x, far.y + i)
        : this.#at(near.x + i, near.y + near.height - 1) && this.#at(far.x + i, far.y);
      if (both) return true;
    }
    return false;
  }

  /** @param {number} x @param {number} y */
  #at(x, y) {
    const at = 4 * (y * this.#width + x);
    if (this.#pixels[at + 3] <= MOST_ALPHA_OF_NOTHING) return false;
    const apart = this.#background?.map((channel, i) => channel - this.#pixels[at + i]);
    return !apart || Math.hypot(...apart) > BACKGROUND_DISTANCE;
  }
}
