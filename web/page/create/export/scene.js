/* Reads a Universal VTT file or a Foundry scene, and draws its walls, doors and lights over its picture. */
import { INK, LINE_COLORS, surface } from "../../map/ink.js";
import { count, h } from "../../ui/dom.js";
/** @import { Point } from "../../sync/plane.js" */

/**
 * @typedef {keyof typeof LINE_COLORS} Sort
 * @typedef {object} Scene Its measures are in cells.
 * @property {number} width
 * @property {number} height
 * @property {number} side Pixels to a cell.
 * @property {{sort: Sort, points: Point[]}[]} lines
 * @property {(Point & {radius: number})[]} lights
 */

const LONGEST_SIDE = 1600;
/** @type {Record<Sort, string>} */
const WORDS = {
  wall: "wall",
  obstacle: "obstacle",
  door: "door",
  locked: "locked door",
  secret: "secret door",
  window: "window",
  light: "light",
};

/** @param {any} file @returns {Scene} */
export function readUniversal(file) {
  const { map_size: size, map_origin: origin, pixels_per_grid: side } = file.resolution;
  const place = (/** @type {Point} */ { x, y }) => ({ x: x - origin.x, y: y - origin.y });
  /** @param {Sort} sort @param {Point[]} points */
  const line = (sort, points) => ({ sort, points: points.map(place) });
  /** @type {Record<string, any[]>} */
  const { line_of_sight: walls, objects_line_of_sight: objects = [], portals, lights } = file;
  return {
    ...{ width: size.x, height: size.y, side },
    lines: [
      ...walls.map((points) => line("wall", points)),
      ...objects.map((points) => line("obstacle", points)),
      ...portals.map(({ closed, bounds }) => line(closed ? "door" : "window", bounds)),
    ],
    lights: lights.map(({ position, range }) => ({ ...place(position), radius: range })),
  };
}

/** @param {{door?: number, ds?: number, sight?: number}} wall @returns {Sort} */
function sortOfWall({ door, ds, sight = 20 }) {
  if (door) return door === 2 ? "secret" : ds === 2 ? "locked" : "door";
  return sight === 20 ? "wall" : sight === 10 ? "obstacle" : "window";
}

/** @param {any} file @returns {Scene} */
export function readFoundry(file) {
  const { size: side, distance } = file.grid;
  /** @param {number} x @param {number} y */
  const place = (x, y) => ({ x: x / side, y: y / side });
  /** @type {Record<string, any[]>} */
  const { walls, lights } = file;
  return {
    ...{ width: file.width / side, height: file.height / side, side },
    lines: walls.map(({ c, ...wall }) => ({
      sort: sortOfWall(wall),
      points: [place(c[0], c[1]), place(c[2], c[3])],
    })),
    lights: lights.map(({ x, y, config }) => ({ ...place(x, y), radius: config.dim / distance })),
  };
}

/** @param {Scene} scene @param {BlobPart} picture */
export async function drawScene({ width, height, lines, lights }, picture) {
  const scale = LONGEST_SIDE / Math.max(width, height);
  const context = surface(Math.round(width * scale), Math.round(height * scale));
  const image = await createImageBitmap(new Blob([picture]));
  // About a pixel, when all of it is in view.
  const unit = Math.max(width, height) / 560;
  context.scale(scale, scale);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  image.close();
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  context.beginPath();
  for (const { x, y, radius } of lights) {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  Object.assign(context, { strokeStyle: LINE_COLORS.light, lineWidth: unit * 0.7 }).stroke();
  const dots = lights.map((light) => ({ sort: "light", points: [light, plusHair(light)] }));
  for (const [sort, color] of Object.entries(LINE_COLORS)) {
    const thickness = unit * (sort === "light" ? 6 : /wall|obstacle/.test(sort) ? 2 : 4);
    context.beginPath();
    for (const { points } of [...lines, ...dots].filter((line) => line.sort === sort))
      points.forEach(({ x, y }, i) => (i ? context.lineTo(x, y) : context.moveTo(x, y)));
    Object.assign(context, { strokeStyle: INK.halo, lineWidth: thickness + 1.6 * unit }).stroke();
    Object.assign(context, { strokeStyle: color, lineWidth: thickness }).stroke();
  }
  return context.canvas;
}

/** A canvas draws nothing for a line of no length. @param {Point} point */
const plusHair = ({ x, y }) => ({ x: x + 0.001, y });

/** What each colour stands for, and how many there are. @param {Scene} scene */
export function sceneLegend({ lines, lights }) {
  const items = /** @type {Sort[]} */ (Object.keys(WORDS)).map((sort) => {
    const number = (sort === "light" ? lights : lines.filter((line) => line.sort === sort)).length;
    const style = { "--color": LINE_COLORS[sort] };
    return (number > 0 || sort === "wall") && h("li", { style }, count(number, WORDS[sort]));
  });
  return h("ul", { class: "legend", "aria-label": "In the file" }, items);
}
