/* Painting with a node's own terrains. The daemon picks the tiles, and fits those around them. */
import { cellOf, cellsOf, contains } from "../sync/plane.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { swatchOf } from "./props.js";
/** @import { Art, Terrain } from "../map/art.js" */
/** @import { Stroke } from "../map/input.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Workbench } from "./state.js" */

/** @param {Terrain} terrain */
export const terrainLabel = ({ name, set }) => name ?? `Erase ${set}`;

/** @param {Art} art @param {Terrain} terrain @param {number} size In CSS pixels. */
export const terrainSwatch = (art, terrain, size) =>
  terrain.icon
    ? swatchOf(art, terrain.icon, 0, size)
    : h("span", { class: "swatch erases" }, icon("eraser"));

/**
 * Paints the terrain in hand, as one edit.
 * @param {Workbench} bench @param {MapNode} node
 * @param {Rect | (Point & {fill: true}) | {cells: number[][]}} where
 */
export function paintTerrain({ replica, state }, node, where, draft = replica.draft()) {
  const { terrain, layer, narrow, tool } = state;
  if (!terrain) return draft.discard();
  const how = { layer: layer || undefined, narrow: narrow && tool === "brush" };
  draft.ops.push({ op: "terrain", node: node.id, terrain: terrain.id, ...how, ...where });
  draft.send(terrain.name ? `paint ${terrain.name}` : `erase ${terrain.set}`);
}

/** Until it ends, it shows the terrain's icon. @param {Workbench} bench @param {MapNode} node @param {Point} at @returns {Stroke} */
export function terrainStroke(bench, node, at) {
  const { app, replica, state } = bench;
  const { projection } = app.view;
  const draft = replica.draft();
  /** @type {Map<string, number[]>} */
  const cells = new Map();
  const dab = (/** @type {Point} */ middle) => {
    for (const cell of projection.patch(middle, state.size).flatMap((area) => [...cellsOf(area)])) {
      if (!contains(node.record, cell)) continue;
      cells.set(`${cell.x},${cell.y}`, [cell.x, cell.y]);
      if (state.terrain?.icon) draft.guess(node.sketch, cell, cellOf(state.terrain.icon));
    }
  };
  dab(at);
  return {
    move: (to) => {
      for (const step of projection.line(at, to)) dab(step);
      at = to;
    },
    end: () => cells.size && paintTerrain(bench, node, { cells: [...cells.values()] }, draft),
    cancel: () => draft.discard(),
  };
}
