/* Finds what is drawn over several cells of a node: territories, places, and enlarged tiles. */
import { parseCell } from "../sync/node.js";
import { cellRect, contains, nameOf, union } from "../sync/plane.js";
import { INK } from "./ink.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */

/**
 * @typedef {object} Target All the cells that lead to one node or site.
 * @property {string} id
 * @property {number} cells
 * @property {Rect} box
 * @property {Point} middle
 * @property {Point} heart Its cell that best carries a name.
 * @property {boolean} joined Whether two of its cells touch.
 * @property {boolean} landmark Whether it is a rectangle with a point of interest.
 * @property {Set<number>} neighbours
 * @property {string} [hue] Only a territory has one.
 * @typedef {{at: Point, area: Rect}} Block The art of the cell `at` covers `area`.
 * @typedef {{area: Rect, target?: string, outlined: boolean, minor: boolean}} Spot
 * @typedef {{targets: Map<number, Target>, blocks: Block[], spots: Spot[], notes: Point[]}} Survey
 */

const HOMES = new Set(["house", "cottage"]);

/** @param {MapNode} node */
function findTargets({ links }) {
  /** @type {Map<number, Target>} */
  const targets = new Map();
  /** @type {[number, number][]} */
  const touching = [];
  links.each((x, y, cell) => {
    let target = targets.get(cell);
    if (!target) {
      const start = { box: cellRect({ x, y }), middle: { x: 0, y: 0 }, heart: { x, y } };
      const flags = { joined: false, landmark: false, neighbours: new Set() };
      targets.set(cell, (target = { id: nameOf(cell), cells: 0, ...start, ...flags }));
    }
    target.cells++;
    target.middle.x += (x - target.middle.x) / target.cells;
    target.middle.y += (y - target.middle.y) / target.cells;
    if (!contains(target.box, { x, y })) target.box = union(target.box, cellRect({ x, y }));
    for (const other of [links.get(x + 1, y), links.get(x, y + 1)])
      if (other === cell) target.joined = true;
      else if (other) touching.push([cell, other]);
  });
  for (const [a, b] of touching) {
    targets.get(a)?.neighbours.add(b);
    targets.get(b)?.neighbours.add(a);
  }
  links.each((x, y, cell) => {
    const target = /** @type {Target} */ (targets.get(cell));
    const { middle, heart } = target;
    const best = (heart.x - middle.x) ** 2 + (heart.y - middle.y) ** 2;
    if ((x - middle.x) ** 2 + (y - middle.y) ** 2 < best) target.heart = { x, y };
  });
  return targets;
}

/** A hue follows from the id where it can, so that it stays as the map is edited. @param {Map<number, Target>} targets @param {MapNode} node */
function colorTerritories(targets, node) {
  for (const target of [...targets.values()].sort((a, b) => (a.id < b.id ? -1 : 1))) {
    if (!target.joined || target.landmark || target.id === node.record.parent) continue;
    const taken = new Set([...target.neighbours].map((cell) => targets.get(cell)?.hue));
    const first = [...target.id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
    const hues = INK.hues.map((_, i) => INK.hues[(first + i) % INK.hues.length]);
    target.hue = hues.find((hue) => !taken.has(hue)) ?? hues[0];
  }
}

/** The square of a span, moved to stay on the map. @param {Rect} bounds @param {Point} at @param {number} span */
export function spanArea(bounds, at, span) {
  const side = Math.min(span, bounds.width, bounds.height);
  const x = Math.min(at.x, bounds.x + bounds.width - side);
  return { x, y: Math.min(at.y, bounds.y + bounds.height - side), width: side, height: side };
}

/** One image for each 2x2 cells. @param {Rect} box @param {Point} point @returns {Block[]} */
function landmarkBlocks(box, point) {
  const blocks = [];
  for (let y = box.y; y + 1 < box.y + box.height; y += 2)
    for (let x = box.x; x + 1 < box.x + box.width; x += 2) {
      const area = { x, y, width: 2, height: 2 };
      blocks.push({ area, at: contains(area, point) ? point : { x, y } });
    }
  return blocks;
}

/** @param {MapNode} node @returns {Survey} */
export function survey(node) {
  const targets = findTargets(node);
  /** @type {Survey} */
  const found = { targets, blocks: [], spots: [], notes: [] };
  const named = new Set();
  for (const [name, { span = 1, poi, note }] of node.cells) {
    const at = parseCell(name);
    const target = targets.get(node.links.get(at.x, at.y));
    let area = spanArea(node.record, at, span);
    if (note) found.notes.push(at);
    if (area.width > 1) found.blocks.push({ at, area });
    if (!poi || target?.landmark) continue;
    if (target && target.cells === target.box.width * target.box.height) {
      target.landmark = true;
      if (span === 1 && node.record.kind !== "interior")
        found.blocks = found.blocks.concat(landmarkBlocks(target.box, at));
      area = union(area, target.box);
    }
    const minor = node.stack(at).some((tile) => HOMES.has(tile.name));
    const own = target && (target.landmark || !target.joined) ? target.id : undefined;
    named.add(own);
    found.spots.push({ area, target: own, outlined: !minor, minor });
  }
  colorTerritories(targets, node);
  for (const { id, hue, heart } of targets.values())
    if (!hue && !named.has(id) && id !== node.record.parent)
      found.spots.push({ area: cellRect(heart), target: id, outlined: false, minor: true });
  return found;
}
