/* The pixels of a node's image layers, as a pyramid of blocks that are fetched as they come into view.
 * A player's blocks hold only what has been seen, so those where the fog has moved are fetched again. */
import { grow, intersect, nameOf, overlap } from "../sync/plane.js";
import { decodeImage } from "../ui/files.js";
import { reportUnlessQuiet } from "./list-source.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Rect } from "../sync/plane.js" */
/** @import { Replica } from "../sync/replica.js" */

/**
 * @typedef {object} Block
 * @property {string} name
 * @property {Rect} area
 * @property {number} scale Pixels to a cell.
 * @property {boolean} stale Whether it has to be fetched.
 * @property {boolean} [coming]
 * @property {ImageBitmap} [image]
 */

const BLOCK_PIXELS = 512;
const LARGEST_SCALE = 256;
/** A block is stretched by up to this much before the next finer one is asked for. */
const MOST_STRETCH = 1.15;
const LEAST_KEPT = 128;
const MOST_IN_FLIGHT = 4;
/** Blocks are fetched this many pixels ahead of the view. */
const AHEAD = 300;
/** Stand-ins are this many times coarser, so a few cover far more than the view. */
const STAND_IN = 8;
/** How many cells away the fog or a wall has a say in a player's pixel. */
const REACH = 2;
const GROUND = "picture#0";

/** Whether a tile stands for its cell's part of a picture. @param {string} name */
export const isPicture = (name) => name.startsWith("picture#");

/** @param {MapNode} node */
const shownLayers = (node) => node.layers.filter(({ shown }) => shown);

/** Whether the GM's node has an image layer, or a player's has its tiles. @param {MapNode} node */
export function showsPicture(node) {
  if (shownLayers(node).some(({ record }) => record.kind === "image")) return true;
  // Every revealed cell has them, so one will tell.
  let cell = { x: 0, y: 0 };
  node.revealed.each((x, y) => (cell = { x, y }));
  return node.stack(cell).some(({ name }) => isPicture(name));
}

/** @param {number} side The pixels that a cell is drawn across. */
const scaleFor = (side) =>
  Math.min(LARGEST_SCALE, 2 ** Math.max(0, Math.ceil(Math.log2(side / MOST_STRETCH))));

export class Pictures {
  /** The least recently used first. @type {Map<string, Block>} */
  #blocks = new Map();
  /** The pictures that have been drawn. @type {Set<string>} */
  #names = new Set();
  /** What the view lacks, the most urgent first. @type {Block[]} */
  #wanted = [];
  /** @type {{cells: Rect, side: number, zooming: boolean} | undefined} */
  #view;
  /** The blocks in view, at its own scale. @type {Block[]} */
  #shown = [];
  #inFlight = 0;
  /** The first answer waits for the picture to be decoded, and more requests would only wait too. */
  #answered = false;

  /**
   * @param {Replica | undefined} replica @param {MapNode} node
   * @param {boolean} blind Whether it is a player's. @param {(area: Rect) => void} spoil Has an area drawn again.
   */
  constructor(replica, node, blind, spoil) {
    this.replica = replica;
    this.node = node;
    this.blind = blind;
    this.spoil = spoil;
  }

  /** Whether blocks that are in view are yet to come. */
  get busy() {
    return this.#shown.some(({ stale, coming }) => stale || coming);
  }

  /** Has blocks fetched again when they are next in view. @param {Rect} [area] By default, all. */
  expire(area) {
    for (const block of this.#blocks.values())
      block.stale ||= !area || overlap(block.area, grow(area, REACH));
  }

  /** The picture that lies under all tiles in an area, if any. @param {Rect} area */
  groundOf(area) {
    const lowest = shownLayers(this.node).find(({ record }) => record.kind !== "group");
    if (!lowest || !this.blind) return lowest?.record.kind === "image" ? GROUND : undefined;
    const near = grow(area, 1);
    for (let y = near.y; lowest.paint.touches(near) && y < near.y + near.height; y++)
      for (let x = near.x; x < near.x + near.width; x++)
        if (nameOf(lowest.paint.get(x, y)) === GROUND) return GROUND;
    return undefined;
  }

  /** Asks for what a view lacks. @param {Rect} cells Those in view. @param {number} side Pixels to a cell. @param {boolean} zooming */
  look(cells, side, zooming) {
    this.#view = { cells, side, zooming };
    if (!this.#names.size) return;
    const scale = scaleFor(side);
    const coarse = Math.max(1, scale / STAND_IN);
    const middle = { x: cells.x + cells.width / 2, y: cells.y + cells.height / 2 };
    /** @param {Block} block */
    const distance = ({ area }) =>
      Math.hypot(area.x + area.width / 2 - middle.x, area.y + area.height / 2 - middle.y);
    /** @param {Rect} area @param {number} scale */
    const over = (area, scale) =>
      [...this.#names]
        .flatMap((name) => this.#over(name, area, scale))
        .sort((a, b) => distance(a) - distance(b));
    const around = grow(cells, Math.ceil(AHEAD / side));
    const standIns = over(around, coarse);
    const fine = zooming ? [] : over(around, scale);
    this.#shown = fine.filter(({ area }) => overlap(area, cells));
    // A stand-in that has once come is the least urgent.
    const lacking = standIns.filter(({ image }) => !image);
    const all = new Set([...lacking, ...this.#shown, ...fine, ...standIns]);
    this.#wanted = [...all].filter(({ stale }) => stale);
    this.#trim(Math.max(LEAST_KEPT, 2 * all.size));
    this.#fetchSome();
  }

  /**
   * Draws some cells of a picture, from coarser or finer blocks until the right ones have come.
   * @param {CanvasRenderingContext2D} context @param {string} name @param {Rect} cells @param {Rect} box
   */
  draw(context, name, cells, box) {
    if (!this.#names.has(name)) {
      this.#names.add(name);
      if (this.#view) this.look(this.#view.cells, this.#view.side, this.#view.zooming);
    }
    const side = box.width / cells.width;
    /** @param {Block} block @param {Rect} within */
    const show = ({ image, area, scale }, within) => {
      const { x, y, width, height } = intersect(area, within);
      const [left, top] = [box.x + (x - cells.x) * side, box.y + (y - cells.y) * side];
      const from = /** @type {const} */ ([(x - area.x) * scale, (y - area.y) * scale]);
      if (image)
        context.drawImage(
          image,
          ...from,
          width * scale,
          height * scale,
          left,
          top,
          width * side,
          height * side,
        );
    };
    for (const block of this.#over(name, cells, scaleFor(side))) {
      const part = intersect(block.area, cells);
      for (const each of block.image ? [block] : this.#standIns(block, part)) show(each, part);
    }
  }

  /** The blocks of the nearest scale that has all of some cells. @param {Block} block @param {Rect} cells */
  #standIns({ name, scale }, cells) {
    const scales = [2 * scale, 4 * scale].filter((finer) => finer <= LARGEST_SCALE);
    for (let coarser = scale / 2; coarser >= 1; coarser /= 2) scales.push(coarser);
    for (const each of scales) {
      const blocks = this.#squares(name, cells, each).map(({ key }) => this.#blocks.get(key));
      if (blocks.every((block) => block?.image)) return /** @type {Block[]} */ (blocks);
    }
    return [];
  }

  /** The squares over some cells, but for those of which a player has seen nothing. @param {string} name @param {Rect} cells @param {number} scale */
  #squares(name, cells, scale) {
    const { record, revealed } = this.node;
    const step = BLOCK_PIXELS / scale;
    const { x: left, y: top, width, height } = intersect(cells, record);
    const squares = [];
    for (let y = Math.floor(top / step) * step; height > 0 && y < top + height; y += step)
      for (let x = Math.floor(left / step) * step; width > 0 && x < left + width; x += step) {
        const area = intersect({ x, y, width: step, height: step }, record);
        if (!this.blind || revealed.touches(grow(area, 1)))
          squares.push({ key: `${name} ${scale} ${x},${y}`, area });
      }
    return squares;
  }

  /** The blocks of those squares, which become the most recently used. @param {string} name @param {Rect} cells @param {number} scale */
  #over(name, cells, scale) {
    return this.#squares(name, cells, scale).map(({ key, area }) => {
      const block = this.#blocks.get(key) ?? { name, area, scale, stale: true };
      this.#blocks.delete(key);
      this.#blocks.set(key, block);
      return block;
    });
  }

  /** @param {number} most */
  #trim(most) {
    for (const [key, block] of this.#blocks) {
      if (this.#blocks.size <= most) return;
      block.image?.close();
      this.#blocks.delete(key);
    }
  }

  #fetchSome() {
    for (const block of this.#wanted) {
      if (this.#inFlight >= (this.#answered ? MOST_IN_FLIGHT : 1)) return;
      if (block.stale && !block.coming) this.#fetch(block);
    }
  }

  /** @param {Block} block */
  async #fetch(block) {
    const { name, area, scale } = block;
    Object.assign(block, { stale: false, coming: true });
    this.#inFlight++;
    try {
      const picture = { name, ...area, scale, lossy: true };
      const result = await this.replica?.call("node.art", { node: this.node.id, picture });
      const image = result && (await decodeImage(result.sheet));
      block.image?.close();
      block.image = image;
    } catch (error) {
      reportUnlessQuiet(error);
    }
    block.coming = false;
    this.#inFlight--;
    this.#answered = true;
    this.#fetchSome();
    this.spoil(area);
  }
}
