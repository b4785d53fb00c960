/* The GM's side of Play mode. A player's page never loads this folder. */
import { report, toast } from "../../ui/toast.js";
import { stageScene } from "../scene.js";
import { Desk } from "./desk.js";
import { reopenMarkerForms } from "./marker-form.js";
import { setHidden } from "./markers.js";
import { panel } from "./panel.js";
import { stagePreview } from "./preview.js";
import { toolbar } from "./toolbar.js";
import { useTools } from "./tools.js";
/** @import { Table } from "../table.js" */

/** Offers to show a hidden handout when a traveller comes to stand on it. @param {Desk} desk */
function offerCues(desk) {
  const { table } = desk;
  /** @type {string[]} */
  let known = [];
  table.on("status", () => {
    const cues = table.status?.cues ?? [];
    for (const cue of cues.filter(({ id }) => !known.includes(id) && !desk.previewing)) {
      const action = { label: "Show to players", run: () => setHidden(table, cue, false) };
      toast(`Found here: ${cue.name}`, { action });
    }
    known = cues.map(({ id }) => id);
  });
}

/** Puts the GM's own scene on the map, or the players'. @param {Desk} desk @param {HTMLElement} hud */
function switchScenes(desk, hud) {
  const { table } = desk;
  let life = new AbortController();
  let previewing = false;
  const stage = () => {
    life.abort();
    const { signal } = (life = new AbortController());
    desk.scene = previewing ? undefined : stageScene(table, hud, signal);
    if (desk.scene) return useTools(desk, desk.scene, signal);
    stagePreview(table.app, hud, signal).catch((error) => {
      report(error);
      desk.set({ previewing: false });
    });
  };
  desk.on("change", () => previewing !== desk.previewing && ((previewing = !previewing), stage()));
  table.signal.addEventListener("abort", () => life.abort());
  stage();
}

/** @param {Table} table @param {HTMLElement} hud @param {HTMLElement} side */
export function runTable(table, hud, side) {
  const desk = new Desk(table);
  hud.append(toolbar(desk));
  side.append(...panel(desk));
  switchScenes(desk, hud);
  offerCues(desk);
  reopenMarkerForms(table.replica, table.signal);
}
