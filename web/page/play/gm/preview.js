/* Shows the GM what players see. It comes over a spectator's connection, so the daemon decides. */
import { Replica } from "../../sync/replica.js";
import { emptyState } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { stageScene } from "../scene.js";
import { Table, oneAtATime } from "../table.js";
/** @import { App } from "../../shell/app.js" */

/** Keeps the map on the players' copy of the app's node. @param {Table} table @param {HTMLElement} unknown */
function mirror(table, unknown) {
  const { app, view, replica, signal } = table;
  const show = oneAtATime(async () => {
    const id = app.node?.id ?? "";
    const node = replica.nodes.has(id) ? await replica.load(id) : undefined;
    if (signal.aborted || id !== app.node?.id) return;
    unknown.hidden = Boolean(node);
    view.element.style.visibility = "";
    node?.updateRules(replica);
    if (node === view.node) return;
    table.display(view, node);
    table.emit("node");
  }, signal);
  // The app has just put the GM's copy there, which must not show even for a frame.
  const veil = () => ((view.element.style.visibility = "hidden"), show());
  app.on("node", veil, signal);
  table.on("change", ({ tables }) => tables.has("nodes") && (view.relabel(), show()));
  table.on("change", ({ tables }) => tables.has("clock") && show());
  return show();
}

/** @param {App} app @param {HTMLElement} hud @param {AbortSignal} signal */
export async function stagePreview(app, hud, signal) {
  const link = app.link.another({ role: "spectator" });
  const unknown = emptyState("fog", h("p", null, "Players have not seen this map."));
  unknown.hidden = true;
  app.view.element.style.visibility = "hidden";
  hud.classList.add("previewing");
  hud.append(unknown);
  signal.addEventListener("abort", () => {
    link.close();
    unknown.remove();
    hud.classList.remove("previewing");
    app.view.element.style.visibility = "";
    app.showNode();
  });
  const replica = await Replica.open(link, app.replica?.id ?? "");
  if (signal.aborted) return;
  const table = new Table(app, replica, signal);
  await mirror(table, unknown);
  if (!signal.aborted) stageScene(table, hud, signal);
}
