/* The bar over both views: which kit, view and sheet, the history, and files. */
import { button, iconButton, segmented, select } from "../ui/controls.js";
import { openMenu } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { KIT_FILES, SHEET_FILES, chooseFiles } from "./intake.js";
import { openKitMenu } from "./kit-menu.js";
import { downloadKit, downloadState } from "./output.js";
/** @import { Bench } from "./tileset.js" */
/** @import { Project } from "./work.js" */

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

/** @param {Bench} bench @param {EventTarget | null} anchor */
function openFileMenu(bench, anchor) {
  const { work } = bench;
  const disabled = !work.sheet;
  const remove = () => {
    const text = `Removed “${work.sheet?.record.filename}”`;
    const place = { view: "sheet", sheet: 0, item: undefined, armed: undefined };
    const run = work.change((project) => removeSheet(project, work.place.sheet), place);
    toast(text, { action: { label: "Undo", run } });
  };
  openMenu(anchor, "Files", [
    { label: "Add a sheet…", icon: "image", run: () => chooseFiles(bench, SHEET_FILES) },
    { label: "Open a saved kit…", icon: "upload", run: () => chooseFiles(bench, KIT_FILES) },
    {
      label: "Load generator options…",
      icon: "sliders",
      disabled,
      run: () => chooseFiles(bench, ".json"),
    },
    "-",
    { label: "Download everything", icon: "download", hint: ".zip", run: () => downloadKit(bench) },
    {
      label: "Download the tile settings",
      icon: "download",
      hint: ".json",
      disabled,
      run: () => downloadState(bench),
    },
    "-",
    { label: "Remove this sheet", icon: "trash", danger: true, disabled, run: remove },
  ]);
}

/** @param {Bench} bench */
export function toolbar(bench) {
  const { work, signal } = bench;
  const kits = button("", ({ currentTarget }) => openKitMenu(bench, currentTarget), {
    icon: "down",
    class: "kit-name",
    title: "Switch, start, rename or delete a kit",
    "aria-haspopup": "menu",
  });
  const label = kits.querySelector("span");
  const views = segmented("View", VIEWS, "", (view) => work.go({ view }));
  const sheets = h("div", { class: "grow sheet-name" });
  const undo = iconButton("undo", "Undo", () => work.step("undo"), {
    keys: "Ctrl+Z",
    repeats: true,
  });
  const redo = iconButton("redo", "Redo", () => work.step("redo"), {
    keys: "Ctrl+Shift+Z",
    repeats: true,
  });
  const files = button("Files", ({ currentTarget }) => openFileMenu(bench, currentTarget), {
    icon: "down",
    "aria-haspopup": "menu",
  });
  const followKit = () => {
    if (label && label.textContent !== work.name) label.textContent = work.name;
    undo.disabled = !work.kit?.canUndo;
    redo.disabled = !work.kit?.canRedo;
  };
  const follow = () => {
    followKit();
    const names = work.project.state.tilesets.map(({ filename }) => filename);
    const name = names[work.place.sheet];
    const show = (/** @type {string} */ other) =>
      work.go({ sheet: names.indexOf(other), item: undefined });
    views.set(work.place.view);
    views.hidden = !work.sheet;
    fill(
      sheets,
      names.length > 1
        ? select(names, name, show, { "aria-label": "Sheet in view", "data-key": "sheet" })
        : h("p", { class: "muted truncate" }, name),
    );
  };
  work.on("change", follow, signal);
  work.on("render", follow, signal);
  work.on("kits", followKit, signal);
  follow();
  return h("div", { class: "tileset-bar" }, kits, views, sheets, undo, redo, files);
}
