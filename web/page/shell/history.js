/* Undo and redo of this tab's edits, in any mode. */
import { isRefusal } from "../sync/link.js";
import { confirmAction } from "../ui/dialog.js";
import { count } from "../ui/dom.js";
import { messageOf, toast } from "../ui/toast.js";
/** @import { Replica } from "../sync/replica.js" */

/** @param {Replica} replica @param {"undo" | "redo"} way */
export async function rewind(replica, way, force = false) {
  try {
    const { label, kept } = await replica.edit(`campaign.${way}`, { force });
    const left = kept ? `, and kept ${count(kept, "later change")} by others` : "";
    toast(`${way === "undo" ? "Undid" : "Redid"}: ${label}${left}`, { topic: "history" });
  } catch (error) {
    if (isRefusal(error, "not-found")) return toast(`Nothing to ${way}`, { topic: "history" });
    if (force || !isRefusal(error, "conflict")) throw error;
    if (
      await confirmAction("Others have built on this", messageOf(error), `Still ${way}`, "danger")
    )
      await rewind(replica, way, true);
  }
}
