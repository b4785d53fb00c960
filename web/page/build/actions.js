/* What can be done to a node or to cells, from menus, panels and keys alike. */
import { battleMapItems } from "../create/battle-map.js";
import { createAndShow } from "../create/blank.js";
import { openExportDialog } from "../create/export/node.js";
import { openGenerateDialog } from "../create/generate.js";
import { chooseAndImport } from "../create/import.js";
import { addMaps } from "../create/placement.js";
import { cellRect, contains, intersect } from "../sync/plane.js";
import { field, select } from "../ui/controls.js";
import { askText, confirmAction, openDialog, openMenu } from "../ui/dialog.js";
import { count } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
/** @import { NodeRecord } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Workbench } from "./state.js" */

/** @param {Workbench} bench @param {NodeRecord} record */
export function renameNode({ replica }, { id, name: old }) {
  return askText({ title: "Rename map", label: "Name", value: old, action: "Rename" }, (name) =>
    replica.apply([{ op: "node.rename", node: id, name }], `rename ${old}`),
  );
}

/** @param {Workbench} bench @param {NodeRecord} record */
function moveNode({ replica }, { id, name, parent }) {
  /** @type {[string, string][]} */
  const homes = [...replica.nodes.keys()]
    .map((each) => replica.trail(each))
    .filter((trail) => !trail.some((above) => above.id === id))
    .map((trail) => [trail[trail.length - 1].id, trail.map((above) => above.name).join(" › ")]);
  homes.sort((a, b) => a[1].localeCompare(b[1]));
  const home = select([["", "The top of the world"], ...homes], parent ?? "");
  const run = () =>
    home.value !== (parent ?? "") &&
    replica.apply([{ op: "node.move", node: id, parent: home.value || undefined }], `move ${name}`);
  openDialog({
    title: `Move ${name}`,
    body: field("Into", home, "Its links with its present parent are dropped."),
    actions: [{ label: "Move", kind: "primary", run }],
  });
}

/** @param {Workbench} bench @param {NodeRecord} record */
export async function deleteNode({ replica }, { id, name }) {
  const below = [...replica.nodes.keys()].filter((each) =>
    replica.trail(each).some((above) => above.id === id),
  );
  const more = below.length > 1 ? ` and the ${count(below.length - 1, "map")} inside it` : "";
  if (
    !(await confirmAction(
      "Delete map?",
      `“${name}”${more} will be deleted. You can undo this.`,
      "Delete",
      "danger",
    ))
  )
    return;
  const { revision } = await replica.apply([{ op: "node.delete", node: id }], `delete ${name}`);
  const run = () => replica.edit("campaign.undo", { revision });
  toast(`Deleted “${name}”`, { action: { label: "Undo", run } });
}

/** The ways to add a map, inside a parent or at the top. @param {Workbench} bench @param {string} [parent] */
export function newMapItems({ app }, parent) {
  const inside = parent ? " inside…" : "…";
  return [
    {
      label: `Generate a map${inside}`,
      icon: "spark",
      run: () => openGenerateDialog(app, { parent }),
    },
    {
      label: `Describe a map${inside}`,
      icon: "quill",
      run: () => openGenerateDialog(app, { parent, archetype: "describe" }),
    },
    { label: `Blank map${inside}`, icon: "plus", run: () => createAndShow(app, parent) },
    {
      label: `Import a file${inside}`,
      icon: "upload",
      run: () => chooseAndImport(app, { parent }),
    },
  ];
}

/** @param {Workbench} bench @param {NodeRecord} record @param {Parameters<typeof openMenu>[0]} anchor */
export function openNodeMenu(bench, record, anchor) {
  const { app } = bench;
  openMenu(anchor, `Actions for ${record.name}`, [
    ...newMapItems(bench, record.id),
    "-",
    { label: "Rename…", icon: "edit", hint: "F2", run: () => renameNode(bench, record) },
    { label: "Move…", icon: "move", run: () => moveNode(bench, record) },
    {
      label: "Generate anew…",
      icon: "dice",
      run: () => openGenerateDialog(app, { node: record.id }),
    },
    { label: "Export…", icon: "download", run: () => openExportDialog(app, record) },
    "-",
    { label: "Delete…", icon: "trash", danger: true, run: () => deleteNode(bench, record) },
  ]);
}

/** Makes the map of one of the node's sites, and shows it. @param {Workbench} bench @param {string} site */
export const expandSite = ({ app }, site) =>
  addMaps(app, "node.expand", { node: app.node?.id, site });

/** Goes where a cell leads. @param {Workbench} bench @param {Point} at */
export async function openLink(bench, at) {
  const { app, replica } = bench;
  const target = app.node?.linkAt(at) ?? "";
  if (replica.nodes.has(target)) await app.goTo(target);
  else if (app.node?.sites.has(target)) await expandSite(bench, target);
}

/** @param {Workbench} bench @param {Rect | undefined} area */
export function copyCells({ app, state }, area) {
  if (!area || !app.node) return;
  state.copied = { ...area, node: app.node.id };
  toast(`Copied ${count(area.width * area.height, "cell")}`, { topic: "copy" });
}

/** What would hang over the edge is left out. @param {Workbench} bench @param {Point | undefined} at */
export async function pasteCells({ app: { node, view }, replica, state }, at) {
  if (!at || !node || !state.copied) return;
  const corner = view.projection.alignedTo(state.copied, at, node.record);
  const selection = intersect({ ...state.copied, x: corner.x, y: corner.y }, node.record);
  const { x, y, ...size } = selection;
  await replica.apply(
    [{ op: "copy", node: node.id, x, y, from: { ...state.copied, ...size } }],
    "paste",
  );
  state.set({ selection });
}

/** @param {Workbench} bench @param {Rect | undefined} area */
export async function eraseCells({ app, replica }, area) {
  if (area) await replica.apply([{ op: "erase", node: app.node?.id, ...area }], "erase");
}

/** What the inspector and a cell's menu both offer. @param {Workbench} bench @param {Rect} at */
export function cellItems({ app, replica }, at) {
  const node = app.node?.id;
  const teleport = () => replica.edit("party.teleport", { node, x: at.x, y: at.y });
  return [
    ...battleMapItems(app, at),
    {
      label: "Generate a map here…",
      icon: "spark",
      run: () => openGenerateDialog(app, { parent: node, at }),
    },
    { label: "Put the party here", icon: "flag", run: teleport },
  ];
}

/** @param {Workbench} bench @param {Point} at @param {Point} anchor */
export function openCellMenu(bench, at, anchor) {
  const { app, state } = bench;
  if (!app.node || !contains(app.node.record, at)) return;
  const area = state.selection && contains(state.selection, at) ? state.selection : cellRect(at);
  const title = app.view.titleOf(app.node.linkAt(at));
  const inspect = () => (state.set({ page: "cell" }), app.showPanel("right"));
  state.set({ selection: area });
  openMenu(anchor, "Cell", [
    title ? { label: `Open ${title}`, icon: "door", run: () => openLink(bench, at) } : undefined,
    { label: "Inspect", icon: "info", run: inspect },
    ...cellItems(bench, area),
    "-",
    { label: "Copy", icon: "copy", run: () => copyCells(bench, area) },
    { label: "Paste", disabled: !state.copied, run: () => pasteCells(bench, at) },
    { label: "Erase", icon: "eraser", run: () => eraseCells(bench, area) },
  ]);
}
