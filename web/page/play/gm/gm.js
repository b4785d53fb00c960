/* The GM's side of Play mode. A player's page never loads this folder. */
import { importDrops } from "../../create/import.js";
import { mountKey } from "../../key/mount.js";
import { tabs } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { report } from "../../ui/toast.js";
import { stageScene } from "../scene.js";
import { Desk } from "./desk.js";
import { PLAYED_KINDS } from "./feature-actions.js";
import { FeaturePicker } from "./feature-picker.js";
import { reopenMarkerForms } from "./marker-form.js";
import { Notices } from "./notices.js";
import { panelHead } from "./panel-head.js";
import { panel } from "./panel.js";
import { stagePreview } from "./preview.js";
import { toolbar } from "./toolbar.js";
import { useTools } from "./tools.js";
/** @import { Feature } from "../../key/kinds.js" */
/** @import { MapNode } from "../../sync/node.js" */
/** @import { Table } from "../table.js" */
/** @import { Helpers } from "./tools.js" */

/** Whether the map's art says enough of it in play. Under fog, its marks are too dim to catch the eye. @param {Feature} feature @param {MapNode} node */
function showsInArt(feature, node) {
  const { kind, secret, state, x, y } = feature;
  if (kind === "light" || kind === "wall") return true;
  if (kind === "door" && !secret && state !== "locked") return true;
  return (
    PLAYED_KINDS.has(kind) && x !== undefined && y !== undefined && node.revealed.get(x, y) > 0
  );
}

/** Puts the GM's own scene on the map, or the players'. @param {Desk} desk @param {HTMLElement} hud @param {Helpers} helpers */
function switchScenes(desk, hud, helpers) {
  const { table } = desk;
  let life = new AbortController();
  let previewing = false;
  const stage = () => {
    life.abort();
    const { signal } = (life = new AbortController());
    desk.scene = previewing ? undefined : stageScene(table, hud, signal);
    if (desk.scene) return useTools(desk, desk.scene, helpers, signal);
    stagePreview(table.app, hud, signal).catch((error) => {
      report(error);
      desk.set({ previewing: false });
    });
  };
  desk.on("change", () => previewing !== desk.previewing && ((previewing = !previewing), stage()));
  table.signal.addEventListener("abort", () => life.abort());
  stage();
}

/** The panel's two pages. A click walks, unless the key is open or there is nobody here to walk. @param {Desk} desk */
function pagesWithKey(desk) {
  const { table } = desk;
  /** @returns {boolean} */
  const lendsPointer = () => desk.tool === "walk" && (key.open || !table.here);
  const mounted = mountKey(table, {
    showPage: () => pages.show("key"),
    lendsPointer,
    needsNoBadge: (feature) =>
      feature.kind === "creature" || (table.here && !key.open && showsInArt(feature, key.node)),
    takePointer: () => desk.use("key"),
  });
  const { key } = mounted;
  const both = [
    {
      id: "table",
      label: "Table",
      content: h("div", { class: "play-page" }, panelHead(table), panel(desk)),
    },
    { id: "key", label: "Key", content: mounted.page },
  ];
  const pages = tabs("Play", both, (page) => key.setOpen(page === "key"));
  let wasOpen = false;
  desk.on("change", () => {
    if (desk.tool !== "key") key.rest();
    if (desk.previewing === key.concealed) return;
    if (desk.previewing) wasOpen = key.open;
    key.set({ concealed: desk.previewing });
    pages.classList.toggle("play-one-page", desk.previewing);
    pages.show(wasOpen && !desk.previewing ? "key" : "table");
  });
  key.on("change", () => desk.tool === "key" && !key.task && desk.use("walk"));
  return { ...mounted, pages };
}

/** @param {Table} table @param {HTMLElement} hud @param {HTMLElement} side */
export function runTable(table, hud, side) {
  const desk = new Desk(table);
  const { key, pages, prompts, around } = pagesWithKey(desk);
  hud.append(toolbar(desk), ...prompts);
  importDrops(table.app, table.signal);
  side.append(pages);
  const notices = new Notices(desk, hud, side);
  switchScenes(desk, hud, { key, around, notices, picker: new FeaturePicker(key) });
  reopenMarkerForms(table.replica, table.signal);
}
