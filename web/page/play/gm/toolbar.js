/* The GM's tools over the map, and their keys. */
import { KEY_HELP } from "../../key/mount.js";
import { rewind } from "../../shell/history.js";
import { button, iconButton, segmented, select } from "../../ui/controls.js";
import { openMenu, showKeys } from "../../ui/dialog.js";
import { fill, h, shortcuts } from "../../ui/dom.js";
import { AIDS } from "../aids.js";
import { PARTY } from "../table.js";
import { openAtlas } from "./atlas.js";
import { changeAllFog } from "./fog-tool.js";
/** @import { Desk } from "./desk.js" */

const TOOLS = [
  { value: "walk", label: "Walk", icon: "walk", keys: "V" },
  { value: "teleport", label: "Teleport", icon: "teleport", keys: "T" },
  { value: "reveal", label: "Reveal", icon: "eye", keys: "R" },
  { value: "hide", label: "Hide", icon: "fog", keys: "H" },
  ...AIDS,
];
const SHAPES = [
  { value: "brush", label: "Brush" },
  { value: "rectangle", label: "Rectangle" },
  { value: "room", label: "Room" },
];
const HELP = [
  ...TOOLS.map(({ label, keys }) => [label, keys]),
  ["Ping a cell", "Ctrl+click"],
  ["Take a step", "W", "A", "S", "D"],
  ["Across a slanting side", "Q", "E", "Z", "X"],
  ["Move the cell cursor", "Arrows"],
  ["Use the tool there", "Enter"],
  ["Drag fog or a marker", "Shift+arrows"],
  ["A cell's menu", "Shift+F10"],
  ["Leave by an edge", "Arrow past it, twice"],
  ["Back to the traveller", "C"],
  ["Look at the map above", "U"],
  ["Go to a map", "G"],
  ["Player view", "P"],
  ["Zoom, fit", "+", "−", "0"],
  ["Undo, redo", "Ctrl+Z", "Ctrl+Y"],
  ...KEY_HELP,
];

const showHelp = () => showKeys(HELP);

/** Says whom a click moves while the party is split, and lets the GM choose another. @param {Desk} desk */
function moverChoice({ table }) {
  /** @type {[string, string][]} */
  const characters = table.markers("character").map(({ id, name = "" }) => [id, name]);
  const who = select([[PARTY, "The party"], ...characters], table.mover, (id) => table.choose(id), {
    "data-key": "mover",
  });
  return h("label", { class: "play-mover" }, h("span", null, "A click moves"), who);
}

/** What the tool in hand offers, or waits for. @param {Desk} desk */
function toolOptions(desk) {
  const { table, tool, placing } = desk;
  const cancel = button("Cancel", () => desk.use("walk"), { kind: "quiet" });
  const done = button("Done", () => desk.use("walk"), { kind: "quiet" });
  const aid = AIDS.find(({ value }) => value === tool);
  /** @param {string} text */
  const prompt = (text) => h("p", { class: "truncate" }, text);
  if (desk.previewing) return [prompt("This is what players see"), done];
  if (tool === "teleport") return [prompt(`Choose a cell for ${table.moverName}`), cancel];
  if (tool === "place")
    return [prompt(`Choose a cell for ${table.replica.markers.get(placing)?.name}`), cancel];
  if (aid) return [prompt(aid.prompt), tool === "ruler" ? done : cancel];
  if (tool === "walk" && table.split) return [moverChoice(desk)];
  if (tool === "walk" || tool === "key") return [];
  return [
    // Not through `set`, which would build this anew and take the focus from it.
    segmented("Shape", SHAPES, desk.shape, (shape) => (desk.shape = shape)),
    button("Whole map", () => changeAllFog(table, tool), { kind: "quiet" }),
  ];
}

/** @param {Desk} desk */
export function toolbar(desk) {
  const { table } = desk;
  const togglePreview = () => desk.set({ previewing: !desk.previewing, tool: "walk", placing: "" });
  const tools = segmented("Tool", TOOLS, desk.tool, (tool) => desk.use(tool), {
    iconsOnly: true,
    class: "row",
  });
  const preview = button("Player view", togglePreview, {
    icon: "screen",
    kind: "quiet",
    class: "spare",
    title: "Player view (P)",
    "aria-label": "Player view",
  });
  const options = h("div", { class: "floating options", "aria-live": "polite" });
  const draw = () => {
    tools.set(desk.previewing ? "" : desk.tool);
    preview.ariaPressed = String(desk.previewing);
    fill(options, toolOptions(desk));
  };
  const keys = {
    ...Object.fromEntries(
      TOOLS.map(({ value, keys }) => [keys.toLowerCase(), () => desk.use(value)]),
    ),
    g: () => openAtlas(table),
    p: togglePreview,
    Escape: () => desk.use("walk"),
    "mod+z": () => rewind(table.replica, "undo"),
    "mod+shift+z": () => rewind(table.replica, "redo"),
    "mod+y": () => rewind(table.replica, "redo"),
    "?": showHelp,
  };
  shortcuts(keys, table.signal);
  desk.on("change", draw);
  // Not on every change, which would close the list of movers while a player walks.
  let movers = "";
  const followMovers = () => {
    const names = table.markers("character").map(({ id, name }) => [id, name]);
    if (movers !== (movers = JSON.stringify([table.split, table.mover, names]))) draw();
  };
  table.watch(["change", "mover"], followMovers);
  /** Where the bar is short of room, a menu stands in for the `spare` buttons. @param {MouseEvent} event */
  const more = (event) =>
    openMenu(event.currentTarget, "More", [
      { label: "Undo", icon: "undo", run: keys["mod+z"] },
      { label: "Redo", icon: "redo", run: keys["mod+y"] },
      { label: "Go to a map", icon: "map", run: keys.g },
      { label: "Player view", icon: "screen", run: togglePreview },
    ]);
  const undo = iconButton("undo", "Undo", keys["mod+z"], {
    keys: "Ctrl+Z",
    class: "undo",
    repeats: true,
  });
  table.on("undoable", (label) => (undo.title = `Undo${label && `: ${label}`} (Ctrl+Z)`));
  const bar = h(
    "div",
    { class: "floating play-bar" },
    tools,
    h("hr"),
    iconButton("map", "Go to a map", keys.g, { keys: "G", class: "spare" }),
    undo,
    iconButton("redo", "Redo", keys["mod+y"], { keys: "Ctrl+Y", class: "spare", repeats: true }),
    iconButton("help", "Keys", showHelp, { keys: "?", class: "spare" }),
    h("hr"),
    preview,
    iconButton("more", "More", more, { class: "more", "aria-haspopup": "menu" }),
  );
  return h("div", { class: "play-tools" }, bar, options);
}
