/* Asks the daemon what is wrong with the world's links, and says so for the node in view. */
import { button } from "../ui/controls.js";
import { capitalize, debounce, fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { report } from "../ui/toast.js";
import { follow } from "./state.js";
/** @import { Workbench } from "./state.js" */

const DELAY_MS = 250;

/** Keeps `state.warnings` up to date. @param {Workbench} bench */
export function watchWarnings(bench) {
  const { replica, state, signal } = bench;
  const ask = async () => {
    /** @type {{warnings: {node: string, kind: string, message: string}[]}} */
    const { warnings } = await replica.call("campaign.warnings", {}, { signal });
    const found = new Map(
      warnings.map(({ node, kind, message }) => [node, { kind, message: capitalize(message) }]),
    );
    if (JSON.stringify([...found]) !== JSON.stringify([...state.warnings]))
      state.set({ warnings: found });
  };
  const soon = debounce(() => ask().catch(report), DELAY_MS, signal);
  follow(bench, [], ["nodes", "links", "paint", "layers", "tiles"], soon);
}

/** @param {Workbench} bench */
export function warningBanner(bench) {
  const { app, replica, state } = bench;
  const element = h("div", { class: "build-warning", role: "status" });
  let shown = "";
  follow(bench, ["node", "warnings"], ["nodes"], () => {
    const id = app.node?.id ?? "";
    const warning = state.warnings.get(id);
    const parent = replica.nodes.get(app.node?.record.parent ?? "");
    // An unchanged sentence must not be read out again.
    const facts = JSON.stringify([id, warning, parent?.name]);
    if (facts === shown) return;
    shown = facts;
    const link = async () => {
      await app.goTo(parent?.id);
      state.set({ region: id, tool: "region" });
    };
    const offer =
      warning?.kind === "unlinked" && parent && button(`Link from ${parent.name}`, link);
    fill(element, warning && [icon("warning"), h("p", null, warning.message), offer]);
  });
  return element;
}
