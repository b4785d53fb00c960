/* The page of one element: its settings, and which layer each of its tiles lies on. */
import { button, section } from "../ui/controls.js";
import { askText } from "../ui/dialog.js";
import { arrowKeys, count, h } from "../ui/dom.js";
import { LAYERS, artOf, labelOf, paint, tintOf } from "./layers.js";
import { keepingEdits } from "./names.js";
import { PLACEMENT, explained, itemHead, settingsForm } from "./parts.js";
import { cellsIn, cellsOf } from "./sheet.js";
/** @import { Page } from "./parts.js" */
/** @import { SheetElement } from "./sheet.js" */
/** @import { Work } from "./work.js" */

/** @param {Work} work @param {SheetElement} element */
function layerChoice(work, element) {
  const chosen = work.place.layer;
  const types = [...LAYERS.keys(), ...element.layers.map(({ type }) => type), chosen];
  const rows = [...new Set(types.filter(Boolean)), ""].map((type) => {
    const tiles = element.layers.find((layer) => layer.type === type)?.tiles.length;
    const props = {
      role: "radio",
      "aria-checked": type === chosen,
      "data-key": `layer ${type}`,
      tabIndex: type === chosen ? 0 : -1,
      onclick: () => work.go({ layer: type }),
    };
    const [name, hint] = type
      ? [labelOf(type), LAYERS.get(type)?.hint]
      : ["Erase", "Takes tiles out of the element"];
    return h(
      "button",
      props,
      h("span", { class: `dot ${type ? tintOf(type) : "blank"}` }),
      h("span", { class: "grow" }, h("b", null, name), hint && h("small", null, hint)),
      tiles && h("span", { class: "badge", title: count(tiles, "tile") }, tiles),
    );
  });
  const aria = { role: "radiogroup", "aria-label": "What the tiles do" };
  const group = h("div", { class: "layer-choice", ...aria }, rows);
  const other = () =>
    askText(
      { title: "A layer of your own", label: "Its name in your game", action: "Use" },
      (layer) => work.go({ layer }),
    );
  arrowKeys(group, "button");
  return explained(
    "What the tiles do",
    "Choose one, then click or drag over the sheet.",
    group,
    button("A layer of your own…", other, { kind: "quiet", icon: "plus", "data-key": "other" }),
  );
}

/** @param {Work} work @param {SheetElement[]} elements @param {SheetElement} open @returns {Page} */
export function elementPage(work, elements, open) {
  const { layer } = work.place;
  const { quantity, ...placing } = PLACEMENT;
  return {
    content: [
      itemHead(work, elements, "element", settingsForm(work, open, { quantity })),
      layerChoice(work, open),
      section("Placing", settingsForm(work, open, placing)),
    ],
    marks: [
      ...open.layers.map((each) => ({ kind: `tint ${tintOf(each.type)}`, cells: cellsOf([each]) })),
      { kind: "outline", cells: artOf(open), outline: true },
    ],
    prompt: layer
      ? ["Click or drag over tiles to mark them ", h("b", null, labelOf(layer)), "."]
      : "Click or drag to take tiles out of the element.",
    pick: (rect) => work.change(keepingEdits(() => paint(open, layer, cellsIn(rect)))),
    namesAt: ({ x, y }) =>
      open.layers
        .filter(({ tiles }) => tiles.some(([row, column]) => row === y && column === x))
        .map(({ type }) => labelOf(type)),
  };
}
