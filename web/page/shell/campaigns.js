/* The GM's menu of campaigns. */
import { askText, openMenu } from "../ui/dialog.js";
import { chooseAndRestore, downloadBackup } from "./backups.js";
import { listCampaigns } from "./campaign-list.js";
import { openCheckpointsDialog } from "./checkpoints.js";
import { deleteCampaign, openDeletedDialog } from "./deleted-campaigns.js";
/** @import { Replica } from "../sync/replica.js" */
/** @import { MenuItem } from "../ui/dialog.js" */
/** @import { App } from "./app.js" */

/** @param {App} app */
function create(app) {
  return askText({ title: "New campaign", label: "Name", action: "Create" }, async (name) =>
    app.openCampaign((await app.link.call("campaign.create", { name })).campaign),
  );
}

/** @param {Replica} replica */
function rename(replica) {
  const words = {
    title: "Rename campaign",
    label: "Name",
    value: replica.campaign.name,
    action: "Rename",
  };
  return askText(words, (name) =>
    replica.apply([{ op: "campaign.update", name }], "rename the campaign"),
  );
}

/** @param {App} app @param {Replica} replica @returns {(MenuItem | "-")[]} */
const openCampaignItems = (app, replica) => [
  { label: "Checkpoints…", icon: "history", run: () => openCheckpointsDialog(replica) },
  { label: "Download a backup", icon: "download", run: () => downloadBackup(app, replica) },
  { label: "Rename campaign…", icon: "edit", run: () => rename(replica) },
  {
    label: "Delete campaign…",
    icon: "trash",
    danger: true,
    run: () => deleteCampaign(app, replica),
  },
  "-",
];

/** @param {App} app @param {HTMLElement} anchor */
export async function openCampaignMenu(app, anchor) {
  const { replica } = app;
  const campaigns = (await listCampaigns(app)).map(({ campaign, title, summary }) => ({
    label: title,
    hint: summary,
    checked: campaign === replica?.id,
    run: () => app.openCampaign(campaign),
  }));
  openMenu(anchor, "Campaigns", [
    ...campaigns,
    campaigns.length > 0 && "-",
    ...(replica ? openCampaignItems(app, replica) : []),
    { label: "New campaign…", icon: "plus", run: () => create(app) },
    { label: "Restore a backup…", icon: "upload", run: () => chooseAndRestore(app) },
    { label: "Deleted campaigns…", icon: "undo", run: () => openDeletedDialog(app) },
  ]);
}
