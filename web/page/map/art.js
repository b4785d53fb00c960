/* What each tile looks like: the catalog's art, a node's own sheets, or a glyph. */
import { cellOf, flipsOf, nameOf } from "../sync/plane.js";
import { decodeImage } from "../ui/files.js";
import { FONTS, surface } from "./ink.js";
/** @import { Link } from "../sync/link.js" */
/** @import { Traits } from "../shell/tile-traits.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Entry, Rect } from "../sync/plane.js" */

/**
 * @typedef {{color: string, rank: number, sea: boolean}} Ground
 * @typedef {{name: string, id: number, meaning?: string, glyph: string, gemap: string,
 *   family?: string, ground?: Ground, group?: string, traits: Traits}} Tile
 * @typedef {Rect & {offsetX?: number, offsetY?: number}} Cutting
 * @typedef {{image: ImageBitmap, tileWidth: number, tileHeight: number,
 *   tiles: Map<string, Cutting>}} Sheet
 * @typedef {{image: HTMLCanvasElement, x: number, y: number}} Raster Its place is from the cell's corner.
 */

/** Rasters are kept for this many sizes of cell. */
const KEPT_SIZES = 6;
/** Sheets with smaller tiles than this are pixel art, and are enlarged with hard edges. */
const SMOOTH_FROM = 64;
/** The most cells that a tile's art is followed beyond its own. */
const MOST_REACH = 16;

/** The built-in tiles. */
export class Catalog {
  /** @param {Link} link */
  static async load(link) {
    const result = await link.call("catalog.get", { zoom: 2 });
    return new Catalog(result, await decodeImage(result.sheet));
  }

  /** @param {any} result @param {ImageBitmap} image */
  constructor({ tiles, meanings, families, themes, side, columns }, image) {
    /** @type {Map<string, Tile>} */
    this.tiles = new Map(tiles.map((/** @type {Tile} */ tile) => [tile.name, tile]));
    /** What each meaning does unless a tile says otherwise. @type {Record<string, Traits>} */
    this.meanings = meanings;
    /**
     * The pieces of walls, roads and the like, by the sides on which they run on.
     * @type {Record<string, {tile: string, flips: number}[]>}
     */
    this.families = families;
    /** @type {Record<string, Record<string, string[]>>} */
    this.themes = themes;
    /** @type {Sheet} */
    this.sheet = { image, tileWidth: side, tileHeight: side, tiles: new Map() };
    for (const { name, id } of this.tiles.values()) {
      const [x, y] = [(id % columns) * side, Math.floor(id / columns) * side];
      this.sheet.tiles.set(name, { x, y, width: side, height: side });
    }
  }

  /** The first tile that has a meaning. @param {string | undefined} meaning */
  modelOf(meaning) {
    return meaning ? [...this.tiles.values()].find((tile) => tile.meaning === meaning) : undefined;
  }
}

/** @param {any} result A result of `node.art`. @returns {Promise<Sheet | undefined>} */
export async function readSheet({ sheet, tileWidth, tileHeight, tiles }) {
  if (!sheet) return undefined;
  const image = await decodeImage(sheet);
  return { image, tileWidth, tileHeight, tiles: new Map(Object.entries(tiles)) };
}

/** Draws the tiles of one node in one look, each once for a size. */
export class Art {
  /** @type {Map<number, Map<number, Raster>>} */
  #rasters = new Map();
  /** @type {Map<number, Map<number, Uint8ClampedArray>>} */
  #pixels = new Map();
  /** @type {Map<number, Ground | null>} */
  #grounds = new Map();
  /** How many cells a tile's art may cover beyond its own. */
  reach = 0;

  /**
   * @param {Catalog} catalog
   * @param {{node?: MapNode, sheet?: Sheet, theme?: string, onMissing?: (name: string) => void}} [options]
   *   With a `theme` every tile is a glyph. `onMissing` hears of tiles that no sheet has.
   */
  constructor(catalog, { node, sheet, theme, onMissing } = {}) {
    this.catalog = catalog;
    this.node = node;
    this.sheet = sheet;
    this.theme = theme;
    this.onMissing = onMissing;
    if (!sheet || theme) return;
    for (const { width, height, offsetX = 0, offsetY = 0 } of sheet.tiles.values()) {
      const across = (width + Math.abs(offsetX)) / sheet.tileWidth;
      const down = (height + Math.abs(offsetY)) / sheet.tileHeight;
      this.reach = Math.min(
        MOST_REACH,
        Math.max(this.reach, Math.ceil(Math.max(across, down)) - 1),
      );
    }
  }

  /** The biome of a cell, if it is drawn with the built-in art. @param {number} cell */
  ground(cell) {
    let ground = this.#grounds.get(cell);
    if (ground === undefined) {
      const name = nameOf(cell);
      const own = this.theme || this.sheet?.tiles.has(name);
      ground = (!own && this.catalog.tiles.get(name)?.ground) || null;
      this.#grounds.set(cell, ground);
    }
    return ground;
  }

  /** @param {number} cell @param {number} side Pixels to a cell. */
  raster(cell, side) {
    let rasters = this.#rasters.get(side);
    if (!rasters) {
      if (this.#rasters.size >= KEPT_SIZES) this.#rasters.delete([...this.#rasters.keys()][0]);
      this.#rasters.set(side, (rasters = new Map()));
    }
    let raster = rasters.get(cell);
    if (!raster) rasters.set(cell, (raster = this.#rasterize(cell, side)));
    return raster;
  }

  /** A tile squeezed into a few pixels, as RGBA. @param {number} cell @param {number} side */
  pixels(cell, side) {
    let known = this.#pixels.get(side);
    if (!known) this.#pixels.set(side, (known = new Map()));
    let pixels = known.get(cell);
    if (!pixels) {
      const context = surface(side, side, { willReadFrequently: true });
      context.imageSmoothingQuality = "high";
      context.drawImage(this.raster(cell, 8).image, 0, 0, side, side);
      known.set(cell, (pixels = context.getImageData(0, 0, side, side).data));
    }
    return pixels;
  }

  /**
   * Draws a tile to fill a box.
   * @param {CanvasRenderingContext2D} context @param {Entry} name @param {Rect} box
   */
  draw(context, name, { x, y, width, height }) {
    const side = Math.max(1, Math.round(width * context.getTransform().a));
    context.drawImage(this.raster(cellOf(name), side).image, x, y, width, height);
  }

  /** A small picture of a tile, for a panel. @param {Entry} name @param {number} size In CSS pixels. */
  swatch(name, size) {
    const side = Math.round(size * devicePixelRatio);
    const context = surface(side, side);
    this.draw(context, name, { x: 0, y: 0, width: side, height: side });
    context.canvas.className = "swatch";
    context.canvas.style.width = context.canvas.style.height = `${size}px`;
    return context.canvas;
  }

  /** @param {number} cell @param {number} side @returns {Raster} */
  #rasterize(cell, side) {
    const name = nameOf(cell);
    const sheet = [this.sheet, this.catalog.sheet].find((each) => each?.tiles.has(name));
    const cutting = sheet?.tiles.get(name);
    if (!sheet) this.onMissing?.(name);
    if (this.theme || !sheet || !cutting) return { image: this.#glyph(name, side), x: 0, y: 0 };

    const flips = flipsOf(cell);
    const [across, down] = [side / sheet.tileWidth, side / sheet.tileHeight];
    const [wide, tall] =
      flips & 2 ? [cutting.height, cutting.width] : [cutting.width, cutting.height];
    const context = surface(Math.round(wide * across), Math.round(tall * down));
    const { width, height } = context.canvas;
    // Cut out first: scaling straight from the sheet would take in the neighbours' edges.
    const piece = surface(cutting.width, cutting.height);
    piece.drawImage(sheet.image, -cutting.x, -cutting.y);
    context.imageSmoothingEnabled = across < 1 || sheet.tileWidth >= SMOOTH_FROM;
    context.imageSmoothingQuality = "high";
    context.translate(width / 2, height / 2);
    context.scale(flips & 8 ? -width : width, flips & 4 ? -height : height);
    if (flips & 2) context.transform(0, 1, 1, 0, 0, 0);
    context.drawImage(piece.canvas, -0.5, -0.5, 1, 1);
    return {
      image: context.canvas,
      x: Math.round((cutting.offsetX ?? 0) * across),
      y: side - height + Math.round((cutting.offsetY ?? 0) * down),
    };
  }

  /** @param {string} name @param {number} side */
  #glyph(name, side) {
    const own = this.node?.tiles.get(name);
    const tile = this.catalog.tiles.get(name) ?? this.catalog.modelOf(own?.meaning);
    const theme = this.catalog.themes[this.theme ?? ""] ?? Object.values(this.catalog.themes)[0];
    const [ink, paper] = theme[tile?.gemap ?? "?"] ?? theme["?"];
    const context = surface(side, side);
    context.fillStyle = paper;
    context.fillRect(0, 0, side, side);
    context.font = `${side * 0.78}px ${FONTS.mono}`;
    Object.assign(context, { fillStyle: ink, textAlign: "center", textBaseline: "middle" });
    context.fillText(own?.glyph ?? tile?.glyph ?? "?", side / 2, side * 0.54, side);
    return context.canvas;
  }
}
