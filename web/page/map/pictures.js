/* The pixels of a node's image layers, fetched in blocks as they are drawn. A player's blocks hold only
 * revealed cells, so they are fetched again as the fog lifts. */
import { intersect, overlap } from "../sync/plane.js";
import { decodeImage } from "../ui/files.js";
import { reportUnlessQuiet } from "./list-source.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Replica } from "../sync/replica.js" */

/** @typedef {{name: string, area: Rect, scale: number, stale: boolean, image?: ImageBitmap}} Block */

/** The pixels to a cell that blocks come in, and those along a block. */
const SCALES = [8, 16, 32, 64, 128];
const BLOCK_PIXELS = 1024;
const MOST_KEPT = 40;

/** Whether a tile stands for its cell's part of a picture. @param {string} name */
export const isPicture = (name) => name.startsWith("picture#");

/** @param {string} name @param {Point} at @param {number} scale */
function keyOf(name, { x, y }, scale) {
  const cells = BLOCK_PIXELS / scale;
  return `${name} ${scale} ${Math.floor(x / cells)},${Math.floor(y / cells)}`;
}

export class Pictures {
  busy = false;
  /** The least recently drawn first. @type {Map<string, Block>} */
  #blocks = new Map();
  /** @type {Set<Block>} */
  #wanted = new Set();

  /** @param {Replica | undefined} replica @param {MapNode} node @param {(area: Rect) => void} spoil Has an area drawn again. */
  constructor(replica, node, spoil) {
    this.replica = replica;
    this.node = node;
    this.spoil = spoil;
  }

  /** Has blocks fetched again when they are next drawn. @param {Rect} [area] By default, all. */
  expire(area) {
    for (const block of this.#blocks.values()) {
      if (area && !overlap(block.area, area)) continue;
      block.stale = true;
      if (!area) this.spoil(block.area);
    }
  }

  /**
   * Where a cell's pixels are, at another scale until the right one has come.
   * @param {string} name @param {Point} at @param {number} side The pixels that it is drawn across.
   */
  find(name, at, side) {
    const best = this.#want(name, at, SCALES.find((scale) => scale >= side) ?? Math.max(...SCALES));
    const others = best.image ? [] : SCALES.map((each) => this.#blocks.get(keyOf(name, at, each)));
    const { image, area, scale } = others.findLast((block) => block?.image) ?? best;
    return (
      image && { image, left: (at.x - area.x) * scale, top: (at.y - area.y) * scale, side: scale }
    );
  }

  /** @param {string} name @param {Point} at @param {number} scale */
  #want(name, at, scale) {
    const key = keyOf(name, at, scale);
    const cells = BLOCK_PIXELS / scale;
    const [x, y] = [at.x, at.y].map((place) => Math.floor(place / cells) * cells);
    const area = intersect({ x, y, width: cells, height: cells }, this.node.record);
    const block = this.#blocks.get(key) ?? { name, area, scale, stale: true };
    this.#blocks.delete(key);
    this.#blocks.set(key, block);
    for (const oldest of this.#blocks.keys()) {
      if (this.#blocks.size <= MOST_KEPT) break;
      this.#blocks.delete(oldest);
    }
    if (block.stale) this.#wanted.add(block);
    if (block.stale && !this.busy) this.#fetch();
    return block;
  }

  async #fetch() {
    this.busy = true;
    for (const block of this.#wanted) {
      this.#wanted.delete(block);
      block.stale = false;
      const picture = { name: block.name, ...block.area, scale: block.scale };
      try {
        const result = await this.replica?.call("node.art", { node: this.node.id, picture });
        block.image = result && (await decodeImage(result.sheet));
      } catch (error) {
        reportUnlessQuiet(error);
      }
      this.spoil(block.area);
    }
    this.busy = false;
  }
}
