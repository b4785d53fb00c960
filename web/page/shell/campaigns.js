/* The GM's menu of campaigns. */
import { askText, confirmAction, openMenu } from "../ui/dialog.js";
/** @import { Replica } from "../sync/replica.js" */
/** @import { App } from "./app.js" */

/** @param {App} app @returns {Promise<{campaign: string, name?: string, problem?: string}[]>} */
const list = async (app) => (await app.link.call("campaign.list")).campaigns;

/** @param {App} app */
function create(app) {
  askText({ title: "New campaign", label: "Name", action: "Create" }, async (name) =>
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
  askText(words, (name) => replica.apply([{ op: "campaign.update", name }], "rename the campaign"));
}

/** @param {App} app @param {Replica} replica */
async function remove(app, { id, campaign }) {
  const text = `“${campaign.name}” and all its maps will be deleted for everyone. This cannot be undone.`;
  if (!(await confirmAction("Delete campaign?", text, "Delete", "danger"))) return;
  await app.openCampaign(undefined);
  await app.link.call("campaign.delete", { campaign: id });
  await app.openCampaign((await list(app)).find(({ problem }) => !problem)?.campaign);
}

/** @param {App} app @param {HTMLElement} anchor */
export async function openCampaignMenu(app, anchor) {
  const { replica } = app;
  const campaigns = (await list(app)).map(({ campaign, name, problem }) => ({
    label: name ?? campaign,
    hint: problem && "Damaged",
    checked: campaign === replica?.id,
    run: () => app.openCampaign(campaign),
  }));
  openMenu(anchor, "Campaigns", [
    ...campaigns,
    campaigns.length > 0 && "-",
    { label: "New campaign…", icon: "plus", run: () => create(app) },
    replica && { label: "Rename campaign…", icon: "edit", run: () => rename(replica) },
    replica && {
      label: "Delete campaign…",
      icon: "trash",
      danger: true,
      run: () => remove(app, replica),
    },
  ]);
}
