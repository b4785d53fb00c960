/* What floats at the foot of the map in every mode: the cell readout, zoom, and the view's options. */
import { iconButton } from "../ui/controls.js";
import { openMenu } from "../ui/dialog.js";
import { h, humanize } from "../ui/dom.js";
import { scaleBar } from "./scale-bar.js";
import { remember, remembered } from "./settings.js";
/** @import { App } from "./app.js" */

const ZOOM_STEP = 1.5;
const SWITCHES = /** @type {const} */ ([
  ["regions", "Regions"],
  ["names", "Names"],
  ["points", "Points and notes"],
  ["grid", "Grid"],
  ["coordinates", "Coordinates"],
]);

/** @param {App} app */
export function mapControls(app) {
  const { view, catalog, viewItems } = app;
  /** @param {Partial<App["view"]["options"]>} options */
  const set = (options) => {
    view.configure(options);
    remember("view", { ...remembered("view"), ...options });
  };
  const items = () => [
    ...["", ...Object.keys(catalog.themes)].map((theme) => ({
      label: theme ? `Glyphs: ${humanize(theme)}` : "Art",
      checked: view.options.theme === theme,
      run: () => set({ theme }),
    })),
    /** @type {const} */ ("-"),
    ...SWITCHES.map(([key, label]) => ({
      label,
      checked: view.options[key],
      run: () => set({ [key]: !view.options[key] }),
    })),
    ...[...viewItems].map((item) => item()),
  ];
  const readout = h("p", { class: "readout" });
  view.configure(remembered("view") ?? {});
  view.on("cursor", (cell) => (readout.textContent = cell ? view.describe(cell) : ""));
  return h(
    "div",
    { class: "map-controls" },
    readout,
    app.blocked.legend,
    scaleBar(app),
    h(
      "div",
      { class: "floating", role: "group", "aria-label": "View" },
      iconButton("minus", "Zoom out", () => view.zoomBy(1 / ZOOM_STEP), {
        keys: "−",
        class: "zoom",
        repeats: true,
      }),
      iconButton("plus", "Zoom in", () => view.zoomBy(ZOOM_STEP), {
        keys: "+",
        class: "zoom",
        repeats: true,
      }),
      iconButton("fit", "Fit the map", () => view.fit(), { keys: "0" }),
      iconButton(
        "sliders",
        "View options",
        (event) => openMenu(event.currentTarget, "View options", items()),
        { "aria-haspopup": "menu" },
      ),
    ),
  );
}
