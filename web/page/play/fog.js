/* Draws the fog, from a small picture of it that is stretched over the map. */
import { surface } from "../map/ink.js";
import { Plane, cellRect, grow, intersect, union } from "../sync/plane.js";
import { PLAY_INK, prefersStill } from "./ink.js";
import { oneAtATime } from "./table.js";
/** @import { MapView } from "../map/view.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Rect } from "../sync/plane.js" */
/** @import { Table } from "./table.js" */

/** @typedef {{node: MapNode, version: number, area: Rect, grain: number, image: HTMLCanvasElement}} Mask */

/** A mask's pixels to a cell, from the zoom at which its edge is soft. */
const GRAIN = 6;
const LEAST_SOFT = 14;
/** How far the fog creeps over a revealed cell, in cells. */
const FEATHER = 0.46;
/** A mask reaches this many pixels past the view, so that a pan seldom needs another. */
const SPARE = 200;
const LIFT_MS = 450;
const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));

/** A revealed cell's alphas, by which of the cells around it are hidden. @type {Map<number, number[]>} */
const edges = new Map();

/** @param {number} hidden A bit for each of AROUND. */
function edgeOf(hidden) {
  /** @param {number} at In the cell, from 0 to 1. @param {number} way */
  const gap = (at, way) => (way < 0 ? at : way > 0 ? 1 - at : 0);
  /** @param {unknown} _ @param {number} i */
  const alphaAt = (_, i) => {
    const [x, y] = [((i % GRAIN) + 0.5) / GRAIN, (Math.floor(i / GRAIN) + 0.5) / GRAIN];
    const near = (/** @type {(way: {x: number, y: number}) => boolean} */ test) =>
      Math.min(
        FEATHER,
        ...AROUND.filter((way, bit) => hidden & (1 << bit) && test(way)).map((way) =>
          Math.hypot(gap(x, way.x), gap(y, way.y)),
        ),
      ) / FEATHER;
    // Fog on two sides adds up, which rounds the corner between them.
    const sides = Math.hypot(1 - near((way) => !way.y), 1 - near((way) => !way.x));
    const depth = Math.min(1, Math.max(sides, 1 - near(() => true)));
    return 255 * depth * depth * (3 - 2 * depth);
  };
  const alphas = edges.get(hidden) ?? Array.from({ length: GRAIN * GRAIN }, alphaAt);
  edges.set(hidden, alphas);
  return alphas;
}

/** @param {MapNode} node @param {Rect} area @param {number} grain @returns {Mask} */
function makeMask(node, area, grain) {
  const { revealed, record } = node;
  const image = new ImageData(area.width * grain, area.height * grain);
  const [solid] = new Uint32Array(new Uint8Array([...PLAY_INK.fog, 255]).buffer);
  /** @param {Rect} box @param {number} x @param {number} y */
  const holds = (box, x, y) =>
    x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
  new Uint32Array(image.data.buffer).fill(solid);
  revealed.each((x, y) => {
    if (!holds(area, x, y)) return;
    let hidden = 0;
    if (grain > 1)
      AROUND.forEach((way, bit) => {
        if (holds(record, x + way.x, y + way.y) && !revealed.get(x + way.x, y + way.y))
          hidden |= 1 << bit;
      });
    const alphas = edgeOf(hidden);
    const corner = ((y - area.y) * image.width + x - area.x) * grain;
    for (let i = 0; i < grain * grain; i++)
      image.data[(corner + Math.floor(i / grain) * image.width + (i % grain)) * 4 + 3] = alphas[i];
  });
  const context = surface(image.width, image.height);
  context.putImageData(image, 0, 0);
  return { node, version: revealed.version, area, grain, image: context.canvas };
}

/** @param {Mask} from @param {Mask} to @param {number} part */
function blend(from, to, part) {
  const context = surface(to.image.width, to.image.height);
  context.globalAlpha = 1 - part;
  context.drawImage(from.image, 0, 0);
  Object.assign(context, { globalAlpha: part, globalCompositeOperation: "lighter" });
  context.drawImage(to.image, 0, 0);
  return context.canvas;
}

/** Lays fog on a view until the signal. @param {MapView} view @param {Table} table @param {AbortSignal} signal */
export function layFog(view, table, signal) {
  /** @type {Mask | undefined} */
  let mask;
  /** The fog before a move, which lifts by degrees. @type {{mask: Mask, since: number} | undefined} */
  let lifting;
  /** @param {import("../sync/replica.js").Change} change */
  const noteMove = ({ tables }) => {
    if (mask && tables.has("revealed") && (tables.has("party") || tables.has("markers")))
      lifting = prefersStill() ? undefined : { mask, since: performance.now() };
  };
  /** @param {CanvasRenderingContext2D} context */
  const draw = (context) => {
    const { node, scale } = view;
    const seen = view.visibleCells();
    if (!node || seen.width <= 0 || seen.height <= 0) return;
    const grain = scale >= LEAST_SOFT ? GRAIN : 1;
    const kept = mask?.node === node && mask.grain === grain ? mask.area : undefined;
    const both = intersect(union(kept, seen), node.record);
    if (!kept || both.width !== kept.width || both.height !== kept.height)
      mask = makeMask(node, intersect(grow(seen, Math.ceil(SPARE / scale)), node.record), grain);
    else if (mask?.version !== node.revealed.version) mask = makeMask(node, kept, grain);
    const part =
      lifting?.mask.area === mask.area ? (performance.now() - lifting.since) / LIFT_MS : 1;
    const { x, y, width, height } = view.toScreen(mask.area);
    context.globalAlpha = table.isGm ? PLAY_INK.seeThrough : 1;
    context.imageSmoothingEnabled = grain > 1;
    const image = lifting && part < 1 ? blend(lifting.mask, mask, part) : mask.image;
    context.drawImage(image, x, y, width, height);
    if (part < 1) view.redraw();
  };
  table.on("change", noteMove, signal);
  view.addOverlay(draw, signal, { above: false });
}

/** Lightens the hidden cells that the daemon says lie beside open ones. @param {Table} table @param {AbortSignal} signal */
export function markFrontier(table, signal) {
  const { view, replica } = table;
  let known = { id: "", cells: new Plane() };
  const fetch = oneAtATime(async () => {
    const { node } = view;
    const extent = node?.record.kind === "interior" && node.revealed.extent();
    const cells = new Plane();
    if (node && extent) {
      const area = intersect(grow(extent, 1), node.record);
      cells.take((await replica.call("node.get", { node: node.id, area })).frontier);
    }
    known = { id: node?.id ?? "", cells };
    view.redraw();
  }, signal);
  /** @param {CanvasRenderingContext2D} context */
  const draw = (context) => {
    if (known.id !== view.node?.id) return;
    const inset = view.scale * 0.08;
    context.beginPath();
    known.cells.each((column, row) => {
      const { x, y, width, height } = grow(view.toScreen(cellRect({ x: column, y: row })), -inset);
      if (!view.node?.revealed.get(column, row)) context.roundRect(x, y, width, height, 2 * inset);
    });
    context.fillStyle = PLAY_INK.frontier;
    context.fill();
  };
  table.watch(["node"], fetch, signal);
  table.on(
    "change",
    ({ tables }) => (tables.has("revealed") || tables.has("paint")) && fetch(),
    signal,
  );
  view.addOverlay(draw, signal, { above: false });
}
