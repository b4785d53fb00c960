/* The head of the GM's panel: the map's scale and light, and the change that Undo will take back. */
import { rewind } from "../../shell/history.js";
import { scaleAndLight } from "../../shell/scale-and-light.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h, refill } from "../../ui/dom.js";
import { oneAtATime } from "../table.js";
/** @import { App } from "../../shell/app.js" */
/** @import { Table } from "../table.js" */

/** @param {App} app */
function openScaleDialog(app) {
  const life = new AbortController();
  const { element, saved } = scaleAndLight(app, life.signal);
  const dialog = openDialog({ title: "Scale and light", body: element });
  element.addEventListener("keydown", async ({ key, target }) => {
    if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
    // Leaving the box saves it.
    target.blur();
    if (await saved()) dialog.close();
    else target.focus();
  });
  dialog.closed.then(() => life.abort());
}

/** @param {Table} table */
function scaleButton({ app, signal }) {
  const element = h("div");
  const draw = () => {
    const rules = app.node?.rules;
    const words = `${rules?.scale} a cell · ${rules?.lit ? "Lit" : "Dark"}`;
    const props = {
      title: "Set this map's scale and light",
      "aria-label": `Scale and light: ${words}`,
    };
    const icon = rules?.lit ? "sun" : "moon";
    refill(
      element,
      rules &&
        button(words, () => openScaleDialog(app), {
          ...props,
          icon,
          kind: "quiet",
          "data-key": "scale",
        }),
    );
  };
  app.on("node", draw, signal);
  app.on("rules", draw, signal);
  draw();
  return element;
}

/** It takes back the change that it names, even if another has just come. The table emits that name as `undoable`. @param {Table} table */
function undoButton(table) {
  const { replica, signal } = table;
  const element = h("div");
  /** @type {{revision: number, label: string} | undefined} */
  let entry;
  const undo = () => rewind(replica, "undo", { revision: entry?.revision });
  const fetch = oneAtATime(async () => {
    entry = (await replica.call("campaign.history", { limit: 1 })).undo;
    const label = entry ? `Undo: ${entry.label}` : "Nothing to take back";
    refill(
      element,
      button(label, undo, {
        icon: "undo",
        kind: "quiet",
        disabled: !entry,
        title: label,
        "data-key": "undo",
      }),
    );
    table.emit("undoable", entry?.label ?? "");
  }, signal);
  replica.on("change", fetch, signal);
  fetch();
  return element;
}

/** @param {Table} table */
export const panelHead = (table) =>
  h("div", { class: "play-head" }, scaleButton(table), undoButton(table));
