/* Tileset mode: from a sheet of one's own to a map. It shows the sheet, the map, or a way to start. */
import { button } from "../ui/controls.js";
import { fill, h, shortcuts } from "../ui/dom.js";
import { acceptDrops } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { KIT_FILES, SHEET_FILES, chooseFiles, takeFiles } from "./intake.js";
import { explainLosses, openDeletedKits } from "./kit-menu.js";
import { MapView } from "./map-view.js";
import { sheetView } from "./sheet-view.js";
import { takeOverBrowserWork } from "./storage.js";
import { toolbar } from "./toolbar.js";
import { Work } from "./work.js";
/** @import { Slots } from "../modes.js" */
/** @import { App } from "../shell/app.js" */

/** @typedef {{app: App, work: Work, signal: AbortSignal}} Bench */

const STEPS = [
  ["grid", "Cut", "Give the tile size, and the houses and trees are found."],
  ["cursor", "Assign", "Click the tiles for the ground, paths, ponds and animations."],
  ["map", "Generate", "Move things about, then download the map or play on it."],
];

/** @type {Promise<Work> | undefined} */
let loading;

/** @param {App} app */
async function loadWork({ link }) {
  const work = new Work(link);
  await work.start(await takeOverBrowserWork(link));
  explainLosses(link, work);
  return work;
}

/** @param {Bench} bench */
function startView(bench) {
  const steps = STEPS.map(([name, title, text]) =>
    h("li", null, icon(name), h("strong", null, title), h("span", { class: "muted" }, text)),
  );
  const element = h(
    "div",
    { class: "welcome" },
    h("h1", null, "Make maps from your own tiles"),
    h(
      "p",
      { class: "muted" },
      "Start with a tile sheet: a PNG, JPEG or WebP. You can drop it on this page.",
    ),
    h("ol", { class: "steps" }, steps),
    h(
      "div",
      { class: "row wrap" },
      button("Upload a sheet…", () => chooseFiles(bench, SHEET_FILES), {
        kind: "primary",
        icon: "upload",
      }),
      button("Open a saved kit…", () => chooseFiles(bench, KIT_FILES)),
      button("Deleted kits…", () => openDeletedKits(bench), { kind: "quiet" }),
    ),
  );
  return { element, start() {} };
}

/** @param {Slots} slots */
export async function mount({ app, stage, signal }) {
  // After a failure, the next visit tries again.
  loading ??= loadWork(app).catch((error) => ((loading = undefined), Promise.reject(error)));
  const work = await loading;
  if (signal.aborted) return;
  const bench = { app, work, signal };
  const bar = toolbar(bench);
  const body = h("div", { class: "tileset-body" });
  let life = new AbortController();
  let shown = "";

  function follow() {
    const wanted = work.sheet ? work.place.view : "start";
    bar.hidden = !work.kit;
    if (`${work.kit?.id} ${wanted}` === shown) return;
    shown = `${work.kit?.id} ${wanted}`;
    life.abort();
    life = new AbortController();
    const own = { ...bench, signal: AbortSignal.any([signal, life.signal]) };
    const view =
      wanted === "map" ? new MapView(own) : wanted === "sheet" ? sheetView(own) : startView(own);
    fill(body, view.element);
    view.start();
  }

  stage.append(h("div", { class: "tileset" }, bar, body));
  work.on("render", follow, signal);
  acceptDrops(app.element, "Drop a sheet or a kit", (files) => takeFiles(bench, files), signal);
  const redo = () => work.step("redo");
  shortcuts({ "mod+z": () => work.step("undo"), "mod+shift+z": redo, "mod+y": redo }, signal);
  follow();
}
