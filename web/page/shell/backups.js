/* Backups of a campaign, to and from the browser's own disk. Their bytes travel in pieces. */
import { Refusal } from "../sync/link.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { decode, encode, fileName, pickUnreadFiles, saveFile } from "../ui/files.js";
import { toast } from "../ui/toast.js";
import { outlastMap } from "./dialogs.js";
/** @import { Replica } from "../sync/replica.js" */
/** @import { App } from "./app.js" */

const SIGNATURE = "SQLite format 3\0";
/** Small enough that a slow link still answers often. */
const PIECE_BYTES = 2 ** 20;

/** @param {Blob} file */
export const isBackup = async (file) =>
  (await file.slice(0, SIGNATURE.length).text()) === SIGNATURE;

/**
 * Runs a transfer behind a dialog that shows its progress. Closing that aborts the `signal`.
 * @template T
 * @param {App} app @param {string} title @param {Promise<{backup: string, size?: number}>} begun
 * @param {(transfer: any, progress: HTMLProgressElement, signal: AbortSignal) => Promise<T>} work
 */
async function runTransfer(app, title, begun, work) {
  const progress = h("progress", { "aria-label": title });
  const dialog = openDialog({
    title,
    body: [progress, h("small", null, "Closing this stops it.")],
  });
  outlastMap(dialog);
  try {
    const transfer = await begun;
    try {
      return await work(transfer, progress, dialog.signal);
    } finally {
      // The daemon drops it by itself if this is lost.
      app.link.call("backup.discard", { backup: transfer.backup }).catch(() => {});
    }
  } finally {
    dialog.close();
  }
}

/** @param {App} app @param {Replica} replica */
export async function downloadBackup(app, replica) {
  const { name } = replica.campaign;
  const begun = replica.call("backup.create");
  const parts = await runTransfer(
    app,
    `Backing up ${name}`,
    begun,
    async (transfer, progress, signal) => {
      const { backup, size } = transfer;
      const parts = [];
      for (let offset = 0; offset < size;) {
        const bytes = decode(
          (await app.link.call("backup.read", { backup, offset }, { signal })).data,
        );
        if (!bytes.length) throw new Refusal("io", "the backup ended early; try again");
        parts.push(new Blob([bytes]));
        progress.value = (offset += bytes.length) / size;
      }
      return parts;
    },
  );
  // Swedish dates are YYYY-MM-DD.
  const file = `${fileName(name)}-${new Date().toLocaleDateString("sv")}.sqlite`;
  saveFile(parts, file);
  toast(`Backed “${name}” up to ${file}`, { kind: "success" });
}

/** Adds the backup as a new campaign, and opens that. @param {App} app @param {File} file */
export async function restoreBackup(app, file) {
  const { name, size } = file;
  if (!(await isBackup(file)))
    throw new Refusal("invalid-input", `${name} is not a backup of a Mapwright campaign`);
  const begun = app.link.call("backup.upload", { name: [...name].slice(-200).join(""), size });
  const { campaign } = await runTransfer(
    app,
    `Restoring ${name}`,
    begun,
    async ({ backup }, progress, signal) => {
      for (let offset = 0; offset < size; offset += PIECE_BYTES) {
        const data = await encode(file.slice(offset, offset + PIECE_BYTES));
        await app.link.call("backup.write", { backup, offset, data }, { signal });
        progress.value = offset / size;
      }
      progress.removeAttribute("value");
      // From here on it cannot be stopped, so its outcome is always shown.
      return app.link.call("backup.restore", { backup });
    },
  );
  await app.openCampaign(campaign);
  toast(`Restored “${app.replica?.campaign.name}” as a new campaign`, { kind: "success" });
}

/** @param {App} app */
export async function chooseAndRestore(app) {
  const [chosen] = await pickUnreadFiles({ multiple: false });
  if (chosen) await restoreBackup(app, chosen.file);
}
