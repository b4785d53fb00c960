/* The Elements page: what was detected, and which layer each tile of it lies on. */
import { button } from "../ui/controls.js";
import { askText } from "../ui/dialog.js";
import { arrowKeys, count, h, humanize } from "../ui/dom.js";
import { PLACEMENT, explained, itemHead, itemList, settingsForm } from "./parts.js";
import { cellsIn, cellsOf } from "./sheet.js";
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Mark } from "./board.js" */
/** @import { Page } from "./parts.js" */
/** @import { Sheet, SheetElement } from "./sheet.js" */
/** @import { Work } from "./work.js" */

/** From the bottom, with what each is for. @type {Record<string, string>} */
const LAYERS = {
  base: "Shadows and floors",
  "below-player": "Walked over",
  collisions: "Blocks the way",
  "over-player": "Roofs and treetops",
  "collisions-over-player": "Blocks, and hides",
  path: "Where a path arrives",
};
/** These mark a cell, which may show a tile of another layer too. */
const MARKERS = ["path", "return-point"];

/** @param {string} type */
const colourOf = (type) => `tint-${Object.keys(LAYERS).indexOf(type) + 1}`;

/** @param {SheetElement["layers"][0]} layer @param {Point} cell */
const holds = ({ tiles }, { x, y }) => tiles.some(([row, column]) => row === y && column === x);

/** @param {SheetElement[]} elements @returns {Mark[]} */
export const outlines = (elements) =>
  elements.map(({ type, layers }) => ({
    kind: type === "cluster" ? "outline doubtful" : "outline",
    cells: cellsOf(layers),
    outline: true,
  }));

/** @param {SheetElement} element @returns {Mark[]} */
const tints = ({ layers }) =>
  layers.map((layer) => ({ kind: `tint ${colourOf(layer.type)}`, cells: cellsOf([layer]) }));

/**
 * Puts tiles on a layer, or takes them off it if all are there. With no layer, it takes them off all.
 * @param {SheetElement} element @param {string} type @param {Rect} rect
 */
function paint(element, type, rect) {
  const { x, y, width, height } = rect;
  const outside = (/** @type {number[]} */ [row, column]) =>
    row < y || row >= y + height || column < x || column >= x + width;
  const order = Object.keys(LAYERS);
  const { layers } = element;
  let target = layers.find((layer) => layer.type === type);
  const adds = type && (target?.tiles.filter((at) => !outside(at)).length ?? 0) < width * height;
  if (adds && !target) {
    const above = layers.findIndex((layer) => order.indexOf(layer.type) > order.indexOf(type));
    target = { type, tiles: [] };
    layers.splice(above < 0 || !order.includes(type) ? layers.length : above, 0, target);
  }
  for (const layer of layers) {
    const rival = adds && !MARKERS.includes(type) && !MARKERS.includes(layer.type);
    if (!type || layer === target || rival) layer.tiles = layer.tiles.filter(outside);
  }
  if (adds) for (const cell of cellsIn(rect)) target?.tiles.push([cell.y, cell.x]);
  element.layers = layers.filter(({ tiles }) => tiles.length);
  // It has been looked at.
  element.type = "element";
}

/** @param {Work} work @param {SheetElement} element */
function layerChoice(work, element) {
  const chosen = work.place.layer;
  const types = [...Object.keys(LAYERS), ...element.layers.map(({ type }) => type), chosen];
  const rows = [...new Set(types.filter(Boolean)), ""].map((type) => {
    const tiles = element.layers.find((layer) => layer.type === type)?.tiles.length;
    const props = {
      role: "radio",
      "aria-checked": type === chosen,
      "data-key": `layer ${type}`,
      tabIndex: type === chosen ? 0 : -1,
      onclick: () => work.go({ layer: type }),
    };
    const [name, note] = type ? [type, LAYERS[type]] : ["Erase", "Takes tiles out"];
    return h(
      "button",
      props,
      h("span", { class: `dot ${type ? colourOf(type) : "blank"}` }),
      h(
        "span",
        { class: "grow" },
        h("b", null, Object.hasOwn(LAYERS, type) ? humanize(name) : name),
        typeof note === "string" && h("small", null, note),
      ),
      tiles && h("span", { class: "badge", title: count(tiles, "tile") }, tiles),
    );
  });
  const group = h(
    "div",
    { class: "layer-choice", role: "radiogroup", "aria-label": "Layer" },
    rows,
  );
  const other = () =>
    askText(
      { title: "Another layer", label: "Type", value: "change-points", action: "Use" },
      (layer) => work.go({ layer }),
    );
  arrowKeys(group, "button");
  return explained(
    "Layers",
    "Choose one, then click or drag over the sheet.",
    group,
    button("Another layer…", other, { kind: "quiet", icon: "plus", "data-key": "other" }),
  );
}

/** @param {Work} work @param {Sheet} sheet @returns {Page} */
export function elementsPage(work, sheet) {
  /** @type {SheetElement[]} */
  const elements = (sheet.record.elements ??= []);
  const open = elements[work.place.item ?? -1];
  if (open) {
    const { layer } = work.place;
    return {
      content: [
        itemHead(work, elements, "element", settingsForm(work, open, PLACEMENT)),
        layerChoice(work, open),
      ],
      marks: [...tints(open), ...outlines([open])],
      prompt: layer
        ? ["Click or drag to put tiles on ", h("b", null, layer), ", or to take them off."]
        : "Click or drag to take tiles out of the element.",
      pick: (rect) => work.change(() => paint(open, layer, rect)),
      namesAt: (cell) => open.layers.filter((each) => holds(each, cell)).map(({ type }) => type),
    };
  }
  const at = (/** @type {Point} */ cell) =>
    elements.filter(({ layers }) => layers.some((layer) => holds(layer, cell)));
  const doubt = { class: "badge warning", title: "It may be several things, or only terrain" };
  return {
    content: itemList(work, elements, {
      noun: "element",
      hint: "Things to place on the map. Delete those that are only terrain, and give the rest their layers.",
      fresh: () => ({ quantity: 1, freeSpaceAround: 1, layers: [] }),
      row: ({ layers, quantity, type }) => ({
        picture: sheet.thumbnail(cellsOf(layers.filter((layer) => layer.type !== "path"))),
        note: `${quantity ?? 1} to place · ${count(layers.length, "layer")}`,
        badge: type === "cluster" && h("span", doubt, "Cluster"),
      }),
    }),
    marks: outlines(elements),
    prompt: "Click an element to review it.",
    pick: (rect) => at(rect).length && work.go({ item: elements.indexOf(at(rect)[0]) }),
    namesAt: (cell) => at(cell).map(({ name }) => name),
  };
}
