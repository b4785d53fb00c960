/* The Paint page: the settings of the tool in hand, and the tiles. */
import { createBlankMap } from "../create/blank.js";
import { pieceLabel, tileLabel } from "../map/tile-names.js";
import {
  button,
  checkbox,
  field,
  iconButton,
  searchBox,
  segmented,
  select,
} from "../ui/controls.js";
import { arrowKeys, fill, h } from "../ui/dom.js";
import { propOf, swatchOf } from "./props.js";
import { chooseRoomTile, roomSettings } from "./room.js";
import { follow } from "./state.js";
import { terrainLabel, terrainSwatch } from "./terrain-brush.js";
import { paletteGroups, settingOf, terrainGroups } from "./tiles.js";
/** @import { Terrain } from "../map/art.js" */
/** @import { Workbench } from "./state.js" */
/** @import { Group } from "./tiles.js" */

const SWATCH = 40;
/** What is in hand besides a terrain that has no icon. */
const ANY_TILE = "grass-1";
const OPEN_AT_FIRST = 3;
const PAINTING = ["brush", "rectangle", "fill"];
/** A tile's flips after a quarter turn to the right, by those before. */
const TURNED = { 0: 10, 10: 12, 12: 6, 6: 0, 8: 14, 14: 4, 4: 2, 2: 8 };

/** A piece that is turned by hand is meant to lie that way. @param {Workbench} bench @param {number} flips */
function flipTile({ app, state }, flips) {
  if (state.terrain) return;
  const exact = state.exact || Boolean(app.catalog.tiles.get(state.tiles[0])?.family);
  state.set({ exact, flips });
}

/** @param {Workbench} bench */
export const turnTile = (bench) =>
  flipTile(bench, /** @type {Record<number, number>} */ (TURNED)[bench.state.flips] ?? 0);
/** @param {Workbench} bench */
export const mirrorTile = (bench) => flipTile(bench, bench.state.flips ^ 8);

/** @param {Workbench} bench @param {string} tile @param {boolean} [exact] */
const labelOf = ({ app }, tile, exact) => (exact ? pieceLabel : tileLabel)(app.catalog, tile);

/**
 * A labelled choice that is bound to one of the state's fields.
 * @param {Workbench} bench @param {string} label @param {"size" | "span" | "placing"} name
 * @param {[string | number, string][]} choices
 */
function setting(bench, label, name, choices) {
  const { state } = bench;
  const options = choices.map(([value, label]) => ({ value: String(value), label }));
  const choose = (/** @type {string} */ value) =>
    state.set({ [name]: name === "placing" ? value : Number(value) });
  const control = segmented(label, options, "", choose);
  follow(bench, [name], [], () => control.set(String(state[name])));
  return h("div", { class: "setting" }, h("span", null, label), control);
}

/** @param {Workbench} bench */
function chosenTile(bench) {
  const { app, state, signal } = bench;
  const about = h("div", { class: "row grow" });
  const draw = () => {
    const { terrain } = state;
    const [tile] = state.tiles;
    const layer = app.node?.layers.find(({ id }) => id === state.layer);
    const variants = state.tiles.length > 1 && `${state.tiles.length} variants, mixed`;
    const fits = terrain || (!state.exact && app.catalog.tiles.get(tile)?.family);
    const joins = fits && "Joins its neighbours";
    const prop = propOf(app.catalog, tile);
    const size = prop && `${prop.width} × ${prop.height} cells`;
    const words = [
      h(
        "strong",
        { class: "truncate" },
        terrain ? terrainLabel(terrain) : labelOf(bench, tile, state.exact),
      ),
      h(
        "small",
        { class: "truncate" },
        layer ? `On ${layer.record.name} only` : variants || joins || size,
      ),
    ];
    fill(
      about,
      terrain
        ? terrainSwatch(app.view.art, terrain, SWATCH)
        : swatchOf(app.view.art, tile, state.flips, SWATCH),
      h("div", { class: "chosen" }, words),
    );
  };
  follow(bench, ["tiles", "flips", "layer"], ["layers"], draw);
  app.view.on("art", draw, signal);
  const turn = iconButton("turn", "Turn the tile", () => turnTile(bench), {
    keys: "T",
    repeats: true,
  });
  const mirror = iconButton("mirror", "Mirror the tile", () => mirrorTile(bench), { keys: "M" });
  follow(bench, ["tiles"], [], () => (turn.hidden = mirror.hidden = Boolean(state.terrain)));
  return h("div", { class: "row tight" }, about, turn, mirror);
}

/** @param {Workbench} bench */
function regionTarget(bench) {
  const { app, replica, state } = bench;
  const element = h("div", { class: "stack" });
  const create = async () =>
    state.set({ region: (await createBlankMap(app, app.node?.id)) ?? state.region });
  follow(bench, ["node", "region"], ["nodes"], () => {
    const choose = (/** @type {string} */ region) => state.set({ region });
    const control = select(
      [["", "Nowhere (unlink)"], ...linkChoices(bench)],
      state.region,
      choose,
      { "data-key": "region" },
    );
    fill(
      element,
      field("Painted cells lead to", control),
      button("New map inside this one…", create, { icon: "plus" }),
    );
    if (state.region && !replica.nodes.has(state.region)) state.set({ region: "" });
  });
  return element;
}

/** The nodes that this one's cells may lead to. @param {Workbench} bench @returns {[string, string][]} */
export function linkChoices({ app, replica }) {
  const parent = replica.nodes.get(app.node?.record.parent ?? "");
  /** @type {[string, string][]} */
  const choices = [...replica.nodes.values()]
    .filter((each) => each.parent === app.node?.id)
    .map(({ id, name }) => [id, name]);
  choices.sort((a, b) => a[1].localeCompare(b[1]));
  return parent ? [...choices, [parent.id, `${parent.name} (the way out)`]] : choices;
}

/** @param {Workbench} bench */
function tileList(bench) {
  const { app, state, signal } = bench;
  const element = h("div", { class: "palette" });
  /** Which groups the user has opened or closed. @type {Map<string, boolean>} */
  const opened = new Map();
  let query = "";
  const wanted = () => (state.tool === "room" ? "indoors" : settingOf(app.view.art.node));
  let shownFor = wanted();
  const mark = () => {
    const [held, exact] =
      state.tool === "room" ? [state.room[state.roomPart], false] : [state.tiles[0], state.exact];
    const picked = (state.tool !== "room" && state.terrain?.id) || `${held} ${exact}`;
    for (const grid of element.querySelectorAll(".tiles")) {
      const tiles = [...grid.querySelectorAll("button")];
      const chosen = tiles.find(({ value }) => value === picked);
      for (const each of tiles)
        Object.assign(each, {
          ariaPressed: each === chosen,
          tabIndex: each === (chosen ?? tiles[0]) ? 0 : -1,
        });
    }
  };
  /** @param {string[]} tiles @param {boolean} exact */
  const tileButton = (tiles, exact) => {
    const label = labelOf(bench, tiles[0], exact);
    const value = `${tiles[0]} ${exact}`;
    const onclick = () => {
      const tool = PAINTING.includes(state.tool) ? state.tool : "brush";
      if (state.tool !== "room" || !chooseRoomTile(bench, tiles[0]))
        state.set({ tiles, exact, flips: 0, tool });
      app.showPanel(undefined);
    };
    return h(
      "button",
      { title: label, "aria-label": label, value, "data-key": value, onclick },
      swatchOf(app.view.art, tiles[0], 0, SWATCH),
    );
  };
  /** @param {Terrain} terrain */
  const terrainButton = (terrain) => {
    const label = terrainLabel(terrain);
    const onclick = () => {
      const tool = PAINTING.includes(state.tool) ? state.tool : "brush";
      const tiles = [terrain.icon ?? ANY_TILE];
      state.set({ tiles, terrain, exact: false, flips: 0, tool });
      app.showPanel(undefined);
    };
    return h(
      "button",
      { title: label, value: terrain.id, "data-key": terrain.id, onclick },
      terrainSwatch(app.view.art, terrain, SWATCH),
      h("span", { class: "truncate" }, label),
    );
  };
  /** @param {Group} group @param {number} index */
  const groupList = ({ title, entries, terrains, exact = false }, index) => {
    const buttons = () =>
      terrains?.map(terrainButton) ?? entries.map((tiles) => tileButton(tiles, exact));
    const grid = h("div", {
      class: terrains ? "tiles terrains" : "tiles",
      role: "group",
      "aria-label": title,
    });
    const open = Boolean(query) || (opened.get(title) ?? index < OPEN_AT_FIRST);
    const onclick = () => {
      opened.set(title, !details.open);
      if (!grid.firstChild) (fill(grid, buttons()), mark());
    };
    const details = h("details", { open }, h("summary", { onclick }, title), grid);
    if (open) fill(grid, buttons());
    arrowKeys(grid, "button");
    return details;
  };
  const draw = () => {
    /** @param {Group} group */
    const matching = ({ entries, exact }) =>
      entries.filter(([name]) =>
        `${name} ${labelOf(bench, name, exact)}`.toLowerCase().includes(query),
      );
    shownFor = wanted();
    const groups = [
      ...terrainGroups(app.view.art, query),
      ...paletteGroups(app.view.art, shownFor)
        .map((group) => ({ ...group, entries: matching(group) }))
        .filter(({ entries }) => entries.length),
    ];
    fill(
      element,
      groups.length ? groups.map(groupList) : h("p", { class: "empty" }, "No tile has that name."),
    );
    mark();
  };
  app.view.on("art", draw, signal);
  const reorder = () => shownFor !== wanted() && draw();
  app.on("rules", reorder, signal);
  state.on("tool", reorder, signal);
  for (const name of ["tiles", "exact", "tool", "room", "roomPart"]) state.on(name, mark, signal);
  draw();
  return h(
    "div",
    { class: "stack" },
    searchBox("Find a tile", (text) => ((query = text), draw())),
    element,
  );
}

/** @param {Workbench} bench */
export function paintPage(bench) {
  const { state } = bench;
  const sizes = [1, 2, 3, 5, 9].map(
    (size) => /** @type {[number, string]} */ ([size, String(size)]),
  );
  const resting = ["select", "pick"];
  const span = setting(bench, "Span", "span", [
    [1, "1×"],
    [2, "2×"],
    [3, "3×"],
  ]);
  const forTiles = () => !state.terrain;
  /** Each part, the tools that it is for, and what else it needs. @type {[HTMLElement, string[], (() => boolean)?][]} */
  const parts = [
    [chosenTile(bench), [...PAINTING, ...resting]],
    [roomSettings(bench), ["room"]],
    [regionTarget(bench), ["region"]],
    [setting(bench, "Brush", "size", sizes), ["brush", "eraser", "region", ...resting]],
    [span, ["brush", ...resting], () => forTiles() && bench.app.view.projection.square],
    [
      checkbox("Narrow: one corner of each cell", state.narrow, (narrow) => state.set({ narrow })),
      ["brush"],
      () => state.terrain?.type === "corner",
    ],
    [
      setting(bench, "Lay", "placing", [
        ["auto", "Auto"],
        ["replace", "Replace"],
        ["overlay", "On top"],
      ]),
      [...PAINTING, ...resting],
      forTiles,
    ],
    [
      checkbox("Erase only the top tile", state.topOnly, (topOnly) => state.set({ topOnly })),
      ["eraser"],
    ],
  ];
  follow(bench, ["tool", "node", "tiles"], [], () => {
    for (const [part, tools, applies] of parts)
      part.hidden = !tools.includes(state.tool) || applies?.() === false;
  });
  const settings = h(
    "div",
    { class: "section settings" },
    parts.map(([part]) => part),
  );
  return h(
    "div",
    { class: "paint-page" },
    settings,
    h("div", { class: "section" }, tileList(bench)),
  );
}
