/* An element's layers: what each means, and putting tiles on them. */
import { boundsOf, cellsOf } from "./sheet.js";
/** @import { Point } from "../sync/plane.js" */
/** @import { Mark } from "./board.js" */
/** @import { ElementLayer, SheetElement } from "./sheet.js" */

/** By the state's types, from the bottom. */
export const LAYERS = new Map([
  ["base", { label: "Shadows and floors", hint: "Lie flat on the ground", tint: "grey" }],
  ["below-player", { label: "Walked over", hint: "Rugs, steps and bridges", tint: "green" }],
  ["collisions", { label: "Blocks the way", hint: "Walls and trunks", tint: "red" }],
  ["change-points", { label: "Door", hint: "Takes players somewhere else", tint: "orange" }],
  ["over-player", { label: "Roofs and treetops", hint: "Players walk behind them", tint: "blue" }],
  [
    "collisions-over-player",
    { label: "Blocks and hides", hint: "Solid, and drawn over players", tint: "violet" },
  ],
  ["path", { label: "A path leads here", hint: "On the door, or in front of it", tint: "yellow" }],
  ["return-point", { label: "Players come out here", hint: "By default, the path", tint: "teal" }],
]);
const ORDER = [...LAYERS.keys()];

/** A mark is no part of the picture, and its cell may have a tile of another layer too. @param {string} type */
export const isMark = (type) => type === "path" || type === "return-point";

/** As the game reads a layer's name. @param {string} type */
const blocks = (type) => type.includes("collisions") && !type.includes("change-points");

/** A layer of the user's own goes by their name for it. @param {string} type */
export const labelOf = (type) => LAYERS.get(type)?.label ?? type;

/** @param {string} type */
export const tintOf = (type) => `tint-${LAYERS.get(type)?.tint ?? "pink"}`;

/** @param {Point} cell */
export const cellKey = ({ x, y }) => `${x},${y}`;

/** @param {SheetElement} element @param {(type: string) => boolean} wanted */
const cellsOn = ({ layers }, wanted) => cellsOf(layers.filter(({ type }) => wanted(type)));

/** The cells of its picture. @param {SheetElement} element */
export const artOf = (element) => cellsOn(element, (type) => !isMark(type));

/** @param {SheetElement} element */
export const blockedBy = (element) => cellsOn(element, blocks);

/** Each one's frame, and the tiles that block. @param {SheetElement[]} elements @returns {Mark[]} */
export const overview = (elements) => [
  { kind: "blocked", cells: elements.flatMap(blockedBy) },
  { kind: "tint tint-yellow", cells: elements.flatMap((each) => cellsOn(each, isMark)) },
  ...elements.map((element) => ({ kind: "outline", cells: artOf(element), outline: true })),
];

/** Finds or adds a layer. @param {SheetElement} element @param {string} type */
export function layerOf({ layers }, type) {
  const known = layers.find((layer) => layer.type === type);
  if (known) return known;
  /** @type {ElementLayer} */
  const layer = { type, tiles: [] };
  const above = layers.findIndex((other) => ORDER.indexOf(other.type) > ORDER.indexOf(type));
  layers.splice(above < 0 || !LAYERS.has(type) ? layers.length : above, 0, layer);
  return layer;
}

/**
 * Takes cells off some layers, and puts them on one unless that is "".
 * @param {SheetElement} element @param {Point[]} cells @param {(type: string) => boolean} from
 * @param {string} to
 */
function move(element, cells, from, to) {
  const keys = new Set(cells.map(cellKey));
  for (const layer of element.layers)
    if (layer.type === to || from(layer.type))
      layer.tiles = layer.tiles.filter(([y, x]) => !keys.has(cellKey({ x, y })));
  const target = to ? layerOf(element, to) : undefined;
  for (const cell of cells) if (keys.delete(cellKey(cell))) target?.tiles.push([cell.y, cell.x]);
  element.layers = element.layers.filter(({ tiles }) => tiles.length);
}

/**
 * Puts tiles on a layer, or with no layer takes them out of the element. If all are there already,
 * a mark goes, and a tile stays in the picture to be walked over.
 * @param {SheetElement} element @param {string} type @param {Point[]} cells
 */
export function paint(element, type, cells) {
  const there = new Set(cellsOn(element, (each) => each === type).map(cellKey));
  const undoes = cells.every((cell) => there.has(cellKey(cell)));
  if (!type) move(element, cells, () => true, "");
  else if (isMark(type)) move(element, cells, (each) => each === type, undoes ? "" : type);
  else move(element, cells, (each) => !isMark(each), undoes ? "below-player" : type);
  // It has been looked at.
  element.type = "element";
}

/** The layers that differ only in whether they block and hide. @param {string} type */
const isBody = (type) =>
  /^(collisions|below-player|over-player|collisions-over-player)$/.test(type);

/** Makes the lower rows block, and the rest a roof. @param {SheetElement} element @param {(rows: number) => number} roofRows */
function blockBelow(element, roofRows) {
  const body = cellsOn(element, isBody);
  const cells = body.length ? body : cellsOn(element, (type) => type === "base");
  if (!cells.length) return;
  const { y: top, height } = boundsOf(cells);
  const eaves = top + Math.min(roofRows(height), height - 1);
  const from = (/** @type {string} */ type) => (!body.length ? type === "base" : isBody(type));
  const roof = cells.filter(({ y }) => y < eaves);
  const walls = cells.filter(({ y }) => y >= eaves);
  move(element, roof, from, "over-player");
  move(element, walls, from, "collisions");
}

/** @param {SheetElement} element */
function blockNothing(element) {
  for (const { type, tiles } of element.layers.filter((layer) => blocks(layer.type))) {
    const to = type.includes("over-player") ? "over-player" : "below-player";
    move(element, cellsOf([{ type, tiles }]), (each) => each === type, to);
  }
}

/** Shadows, doors and marks stay as they are. @type {[label: string, apply: (element: SheetElement) => void][]} */
export const BLOCKINGS = [
  ["All but the shadow", (element) => blockBelow(element, () => 0)],
  ["All below the top row", (element) => blockBelow(element, () => 1)],
  ["Only the bottom row", (element) => blockBelow(element, (rows) => rows - 1)],
  ["Nothing", blockNothing],
];

/** Adds the tiles of others to an element. @param {SheetElement} element @param {SheetElement[]} others */
export function absorb(element, others) {
  for (const layer of others.flatMap(({ layers }) => layers)) {
    const target = layerOf(element, layer.type);
    if (layer.properties) target.properties = { ...layer.properties, ...target.properties };
    for (const tile of layer.tiles) target.tiles.push(tile);
  }
  for (const layer of element.layers)
    layer.tiles = [...new Map(layer.tiles.map((tile) => [String(tile), tile])).values()];
  element.type = "element";
}
