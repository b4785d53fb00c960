/* The campaigns that the daemon has, in words that tell them apart. */
import { count, h } from "../ui/dom.js";
/** @import { Child } from "../ui/dom.js" */
/** @import { App } from "./app.js" */

/**
 * @typedef {{campaign: string, name?: string, maps?: number, firstMap?: string, changed?: number,
 *   deleted?: number, problem?: string}} Listed An entry of `campaign.list`.
 */

/** Such as "today, 14:02" or "3 Mar 2026, 14:02". @param {number} seconds Since 1970. */
export function formatTime(seconds) {
  const date = new Date(seconds * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  const day = isToday ? "today" : date.toLocaleDateString(undefined, { dateStyle: "medium" });
  return `${day}, ${date.toLocaleTimeString(undefined, { timeStyle: "short" })}`;
}

/** @param {Listed} entry */
function summarize({ maps = 0, firstMap, changed = 0, problem }) {
  if (problem) return "Its file cannot be read";
  const contents = maps > 1 ? `${firstMap} and ${count(maps - 1, "more map")}` : firstMap;
  return `${contents ?? "No maps"} · changed ${formatTime(changed)}`;
}

/**
 * Each has a `title`, which is numbered if an earlier one has its name, and a `summary`.
 * @param {App} app @param {{deleted?: boolean}} [which]
 */
export async function listCampaigns(app, which) {
  /** @type {Listed[]} */
  const entries = (await app.link.call("campaign.list", which)).campaigns;
  return entries.map((entry, i) => {
    const earlier = entries.slice(0, i).filter(({ name }) => name === entry.name).length;
    const title = `${entry.name ?? "Damaged campaign"}${earlier ? ` (${earlier + 1})` : ""}`;
    return { ...entry, title, summary: summarize(entry) };
  });
}

/** A row of a dialog's list of `entries`. @param {string} title @param {string[]} details @param {Child[]} buttons */
export function entryRow(title, details, ...buttons) {
  const lines = details.map((line) => h("small", null, line));
  const words = h("div", { class: "grow" }, h("strong", null, title), lines);
  return h("li", { class: "row", "aria-label": title }, words, ...buttons);
}
