/* Decodes a picture upright, as the daemon has it. Browsers agree on a JPEG's EXIF orientation but not on a
 * PNG's or a WebP's, so there it is taken out of the file and applied here. */
import { Refusal } from "../../sync/link.js";
import { surface } from "../../map/ink.js";
/** @import { Point } from "../../sync/plane.js" */
/** @import { Size } from "./grid.js" */

/**
 * @typedef {object} Pixels
 * @property {(context: CanvasRenderingContext2D, zoom: number) => void} draw
 * @property {() => void} close
 * @property {Point[]} landmarks Where there is something to line up with, and not just blank rock.
 * @typedef {Size & Pixels} Picture
 */

/** A larger picture is shown reduced, since a phone has no memory for it. */
const MOST_PIXELS = matchMedia("(pointer: coarse)").matches ? 16e6 : 50e6;
const OVERVIEW_SIDE = 1600;
/** Landmarks are looked for in this many blocks along each side, of so many pixels each. */
const [BLOCKS, BLOCK_SIDE] = [20, 24];
const ORIENTATION_TAG = 0x0112;
/** By orientation, from 1: where the stored x axis and y axis point. */
const AXES = [
  [1, 0, 0, 1],
  [-1, 0, 0, 1],
  [-1, 0, 0, -1],
  [1, 0, 0, -1],
  [0, 1, 1, 0],
  [0, 1, -1, 0],
  [0, -1, -1, 0],
  [0, -1, 1, 0],
];

/** @param {DataView} bytes @param {number} at */
const tagAt = ({ buffer, byteOffset }, at) =>
  String.fromCharCode(...new Uint8Array(buffer, byteOffset + at, 4));

/** Where the EXIF chunk of a PNG or a WebP begins and ends. @param {DataView} bytes */
function findExif(bytes) {
  const png = tagAt(bytes, 0) === "\x89PNG";
  if (!png && tagAt(bytes, 0) !== "RIFF") return undefined;
  for (let start = png ? 8 : 12; start + 8 <= bytes.byteLength;) {
    const length = png ? bytes.getUint32(start) : bytes.getUint32(start + 4, true);
    const end = start + 8 + length + (png ? 4 : length % 2);
    if (png ? tagAt(bytes, start + 4) === "eXIf" : tagAt(bytes, start) === "EXIF")
      return { png, start, end };
    start = end;
  }
  return undefined;
}

/** Gives 1 for EXIF that has none, or is damaged. @param {ArrayBuffer} exif */
function readOrientation(exif) {
  try {
    const tiff = new DataView(exif, tagAt(new DataView(exif), 0) === "Exif" ? 6 : 0);
    const little = tiff.getUint16(0) === 0x4949;
    const first = tiff.getUint32(4, little) + 2;
    for (let i = 0; i < tiff.getUint16(first - 2, little); i++)
      if (tiff.getUint16(first + 12 * i, little) === ORIENTATION_TAG)
        return tiff.getUint16(first + 12 * i + 8, little);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return 1;
}

/** @param {Blob} file */
async function withoutOrientation(file) {
  const buffer = await file.arrayBuffer();
  const chunk = findExif(new DataView(buffer));
  if (!chunk) return { blob: file, axes: AXES[0] };
  const { png, start, end } = chunk;
  // A WebP states its length, so there the chunk only gets a name that means nothing.
  const rest = png ? [file.slice(end)] : ["JUNK", file.slice(start + 4)];
  const axes = AXES[readOrientation(buffer.slice(start + 8, end)) - 1] ?? AXES[0];
  return { blob: new Blob([file.slice(0, start), ...rest]), axes };
}

/** The middles of the third of the blocks that have the most contrast. @param {Size} size @param {Pixels["draw"]} draw */
function findLandmarks({ width, height }, draw) {
  const side = BLOCKS * BLOCK_SIDE;
  const context = surface(side, side, { willReadFrequently: true });
  context.scale(side / width, side / height);
  draw(context, 0);
  const blocks = Array.from({ length: BLOCKS ** 2 }, (_, i) => {
    const [x, y] = [i % BLOCKS, Math.floor(i / BLOCKS)];
    const { data } = context.getImageData(x * BLOCK_SIDE, y * BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE);
    const greens = data.filter((_, at) => at % 4 === 1);
    const mean = greens.reduce((sum, value) => sum + value, 0) / greens.length;
    const contrast = greens.reduce((sum, value) => sum + Math.abs(value - mean), 0);
    return { x: ((x + 0.5) * width) / BLOCKS, y: ((y + 0.5) * height) / BLOCKS, contrast };
  });
  const least = blocks.map(({ contrast }) => contrast).sort((a, b) => b - a)[
    Math.floor(blocks.length / 3)
  ];
  return blocks.filter(({ contrast }) => contrast >= least);
}

/** @param {Blob} file @param {Size} size Upright, as the daemon says. @returns {Promise<Picture>} */
export async function openPicture(file, { width, height }) {
  const { blob, axes } = await withoutOrientation(file);
  const [across, down] = axes[0] ? [width, height] : [height, width];
  const share = Math.sqrt(MOST_PIXELS / (width * height));
  const reduction = share < 1 ? { resizeWidth: Math.ceil(across * share) } : {};
  const full = await createImageBitmap(blob, { ...reduction, resizeQuality: "medium" }).catch(
    () => {
      throw new Refusal("unsupported", "this browser cannot show the picture; it may be too large");
    },
  );
  const least = Math.min(1, OVERVIEW_SIDE / Math.max(width, height));
  const overview = surface(Math.ceil(across * least), Math.ceil(down * least));
  overview.imageSmoothingQuality = "high";
  overview.drawImage(full, 0, 0, overview.canvas.width, overview.canvas.height);
  /** @type {Picture["draw"]} */
  const draw = (context, zoom) => {
    context.save();
    context.transform(axes[0], axes[1], axes[2], axes[3], width / 2, height / 2);
    context.imageSmoothingEnabled = zoom < 3;
    context.drawImage(zoom > least ? full : overview.canvas, -across / 2, -down / 2, across, down);
    context.restore();
  };
  return {
    width,
    height,
    draw,
    landmarks: findLandmarks({ width, height }, draw),
    close: () => full.close(),
  };
}
