/* The tools over the map, and every shortcut of Build mode. */
import { pictureLayerOf } from "../create/picture-map.js";
import { KEY_HELP } from "../key/mount.js";
import { rewind } from "../shell/history.js";
import { button, iconButton, segmented } from "../ui/controls.js";
import { showKeys } from "../ui/dialog.js";
import { h, shortcuts } from "../ui/dom.js";
import { copyCells, eraseCells, pasteCells } from "./actions.js";
import { mirrorTile, turnTile } from "./palette.js";
import { follow } from "./state.js";
/** @import { Key } from "../key/key.js" */
/** @import { Workbench } from "./state.js" */

const TOOLS = [
  { value: "select", label: "Select", icon: "cursor", keys: "V" },
  { value: "brush", label: "Brush", icon: "brush", keys: "B" },
  { value: "rectangle", label: "Rectangle", icon: "rectangle", keys: "R" },
  { value: "room", label: "Room", icon: "room", keys: "W" },
  { value: "fill", label: "Fill", icon: "fill", keys: "F" },
  { value: "eraser", label: "Eraser", icon: "eraser", keys: "E" },
  { value: "pick", label: "Pick a tile", icon: "dropper", keys: "I" },
  { value: "region", label: "Region brush", icon: "region", keys: "L" },
];

const HELP = [
  ...TOOLS.map(({ label, keys }) => [label, keys]),
  ["Turn, mirror the tile", "T", "M"],
  ["Pick with any tool", "Alt+click"],
  ["Undo, redo", "Ctrl+Z", "Ctrl+Y"],
  ["Copy, paste", "Ctrl+C", "Ctrl+V"],
  ["Erase the selection", "Delete"],
  ["Pan with any tool", "Space+drag", "Right drag"],
  ["Zoom, fit", "+", "−", "0"],
  ["Move the cell cursor", "Arrows"],
  ["Use the tool there", "Enter"],
  ["Draw or select from there", "Shift+arrows"],
  ["Open where a cell leads", "Shift+Enter"],
  ["Go up to the parent", "U"],
  ["A cell's menu", "Shift+F10"],
  ...KEY_HELP,
];

const showHelp = () => showKeys(HELP);

/** Players' moves are left to Play's undo. @param {Workbench} bench @param {"undo" | "redo"} way */
const rewindOwn = ({ replica }, way) => rewind(replica, way, { own: true });

/** @param {Workbench} bench */
function bindKeys(bench) {
  const { app, state, signal } = bench;
  const cursorCell = () => app.view.cursor && { ...app.view.cursor, width: 1, height: 1 };
  shortcuts(
    {
      ...Object.fromEntries(
        TOOLS.map(({ value, keys }) => [keys.toLowerCase(), () => state.set({ tool: value })]),
      ),
      t: () => turnTile(bench),
      m: () => mirrorTile(bench),
      u: () => app.node?.record.parent && app.goTo(app.node.record.parent),
      "mod+z": () => rewindOwn(bench, "undo"),
      "mod+shift+z": () => rewindOwn(bench, "redo"),
      "mod+y": () => rewindOwn(bench, "redo"),
      "mod+c": () => copyCells(bench, state.selection ?? cursorCell()),
      "mod+v": () => pasteCells(bench, app.view.cursor ?? state.selection),
      Delete: () => eraseCells(bench, state.selection),
      Escape: () => state.set({ selection: undefined }),
      "?": showHelp,
    },
    signal,
  );
}

/** @param {Workbench} bench @param {Key} key */
export function toolbar(bench, key) {
  const { app, state } = bench;
  const walls = button("Walls", () => key.drawWalls(), {
    icon: "wall",
    kind: "quiet",
    class: "walls",
    title: "Draw walls and doors over the picture",
  });
  follow(
    bench,
    ["node"],
    ["layers"],
    () => (walls.hidden = !pictureLayerOf(app.node) || !app.view.projection.square),
  );
  const tools = segmented("Tool", TOOLS, state.tool, (tool) => state.set({ tool }), {
    iconsOnly: true,
    class: "tools",
  });
  follow(bench, ["tool"], [], () => tools.set(state.tool));
  bindKeys(bench);
  return h(
    "div",
    { class: "floating toolbar" },
    tools,
    walls,
    h("hr"),
    iconButton("undo", "Undo", () => rewindOwn(bench, "undo"), {
      keys: "Ctrl+Z",
      repeats: true,
    }),
    iconButton("redo", "Redo", () => rewindOwn(bench, "redo"), {
      keys: "Ctrl+Y",
      repeats: true,
    }),
    iconButton("help", "Keys", showHelp, { keys: "?", class: "help" }),
  );
}
