/* Where a new map goes in the campaign, and what happens once it is there. */
import { field, select } from "../ui/controls.js";
import { count } from "../ui/dom.js";
import { reportWarnings, toast } from "../ui/toast.js";
/** @import { App } from "../shell/app.js" */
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
    ["replace", `In place of ${near?.name}, and the maps inside it`],
  ];
  if (wanted.at) choices.unshift(["cells", `At ${wanted.at.x}, ${wanted.at.y} of ${near?.name}`]);
  const first = wanted.at ? "cells" : wanted.node ? "replace" : wanted.parent ? "inside" : "top";
  const control = select(choices, first, onChange);
  const element = field("Where", control);
  element.hidden = !near;
  return { element, value: () => places[control.value] };
}

/** The open campaign, or else a new one. @param {App} app */
export async function ensureCampaign(app) {
  if (!app.replica) {
    const { campaign } = await app.link.call("campaign.create", { name: FIRST_CAMPAIGN });
    await app.openCampaign(campaign);
  }
  if (!app.replica) throw new Error("the campaign could not be opened");
  return app.replica;
}

/**
 * Adds maps with a method such as `node.generate`, and shows them.
 * @param {App} app @param {string} method @param {Record<string, unknown>} params
 * @param {import("../sync/link.js").CallOptions} [options]
 */
export async function addMaps(app, method, params, options) {
  const result = await (await ensureCampaign(app)).edit(method, params, options);
  const more = result.count > 1 ? `, with ${count(result.count - 1, "more map")}` : "";
  await app.goTo(result.node);
  app.showPanel(undefined);
  toast(`Added “${result.name}”${more}`, { kind: "success" });
  reportWarnings(result);
}
