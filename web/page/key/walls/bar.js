/* The bar of wall tools over the map, and its keys. */
import { LINE_COLORS } from "../../map/ink.js";
import { rewind } from "../../shell/history.js";
import { button, iconButton, segmented } from "../../ui/controls.js";
import { h, shortcuts } from "../../ui/dom.js";
import { defineIcons } from "../../ui/icons.js";
/** @import { Key } from "../key.js" */
/** @import { WallTool } from "./wall-tool.js" */

defineIcons({
  gap: "M3 12h5M16 12h5M8 8v8M16 8v8",
  magnet: "M5 4h4.5v8a2.5 2.5 0 0 0 5 0V4H19v8a7 7 0 0 1-14 0zM5 8h4.5M14.5 8H19",
});

const PLACING = "Click a wall, or drag along it for a wider one.";
const TOOLS = [
  {
    ...{ value: "wall", label: "Wall", icon: "wall", keys: "W" },
    hint: "Click corner after corner, or drag for one straight wall.",
  },
  {
    ...{ value: "room", label: "Room", icon: "rectangle", keys: "R" },
    hint: "Drag over a room, from corner to corner.",
  },
  {
    ...{ value: "door", label: "Door", icon: "door", keys: "D" },
    hint: `${PLACING} A second click locks it.`,
  },
  {
    ...{ value: "secret", label: "Secret", icon: "secret", keys: "S" },
    hint: "Click a wall or a door to make a secret door.",
  },
  { value: "window", label: "Window", icon: "window", keys: "O", hint: PLACING },
  {
    ...{ value: "gap", label: "Gap", icon: "gap", keys: "A" },
    hint: "Click a wall, or drag along it, to open an archway.",
  },
  {
    ...{ value: "light", label: "Light", icon: "flame", keys: "L" },
    hint: "Click for a torch, or drag out how far it reaches.",
  },
  {
    ...{ value: "move", label: "Move", icon: "move", keys: "V" },
    hint: "Drag a corner, a door or a light. Drag a wall to bend it.",
  },
  {
    ...{ value: "erase", label: "Erase", icon: "eraser", keys: "E" },
    hint: "Click what should go, or drag a box round it.",
  },
];

/** @param {WallTool} walls @param {boolean} walled Whether the map has any yet. */
function hintOf({ tool, chain, snaps }, walled) {
  if (tool === "party" && !walled)
    return "With no walls, the party will see the whole map. Click where it starts.";
  if (tool === "party") return "Click where the party starts. Play begins there.";
  if (chain && tool === "room") return "Click the opposite corner.";
  if (chain) return "Click the next corner. Click the last one again to end the wall.";
  if (tool === "wall" && !snaps) return "Click corner after corner, or drag along a cave's wall.";
  return TOOLS.find(({ value }) => value === tool)?.hint ?? "";
}

/** These come before the key's own and the mode's, while walls are drawn. @param {Key} key @param {WallTool} walls @param {Record<string, () => unknown>} always */
function bindKeys(key, walls, always) {
  /** @type {Record<string, () => (() => unknown) | undefined>} */
  const finders = {
    ...Object.fromEntries(Object.entries(always).map(([name, run]) => [name, () => run])),
    Escape: () => (walls.chain ? () => walls.endChain() : key.feature && (() => key.select(""))),
    Delete: () => walls.eraser,
    Backspace: () => walls.eraser,
  };
  const properties = Object.entries(finders).map(([name, find]) => [
    name,
    { get: () => walls.tool && find() },
  ]);
  shortcuts(Object.defineProperties({}, Object.fromEntries(properties)), key.signal);
}

/** @param {Key} key @param {WallTool} walls */
export function wallBar(key, walls) {
  const { view } = key.app;
  const undo = () =>
    walls.isPending ? walls.endChain() : rewind(key.replica, "undo", { own: true });
  const redo = () => rewind(key.replica, "redo", { own: true });
  const toggleSnapping = () => ((walls.snaps = !walls.snaps), key.emit("change"));
  const tools = segmented("Wall tool", TOOLS, "", (tool) => key.drawWalls(tool), {
    class: "wall-tools",
  });
  tools.querySelectorAll("button").forEach((each, i) => {
    const { value, label, keys } = TOOLS[i];
    each.title = `${label} (${keys})`;
    each.style.setProperty("--color", new Map(Object.entries(LINE_COLORS)).get(value) ?? "");
  });
  const snapping = iconButton("magnet", "Snap to the grid and to walls", toggleSnapping, {
    keys: "G, or hold Shift",
  });
  const hint = h("p", { class: "grow", "aria-live": "polite" });
  const play = button("Place the party", () => key.drawWalls("party"), {
    icon: "flag",
  });
  const aids = h(
    "div",
    { class: "wall-aids" },
    snapping,
    iconButton("undo", "Undo", undo, { keys: "Ctrl+Z", repeats: true }),
    iconButton("redo", "Redo", redo, { keys: "Ctrl+Y", repeats: true }),
  );
  const ends = h(
    "div",
    { class: "wall-ends" },
    play,
    button("Done", () => key.rest(), { kind: "quiet" }),
  );
  const element = h("div", { class: "floating wall-bar", hidden: true }, tools, aids, hint, ends);

  let { insets } = view;
  key.on("change", () => {
    const { tool } = walls;
    tools.set(tool ?? "");
    snapping.ariaPressed = String(walls.snaps);
    play.disabled = tool === "party";
    const walled = Boolean(tool) && key.contents.sorted.some(({ kind }) => kind === "wall");
    play.classList.toggle("primary", walled);
    if (hint.textContent !== hintOf(walls, walled)) hint.textContent = hintOf(walls, walled);
    if (element.hidden === !tool || key.signal.aborted) return;
    element.hidden = !tool;
    if (tool) ({ insets } = view);
    view.insets = tool ? { ...insets, top: element.offsetHeight } : insets;
    if (tool && !view.moved) view.fit();
  });
  bindKeys(key, walls, {
    ...Object.fromEntries(
      TOOLS.map(({ value, keys }) => [keys.toLowerCase(), () => key.drawWalls(value)]),
    ),
    g: toggleSnapping,
    p: () => key.drawWalls("party"),
    "mod+z": undo,
  });
  return element;
}
