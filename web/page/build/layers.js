/* The Layers page, top layer first. */
import { field, iconButton, section, select } from "../ui/controls.js";
import { askText, openMenu } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { follow } from "./state.js";
import { meaningChoices } from "./tile-facts.js";
/** @import { Layer } from "../sync/node.js" */
/** @import { Workbench } from "./state.js" */

/** @param {Workbench} bench @param {Layer} layer @param {object} keys */
const update = ({ app, replica }, { id, record }, keys) =>
  replica.apply(
    [{ op: "layer.update", node: app.node?.id, layer: id, ...keys }],
    `change layer ${record.name}`,
  );

/** @param {Workbench} bench @param {Layer} layer @param {EventTarget | null} anchor */
function openLayerMenu(bench, layer, anchor) {
  const { app, replica } = bench;
  const { name, group } = layer.record;
  const siblings = app.node?.layers.filter(({ record }) => record.group === group) ?? [];
  const index = siblings.findIndex(({ id }) => id === layer.id);
  const rename = () =>
    askText({ title: "Rename layer", label: "Name", value: name, action: "Rename" }, (name) =>
      update(bench, layer, { name }),
    );
  const remove = () =>
    replica.apply(
      [{ op: "layer.remove", node: app.node?.id, layer: layer.id }],
      `delete layer ${name}`,
    );
  openMenu(anchor, `Actions for ${name}`, [
    { label: "Rename…", icon: "edit", run: rename },
    {
      label: "Raise",
      icon: "up",
      disabled: index === siblings.length - 1,
      run: () => update(bench, layer, { index: index + 1 }),
    },
    {
      label: "Lower",
      icon: "down",
      disabled: index === 0,
      run: () => update(bench, layer, { index: index - 1 }),
    },
    "-",
    { label: "Delete", icon: "trash", danger: true, run: remove },
  ]);
}

/** @param {Workbench} bench @param {string} id @param {string} name */
function chooser({ state }, id, name, disabled = false) {
  const props = {
    class: "layer-name truncate",
    "data-key": `layer ${id}`,
    "aria-pressed": state.layer === id,
    title: name,
    disabled,
  };
  return h("button", { ...props, onclick: () => state.set({ layer: id }) }, name);
}

/** @param {Workbench} bench @param {Layer} layer */
function layerRow(bench, layer) {
  const { name, visible = true, locked = false } = layer.record;
  const key = (/** @type {string} */ part) => ({ "data-key": `${part} ${layer.id}` });
  return h(
    "li",
    { class: layer.shown ? "layer" : "layer unseen", style: { "--depth": String(layer.depth) } },
    chooser(bench, layer.id, name, !layer.holdsTiles),
    iconButton(
      visible ? "eye" : "eye-off",
      `${visible ? "Hide" : "Show"} ${name}`,
      () => update(bench, layer, { visible: !visible }),
      { ...key("eye"), disabled: layer.record.collisions === "objects" },
    ),
    iconButton(
      locked ? "lock" : "unlock",
      `${locked ? "Unlock" : "Lock"} ${name}`,
      () => update(bench, layer, { locked: !locked }),
      { ...key("lock"), class: locked ? "on" : "" },
    ),
    iconButton(
      "more",
      `Actions for ${name}`,
      (event) => openLayerMenu(bench, layer, event.currentTarget),
      key("more"),
    ),
  );
}

/** A group stands above its members. @param {Layer[]} layers @param {string} [group] @returns {Layer[]} */
const topFirst = (layers, group) =>
  layers
    .filter(({ record }) => record.group === group)
    .reverse()
    .flatMap((layer) => (layer.holdsTiles ? [layer] : [layer, ...topFirst(layers, layer.id)]));

/** @param {Workbench} bench @param {Layer} layer */
function layerSettings(bench, layer) {
  const { name, opacity = 1, meaning = "", collisions } = layer.record;
  const blocks = h(
    "small",
    null,
    "Any tile painted here blocks its cell. Erase it to open the cell.",
  );
  if (collisions === "objects") return section(name, blocks);
  const onchange = () => update(bench, layer, { opacity: slider.valueAsNumber });
  /** @type {HTMLInputElement} */
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.05,
    value: opacity,
    "data-key": "opacity",
    onchange,
  });
  const mean = (/** @type {string} */ chosen) => update(bench, layer, { meaning: chosen || null });
  const control = select([["", "What each tile does"], ...meaningChoices(bench)], meaning, mean, {
    "data-key": "meaning",
  });
  return section(
    name,
    collisions === "blocks" && blocks,
    field("Opacity", slider),
    field("Its cells mean", control, "Walks and exits go by meanings."),
  );
}

/** @param {Workbench} bench */
export function layersPage(bench) {
  const { app, replica, state } = bench;
  const element = h("div");
  const add = () =>
    askText({ title: "New layer", label: "Name", action: "Add" }, async (name) => {
      await replica.apply([{ op: "layer.add", node: app.node?.id, name }], `add layer ${name}`);
      state.set({ layer: topFirst(app.node?.layers ?? [])[0]?.id ?? "" });
    });
  follow(bench, ["node", "layer", "page"], ["layers"], () => {
    const layers = app.node?.layers ?? [];
    const chosen = layers.find(({ id }) => id === state.layer);
    if (state.layer && !chosen) return state.set({ layer: "" });
    // A map from a tileset may have a thousand.
    if (state.page !== "layers") return;
    const list = h(
      "ul",
      { class: "layers" },
      h("li", { class: "layer" }, chooser(bench, "", "All layers")),
      topFirst(layers).map((layer) => layerRow(bench, layer)),
    );
    const hint = h(
      "small",
      null,
      "Choose a layer to paint on it alone. Players never get a hidden one.",
    );
    fill(
      element,
      section(
        ["Paint on", iconButton("plus", "New layer", add, { "data-key": "add" })],
        list,
        hint,
      ),
      chosen && layerSettings(bench, chosen),
    );
  });
  return element;
}
