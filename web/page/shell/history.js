/* Undo and redo in any mode. */
import { isRefusal } from "../sync/link.js";
import { confirmAction } from "../ui/dialog.js";
import { count } from "../ui/dom.js";
import { messageOf, toast } from "../ui/toast.js";
/** @import { Replica } from "../sync/replica.js" */

/**
 * By default it takes in players' moves. `own` keeps to this tab's changes, and `revision` picks one.
 * @param {Replica} replica @param {"undo" | "redo"} way
 * @param {{own?: boolean, revision?: number, force?: boolean}} [params]
 */
export async function rewind(replica, way, params = {}) {
  try {
    const { label, kept } = await replica.edit(`campaign.${way}`, params);
    const left = kept ? `, and kept ${count(kept, "later change")} by others` : "";
    toast(`${way === "undo" ? "Undid" : "Redid"}: ${label}${left}`, { topic: "history" });
  } catch (error) {
    if (isRefusal(error, "not-found")) return toast(`Nothing to ${way}`, { topic: "history" });
    if (params.force || !isRefusal(error, "conflict")) throw error;
    if (
      await confirmAction("Others have built on this", messageOf(error), `Still ${way}`, "danger")
    )
      await rewind(replica, way, { ...params, force: true });
  }
}
