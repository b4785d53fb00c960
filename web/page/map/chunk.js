/* Draws one square of a node into a canvas of its own. It plays the daemon's list, and shows plain tiles
 * on the cells that no list has yet. */
import { cellOf, grow, intersect } from "../sync/plane.js";
import { CanvasPen } from "./canvas-pen.js";
import { INK } from "./ink.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Art } from "./art.js" */
/** @import { ImagesItem } from "./display-list.js" */
/** @import { TileLists } from "./tile-lists.js" */

/**
 * @typedef {object} Scene
 * @property {MapNode} node
 * @property {Art} art
 * @property {TileLists} lists
 * @property {boolean} blind Whether it is a player's, so that nothing may show on hidden cells.
 * @property {{regions: boolean, grid: boolean, backdrop: string, highlight: string}} options
 */

const LEAST_GRIDDED = 10;

/**
 * The shown tiles on some rectangles of cells, as items that measure in cells.
 * @param {Scene} scene @param {Rect[]} areas
 */
function plainTiles({ node, art }, areas) {
  /** @type {ImagesItem[]} */
  const items = [];
  const layers = [...node.layers.filter(({ shown }) => shown), { paint: node.sketch, opacity: 1 }];
  for (const { paint, opacity } of layers)
    for (const area of areas.filter((each) => paint.touches(each)))
      for (let y = area.y; y < area.y + area.height; y++) {
        const cells = Array(area.width).fill(0);
        items.push({ type: "images", x: area.x, y, width: 1, height: 1, cells, opacity });
        for (let i = 0; i < area.width; i++) {
          const tile = paint.get(area.x + i, y);
          if (!tile) continue;
          const { cell, box } = art.plain(tile);
          const place = box && { ...box, x: area.x + i + box.x, y: y + box.y };
          if (place) items.push({ type: "images", ...place, cells: [cell], opacity });
          else cells[i] = cell;
        }
      }
  return items;
}

/** @param {MapNode} node @param {Rect} area */
function hiddenCells({ revealed }, area) {
  /** @type {Point[]} */
  const cells = [];
  for (let y = area.y; y < area.y + area.height; y++)
    for (let x = area.x; x < area.x + area.width; x++)
      if (!revealed.get(x, y)) cells.push({ x, y });
  return cells;
}

/** @param {Point[]} cells @param {Rect} area @param {number} side */
function outlineCells(cells, area, side) {
  const path = new Path2D();
  for (const { x, y } of cells) path.rect((x - area.x) * side, (y - area.y) * side, side, side);
  return path;
}

/** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {number} side */
function drawGrid(context, { art }, side) {
  const { width, height } = context.canvas;
  context.fillStyle = art.theme ? INK.glyphGrid : INK.grid;
  for (let x = 0; x < width; x += side) context.fillRect(x, 0, 1, height);
  for (let y = 0; y < height; y += side) context.fillRect(0, y, width, 1);
}

/**
 * @param {CanvasRenderingContext2D} context As large as the area.
 * @param {Scene} scene @param {Rect} area @param {number} side Pixels to a cell.
 */
export function drawChunk(context, scene, area, side) {
  const { width, height } = context.canvas;
  const { options, node, art, lists } = scene;
  const pen = new CanvasPen(context, art);
  const square = lists.find(area, side);
  const changed = square ? lists.changes(square, area) : { tiles: [], links: [] };
  /** @param {string} layer */
  const play = (layer) => {
    if (!square) return;
    const { x, y, scale, layers } = square.list;
    const origin = { x: (x - area.x) * side, y: (y - area.y) * side };
    pen.play(layers[layer], origin, side / scale, { x, y });
  };
  context.reset();
  context.fillStyle = options.backdrop;
  context.fillRect(0, 0, width, height);
  // One image, which also has what players have seen of the hidden cells that a wall runs through.
  const ground = art.theme ? undefined : art.pictures?.groundOf(area);
  const drawGround = () => {
    if (ground) art.pictures?.draw(context, ground, area, { x: 0, y: 0, width, height });
    pen.drawnPicture = ground;
  };
  drawGround();
  play("tiles");

  const plain = square
    ? changed.tiles.map((at) => ({ ...at, width: 1, height: 1 }))
    : [intersect(grow(area, art.reach), node.record)];
  context.fillStyle = options.backdrop;
  if (changed.tiles.length) {
    context.save();
    context.clip(outlineCells(changed.tiles, area, side));
    context.fillRect(0, 0, width, height);
    drawGround();
    context.restore();
  }
  pen.play(plainTiles(scene, plain), { x: -area.x * side, y: -area.y * side }, side);
  if (scene.blind && plain.length) context.fill(outlineCells(hiddenCells(node, area), area, side));
  if (options.grid && side >= LEAST_GRIDDED * devicePixelRatio) drawGrid(context, scene, side);

  // Cells whose link is new lose the list's tint, and get a plain one if they are being linked.
  if (changed.links.length) {
    const highlight = cellOf(options.highlight);
    const linked = changed.links.filter(
      ({ x, y }) => highlight && node.links.get(x, y) === highlight,
    );
    const others = outlineCells(changed.links, area, side);
    context.fillStyle = INK.newLink;
    context.fill(outlineCells(linked, area, side));
    others.rect(0, 0, width, height);
    context.clip(others, "evenodd");
  }
  if (options.regions) play("regions");
  if (square?.highlight === options.highlight) play("highlight");
}
