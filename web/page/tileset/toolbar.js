/* The bar over both views: which view and sheet, the history, and files. */
import { button, iconButton, segmented, select } from "../ui/controls.js";
import { openMenu } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { chooseFiles } from "./intake.js";
import { downloadEverything, downloadState } from "./output.js";
import { emptyProject } from "./work.js";
/** @import { Bench } from "./tileset.js" */
/** @import { Project, Work } from "./work.js" */

const VIEWS = [
  { value: "sheet", label: "Sheet", icon: "grid" },
  { value: "map", label: "Map", icon: "map" },
];

/** Takes a sheet out of the state, with the global roles of its tiles. @param {Project} project @param {number} index */
function removeSheet({ state, pictures }, index) {
  const [{ filename }] = state.tilesets.splice(index, 1);
  delete pictures[filename];
  /** @param {string} _ @param {any} value */
  const others = (_, value) => (value?.tilesetKey === filename ? undefined : value);
  state.globalTileOptions &&= JSON.parse(JSON.stringify(state.globalTileOptions, others));
}

/** @param {Work} work @param {string} text @param {(project: Project) => unknown} alter */
function discard(work, text, alter) {
  work.change(alter, { view: "sheet", sheet: 0, item: undefined, armed: undefined });
  toast(text, { action: { label: "Undo", run: () => work.undo() } });
}

/** @param {Bench} bench @param {EventTarget | null} anchor */
function openFileMenu(bench, anchor) {
  const { work } = bench;
  const remove = () =>
    discard(work, `Removed “${work.sheet?.record.filename}”`, (project) =>
      removeSheet(project, work.place.sheet),
    );
  const restart = () =>
    discard(work, "Closed the tileset", (project) => Object.assign(project, emptyProject()));
  openMenu(anchor, "Files", [
    { label: "Add a sheet…", icon: "image", run: () => chooseFiles(bench, ".png") },
    {
      label: "Open a state or options…",
      icon: "upload",
      run: () => chooseFiles(bench, ".json,.png"),
    },
    "-",
    {
      label: "Download the state",
      icon: "download",
      hint: ".json",
      run: () => downloadState(bench),
    },
    {
      label: "Download everything",
      icon: "download",
      hint: ".zip",
      run: () => downloadEverything(bench),
    },
    "-",
    { label: "Remove this sheet", icon: "trash", danger: true, run: remove },
    { label: "Start over", icon: "close", danger: true, run: restart },
  ]);
}

/** @param {Bench} bench */
export function toolbar(bench) {
  const { work, signal } = bench;
  const views = segmented("View", VIEWS, "", (view) => work.go({ view }));
  const sheets = h("div", { class: "grow sheet-name" });
  const undo = iconButton("undo", "Undo", () => work.undo(), { keys: "Ctrl+Z" });
  const redo = iconButton("redo", "Redo", () => work.redo(), { keys: "Ctrl+Shift+Z" });
  const files = button("Files", ({ currentTarget }) => openFileMenu(bench, currentTarget), {
    icon: "down",
    "aria-haspopup": "menu",
  });
  const follow = () => {
    const names = work.project.state.tilesets.map(({ filename }) => filename);
    const name = names[work.place.sheet];
    const show = (/** @type {string} */ other) =>
      work.go({ sheet: names.indexOf(other), item: undefined });
    views.set(work.place.view);
    undo.disabled = !work.past.length;
    redo.disabled = !work.future.length;
    fill(
      sheets,
      names.length > 1
        ? select(names, name, show, { "aria-label": "Sheet in view", "data-key": "sheet" })
        : h("p", { class: "muted truncate" }, name),
    );
  };
  work.on("change", follow, signal);
  work.on("render", follow, signal);
  follow();
  return h("div", { class: "tileset-bar" }, views, sheets, undo, redo, files);
}
