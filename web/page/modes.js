/* The modes, in the order of their tabs. Each has a stylesheet, ID/ID.css. */
/** @import { App } from "./shell/app.js" */

/**
 * @typedef {object} Slots What a mode is given. The elements are emptied when it ends.
 * @property {App} app
 * @property {HTMLElement} left A side panel, which shows only if it has children.
 * @property {HTMLElement} right
 * @property {HTMLElement} stage Lies over the map, or is the whole middle if the mode has no map.
 * @property {AbortSignal} signal Aborted when the mode ends or the campaign changes.
 *
 * @typedef {object} Mode
 * @property {string} id
 * @property {string} label
 * @property {string} icon
 * @property {boolean} [players] Whether players and spectators have it too.
 * @property {boolean} [ownStage] It needs neither the map nor a campaign.
 * @property {() => Promise<{mount: (slots: Slots) => unknown}>} load
 */

/** @type {Mode[]} */
export const MODES = [
  { id: "build", label: "Build", icon: "hammer", load: () => import("./build/build.js") },
  { id: "play", label: "Play", icon: "dice", players: true, load: () => import("./play/play.js") },
  {
    id: "tileset",
    label: "Tileset",
    icon: "tiles",
    ownStage: true,
    load: () => import("./tileset/tileset.js"),
  },
];
