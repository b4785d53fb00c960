/* The pen that plays display lists on a canvas. */
import { spriteOf } from "./display-list.js";
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Art } from "./art.js" */
/** @import { ImagesItem, Item, PathItem, TextItem } from "./display-list.js" */

/** Up to this many pixels a side, setting pixels is faster than drawing images. */
export const MOST_PLOTTED = 4;
/** A larger image is stretched from a bitmap of this side. */
const LARGEST_BITMAP = 512;
const RADIANS = Math.PI / 180;

/** Sets the context's font to that of a text. @param {CanvasRenderingContext2D} context @param {TextItem} text */
export function useFont(context, { size, font, spacing, weight = 700, italic }) {
  context.font = `${italic ? "italic " : ""}${weight} ${size}px ${font}`;
  context.letterSpacing = `${spacing}px`;
}

/** @param {CanvasRenderingContext2D} context @param {TextItem} item */
export function drawText(context, item) {
  const { anchor, fill, halo, haloWidth, haloCoats = 1, letters } = item;
  const spacing = letters ? 0 : item.spacing;
  // A canvas counts spacing after the last letter too.
  const shift = spacing * { start: 0, middle: 0.5, end: 1 }[anchor];
  /** @param {"strokeText" | "fillText"} paint */
  const paintAll = (paint) => {
    for (const { text, x, y, angle = 0 } of letters ?? [item]) {
      context.save();
      context.translate(x, y);
      context.rotate(angle * RADIANS);
      context[paint](text, shift, 0);
      context.restore();
    }
  };
  context.save();
  useFont(context, { ...item, spacing });
  context.textAlign = anchor === "middle" ? "center" : anchor;
  Object.assign(context, { textBaseline: "alphabetic", lineJoin: "round" });
  Object.assign(context, { strokeStyle: halo, fillStyle: fill });
  for (let coat = halo ? haloCoats : 0; coat > 0; coat--) {
    context.lineWidth = (haloWidth * coat) / haloCoats;
    paintAll("strokeText");
  }
  if (fill) paintAll("fillText");
  context.restore();
}

export class CanvasPen {
  /** The canvas's pixels, while tiny images are being set into them. @type {ImageData | undefined} */
  #plot;
  #origin = { x: 0, y: 0 };
  #zoom = 1;
  #corner = { x: 0, y: 0 };
  /** A picture that is all over the canvas, and so is passed over until a tile covers it. @type {string | undefined} */
  drawnPicture;

  /** @param {CanvasRenderingContext2D} context Without a transform. @param {Art} art */
  constructor(context, art) {
    this.context = context;
    this.art = art;
    this.width = context.canvas.width;
    this.height = context.canvas.height;
  }

  /**
   * @param {Item[] | undefined} items
   * @param {Point} origin Where their 0,0 lies on the canvas.
   * @param {number} zoom The canvas's pixels to one of theirs.
   * @param {Point} [corner] The cell that begins at their 0,0.
   */
  play(items, origin, zoom, corner = { x: 0, y: 0 }) {
    this.#corner = corner;
    this.#origin = origin;
    this.#zoom = zoom;
    for (const item of items ?? []) {
      if (item.type === "images") this.#images(item);
      else if (item.type === "path") this.#path(item);
      else this.#transformed(() => drawText(this.context, item));
    }
    this.#flush();
    this.context.globalAlpha = 1;
  }

  #flush() {
    if (this.#plot) this.context.putImageData(this.#plot, 0, 0);
    this.#plot = undefined;
  }

  /** @param {() => void} draw */
  #transformed(draw) {
    this.#flush();
    this.context.globalAlpha = 1;
    this.context.setTransform(this.#zoom, 0, 0, this.#zoom, this.#origin.x, this.#origin.y);
    draw();
    this.context.resetTransform();
  }

  /** @param {PathItem} item */
  #path(item) {
    const { context } = this;
    const zoom = this.#zoom;
    const [x, y] = [this.#origin.x + item.x * zoom, this.#origin.y + item.y * zoom];
    if (x > this.width || y > this.height) return;
    if (x + item.width * zoom < 0 || y + item.height * zoom < 0) return;
    const shape = (item.shape ??= new Path2D(item.d));
    this.#transformed(() => {
      if (item.fill) {
        context.fillStyle = item.fill;
        context.fill(shape);
      }
      if (!item.stroke) return;
      // A line stays visible when a list is shown smaller than it was made for.
      const lineWidth = Math.max(item.lineWidth ?? 1, zoom < 1 ? 1 / zoom : 0);
      Object.assign(context, { strokeStyle: item.stroke, lineWidth, lineJoin: "round" });
      context.stroke(shape);
    });
  }

  /** Boxes lie on whole pixels, so that tiles meet without a seam. @param {ImagesItem} item */
  #images(item) {
    if (item.angle) return this.#turnedImage(item);
    const { context, art } = this;
    const { cells, opacity = 1 } = item;
    const zoom = this.#zoom;
    const top = Math.round(this.#origin.y + item.y * zoom);
    const height = Math.round(this.#origin.y + (item.y + item.height) * zoom) - top;
    if (top >= this.height || top + height <= 0 || height < 1) return;
    const [start, step] = [this.#origin.x + item.x * zoom, item.width * zoom];
    const end = Math.min(cells.length, Math.ceil((this.width - start) / step));
    const tiny =
      !item.slant &&
      !item.clip &&
      step === height &&
      step <= MOST_PLOTTED &&
      Number.isInteger(start);
    if (!tiny) context.globalAlpha = opacity;
    for (let i = Math.max(0, Math.floor(-start / step)); i < end; i++) {
      if (!cells[i]) continue;
      const first = i;
      const { picture } = spriteOf(cells[i]);
      while (picture && i + 1 < end && cells[i + 1] === cells[i]) i++;
      const left = Math.round(start + first * step);
      const width = Math.round(start + (i + 1) * step) - left;
      if (picture && picture === this.drawnPicture) continue;
      this.drawnPicture = undefined;
      if (picture) this.#picture(picture, item, first, i + 1, { x: left, y: top, width, height });
      else if (tiny) this.#plotImage(art.spritePixels(cells[i], step), left, top, step, opacity);
      else if (width > 0) {
        this.#flush();
        context.drawImage(this.#bitmap(cells[i], width, height, item), left, top, width, height);
      }
    }
  }

  /**
   * Draws the part of a picture that some of a row's cells show.
   * @param {string} name @param {ImagesItem} row @param {number} first @param {number} end @param {Rect} box
   */
  #picture(name, row, first, end, box) {
    const x = this.#corner.x + Math.round(row.x / row.width) + first;
    const y = this.#corner.y + Math.round(row.y / row.height);
    this.#flush();
    this.art.pictures?.draw(this.context, name, { x, y, width: end - first, height: 1 }, box);
  }

  /** @param {number} cell @param {number} width @param {number} height @param {ImagesItem} item */
  #bitmap(cell, width, height, item) {
    const [across, down] = [Math.min(width, LARGEST_BITMAP), Math.min(height, LARGEST_BITMAP)];
    return this.art.bitmap(cell, across, down, item);
  }

  /** @param {ImagesItem} item */
  #turnedImage(item) {
    const { context } = this;
    const { x, y, width, height, cells, angle = 0, opacity = 1 } = item;
    const [across, down] = [Math.ceil(width * this.#zoom), Math.ceil(height * this.#zoom)];
    const image = this.#bitmap(cells[0], across, down, item);
    this.#transformed(() => {
      context.globalAlpha = opacity;
      context.translate(x + width / 2, y + height / 2);
      context.rotate(angle * RADIANS);
      context.drawImage(image, -width / 2, -height / 2, width, height);
    });
  }

  /**
   * Blends a square of RGBA over the canvas, which must be opaque.
   * @param {Uint8ClampedArray} pixels @param {number} left @param {number} top @param {number} side
   * @param {number} opacity
   */
  #plotImage(pixels, left, top, side, opacity) {
    const { data } = (this.#plot ??= this.context.getImageData(0, 0, this.width, this.height));
    const [right, bottom] = [Math.min(side, this.width - left), Math.min(side, this.height - top)];
    for (let y = Math.max(0, -top); y < bottom; y++)
      for (let x = Math.max(0, -left); x < right; x++) {
        const from = (y * side + x) * 4;
        const to = ((top + y) * this.width + left + x) * 4;
        const alpha = (pixels[from + 3] * opacity) / 255;
        data[to] += (pixels[from] - data[to]) * alpha;
        data[to + 1] += (pixels[from + 1] - data[to + 1]) * alpha;
        data[to + 2] += (pixels[from + 2] - data[to + 2]) * alpha;
      }
  }
}
