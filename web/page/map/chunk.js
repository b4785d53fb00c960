/* Draws one square of a node into a canvas of its own. */
import { cellOf, contains, grow, intersect, nameOf, overlap } from "../sync/plane.js";
import { drawBiomeBorders, drawTerritories, tintOf } from "./borders.js";
import { INK } from "./ink.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Plane, Point, Rect } from "../sync/plane.js" */
/** @import { Art } from "./art.js" */
/** @import { Survey } from "./survey.js" */

/**
 * @typedef {object} Scene
 * @property {MapNode} node
 * @property {Art} art
 * @property {Survey} survey
 * @property {{regions: boolean, grid: boolean, backdrop: string, highlight: string}} options
 * @typedef {{paint: Plane, opacity: number, standIn: number}} Sheet A layer to draw.
 */

/** Up to this many pixels a cell, setting pixels is faster than drawing images. */
export const MOST_PLOTTED = 4;
const LEAST_BLENDED = 12;
const LEAST_GRIDDED = 10;
/** These must meet their neighbours, so a span passes over them. */
const KEEPS_SIZE = /^(road|river|coast|dock)-/;

/** The layers that have anything in an area. @param {Scene} scene @param {Rect} area @returns {Sheet[]} */
function sheetsIn({ node, art }, area) {
  const sheets = node.layers
    .filter((layer) => layer.shown && layer.paint.touches(area))
    .map(({ paint, opacity, record }) => {
      // As a glyph, a layer with a meaning shows that, whatever its tiles.
      const model = art.theme ? art.catalog.modelOf(record.meaning) : undefined;
      return { paint, opacity, standIn: cellOf(model?.name ?? null) };
    });
  if (node.sketch.touches(area)) sheets.push({ paint: node.sketch, opacity: 1, standIn: 0 });
  return sheets;
}

/** The layer whose tile a span enlarges. @param {Sheet[]} sheets @param {Point} at */
function subjectAt(sheets, { x, y }) {
  const filled = sheets.filter(({ paint }) => paint.get(x, y));
  return filled.findLast(({ paint }) => !KEEPS_SIZE.test(nameOf(paint.get(x, y)))) ?? filled[0];
}

/** @param {Scene} scene @param {number} cell */
function hueOf({ survey, options }, cell) {
  const target = survey.targets.get(cell);
  if (target && target.id === options.highlight) return target.hue ?? INK.selection;
  return options.regions ? target?.hue : undefined;
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Rect} area @param {number} side */
function drawTiles(context, scene, area, side) {
  const { art, node } = scene;
  const reached = intersect(grow(area, art.reach), node.record);
  const blocks = art.theme
    ? []
    : scene.survey.blocks.filter((each) => overlap(each.area, grow(area, 1)));
  const sheets = sheetsIn(
    scene,
    grow(reached, Math.max(0, ...blocks.map((each) => each.area.width))),
  );
  for (const sheet of sheets) {
    const own = blocks.filter((block) => subjectAt(sheets, block.at) === sheet);
    /** @param {number} x @param {number} y */
    const cellAt = (x, y) =>
      own.length && own.some((block) => contains(block.area, { x, y })) ? 0 : sheet.paint.get(x, y);
    let grounds = false;
    context.globalAlpha = sheet.opacity;
    for (let y = reached.y; y < reached.y + reached.height; y++)
      for (let x = reached.x; x < reached.x + reached.width; x++) {
        const cell = cellAt(x, y);
        if (!cell) continue;
        const raster = art.raster(sheet.standIn || cell, side);
        context.drawImage(
          raster.image,
          (x - area.x) * side + raster.x,
          (y - area.y) * side + raster.y,
        );
        grounds ||= Boolean(art.ground(cell));
      }
    if (grounds && side >= LEAST_BLENDED) {
      context.scale(side, side);
      drawBiomeBorders(context, area, (x, y) => art.ground(cellAt(x, y)));
      context.resetTransform();
    }
    for (const { at, area: box } of own) {
      const size = box.width * side;
      const { image } = art.raster(sheet.paint.get(at.x, at.y), Math.min(size, 512));
      context.drawImage(image, (box.x - area.x) * side, (box.y - area.y) * side, size, size);
    }
  }
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Rect} area @param {number} side */
function plotTiles(context, scene, area, side) {
  const image = context.getImageData(0, 0, area.width * side, area.height * side);
  const data = image.data;
  /** @param {number} column @param {number} row @param {ArrayLike<number>} pixels @param {number} opacity @param {number} step */
  const plot = (column, row, pixels, opacity, step) => {
    for (let y = 0, from = 0; y < side; y++) {
      let to = ((row * side + y) * image.width + column * side) * 4;
      for (let x = 0; x < side; x++, to += 4, from += step) {
        const alpha = (pixels[from + 3] * opacity) / 255;
        data[to] += (pixels[from] - data[to]) * alpha;
        data[to + 1] += (pixels[from + 1] - data[to + 1]) * alpha;
        data[to + 2] += (pixels[from + 2] - data[to + 2]) * alpha;
      }
    }
  };
  /** @param {Plane} plane @param {(cell: number, x: number, y: number) => void} visit */
  const scan = (plane, visit) => {
    for (let y = 0; y < area.height; y++)
      for (let x = 0; x < area.width; x++) {
        const cell = plane.get(area.x + x, area.y + y);
        if (cell) visit(cell, x, y);
      }
  };
  for (const { paint, opacity, standIn } of sheetsIn(scene, area))
    scan(paint, (cell, x, y) => plot(x, y, scene.art.pixels(standIn || cell, side), opacity, 4));

  const { links } = scene.node;
  const highlight = cellOf(scene.options.highlight);
  /** @type {Map<number, number[] | undefined>} */
  const colors = new Map();
  scan(links, (cell, x, y) => {
    if (!colors.has(cell))
      colors.set(
        cell,
        hueOf(scene, cell)
          ?.concat("ff")
          .match(/\w\w/g)
          ?.map((hex) => parseInt(hex, 16)),
      );
    const color = colors.get(cell);
    const [column, row] = [area.x + x, area.y + y];
    const edge =
      links.get(column + 1, row) !== cell ||
      links.get(column, row + 1) !== cell ||
      !links.get(column - 1, row) ||
      !links.get(column, row - 1);
    if (color) plot(x, y, color, edge ? 0.7 : tintOf(cell === highlight), 0);
  });
  context.putImageData(image, 0, 0);
}

/**
 * @param {CanvasRenderingContext2D} context As large as the area.
 * @param {Scene} scene @param {Rect} area @param {number} side Pixels to a cell.
 */
export function drawChunk(context, scene, area, side) {
  const { width, height } = context.canvas;
  const { options, node, art } = scene;
  context.reset();
  context.fillStyle = options.backdrop;
  context.fillRect(0, 0, width, height);
  if (side <= MOST_PLOTTED) return plotTiles(context, scene, area, side);

  drawTiles(context, scene, area, side);
  if (options.grid && side >= LEAST_GRIDDED * devicePixelRatio) {
    Object.assign(context, { globalAlpha: 1, fillStyle: art.theme ? INK.glyphGrid : INK.grid });
    for (let x = 0; x < width; x += side) context.fillRect(x, 0, 1, height);
    for (let y = 0; y < height; y += side) context.fillRect(0, y, width, 1);
  }
  if (!node.links.touches(area)) return;
  context.scale(side, side);
  drawTerritories(context, area, {
    links: node.links,
    hueOf: (cell) => hueOf(scene, cell),
    highlight: cellOf(options.highlight),
    side,
  });
}
