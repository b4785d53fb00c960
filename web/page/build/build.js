/* Build mode: the world on the left, the tools over the map, and their pages on the right. */
import { openExportDialog } from "../create/export/node.js";
import { openGenerateDialog } from "../create/generate.js";
import { chooseAndImport, importDrops } from "../create/import.js";
import { mountKey } from "../key/mount.js";
import { toast } from "../ui/toast.js";
import { button, iconButton, section, tabs } from "../ui/controls.js";
import { openMenu } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { defineIcons } from "../ui/icons.js";
import { newMapItems } from "./actions.js";
import { cellPage } from "./inspector.js";
import { layersPage } from "./layers.js";
import { paintPage } from "./palette.js";
import { mapPage } from "./properties.js";
import { BuildState, follow } from "./state.js";
import { paletteGroups } from "./tiles.js";
import { toolbar } from "./toolbar.js";
import { BuildTool } from "./tools.js";
import { WorldTree } from "./tree.js";
import { warningBanner, watchWarnings } from "./warnings.js";
/** @import { Slots } from "../modes.js" */
/** @import { Workbench } from "./state.js" */

/** What the toolbar and the zoom buttons cover. */
const INSETS = { top: 40, right: 0, bottom: 36, left: 0 };

defineIcons({
  turn: "M19 13a7 7 0 1 1-7-7h5M14 2.5L17.5 6 14 9.5",
  room: "M10 20H3.5V4h17v16H14v-3.5h3v-9H7v9h3z",
  mirror: "M12 3v18M8.5 7v10H3zM15.5 7v10H21z",
});

const state = new BuildState();

/** @param {Workbench} bench */
function worldPanel(bench) {
  const { app } = bench;
  const add = iconButton("plus", "Add a map", () => openMenu(add, "Add a map", newMapItems(bench)));
  const world = section(["World", add], new WorldTree(bench).element);
  world.classList.add("world-section");
  const footer = h(
    "div",
    { class: "section" },
    button("Generate…", () => openGenerateDialog(app), { icon: "spark", kind: "primary" }),
    h(
      "div",
      { class: "columns" },
      button("Import…", () => chooseAndImport(app), { icon: "upload" }),
      button("Export…", () => app.node && openExportDialog(app, app.node.record), {
        icon: "download",
      }),
    ),
  );
  return [world, footer];
}

/** @param {Workbench} bench @param {HTMLElement} keyPage */
function pagesPanel(bench, keyPage) {
  const pages = [
    { id: "paint", label: "Paint", content: paintPage(bench) },
    { id: "cell", label: "Cell", content: cellPage(bench) },
    { id: "key", label: "Key", content: keyPage },
    { id: "layers", label: "Layers", content: layersPage(bench) },
    { id: "map", label: "Map", content: mapPage(bench) },
  ];
  const element = tabs("Build", pages, (page) => page !== state.page && state.set({ page }));
  follow(bench, ["page"], [], () => element.show(state.page));
  return element;
}

/** Keeps the state sound as the node changes, and the map in step with the state. @param {Workbench} bench */
function wire(bench) {
  const { app, replica, signal } = bench;
  const { view } = app;
  follow(bench, ["node"], [], () => {
    const child = [...replica.nodes.values()].find(({ parent }) => parent === app.node?.id);
    state.set({ selection: undefined, layer: "", region: child?.id ?? "" });
  });
  follow(bench, ["node", "tool"], ["nodes"], () => {
    if (state.tool !== "room" || !view.projection.staggered) return;
    toast("A room's straight walls need a square or an isometric map", { topic: "room" });
    state.set({ tool: "rectangle" });
  });
  follow(bench, ["layer"], ["layers"], () => {
    const layer = app.node?.layers.find(({ id }) => id === state.layer);
    app.blocked.need(["blocks", "objects"].includes(layer?.record.collisions ?? ""));
  });
  // A tile of another node's sheet is no use here.
  const checkTile = () => {
    const { art } = view;
    const [tile] = state.tiles;
    const terrains = art.sheet?.terrains ?? [];
    const lacksTerrain =
      state.terrain &&
      !terrains.some((each) => JSON.stringify(each) === JSON.stringify(state.terrain));
    if (
      lacksTerrain ||
      (!art.catalog.tiles.has(tile) && !art.sheet?.tiles.has(tile) && !art.node?.tiles.has(tile))
    )
      state.set({ tiles: paletteGroups(art)[0].entries[0], exact: false, flips: 0 });
  };
  view.on("art", checkTile, signal);
  state.on(
    "tool",
    () => state.tool !== "select" && state.page !== "layers" && state.set({ page: "paint" }),
    signal,
  );
  state.on("tool", () => state.tool === "region" && state.set({ page: "paint" }), signal);
  follow(
    bench,
    ["tool", "region", "selection", "tiles", "flips", "size", "span"],
    ["party"],
    () => {
      view.configure({ highlight: state.tool === "region" ? state.region : "" });
      view.canvas.style.cursor = state.tool === "select" ? "" : "crosshair";
    },
  );
  view.addOverlay((context) => {
    const { party } = replica;
    if (party && party.node === app.node?.id)
      view.art.draw(context, "token-party", view.tokenBox(party));
  }, signal);

  const { insets } = view;
  view.insets = INSETS;
  if (!view.moved) view.fit();
  signal.addEventListener("abort", () => {
    view.insets = insets;
    app.blocked.need(false);
    view.canvas.style.cursor = "";
    view.configure({ highlight: "" });
  });
  checkTile();
}

/** The key has the map's clicks while the Select tool is in hand. @param {Workbench} bench */
function wireKey(bench) {
  const { app, state, signal } = bench;
  const mounted = mountKey(bench, {
    showPage: () => state.set({ page: "key", selection: undefined }),
    lendsPointer: () => state.tool === "select",
    clicksFloor: true,
    takePointer: () => state.set({ tool: "select" }),
  });
  const { key } = mounted;
  app.view.useTool(mounted.around(new BuildTool(bench)), signal);
  follow(bench, ["page"], [], () => {
    if (state.page === "key" && state.tool !== "select") state.set({ tool: "select" });
    key.setOpen(state.page === "key");
  });
  state.on("tool", () => state.tool !== "select" && key.rest(), signal);
  return mounted;
}

/** @param {Slots} slots */
export function mount({ app, left, right, stage, signal }) {
  if (!app.replica) return;
  const bench = { app, replica: app.replica, state, signal };
  state.warnings = new Map();
  wire(bench);
  const { key, page, prompts } = wireKey(bench);
  watchWarnings(bench);
  importDrops(app, signal);
  left.append(...worldPanel(bench));
  right.append(pagesPanel(bench, page));
  stage.append(toolbar(bench, key), ...prompts, warningBanner(bench));
}
