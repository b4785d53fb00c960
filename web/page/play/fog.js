/* Lays the fog over a map: dark on what is hidden, and dim on what is remembered but out of sight. */
import { DrawnFeatures } from "../map/drawn-features.js";
import { surface } from "../map/ink.js";
import { grow, intersect, union } from "../sync/plane.js";
import { CellOwners } from "./cell-owners.js";
import { FogMask, SOFT_GRAIN } from "./fog-mask.js";
import { PLAY_INK, prefersStill } from "./ink.js";
import { ProjectedFog, grainFor } from "./projected-fog.js";
/** @import { MapView } from "../map/view.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Rect } from "../sync/plane.js" */
/** @import { Table } from "./table.js" */

/** The GM sees through the fog, so what is remembered differs from it in hue as well. */
const SHADES = {
  players: { hidden: [...PLAY_INK.fog, 1], remembered: [22, 32, 78, 0.5] },
  gm: { hidden: [...PLAY_INK.fog, 0.62], remembered: [22, 32, 78, 0.34] },
};
/** From this many pixels to a cell, the fog's edge is soft. */
const LEAST_SOFT = 14;
/** A mask reaches this many pixels past the view, so that a pan seldom needs another. */
const SPARE = 200;
const LIFT_MS = 450;
/** The tables of a node that change whole masks, or with an area part of one. */
const FOG_TABLES = new Set([undefined, "revealed", "sight", "rules", "nodes"]);
/** On a projected map the fog has the outlines of tiles, so these change it too. @type {Set<string | undefined>} */
const TILE_TABLES = new Set(["paint", "layers"]);
const OWNER_TABLES = new Set(["features", "layers", "nodes"]);

/** @param {HTMLCanvasElement} from @param {HTMLCanvasElement} to @param {number} part */
function blend(from, to, part) {
  const context = surface(to.width, to.height);
  context.globalAlpha = 1 - part;
  context.drawImage(from, 0, 0);
  Object.assign(context, { globalAlpha: part, globalCompositeOperation: "lighter" });
  context.drawImage(to, 0, 0);
  return context.canvas;
}

/** Lays fog on a view until the signal. @param {MapView} view @param {Table} table @param {AbortSignal} signal */
export function layFog(view, table, signal) {
  /** @type {FogMask | ProjectedFog | undefined} */
  let mask;
  /** Those of the mask's node, until its lines change. @type {{found?: CellOwners} | undefined} */
  let owners;
  let laidOn = view.projection;
  let watching = new AbortController();
  /** The fog before a move, which gives way by degrees. @type {{image: HTMLCanvasElement, since: number} | undefined} */
  let lifting;
  const lifted = () => (lifting ? (performance.now() - lifting.since) / LIFT_MS : 1);
  /** @param {FogMask | ProjectedFog} mask */
  const shown = ({ image }) =>
    lifting && lifted() < 1 ? blend(lifting.image, image, lifted()) : image;

  /** @param {MapNode} node @param {Rect} area @param {number} grain */
  const newMask = (node, area, grain) => {
    const shades = table.isGm ? SHADES.gm : SHADES.players;
    const { square } = view.projection;
    const made = square
      ? new FogMask(node, area, grain, shades)
      : new ProjectedFog(view, node, area, grain, shades);
    watching.abort();
    watching = new AbortController();
    lifting = undefined;
    laidOn = view.projection;
    if (mask?.node !== node) owners = undefined;
    const features = new DrawnFeatures(node);
    /** @param {{table?: string, area?: Rect}} change */
    const follow = ({ table, area }) => {
      if (FOG_TABLES.has(table) || (!square && TILE_TABLES.has(table))) made.spoil(area);
      if (table === "features") for (const changed of features.changes()) made.spoil(changed);
      if (!table || OWNER_TABLES.has(table)) owners = undefined;
    };
    node.on("change", follow, watching.signal);
    return made;
  };
  /** @param {import("../sync/replica.js").Change} change */
  const noteMove = ({ tables }) => {
    const moved = tables.has("revealed") && (tables.has("party") || tables.has("markers"));
    if (!mask || mask.grain < SOFT_GRAIN || !(moved || tables.has("sight")) || prefersStill())
      return;
    const copy = surface(mask.image.width, mask.image.height);
    copy.drawImage(shown(mask), 0, 0);
    lifting = { image: copy.canvas, since: performance.now() };
  };
  /** @param {CanvasRenderingContext2D} context */
  const draw = (context) => {
    const { node, scale, projection, extent } = view;
    const seen = view.visibleArea();
    if (!node || seen.width <= 0 || seen.height <= 0) return;
    const grain = !projection.square ? grainFor(scale) : scale >= LEAST_SOFT ? SOFT_GRAIN : 1;
    const kept =
      mask?.node === node && mask.grain === grain && laidOn === projection ? mask.area : undefined;
    const both = intersect(union(kept, seen), extent);
    if (!mask || both.width !== kept?.width || both.height !== kept.height)
      mask = newMask(node, intersect(grow(seen, Math.ceil(SPARE / scale)), extent), grain);
    mask.update((owners ??= { found: CellOwners.of(node) }).found);
    const { x, y, width, height } = view.place(mask.area);
    if (lifted() < 1) view.redraw();
    context.imageSmoothingEnabled = grain > 1;
    context.drawImage(shown(mask), x, y, width, height);
  };
  table.on("change", noteMove, signal);
  signal.addEventListener("abort", () => watching.abort());
  view.addOverlay(draw, signal, { above: false });
}
