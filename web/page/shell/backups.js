/* Backups of a campaign, to and from the browser's own disk. */
import { Refusal } from "../sync/link.js";
import { fileName, pickUnreadFiles, saveFile } from "../ui/files.js";
import { toast } from "../ui/toast.js";
import { fetchTransfer, holdTransfer, runTransfer, sendFile } from "./transfers.js";
/** @import { Replica } from "../sync/replica.js" */
/** @import { App } from "./app.js" */

const SIGNATURE = "SQLite format 3\0";

/** @param {Blob} file */
export const isBackup = async (file) =>
  (await file.slice(0, SIGNATURE.length).text()) === SIGNATURE;

/** @param {App} app @param {Replica} replica */
export async function downloadBackup({ link }, replica) {
  const { name } = replica.campaign;
  const backup = await runTransfer(`Backing up ${name}`, async (watch) => {
    const made = await replica.call("backup.create");
    holdTransfer(link, made.transfer, watch.signal);
    return fetchTransfer(link, made, watch.signal, watch.show);
  });
  // Swedish dates are YYYY-MM-DD.
  const file = `${fileName(name)}-${new Date().toLocaleDateString("sv")}.sqlite`;
  saveFile([backup], file);
  toast(`Backed “${name}” up to ${file}`, { kind: "success" });
}

/** Adds the backup as a new campaign, and opens that. @param {App} app @param {File} file */
export async function restoreBackup(app, file) {
  if (!(await isBackup(file)))
    throw new Refusal("invalid-input", `${file.name} is not a backup of a Mapwright campaign`);
  const { campaign } = await runTransfer(`Restoring ${file.name}`, async (watch) => {
    const transfer = await sendFile(app.link, file, watch);
    watch.show();
    // From here on it cannot be stopped, so its outcome is always shown.
    return app.link.call("backup.restore", { transfer });
  });
  await app.openCampaign(campaign);
  toast(`Restored “${app.replica?.campaign.name}” as a new campaign`, { kind: "success" });
}

/** @param {App} app */
export async function chooseAndRestore(app) {
  const [chosen] = await pickUnreadFiles({ multiple: false });
  if (chosen) await restoreBackup(app, chosen.file);
}
