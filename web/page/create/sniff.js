/* Guesses what a file is from its ends. That only chooses the dialog; the daemon goes by all of it. */
import { isBackup } from "../shell/backups.js";
import { startsPicture } from "../ui/files.js";
/** @import { ChosenFile } from "../ui/files.js" */

/**
 * @typedef {"backup" | "picture" | "whole" | "campaign" | "map" | "data" | "other"} Sort A whole
 *   file is a map that names no others, and has no options. Data is JSON that holds no map.
 * @typedef {ChosenFile & {sort: Sort}} SortedFile
 */

/** How much of each end is read. */
const END_BYTES = 2 ** 20;

/** @param {ChosenFile} chosen @returns {Promise<Sort>} */
async function sortOf({ path, file }) {
  if (/\.sqlite$/i.test(path) || (await isBackup(file))) return "backup";
  if (startsPicture(new Uint8Array(await file.slice(0, 12).arrayBuffer()))) return "picture";
  if (/\.(dd2vtt|df2vtt|uvtt)$/i.test(path)) return "whole";
  if (!/\.json$/i.test(path)) return "other";
  const tail = file.slice(Math.max(END_BYTES, file.size - END_BYTES));
  const text = await new Blob([file.slice(0, END_BYTES), tail]).text();
  const has = (/** @type {string} */ key) => new RegExp(`"${key}"\\s*:`).test(text);
  if (has("tilewidth")) return has("layers") || has("tiles") ? "map" : "data";
  if (has("nodes")) return "campaign";
  if (has("layers") || has("tiles")) return "map";
  return has("pixels_per_grid") || (has("rects") && has("doors")) ? "whole" : "data";
}

/** @param {ChosenFile[]} chosen @returns {Promise<SortedFile[]>} */
export const sortFiles = (chosen) =>
  Promise.all(chosen.map(async (each) => ({ ...each, sort: await sortOf(each) })));
