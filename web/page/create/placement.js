/* Where a new map goes in the campaign, and what happens once it is there. */
import { Refusal } from "../sync/link.js";
import { field, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { checkUpload } from "../ui/files.js";
import { reportWarnings, toast } from "../ui/toast.js";
/** @import { App } from "../shell/app.js" */
/** @import { CallOptions } from "../sync/link.js" */
/** @import { Replica } from "../sync/replica.js" */
/** @import { Rect } from "../sync/plane.js" */

/**
 * @typedef {{parent?: string, at?: Rect, node?: string}} Placement Parameters of `node.generate`.
 * @typedef {{id: string, kind: string, summary: string, version: number, extensions?: string[],
 *   reads?: boolean, writes?: boolean, options: import("../ui/form.js").Schema}} Plugin
 */

const FIRST_CAMPAIGN = "My campaign";

/** @param {App} app @returns {Promise<Plugin[]>} */
export const listPlugins = async (app) => (await app.link.call("plugins.list")).plugins;

/** @param {App} app @param {Placement} wanted @param {() => void} [onChange] */
export function placementField(app, wanted, onChange) {
  const near = app.replica?.nodes.get(wanted.node ?? wanted.parent ?? app.node?.id ?? "");
  /** @type {Record<string, Placement>} */
  const places = {
    top: {},
    cells: wanted,
    inside: { parent: near?.id },
    replace: { node: near?.id },
  };
  /** @type {[string, string][]} */
  const choices = [
    ["top", "At the top of the world"],
    ["inside", `Inside ${near?.name}`],
    ["replace", `In place of ${near?.name}`],
  ];
  if (wanted.at) choices.unshift(["cells", `At ${wanted.at.x}, ${wanted.at.y} of ${near?.name}`]);
  const first = wanted.at ? "cells" : wanted.node ? "replace" : wanted.parent ? "inside" : "top";
  const control = select(choices, first, onChange);
  const element = field("Where", control);
  element.hidden = !near;
  return { element, value: () => places[control.value] };
}

/**
 * Makes a change in the open campaign, or else in a new one, which stays only if the change is made.
 * @param {App} app @param {string} method @param {Record<string, unknown>} params
 * @param {CallOptions} [options]
 */
export async function editCampaign(app, method, params, options) {
  if (app.replica) return app.replica.edit(method, params, options);
  const { campaign } = await app.link.call("campaign.create", { name: FIRST_CAMPAIGN });
  const result = await app.link
    .edit(method, { campaign, ...params }, options)
    .catch(async (error) => {
      // It is refused if a cancelled change was made after all.
      await app.link.call("campaign.delete", { campaign, ifUnused: true }).catch(() => {});
      throw error;
    });
  await app.openCampaign(campaign);
  return result;
}

/** Fails as cancelled, unless nothing of the user's would go or they agree. @param {Replica} replica @param {string} node */
async function confirmReplacing(replica, node) {
  /** @type {string[]} */
  const phrases = (await replica.call("node.edits", { node })).losses.phrases;
  if (!phrases.length) return;
  const agreed = await openDialog({
    title: `Replace ${replica.nodes.get(node)?.name}?`,
    body: [
      h("p", null, "The new map takes its place, and these go:"),
      h(
        "ul",
        { class: "losses" },
        phrases.map((phrase) => h("li", null, phrase)),
      ),
      h("p", { class: "muted" }, "Undo brings them all back."),
    ],
    actions: [{ label: "Replace", kind: "danger", value: true }],
  }).closed;
  if (!agreed) throw new Refusal("cancelled", "cancelled");
}

/**
 * Adds maps with a method such as `node.generate`, and shows them.
 * @param {App} app @param {string} method @param {Record<string, any>} params
 * @param {CallOptions} [options]
 */
export async function addMaps(app, method, params, options) {
  const { replica } = app;
  const replaces = replica && params.node && method !== "node.expand";
  checkUpload(params.files?.filter((/** @type {object} */ file) => "data" in file) ?? []);
  if (replaces && method === "node.generate") await confirmReplacing(replica, params.node);
  const result = await editCampaign(app, method, params, options);
  const more = result.count > 1 ? `, with ${count(result.count - 1, "more map")}` : "";
  const run = () => replica?.edit("campaign.undo", { revision: result.revision });
  await app.goTo(result.node);
  app.showPanel(undefined);
  toast(`${replaces ? "Replaced" : "Added"} “${result.name}”${more}`, {
    kind: "success",
    action: replaces ? { label: "Undo", run } : undefined,
  });
  reportWarnings(result);
}
