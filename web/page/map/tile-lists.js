/* Keeps the display lists of a node's tiles and regions, in squares, and knows which cells have changed
 * since each was made. */
import { contains, grow, intersect, overlap } from "../sync/plane.js";
import { extentOf, projectionOf } from "./projection.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { DisplayList, Sprite } from "./display-list.js" */
/** @import { ListSource } from "./list-source.js" */

/**
 * @typedef {{from: number, scale: number, cells: number}} Level
 * @typedef {object} Square
 * @property {Rect} area Of the plane.
 * @property {Rect} cells Those whose tiles may show there.
 * @property {DisplayList} list
 * @property {string} highlight What the list was asked to highlight.
 * @property {boolean} stale Whether the daemon may now have another.
 * @property {boolean} touched Whether any cell may differ from the next two.
 * @property {Uint32Array} stacks For each cell, a hash of the tiles that the list shows there.
 * @property {Uint32Array} links
 */

/** From so many pixels a cell on the screen, lists are made at `scale`, for squares of `cells`. Each
 * square holds whole chunks of the terrain. @type {Level[]} */
const LEVELS = [
  { from: 32, scale: 64, cells: 16 },
  { from: 12, scale: 16, cells: 32 },
  { from: 8, scale: 7, cells: 32 },
  { from: 0, scale: 4, cells: 128 },
];
/** A request has so few squares that the daemon is soon free for an edit. */
const MOST_ASKED = 16;
/** The daemon's limit for one request. */
const MOST_CELLS = 524288;
const LEAST_KEPT = 400;
/** Lists are fetched this many pixels ahead of the view. */
const AHEAD = 400;

/** @param {number} side */
const levelFor = (side) => LEVELS.find(({ from }) => side >= from) ?? LEVELS[0];

/** @param {Level} level @param {Point} at */
const keyOf = ({ from, cells }, { x, y }) =>
  `${from}:${Math.floor(x / cells)},${Math.floor(y / cells)}`;

/**
 * A hash of the shown tiles on each cell of an area, in reading order.
 * @param {MapNode} node @param {Rect} area @param {"get" | "truth"} read With or without guesses.
 */
function hashStacks(node, area, read) {
  const hashes = new Uint32Array(area.width * area.height);
  const planes = node.layers.filter(({ shown }) => shown).map(({ paint }) => paint);
  for (const plane of [...planes, node.sketch].filter((each) => each.touches(area)))
    for (let y = 0, i = 0; y < area.height; y++)
      for (let x = 0; x < area.width; x++, i++) {
        const cell = plane[read](area.x + x, area.y + y);
        if (cell) hashes[i] = Math.imul(hashes[i] + 1, 0x9e3779b1) ^ cell;
      }
  return hashes;
}

export class TileLists {
  /** The least recently wanted first. @type {Map<string, Square>} */
  #squares = new Map();
  /** How far over the plane a changed tile may show. */
  #margin = 0;
  /** What the lists show for each tile, by name. @type {Map<string, Sprite>} */
  sprites = new Map();

  /**
   * @param {MapNode} node @param {ListSource} source @param {string} theme
   * @param {(area: Rect) => void} spoil Has an area drawn again.
   */
  constructor(node, source, theme, spoil) {
    this.node = node;
    this.projection = projectionOf(node.record);
    this.extent = extentOf(node.record);
    this.source = source;
    this.theme = theme;
    this.spoil = spoil;
  }

  /** Notes that cells have changed, by a guess or by the daemon's word. @param {Rect} [area] By default, any. */
  touch(area) {
    for (const square of this.#squares.values())
      square.touched ||= !area || overlap(square.cells, area);
  }

  /** Has the lists asked for again that a change of tiles may alter. @param {Rect} [area] By default, all. */
  expire(area) {
    const reached = area && grow(this.projection.bounds(area), this.#margin);
    for (const square of this.#squares.values())
      square.stale ||= !reached || overlap(square.area, reached);
  }

  /** The square with the best list that covers a chunk. @param {Rect} area @param {number} side */
  find(area, side) {
    const last = { x: area.x + area.width - 1, y: area.y + area.height - 1 };
    return [levelFor(side), ...LEVELS]
      .map((level) => this.#squares.get(keyOf(level, area)))
      .find((square) => square && contains(square.area, last));
  }

  /** The squares with the best lists of part of the plane. @param {Rect} cells @param {number} side */
  over(cells, side) {
    const found = this.#areasOver(cells, levelFor(side)).map((area) => this.find(area, side));
    return [...new Set(found)].filter((square) => square !== undefined);
  }

  /** Those of some cells whose tiles, and whose links, are not as a square's list has them. @param {Square} square @param {Rect} cells */
  changes(square, cells) {
    /** @type {{tiles: Point[], links: Point[]}} */
    const changed = { tiles: [], links: [] };
    const area = intersect(cells, square.cells);
    if (!square.touched || area.width <= 0 || area.height <= 0) return changed;
    const stacks = hashStacks(this.node, area, "get");
    for (let y = area.y, i = 0; y < area.y + area.height; y++)
      for (let x = area.x; x < area.x + area.width; x++, i++) {
        const place = (y - square.cells.y) * square.cells.width + x - square.cells.x;
        if (stacks[i] !== square.stacks[place]) changed.tiles.push({ x, y });
        if (this.node.links.get(x, y) !== square.links[place]) changed.links.push({ x, y });
      }
    return changed;
  }

  /**
   * Asks for what a view lacks, and returns whether it has all that it can get.
   * @param {Rect} cells The part of the plane that is in view. @param {number} side Pixels to a cell. @param {string} highlight
   */
  want(cells, side, highlight) {
    const level = levelFor(side);
    const around = this.#areasOver(grow(cells, Math.ceil(AHEAD / side)), level);
    const lacking = around.filter((area) => {
      const key = keyOf(level, area);
      const square = this.#squares.get(key);
      if (square && this.#squares.delete(key)) this.#squares.set(key, square);
      return !square || square.stale || square.highlight !== highlight;
    });
    const seen = lacking.filter((area) => overlap(area, cells));
    if (lacking.length) {
      const { width, height } = this.projection.cellsIn({
        x: 0,
        y: 0,
        width: level.cells,
        height: level.cells,
      });
      const most = Math.max(1, Math.min(MOST_ASKED, Math.floor(MOST_CELLS / width / height)));
      this.#fetch((seen.length ? seen : lacking).slice(0, most), level, highlight);
    }
    for (const key of this.#squares.keys()) {
      if (this.#squares.size <= Math.max(LEAST_KEPT, 2 * around.length)) break;
      this.#squares.delete(key);
    }
    return !seen.length || !this.source.reachable;
  }

  /** @param {Rect} cells @param {Level} level */
  #areasOver(cells, { cells: step }) {
    const { x: left, y: top, width, height } = intersect(cells, this.extent);
    /** @type {Rect[]} */
    const areas = [];
    for (let y = Math.floor(top / step) * step; height > 0 && y < top + height; y += step)
      for (let x = Math.floor(left / step) * step; width > 0 && x < left + width; x += step)
        areas.push(intersect({ x, y, width: step, height: step }, this.extent));
    return areas;
  }

  /** @param {Rect[]} areas @param {Level} level @param {string} highlight */
  #fetch(areas, level, highlight) {
    const wanted = areas.map((area) => ({
      area,
      list: this.#squares.get(keyOf(level, area))?.list,
    }));
    const params = {
      ...{ scale: level.scale, layers: ["tiles", "regions"] },
      ...{ theme: this.theme || undefined, highlight: highlight || undefined },
    };
    this.source.fetch(wanted, params, (lists, { margin, current }) => {
      // A tile that changes the margin may have altered lists that were thought safe.
      if (margin !== this.#margin) this.expire();
      this.#margin = margin;
      lists.forEach((list, i) =>
        this.#keep(keyOf(level, areas[i]), areas[i], list, highlight, !current),
      );
    });
  }

  /** @param {string} key @param {Rect} area @param {DisplayList} list @param {string} highlight @param {boolean} stale */
  #keep(key, area, list, highlight, stale) {
    const { node } = this;
    const before = this.#squares.get(key);
    const { projection } = this;
    const near = intersect(
      projection.cellsIn(grow(area, projection.square ? 0 : this.#margin)),
      node.record,
    );
    const cells = { ...near, width: Math.max(0, near.width), height: Math.max(0, near.height) };
    const links = new Uint32Array(cells.width * cells.height);
    for (let i = node.links.touches(cells) ? 0 : Infinity; i < links.length; i++)
      links[i] = node.links.truth(
        cells.x + (i % cells.width),
        cells.y + Math.floor(i / cells.width),
      );
    const planes = [node.links, node.sketch, ...node.layers.map(({ paint }) => paint)];
    const touched = planes.some((plane) => plane.hasGuesses);
    const stacks = hashStacks(node, cells, "truth");
    this.#squares.set(key, { area, cells, list, highlight, stale, touched, stacks, links });
    for (const sprite of list.sprites) if (sprite.tile) this.sprites.set(sprite.tile, sprite);
    if (list !== before?.list || before.touched) this.spoil(area);
  }
}
