/* The GM's tools over the map, and their keys. */
import { KEY_HELP } from "../../key/mount.js";
import { rewind } from "../../shell/history.js";
import { button, iconButton, segmented } from "../../ui/controls.js";
import { showKeys } from "../../ui/dialog.js";
import { fill, h, shortcuts } from "../../ui/dom.js";
import { openAtlas } from "./atlas.js";
import { changeAllFog } from "./fog-tool.js";
/** @import { Desk } from "./desk.js" */

const TOOLS = [
  { value: "walk", label: "Walk", icon: "walk", keys: "V" },
  { value: "teleport", label: "Teleport", icon: "teleport", keys: "T" },
  { value: "reveal", label: "Reveal", icon: "eye", keys: "R" },
  { value: "hide", label: "Hide", icon: "fog", keys: "H" },
];
const SHAPES = [
  { value: "brush", label: "Brush" },
  { value: "rectangle", label: "Rectangle" },
  { value: "room", label: "Room" },
];
const HELP = [
  ...TOOLS.map(({ label, keys }) => [label, keys]),
  ["Take a step", "W", "A", "S", "D"],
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

/** What the tool in hand offers, or waits for. @param {Desk} desk */
function toolOptions(desk) {
  const { table, tool, placing } = desk;
  const cancel = button("Cancel", () => desk.use("walk"), { kind: "quiet" });
  /** @param {string} text */
  const prompt = (text) => h("p", { class: "truncate" }, text);
  if (desk.previewing) return [prompt("This is what players see")];
  if (tool === "teleport") return [prompt(`Choose a cell for ${table.moverName}`), cancel];
  if (tool === "place")
    return [prompt(`Choose a cell for ${table.replica.markers.get(placing)?.name}`), cancel];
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
  draw();
  const bar = h(
    "div",
    { class: "floating" },
    tools,
    h("hr"),
    iconButton("map", "Go to a map", keys.g, { keys: "G" }),
    iconButton("undo", "Undo", keys["mod+z"], { keys: "Ctrl+Z", repeats: true }),
    iconButton("redo", "Redo", keys["mod+y"], { keys: "Ctrl+Y", repeats: true }),
    iconButton("help", "Keys", showHelp, { keys: "?", class: "help" }),
    h("hr"),
    preview,
  );
  return h("div", { class: "play-tools" }, bar, options);
}
