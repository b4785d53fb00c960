/* Cells as paths in their true shapes, and tiles as they lie on them. */
import { cellsOf, contains, edgesOf, flipsOf, grow, intersect, overlap } from "../sync/plane.js";
import { spriteOf } from "./display-list.js";
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Art } from "./art.js" */
/** @import { ImagesItem } from "./display-list.js" */
/** @import { Projection } from "./projection.js" */

/** @typedef {Point & {scale: number}} Placing Where the plane's 0,0 lies in pixels, and the pixels to its unit. */

/** A tile is squeezed into this many pixels a side to find where it is solid. */
const SAMPLED_SIDE = 32;
/** The bits of a tile's flips that turn it on a hex map, with their angles. */
const HEX_TURNS = [
  [2, 60],
  [1, 120],
];

/** @param {Path2D} path @param {Point[]} points @param {Placing} placing */
function addLine(path, points, { x, y, scale }) {
  points.forEach((at, i) => path[i ? "lineTo" : "moveTo"](x + at.x * scale, y + at.y * scale));
}

/** The area of some rectangles of cells, to fill or to clip by. @param {Projection} projection @param {Iterable<Rect>} areas @param {Placing} placing */
export function shapeOf(projection, areas, placing) {
  const path = new Path2D();
  // Closing a figure takes longer with each that the path has, so each ends on its first corner instead.
  const add = (/** @type {Point[]} */ corners) => addLine(path, [...corners, corners[0]], placing);
  for (const area of areas) {
    const { x, y, width, height } = area;
    if (width <= 0 || height <= 0) continue;
    if (projection.staggered) for (const cell of cellsOf(area)) add(projection.corners(cell));
    else {
      const [right, bottom] = [x + width, y + height];
      const corners = [
        { x, y },
        { x: right, y },
        { x: right, y: bottom },
        { x, y: bottom },
      ];
      add(corners.map((corner) => projection.toPlane(corner)));
    }
  }
  return path;
}

/** The sides of some cells across which lies one that is not `inside`, to stroke. @param {Projection} projection @param {Iterable<Point>} cells @param {(cell: Point) => boolean} inside @param {Placing} placing */
export function sidesOf(projection, cells, inside, placing) {
  const path = new Path2D();
  for (const cell of cells)
    projection.neighbours(cell).forEach((near, i) => {
      if (inside(near)) return;
      const corners = projection.corners(cell);
      addLine(path, [corners[i], corners[(i + 1) % corners.length]], placing);
    });
  return path;
}

/** The line round some rectangles of cells. @param {Projection} projection @param {Rect[]} areas @param {Placing} placing */
export function borderOf(projection, areas, placing) {
  if (!projection.staggered && areas.length === 1) return shapeOf(projection, areas, placing);
  const rim = areas
    .flatMap((area) => (Math.min(area.width, area.height) > 2 ? edgesOf(area) : [area]))
    .flatMap((edge) => [...cellsOf(edge)]);
  return sidesOf(projection, rim, (cell) => areas.some((area) => contains(area, cell)), placing);
}

/** The cells whose boxes touch an area of the plane, from the back to the front. @param {Projection} projection @param {Rect} area @param {Rect} [bounds] */
export function cellsOver(projection, area, bounds) {
  const cells = projection.cellsIn(area);
  return [...cellsOf(intersect(cells, bounds ?? cells))]
    .map((cell) => ({ cell, box: projection.box(cell) }))
    .filter(({ box }) => overlap(box, area))
    .sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x)
    .map(({ cell }) => cell);
}

/** An area of the plane, and as much around it as the art of a node's own tiles reaches. @param {Projection} projection @param {Art} art @param {Rect} area */
export const withOverhang = (projection, art, area) =>
  grow(area, art.reach * Math.max(1, projection.cell.height));

/**
 * A tile by itself on a cell, as an item that measures in the plane's units. A node's own tile stands at
 * its true size, and any other is cut or slanted to the cell's shape.
 * @param {Projection} projection @param {Art} art @param {number} tile A plane's cell. @param {Point} at
 * @param {string} [layer] Its id, for a layer may be moved.
 * @returns {ImagesItem}
 */
export function tileItem(projection, art, tile, at, layer = "") {
  const { offsets, tileWidth = 1 } = art.sheet ?? {};
  const { x: right = 0, y: down = 0 } = offsets?.[layer] ?? {};
  const ground = projection.box(at);
  const room = { ...ground, x: ground.x + right / tileWidth, y: ground.y + down / tileWidth };
  const own = spriteOf(art.plain(tile).cell).art;
  const turns = own && projection.hex ? HEX_TURNS.filter(([bit]) => flipsOf(tile) & bit) : [];
  const { cell, box } = art.plain(turns.length ? (tile & ~(3 << 28)) >>> 0 : tile);
  /** @type {ImagesItem} */
  const item = { type: "images", ...room, cells: [cell] };
  if (turns.length) item.angle = turns.reduce((sum, [, angle]) => sum + angle, 0);
  if (box) {
    const [width, height] = [box.width * room.width, box.height * room.height];
    return {
      ...item,
      x: room.x + box.x * room.width,
      y: room.y + box.y * room.height,
      width,
      height,
    };
  }
  if (!own && projection.diamond) item.slant = true;
  if (!own && projection.hex)
    item.clip = projection
      .corners(at)
      .flatMap(({ x, y }) => [(x - ground.x) / room.width, (y - ground.y) / room.height])
      .map((share) => Math.round(share * 1000) / 1000);
  return item;
}

/**
 * Whether a node's own tile is ground: it fills its cell's shape, and stands no higher than a tuft or
 * a hill does.
 * @param {Projection} projection @param {Art} art @param {number} tile A plane's cell.
 */
export function isGround(projection, art, tile) {
  const at = { x: 0, y: 0 };
  const item = tileItem(projection, art, tile, at);
  const pixels = art.spritePixels(item.cells[0], SAMPLED_SIDE);
  /** @param {Point} point */
  const isSolid = (point) => {
    const x = Math.floor(((point.x - item.x) / item.width) * SAMPLED_SIDE);
    const y = Math.floor(((point.y - item.y) / item.height) * SAMPLED_SIDE);
    return contains(item, point) && pixels[(y * SAMPLED_SIDE + x) * 4 + 3] > 200;
  };
  const middle = projection.middle(at);
  const inner = projection.corners(at).map(({ x, y }) => ({
    x: middle.x + (x - middle.x) * 0.6,
    y: middle.y + (y - middle.y) * 0.6,
  }));
  return (
    [middle, ...inner].every(isSolid) &&
    !isSolid({ x: middle.x, y: middle.y - projection.cell.height })
  );
}
