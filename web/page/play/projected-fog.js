/* The fog over part of an isometric, staggered or hex map. A cell's shade covers its shape and the art
 * of its tiles, so that a tall wall is in the light or in the dark as a whole. */
import { cellsOver, shapeOf, tileItem, withOverhang } from "../map/cell-shapes.js";
import { spriteOf } from "../map/display-list.js";
import { surface } from "../map/ink.js";
import { cellRect, cellsOf, contains, grow, intersect, overlap, union } from "../sync/plane.js";
/** @import { MapView } from "../map/view.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Shades } from "./fog-mask.js" */

/** The mask is painted in blocks of this many pixels, most of which have one shade. */
const BLOCK = 128;
/** With fewer pixels than this across a tile, each pixel just has the shade of its cell. */
const LEAST_SHAPED = 8;
const MOST_GRAIN = 128;
/** How high `core/draw/projected` raises a built-in wall, as a share of a diamond's height. */
const WALL_HEIGHT = 0.45;
const CLEAR = [0, 0, 0, 0];

/** The mask's pixels across a tile, for a zoom. @param {number} scale */
export const grainFor = (scale) =>
  Math.min(MOST_GRAIN, 2 ** Math.max(0, Math.floor(Math.log2(scale))));

/** @param {number[]} shade */
const colorOf = ([red, green, blue, alpha]) => `rgb(${red} ${green} ${blue} / ${alpha})`;

export class ProjectedFog {
  /** The part of the plane that has changed since it was painted. @type {Rect | undefined} */
  #stale;
  /** Tiles' outlines, filled with a shade. @type {Map<string, HTMLCanvasElement>} */
  #silhouettes = new Map();
  #art;
  #projection;
  #shades;
  #context;

  /**
   * @param {MapView} view @param {MapNode} node @param {Rect} area Of the plane. @param {number} grain
   * @param {Shades} shades
   */
  constructor(view, node, area, grain, shades) {
    this.view = view;
    this.node = node;
    this.area = area;
    this.grain = grain;
    this.#art = view.art;
    this.#projection = view.projection;
    // Players get no tiles there, and a solid shade would cut the tops off those in front.
    this.#shades = shades.hidden[3] < 1 ? shades : { ...shades, hidden: CLEAR };
    this.#stale = area;
    this.#context = surface(area.width * grain, area.height * grain);
  }

  /** Has some cells painted again, by default all. @param {Rect} [cells] */
  spoil(cells) {
    const area = cells && this.#around(this.#projection.bounds(cells));
    this.#stale = union(this.#stale, area ?? this.area);
  }

  /** The picture as it was last painted. */
  get image() {
    return this.#context.canvas;
  }

  /** Paints what has changed. */
  update() {
    const { area, grain, view } = this;
    if (view.art !== this.#art) {
      this.#art = view.art;
      this.#silhouettes.clear();
      this.spoil();
    }
    const stale = this.#stale;
    const step = BLOCK / grain;
    this.#stale = undefined;
    for (let y = area.y; stale && y < area.y + area.height; y += step)
      for (let x = area.x; x < area.x + area.width; x += step) {
        const block = intersect({ x, y, width: step, height: step }, area);
        if (overlap(block, stale)) this.#paint(block);
      }
  }

  /** @param {Rect} area */
  #around(area) {
    const projection = this.#projection;
    return grow(withOverhang(projection, this.#art, area), WALL_HEIGHT * projection.cell.height);
  }

  /** @param {Point} cell */
  #shadeOf(cell) {
    const { revealed, sight, rules, record } = this.node;
    if (!contains(record, cell)) return CLEAR;
    if (!revealed.get(cell.x, cell.y)) return this.#shades.hidden;
    return rules?.lineOfSight && !sight.get(cell.x, cell.y) ? this.#shades.remembered : CLEAR;
  }

  /** The shade of some cells, if they have just one. @param {Rect} cells */
  #soleShade(cells) {
    const { revealed, record } = this.node;
    const first = this.#shadeOf(cells);
    const { width, height } = intersect(cells, record);
    if (width <= 0 || height <= 0) return CLEAR;
    if (width === cells.width && height === cells.height && !revealed.touches(cells)) return first;
    for (const cell of cellsOf(cells)) if (this.#shadeOf(cell) !== first) return undefined;
    return first;
  }

  /** @param {Rect} block */
  #paint(block) {
    const { area, grain } = this;
    const [context, projection] = [this.#context, this.#projection];
    const around = this.#around(block);
    const sole = this.#soleShade(projection.cellsIn(around));
    const [left, top] = [(block.x - area.x) * grain, (block.y - area.y) * grain];
    if (!sole && grain < LEAST_SHAPED) return context.putImageData(this.#plot(block), left, top);
    context.save();
    context.beginPath();
    context.rect(left, top, block.width * grain, block.height * grain);
    context.clip();
    context.clearRect(left, top, BLOCK, BLOCK);
    if (sole)
      Object.assign(context, { fillStyle: colorOf(sole) }).fillRect(left, top, BLOCK, BLOCK);
    else this.#paintCells(cellsOver(projection, around, this.node.record));
    context.restore();
  }

  /** @param {Rect} block */
  #plot(block) {
    const { grain } = this;
    const image = new ImageData(block.width * grain, block.height * grain);
    for (let y = 0, i = 0; y < image.height; y++)
      for (let x = 0; x < image.width; x++, i += 4) {
        const point = { x: block.x + (x + 0.5) / grain, y: block.y + (y + 0.5) / grain };
        const shade = this.#shadeOf(this.#projection.cellAt(point));
        image.data.set(shade, i);
        image.data[i + 3] = 255 * shade[3];
      }
    return image;
  }

  /** @param {Point[]} cells From the back to the front. */
  #paintCells(cells) {
    const { area, grain, node } = this;
    const placing = { x: -area.x * grain, y: -area.y * grain, scale: grain };
    // Shades that add up where they meet leave no seam.
    this.#context.globalCompositeOperation = "lighter";
    for (const shade of Object.values(this.#shades).filter((each) => each !== CLEAR)) {
      const shaded = cells.filter((cell) => this.#shadeOf(cell) === shade).map(cellRect);
      this.#context.fillStyle = colorOf(shade);
      this.#context.fill(shapeOf(this.#projection, shaded, placing));
    }
    for (const { id, paint } of node.layers.filter(({ shown }) => shown))
      for (const cell of cells) this.#paintTile(paint.get(cell.x, cell.y), cell, id);
  }

  /** Puts a cell's shade in place of whatever is behind one of its tiles. @param {number} tile @param {Point} at @param {string} layer */
  #paintTile(tile, at, layer) {
    const { area, grain } = this;
    const context = this.#context;
    if (!tile) return;
    const shade = this.#shadeOf(at);
    const { art, builtIn = "" } = spriteOf(this.#art.plain(tile).cell);
    if (this.#projection.diamond && this.#art.catalog.tiles.get(builtIn)?.meaning === "wall")
      return this.#paintBlock(at, shade);
    if (!art || !this.#art.reach) return;
    const item = tileItem(this.#projection, this.#art, tile, at, layer);
    // Tiles lap over their boxes, so that no seam shows.
    const [x, y] = [(item.x - area.x) * grain, (item.y - area.y) * grain].map(Math.floor);
    const [width, height] = [item.width, item.height].map((side) => Math.ceil(side * grain) + 1);
    const bitmap = this.#art.bitmap(item.cells[0], width, height);
    context.globalCompositeOperation = "destination-out";
    context.drawImage(bitmap, x, y);
    if (shade === CLEAR) return;
    context.globalCompositeOperation = "lighter";
    context.drawImage(this.#silhouette(`${item.cells[0]} ${shade}`, bitmap, shade), x, y);
  }

  /** The same for a built-in wall, which is a block. @param {Point} at @param {number[]} shade */
  #paintBlock(at, shade) {
    const { area, grain } = this;
    const context = this.#context;
    const [top, right, bottom, left] = this.#projection.corners(at);
    const rise = WALL_HEIGHT * this.#projection.cell.height;
    const raised = [left, top, right].map(({ x, y }) => ({ x, y: y - rise }));
    context.beginPath();
    for (const { x, y } of [...raised, right, bottom, left])
      context.lineTo((x - area.x) * grain, (y - area.y) * grain);
    Object.assign(context, {
      globalCompositeOperation: "destination-out",
      fillStyle: "#000",
    }).fill();
    Object.assign(context, {
      globalCompositeOperation: "lighter",
      fillStyle: colorOf(shade),
    }).fill();
  }

  /** @param {string} key @param {HTMLCanvasElement} bitmap @param {number[]} shade */
  #silhouette(key, bitmap, shade) {
    const known = this.#silhouettes.get(key);
    if (known) return known;
    const context = surface(bitmap.width, bitmap.height);
    context.drawImage(bitmap, 0, 0);
    Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: colorOf(shade) });
    context.fillRect(0, 0, bitmap.width, bitmap.height);
    this.#silhouettes.set(key, context.canvas);
    return context.canvas;
  }
}
