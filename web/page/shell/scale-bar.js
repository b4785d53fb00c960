/* A compass and a scale bar that follow the zoom, for a map of a town or of land that states its scale. */
import { cellWidth } from "../play/measure.js";
import { h } from "../ui/dom.js";
import { defineIcons, icon } from "../ui/icons.js";
/** @import { App } from "./app.js" */

/** In CSS pixels. */
const LONGEST_BAR = 110;
/** In feet. Up to this, a cell is a square to fight on, and the grid is the scale. */
const WIDEST_BATTLE_CELL = 10;

defineIcons({ north: "M12 2l6 19-6-4.5L6 21zM12 2v14.5" });

/** Returns the largest 1, 2 or 5 times a power of ten up to `most`. @param {number} most */
function roundDown(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return ([5, 2].find((digit) => digit * power <= most) ?? 1) * power;
}

/** @param {App} app */
export function scaleBar(app) {
  const { view } = app;
  const bar = h("span", { class: "bar" });
  const needle = icon("north");
  const element = h("p", { class: "scale-bar", hidden: true }, needle, "N", bar);
  const draw = () => {
    const { rules, record } = view.node ?? {};
    element.hidden = !rules || rules.feet <= WIDEST_BATTLE_CELL;
    bar.hidden = !record?.scale;
    if (!rules || element.hidden) return;
    const { unit, count } = cellWidth(rules);
    const { stride, cell, kind } = view.projection;
    const step = view.scale * stride.x;
    const length = roundDown((LONGEST_BAR / step) * count);
    needle.style.rotate = kind === "isometric" ? `${Math.atan2(cell.width, cell.height)}rad` : "";
    bar.textContent = `${length.toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
    bar.style.width = `${(length / count) * step}px`;
  };
  let scale = view.scale;
  view.on("camera", () => {
    if (scale !== view.scale) draw();
    scale = view.scale;
  });
  for (const event of ["node", "rules", "change"]) app.on(event, draw);
  return element;
}
