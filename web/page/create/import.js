/* Takes the files that are chosen or dropped, and brings each sort in by its own way. */
import { restoreBackup } from "../shell/backups.js";
import { checkSendable, runTransfer, sendFiles } from "../shell/transfers.js";
import { acceptUnreadDrops, pickUnreadFiles } from "../ui/files.js";
import { report } from "../ui/toast.js";
import { openImportDialog } from "./import-dialog.js";
import { importPicture } from "./picture-map.js";
import { addMaps } from "./placement.js";
import { sortFiles } from "./sniff.js";
/** @import { App } from "../shell/app.js" */
/** @import { ChosenFile } from "../ui/files.js" */
/** @import { Placement } from "./placement.js" */
/** @import { SortedFile } from "./sniff.js" */

/** @param {ChosenFile} chosen */
const stemOf = ({ path }) => path.replace(/\.[^./]*$/, "");

/** @param {App} app @param {ChosenFile} chosen @param {Placement} wanted */
const importWhole = (app, chosen, wanted) =>
  runTransfer(`Importing ${chosen.file.name}`, async (watch) => {
    const files = await sendFiles(app.link, [chosen], watch);
    const params = { input: { path: chosen.path }, files, ...wanted };
    await addMaps(app, "node.import", params, { signal: watch.signal });
  });

/** Each is a map of its own. After the last picture, the GM draws its walls. @param {App} app @param {SortedFile[]} files @param {Placement} wanted */
async function importEach(app, files, wanted) {
  const wholes = files.filter(({ sort }) => sort === "whole");
  // Map makers save a picture beside the file that already holds it.
  const pictures = files.filter((file) => !wholes.some((whole) => stemOf(whole) === stemOf(file)));
  for (const whole of wholes) await importWhole(app, whole, wanted).catch(report);
  let added = false;
  for (const picture of pictures) {
    const outcome = await importPicture(app, picture, wanted);
    if (outcome === "glyphs") return openImportDialog(app, [picture], wanted);
    if (!outcome) break;
    added = true;
  }
  if (!added) return;
  await app.setMode("build");
  app.emit("draw-walls");
}

/** @param {App} app @param {ChosenFile[]} chosen @param {Placement} [wanted] */
async function importChosen(app, chosen, wanted = {}) {
  if (!chosen.length) return;
  const files = await sortFiles(chosen);
  if (files.length === 1 && files[0].sort === "backup") return restoreBackup(app, files[0].file);
  checkSendable(files);
  const apart = files.every(({ sort }) => sort === "whole" || sort === "picture");
  return (apart ? importEach : openImportDialog)(app, files, wanted);
}

/** @param {App} app @param {Placement} [wanted] */
export const chooseAndImport = async (app, wanted) =>
  importChosen(app, await pickUnreadFiles(), wanted);

/** Imports what is dropped anywhere on the page. @param {App} app @param {AbortSignal} signal */
export function importDrops(app, signal) {
  acceptUnreadDrops(app.element, "Drop to import", (chosen) => importChosen(app, chosen), signal);
}
