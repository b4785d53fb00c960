/* The dialog in which the GM lines a grid up with a picture's squares. */
import { field, iconButton, segmented } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { LEAST_CELL, farCorner, offsetOf, pinned } from "./grid.js";
import { paintGrid } from "./paint.js";
import { Stage, ZOOM_STEP, closeLook } from "./stage.js";
/** @import { Point } from "../../sync/plane.js" */
/** @import { Action } from "../../ui/dialog.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Grid } from "./grid.js" */
/** @import { Picture } from "./picture.js" */

const TOOLS = [
  {
    value: "box",
    label: "Box",
    hint: "Zoom in, and drag from a corner of the picture's squares across this many:",
  },
  { value: "move", label: "Move", hint: "Drag the grid until its lines lie on the picture's." },
  {
    value: "stretch",
    label: "Stretch",
    hint: "Far from the ring, drag a crossing onto the picture's. The ring stays put.",
  },
  { value: "pan", label: "Pan", hint: "Drag to look around. The grid stays as it is." },
];
const LOUPE_CELLS = 2.6;

/** @param {number} value */
const rounded = (value) => String(Math.round(value * 100) / 100);

/** What a drag does, with a hint. @param {Stage} stage */
function toolFields(stage) {
  const squares = h("input", {
    type: "number",
    ...{
      min: 1,
      max: 200,
      value: stage.squares,
      required: true,
      "aria-label": "Squares in the box",
    },
    oninput: () => squares.validity.valid && (stage.squares = squares.valueAsNumber),
  });
  const hint = h("p", { class: "grow" });
  /** @param {string} tool */
  const use = (tool) => {
    stage.tool = stage.canvas.dataset.tool = tool;
    hint.textContent = TOOLS.find(({ value }) => value === tool)?.hint ?? "";
    squares.hidden = squares.disabled = tool !== "box";
  };
  use(stage.tool);
  return h(
    "div",
    { class: "line-up-tools" },
    segmented("Dragging", TOOLS, stage.tool, use),
    h("div", { class: "row", "aria-live": "polite" }, hint, squares),
  );
}

/** The grid in numbers, which follow it and change it. @param {Stage} stage */
function numberFields(stage) {
  const { width, height } = stage.picture;
  /** The grid before the first digit, since those that follow pass through tiny cells. */
  let typedFrom = stage.grid;
  /** @param {string} label @param {number[]} range @param {(grid: Grid) => number} read @param {(value: number) => Partial<Grid>} write */
  const number = (label, [min, max], read, write) => {
    const show = () => (input.value = rounded(read(stage.grid)));
    let typing = false;
    const onfocus = () => (typedFrom = stage.grid);
    const oninput = () => {
      typing = true;
      if (input.validity.valid) stage.set({ ...stage.grid, ...write(input.valueAsNumber) });
      typing = false;
    };
    const input = h("input", {
      type: "number",
      step: "any",
      min,
      max,
      required: true,
      oninput,
      onfocus,
    });
    stage.on("change", () => typing || show());
    show();
    return field(label, input);
  };
  const square = (/** @type {number} */ side) => ({ width: side, height: side });
  const longest = Math.max(width, height);
  /** @param {string} label @param {"x" | "y"} axis */
  const offset = (label, axis) =>
    number(
      label,
      [-longest, longest],
      (grid) => offsetOf(grid)[axis],
      (at) => pinned({ ...stage.grid, [axis]: at }, stage.picture),
    );
  // Numbers that are typed leave each other as they are.
  const cell = number(
    "Pixels to a cell",
    [LEAST_CELL, longest],
    (grid) => grid.width,
    (side) => pinned({ ...offsetOf(typedFrom), ...square(side) }, stage.picture),
  );
  // A count of cells is of the whole picture, so the grid then begins at its edge.
  const across = number(
    "Cells across",
    [0.01, Math.ceil(width / LEAST_CELL)],
    (grid) => width / grid.width,
    (cells) => pinned({ ...square(width / cells), x: 0, y: 0 }, stage.picture),
  );
  const down = number(
    "Cells down",
    [0.01, Math.ceil(height / LEAST_CELL)],
    (grid) => height / grid.height,
    (cells) => pinned({ ...stage.grid, height: height / cells, y: 0 }, stage.picture),
  );
  return h(
    "div",
    { class: "line-up-numbers" },
    ...[across, down, cell, offset("Shift right", "x"), offset("Shift down", "y")],
  );
}

/** Two close looks, at the ring and at the far corner. A click goes there. @param {Stage} stage @param {AbortSignal} signal */
function loupes(stage, signal) {
  /** @param {string} label @param {() => Point} place */
  const loupe = (label, place) => {
    const canvas = h("canvas");
    const draw = () =>
      signal.aborted ||
      paintGrid(canvas, stage.picture, stage.grid, closeLook(stage, canvas, place(), LOUPE_CELLS));
    const onclick = () => (stage.goTo(place()), stage.canvas.focus());
    stage.on("change", draw);
    new ResizeObserver(draw).observe(canvas);
    return h("button", { type: "button", class: "loupe", onclick }, canvas, label);
  };
  return h(
    "div",
    { class: "columns" },
    loupe("At the ring", () => stage.grid),
    loupe("Far corner", () => farCorner(stage.grid, stage.picture)),
  );
}

/** @param {Stage} stage */
const zoomButtons = (stage) =>
  h(
    "div",
    { class: "floating" },
    iconButton("minus", "Zoom out", () => stage.zoomBy(1 / ZOOM_STEP), { repeats: true }),
    iconButton("plus", "Zoom in", () => stage.zoomBy(ZOOM_STEP), { repeats: true }),
    iconButton("fit", "Show all of it", () => stage.fit()),
  );

const keysHint = () =>
  h(
    "small",
    { class: "line-up-keys" },
    [h("kbd", null, "Arrows"), " nudge the grid, and ", h("kbd", null, "["), " "],
    [h("kbd", null, "]"), " resize it; with Shift, finely. ", h("kbd", null, "F")],
    " goes to the far corner. The wheel zooms, and the right button pans.",
  );

/**
 * Gives the chosen action's value once the dialog has closed, and closes the picture.
 * @param {{title: string, picture: Picture, grid: Grid, about: string, tool?: string, more?: Child,
 *   actions: (grid: () => Grid, signal: AbortSignal) => Action[]}} options
 */
export async function lineUp({ title, picture, grid, about, tool = "move", more, actions }) {
  await loadStylesheet("create/line-up/line-up.css");
  const life = new AbortController();
  const stage = Object.assign(new Stage(picture, pinned(grid, picture), life.signal), { tool });
  const side = h(
    "div",
    { class: "stack line-up-side" },
    h("p", { class: "line-up-about" }, about),
    loupes(stage, life.signal),
    numberFields(stage),
    keysHint(),
    more,
  );
  const middle = h("div", { class: "line-up-stage" }, stage.canvas, zoomButtons(stage));
  const { closed } = openDialog({
    title,
    class: "line-up",
    body: [toolFields(stage), middle, side],
    actions: actions(() => stage.grid, life.signal),
  });
  stage.canvas.focus();
  return closed.finally(() => (life.abort(), picture.close()));
}
