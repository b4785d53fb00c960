/* Export for a map of the campaign, with those inside it or all the others. */
import { count } from "../../ui/dom.js";
import { openFormatDialog } from "./dialog.js";
/** @import { App } from "../../shell/app.js" */
/** @import { NodeRecord } from "../../sync/node.js" */
/** @import { Replica } from "../../sync/replica.js" */
/** @import { Scope } from "./choices.js" */
/** @import { Row } from "./rows.js" */

const ALL_LEVELS = 256;

/** Whether it can become a hex map: a cell of a town or a battle map is measured in feet or the like. @param {NodeRecord} record */
const isOverland = ({ kind, projection, scale }) =>
  kind !== "interior" && !projection && /(mi|km|kilo)/i.test(String(scale));

/** What each row can cover, without two choices that come to the same. @param {Replica} replica @param {NodeRecord} record */
function scopesOf(replica, { id: node, name, kind }) {
  const inside =
    [...replica.nodes.keys()].filter((each) => replica.trail(each).some(({ id }) => id === node))
      .length - 1;
  /** @type {Scope} */
  const map = { id: "map", label: "This map alone", name, params: { node } };
  const deep = { name, several: true, params: { node, depth: ALL_LEVELS } };
  const branch = inside
    ? { ...deep, id: "branch", label: `With the ${count(inside, "map")} inside it` }
    : map;
  const campaign =
    replica.nodes.size > inside + 1
      ? {
          id: "campaign",
          label: `Whole campaign, ${count(replica.nodes.size, "map")}`,
          name: replica.campaign.name,
          several: true,
        }
      : branch;
  // An interior's other floors are the maps inside it.
  const all = { map, place: kind === "interior" ? branch : map, branch, campaign };
  return (/** @type {Row} */ { binds = ["map", "branch"] }) => {
    const scopes = [...new Set(binds.map((reach) => all[reach]))];
    // A booklet is of several maps, if there are any.
    return binds[0] === "branch" && branch === map ? scopes.toReversed() : scopes;
  };
}

/** @param {App} app @param {NodeRecord} record */
export function openExportDialog(app, record) {
  const { replica } = app;
  const { theme } = app.view.options;
  const ownArt = Boolean(record.tilesets) || "images" in record;
  if (!replica) return undefined;
  return openFormatDialog(app, {
    name: record.name,
    memory: "export",
    usual: "art-png",
    first: theme ? "glyph-png" : undefined,
    values: { theme },
    // Without tilesets or images, these two would only repeat the other pictures.
    omit: ownArt ? [] : ["tile-png", "tile-svg"],
    played: true,
    ownArt,
    overland: isOverland(record),
    scopes: scopesOf(replica, record),
    write: (params, signal) => replica.call("node.export", params, { signal }),
  });
}
