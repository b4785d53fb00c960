/* Draws one square of a node into a canvas of its own. It plays the daemon's list, and shows plain tiles
 * on the cells that no list has yet. */
import { cellOf, cellRect, grow, intersect } from "../sync/plane.js";
import { CanvasPen } from "./canvas-pen.js";
import { cellsOver, shapeOf, tileItem, withOverhang } from "./cell-shapes.js";
import { INK } from "./ink.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Art } from "./art.js" */
/** @import { ImagesItem } from "./display-list.js" */
/** @import { Projection } from "./projection.js" */
/** @import { TileLists } from "./tile-lists.js" */

/**
 * @typedef {object} Scene
 * @property {MapNode} node
 * @property {Projection} projection
 * @property {Rect} extent The part of the plane that is drawn.
 * @property {Art} art
 * @property {TileLists} lists
 * @property {boolean} blind Whether it is a player's, so that nothing may show on hidden cells.
 * @property {{regions: boolean, grid: boolean, backdrop: string, highlight: string}} options
 */

const LEAST_GRIDDED = 10;

/** @param {MapNode} node */
const shownPlanes = (node) => [
  ...node.layers.filter(({ shown }) => shown),
  { id: "", paint: node.sketch, opacity: 1 },
];

/**
 * The shown tiles on some rectangles of cells, as items that measure in cells.
 * @param {Scene} scene @param {Rect[]} areas
 */
function plainTiles({ node, art }, areas) {
  /** @type {ImagesItem[]} */
  const items = [];
  for (const { paint, opacity } of shownPlanes(node))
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

/** @param {Rect} area @param {number} side */
const placingOf = ({ x, y }, side) => ({ x: -x * side, y: -y * side, scale: side });

/** @param {Scene} scene @param {Point[]} cells @param {Rect} area @param {number} side */
const outlineCells = ({ projection }, cells, area, side) =>
  shapeOf(projection, cells.map(cellRect), placingOf(area, side));

/** @param {CanvasRenderingContext2D} context @param {Scene} scene @param {Rect} area @param {number} side */
function drawGrid(context, scene, area, side) {
  const { art, node, projection, blind } = scene;
  const { width, height } = context.canvas;
  context.fillStyle = context.strokeStyle = art.theme ? INK.glyphGrid : INK.grid;
  if (projection.square) {
    for (let x = 0; x < width; x += side) context.fillRect(x, 0, 1, height);
    for (let y = 0; y < height; y += side) context.fillRect(0, y, width, 1);
    return;
  }
  const cells = cellsOver(projection, area, node.record).filter(
    ({ x, y }) => !blind || node.revealed.get(x, y),
  );
  // A slanting line is spread over more pixels, and so is fainter.
  context.lineWidth = 1.5;
  context.stroke(outlineCells(scene, cells, area, side));
}

/**
 * Draws plain tiles on a square map's changed cells, or without those on all of an area.
 * @param {CanvasPen} pen @param {Scene} scene @param {Rect} area @param {number} side
 * @param {Point[] | undefined} changed @param {() => void} drawGround
 */
function drawPlainSquares(pen, scene, area, side, changed, drawGround) {
  const { context } = pen;
  const { node, art } = scene;
  if (changed) {
    context.save();
    context.clip(outlineCells(scene, changed, area, side));
    context.fillRect(0, 0, pen.width, pen.height);
    drawGround();
    context.restore();
  }
  const plain = changed?.map(cellRect) ?? [intersect(grow(area, art.reach), node.record)];
  pen.play(plainTiles(scene, plain), placingOf(area, side), side);
  if (scene.blind) context.fill(outlineCells(scene, hiddenCells(node, area), area, side));
}

/**
 * The same on a projected map, where tiles overlap. All that shows where a changed cell's art may lie is
 * drawn again, from the back to the front.
 * @param {CanvasPen} pen @param {Scene} scene @param {Rect} area @param {number} side
 * @param {Point[] | undefined} changed
 */
function drawPlainProjected({ context, width, height }, scene, area, side, changed) {
  const { node, art, projection } = scene;
  const placing = placingOf(area, side);
  const cells = cellsOver(projection, withOverhang(projection, art, area), node.record);
  const items = shownPlanes(node).flatMap(({ id, paint, opacity }) =>
    cells
      .filter(({ x, y }) => paint.get(x, y))
      .map((at) => ({ ...tileItem(projection, art, paint.get(at.x, at.y), at, id), opacity })),
  );
  context.save();
  if (changed) {
    const stale = art.reach ? new Path2D() : outlineCells(scene, changed, area, side);
    for (const cell of art.reach ? changed : []) {
      const { x, y, width, height } = withOverhang(projection, art, projection.box(cell));
      const [left, top] = [placing.x + x * side, placing.y + y * side].map(Math.floor);
      stale.rect(left, top, Math.ceil(width * side), Math.ceil(height * side));
    }
    context.clip(stale);
    context.fillRect(0, 0, width, height);
  }
  new CanvasPen(context, art).play(items, placing, side);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context As large as the area.
 * @param {Scene} scene @param {Rect} area Of the plane. @param {number} side Pixels to its unit.
 */
export function drawChunk(context, scene, area, side) {
  const { width, height } = context.canvas;
  const { options, node, art, lists, projection } = scene;
  const pen = new CanvasPen(context, art);
  const square = lists.find(area, side);
  const cells = projection.square ? area : projection.cellsIn(withOverhang(projection, art, area));
  const changed = square && lists.changes(square, cells);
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
  const ground = art.theme || !projection.square ? undefined : art.pictures?.groundOf(area);
  const drawGround = () => {
    if (ground) art.pictures?.draw(context, ground, area, { x: 0, y: 0, width, height });
    pen.drawnPicture = ground;
  };
  drawGround();
  play("tiles");

  context.fillStyle = options.backdrop;
  if (!changed || changed.tiles.length) {
    const drawPlain = projection.square ? drawPlainSquares : drawPlainProjected;
    drawPlain(pen, scene, area, side, changed?.tiles, drawGround);
  }
  if (options.grid && side * projection.girth >= LEAST_GRIDDED * devicePixelRatio)
    drawGrid(context, scene, area, side);

  // Cells whose link is new lose the list's tint, and get a plain one if they are being linked.
  if (changed?.links.length) {
    const highlight = cellOf(options.highlight);
    const linked = changed.links.filter(
      ({ x, y }) => highlight && node.links.get(x, y) === highlight,
    );
    const others = outlineCells(scene, changed.links, area, side);
    context.fillStyle = INK.newLink;
    context.fill(outlineCells(scene, linked, area, side));
    others.rect(0, 0, width, height);
    context.clip(others, "evenodd");
  }
  if (options.regions) play("regions");
  if (square?.highlight === options.highlight) play("highlight");
}
