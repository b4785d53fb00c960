/* Finds any map of the campaign, to look at it or to send the traveller there. */
import { button, searchBox } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
/** @import { NodeRecord } from "../../sync/node.js" */
/** @import { Table } from "../table.js" */

const MOST_LISTED = 60;

/** @param {Table} table */
export function openAtlas(table) {
  const { app, replica } = table;
  const list = h("ul", { class: "play-list" });
  const rest = h("small", { role: "status" });
  const trails = [...replica.nodes.keys()]
    .map((id) => replica.trail(id))
    .sort(
      (a, b) => a.length - b.length || a[a.length - 1].name.localeCompare(b[b.length - 1].name),
    );
  /** @param {NodeRecord[]} trail */
  const row = (trail) => {
    const { id, name } = trail[trail.length - 1];
    const path = trail.slice(0, -1).map((above) => above.name);
    const words = h("span", null, h("strong", null, name), h("small", null, path.join(" › ")));
    const look = () => (dialog.close(), app.goTo(id));
    const teleport = () => (dialog.close(), table.travel("teleport", { node: id }));
    return h(
      "li",
      null,
      h("button", { type: "button", class: "subject", onclick: look }, words),
      button("Teleport", teleport, {
        icon: "teleport",
        kind: "quiet",
        "aria-label": `Teleport ${table.moverName} to ${name}`,
      }),
    );
  };
  /** @param {string} text */
  const search = (text) => {
    const found = trails.filter((trail) =>
      trail[trail.length - 1].name.toLowerCase().includes(text),
    );
    const more = found.length - MOST_LISTED;
    fill(list, found.slice(0, MOST_LISTED).map(row));
    rest.textContent = more > 0 ? `And ${more} more` : found.length ? "" : "No map has that name.";
  };
  const box = searchBox("Search the maps", search);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") (event.preventDefault(), list.querySelector("button")?.click());
  });
  search("");
  const dialog = openDialog({ title: "Go to a map", class: "play-atlas", body: [box, list, rest] });
}
