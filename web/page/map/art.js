/* The bitmaps of sprites: from the catalog's art, a node's own sheets, or glyphs. */
import { cellOf, flipsOf, nameOf } from "../sync/plane.js";
import { decodeImage } from "../ui/files.js";
import { drawText } from "./canvas-pen.js";
import { spriteCell, spriteOf } from "./display-list.js";
import { FONTS, surface } from "./ink.js";
import { isPicture } from "./pictures.js";
import { standInFor } from "./tile-names.js";
/** @import { Link } from "../sync/link.js" */
/** @import { Traits } from "../shell/tile-traits.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Entry, Point, Rect } from "../sync/plane.js" */
/** @import { Pictures } from "./pictures.js" */
/** @import { ImagesItem, Sprite } from "./display-list.js" */

/**
 * @typedef {{name: string, id: number, meaning?: string, glyph: string, gemap: string,
 *   family?: string, shore?: boolean, gap?: boolean, group?: string, traits: Traits,
 *   covering?: boolean, litter?: boolean, prop?: {name: string, width: number, height: number}}} Tile
 * @typedef {Rect & {offsetX?: number, offsetY?: number}} Cutting
 * @typedef {{id: string, set: string, type: string, name?: string, icon?: string}} Terrain
 *   A colour of a Wang set. One without a name erases the set.
 * @typedef {{image: ImageBitmap, tileWidth: number, tileHeight: number,
 *   tiles: Map<string, Cutting>, terrains?: Terrain[], offsets?: Record<string, Point>}} Sheet
 *   The offsets are those of layers, by id.
 * @typedef {{cell: number, box?: Rect}} PlainTile Its box is in cells, if it is not just its own.
 */

/** Past this many pixels in all, bitmaps are forgotten and made again as they are needed. */
const MOST_KEPT_PIXELS = 16e6;
/** The side of the square that a glyph is measured in. */
const GLYPH_SIDE = 64;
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
export async function readSheet({ sheet, tileWidth, tileHeight, tiles, terrains, offsets }) {
  if (!sheet) return undefined;
  const image = await decodeImage(sheet);
  return { image, tileWidth, tileHeight, tiles: new Map(Object.entries(tiles)), terrains, offsets };
}

/** Makes the bitmaps of one node in one look, each once for a size. */
export class Art {
  /** By size and shape, and then by an item's cell. @type {Map<number | string, Map<number, HTMLCanvasElement>>} */
  #bitmaps = new Map();
  #keptPixels = 0;
  /** By side, and then by an item's cell. @type {Uint8ClampedArray[][]} */
  #pixels = [];
  /** By a plane's cell. @type {Map<number, PlainTile>} */
  #plain = new Map();
  /** How many cells a tile's art may cover beyond its own. */
  reach = 0;

  /**
   * @param {Catalog} catalog
   * @param {{node?: MapNode, sheet?: Sheet, theme?: string, sprites?: Map<string, Sprite>,
   *   pictures?: Pictures, onMissing?: (name: string) => void}} [options] With a `theme` every tile is a glyph. `sprites` are
   *   those that lists have shown, by tile. `onMissing` hears of tiles that no sheet has.
   */
  constructor(catalog, { node, sheet, theme, sprites, pictures, onMissing } = {}) {
    this.pictures = pictures;
    this.sprites = sprites;
    this.catalog = catalog;
    this.node = node;
    this.sheet = sheet;
    this.theme = theme;
    this.onMissing = onMissing;
    if (!sheet || theme) return;
    const moved = Math.max(
      0,
      ...Object.values(sheet.offsets ?? {}).flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]),
    );
    for (const { width, height, offsetX = 0, offsetY = 0 } of sheet.tiles.values()) {
      const across = (width + moved + Math.abs(offsetX)) / sheet.tileWidth;
      const down = (height + moved + Math.abs(offsetY)) / sheet.tileHeight;
      this.reach = Math.min(
        MOST_REACH,
        Math.max(this.reach, Math.ceil(Math.max(across, down)) - 1),
      );
    }
  }

  /** A tile by itself, for a swatch or a cell that no list has yet. @param {number} tile A plane's cell. */
  plain(tile) {
    let plain = this.#plain.get(tile);
    if (!plain) this.#plain.set(tile, (plain = this.#findPlain(nameOf(tile), flipsOf(tile))));
    return plain;
  }

  /**
   * @param {number} cell An item's. @param {number} width @param {number} height
   * @param {Pick<ImagesItem, "slant" | "clip">} [shape]
   */
  bitmap(cell, width, height, shape) {
    const shaped = shape?.slant || shape?.clip;
    const size = shaped ? `${width} ${height} ${shaped}` : width * 0x10000 + height;
    const known = this.#bitmaps.get(size)?.get(cell);
    if (known) return known;
    if (this.#keptPixels > MOST_KEPT_PIXELS) {
      this.#bitmaps.clear();
      this.#keptPixels = 0;
    }
    const bitmap = shaped
      ? this.#paintShaped(cell, width, height, shape.clip)
      : this.#paint(cell, width, height);
    this.#bitmaps.set(size, (this.#bitmaps.get(size) ?? new Map()).set(cell, bitmap));
    this.#keptPixels += width * height;
    return bitmap;
  }

  /** A sprite squeezed into a few pixels, as RGBA. @param {number} cell An item's. @param {number} side */
  spritePixels(cell, side) {
    const known = (this.#pixels[side] ??= []);
    if (!known[cell]) {
      const context = surface(side, side, { willReadFrequently: true });
      context.imageSmoothingQuality = "high";
      context.drawImage(this.bitmap(cell, Math.max(8, side), Math.max(8, side)), 0, 0, side, side);
      known[cell] = context.getImageData(0, 0, side, side).data;
    }
    return known[cell];
  }

  /** The same for a tile. @param {number} tile A plane's cell. @param {number} side */
  pixels(tile, side) {
    return this.spritePixels(this.plain(tile).cell, side);
  }

  /**
   * Draws a tile to fill a box.
   * @param {CanvasRenderingContext2D} context @param {Entry} name @param {Rect} box
   */
  draw(context, name, { x, y, width, height }) {
    const side = Math.max(1, Math.round(width * context.getTransform().a));
    context.drawImage(this.bitmap(this.plain(cellOf(name)).cell, side, side), x, y, width, height);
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

  /** @param {string} name @param {number} flips @returns {PlainTile} */
  #findPlain(name, flips) {
    const { sheet, theme } = this;
    if (!theme && isPicture(name)) return { cell: spriteCell({ picture: name, tile: name }) };
    const cutting = theme ? undefined : sheet?.tiles.get(name);
    if (sheet && cutting) {
      const sides = [cutting.width, cutting.height];
      const [wide, tall] = flips & 2 ? sides.reverse() : sides;
      const [width, height] = [wide / sheet.tileWidth, tall / sheet.tileHeight];
      const x = (cutting.offsetX ?? 0) / sheet.tileWidth;
      const y = 1 - height + (cutting.offsetY ?? 0) / sheet.tileHeight;
      const fits = !x && !y && width === 1 && height === 1;
      return {
        cell: spriteCell({ art: name }, flips),
        box: fits ? undefined : { x, y, width, height },
      };
    }
    if (standInFor(name) !== name) return this.#findPlain(standInFor(name), 0);
    const builtIn = this.catalog.tiles.has(name);
    if (!builtIn && !sheet?.tiles.has(name)) this.onMissing?.(name);
    const sprite =
      this.sprites?.get(name) ??
      (builtIn && !theme ? { builtIn: name, tile: name } : this.#placeholder(name));
    return { cell: spriteCell(sprite, sprite.paper ? 0 : flips) };
  }

  /** The glyph of a tile that no list has shown. @param {string} name @returns {Sprite} */
  #placeholder(name) {
    const own = this.node?.tiles.get(name);
    const tile = this.catalog.tiles.get(name) ?? this.catalog.modelOf(own?.meaning);
    const theme = this.catalog.themes[this.theme ?? ""] ?? Object.values(this.catalog.themes)[0];
    const [fill, paper] = theme[tile?.gemap ?? "?"] ?? theme["?"];
    const text = own?.glyph ?? tile?.glyph ?? "?";
    const look = { size: 50, font: FONTS.mono, spacing: 0, fill, haloWidth: 0 };
    return { glyph: { type: "text", text, x: 32, y: 50, anchor: "middle", ...look }, paper };
  }

  /** A sprite cut to a polygon, or else slanted into a diamond. @param {number} cell @param {number} width @param {number} height @param {number[]} [clip] */
  #paintShaped(cell, width, height, clip) {
    const context = surface(width, height);
    if (clip) {
      for (let i = 0; i < clip.length; i += 2)
        context.lineTo(clip[i] * width, clip[i + 1] * height);
      context.clip();
      context.drawImage(this.#paint(cell, width, height), 0, 0);
    } else {
      const side = Math.ceil(Math.hypot(width, height) / 2);
      context.setTransform(width / 2, height / 2, -width / 2, height / 2, width / 2, 0);
      context.drawImage(this.#paint(cell, side, side), 0, 0, 1, 1);
    }
    return context.canvas;
  }

  /** @param {number} cell @param {number} width @param {number} height */
  #paint(cell, width, height) {
    const { builtIn, art, picture, glyph, paper } = spriteOf(cell);
    const context = surface(width, height);
    if (picture) return context.canvas;
    context.translate(width / 2, height / 2);
    context.scale(cell & 8 ? -width : width, cell & 4 ? -height : height);
    if (cell & 2) context.transform(0, 1, 1, 0, 0, 0);
    context.translate(-0.5, -0.5);
    if (paper) Object.assign(context, { fillStyle: paper }).fillRect(0, 0, 1, 1);
    if (glyph) {
      context.scale(1 / GLYPH_SIDE, 1 / GLYPH_SIDE);
      drawText(context, glyph);
      return context.canvas;
    }

    const sheet = builtIn ? this.catalog.sheet : this.sheet;
    const cutting = sheet?.tiles.get(builtIn ?? art ?? "");
    if (!sheet || !cutting) {
      this.onMissing?.(art ?? "");
      return context.canvas;
    }
    // Cut out first: scaling straight from the sheet would take in the neighbours' edges.
    const piece = surface(cutting.width, cutting.height);
    piece.drawImage(sheet.image, -cutting.x, -cutting.y);
    context.imageSmoothingEnabled =
      width * height < cutting.width * cutting.height || sheet.tileWidth >= SMOOTH_FROM;
    context.imageSmoothingQuality = "high";
    context.drawImage(piece.canvas, 0, 0, 1, 1);
    return context.canvas;
  }
}
