/* Deleting a campaign, and bringing it back. */
import { Refusal, isRefusal } from "../sync/link.js";
import { button, emptyState } from "../ui/controls.js";
import { confirmAction, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { entryRow, formatTime, listCampaigns } from "./campaign-list.js";
import { outlastMap } from "./dialogs.js";
/** @import { Replica } from "../sync/replica.js" */
/** @import { App } from "./app.js" */

/** @param {App} app @param {string} campaign As it is listed among the deleted. @param {string} name */
async function undelete(app, campaign, name) {
  const result = await app.link.call("campaign.undelete", { campaign }).catch((error) => {
    if (!isRefusal(error, "not-found")) throw error;
    throw new Refusal("not-found", `“${name}” is no longer among the deleted campaigns`);
  });
  await app.openCampaign(result.campaign);
  toast(`Brought “${name}” back`, { kind: "success", topic: `deleted ${campaign}` });
}

/** @param {App} app @param {Replica} replica */
export async function deleteCampaign(app, { id, campaign: { name } }) {
  const text = `“${name}” and all its maps will be deleted for everyone. You can bring it back from “Deleted campaigns”, but players will need new links.`;
  if (!(await confirmAction("Delete campaign?", text, "Delete", "danger"))) return;
  await app.openCampaign(undefined);
  await app.link.call("campaign.delete", { campaign: id }).catch(async (error) => {
    await app.openCampaign(id);
    throw error;
  });
  await app.openCampaign((await listCampaigns(app)).find(({ problem }) => !problem)?.campaign);
  const action = { label: "Undo", run: () => undelete(app, id, name) };
  toast(`Deleted “${name}”`, { action, topic: `deleted ${id}` });
}

/** @param {App} app */
export async function openDeletedDialog(app) {
  const rows = (await listCampaigns(app, { deleted: true })).map((entry) => {
    const { campaign, title, name = title, summary, deleted = 0, problem } = entry;
    const bringBack = async () => (await undelete(app, campaign, name), dialog.close());
    const details = [summary, `Deleted ${formatTime(deleted)}`];
    return entryRow(name, details, !problem && button("Bring back", bringBack, { icon: "undo" }));
  });
  const body = rows.length
    ? h("ul", { class: "entries" }, rows)
    : emptyState("trash", h("p", null, "No campaign has been deleted."));
  const dialog = openDialog({ title: "Deleted campaigns", body });
  outlastMap(dialog);
}
