/* The ways out: a button beyond each edge that is in reach, and a badge on each door and stair. */
import { cellRect, grow } from "../sync/plane.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { clearOf, occluders } from "./follow.js";
import { destinationOf } from "./words.js";
/** @import { MapView } from "../map/view.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Exit, Table } from "./table.js" */

/** @type {Record<string, Point & {icon: string, key: string}>} */
const SIDES = {
  north: { x: 0, y: -1, icon: "up", key: "ArrowUp" },
  east: { x: 1, y: 0, icon: "right", key: "ArrowRight" },
  south: { x: 0, y: 1, icon: "down", key: "ArrowDown" },
  west: { x: -1, y: 0, icon: "left", key: "ArrowLeft" },
};
/** Pixels between an edge's button and the map, or the side of the view. */
const GAP = 8;
/** Pixels that are left to the traveller and those beside it, however small the cells. */
const TOKEN_ROOM = 56;

/** @param {Exit} exit */
export const iconOf = ({ kind, exit }) => (kind === "edge" ? SIDES[exit].icon : "door");

/** @param {Table} table @param {Exit} exit */
export const takeExit = (table, { exit }) => table.travel("leave", { exit });

/** @param {Table} table @param {Exit["kind"]} kind */
const inView = (table, kind) =>
  table.status && table.status.node === table.view.node?.id
    ? table.exits.filter((exit) => exit.kind === kind && exit.inReach)
    : [];

/** The edges' buttons, in the canvas's pixels. @param {MapView} view @returns {Rect[]} */
export function arrowBoxes(view) {
  const { left, top } = view.canvas.getBoundingClientRect();
  return [...(view.element.parentElement?.querySelectorAll(".play-exits > *") ?? [])]
    .map((element) => element.getBoundingClientRect())
    .map(({ x, y, width, height }) => ({ x: x - left, y: y - top, width, height }));
}

/**
 * Puts a button past the map's last cell and within the view, but clear of the traveller and of some
 * boxes. Returns its own.
 * @param {Table} table @param {Exit} exit @param {HTMLElement} element @param {Rect[]} taken
 */
function position({ view, place }, exit, element, taken) {
  const { offsetWidth: width, offsetHeight: height } = element;
  const cell = view.tokenBox(exit);
  const { x: right, y: down } = SIDES[exit.exit];
  // An isometric map's north is to the upper right.
  const way =
    view.projection.kind === "isometric"
      ? { x: right - down, y: right + down }
      : { x: right, y: down };
  /** @param {"x" | "y"} axis @param {number} size @param {number} room */
  const beyond = (axis, size, room) => {
    const start =
      cell[axis] + (cell.width - size) / 2 + way[axis] * ((cell.width + size) / 2 + GAP);
    return Math.max(GAP, Math.min(room - size - GAP, start));
  };
  const box = {
    x: beyond("x", width, view.width),
    y: beyond("y", height, view.height),
    width,
    height,
  };
  const token = grow(
    view.tokenBox(place ?? exit),
    Math.max(GAP / 2, (TOKEN_ROOM - view.cellSize) / 2),
  );
  const { x, y } = clearOf(view, box, [...taken, token]);
  element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  return { ...box, x, y };
}

/** @param {CanvasRenderingContext2D} context @param {Table} table @param {Exit} exit */
function drawBadge(context, { view }, exit) {
  const { x, y, width } = view.tokenBox(exit);
  const bounds = view.node?.record ?? cellRect(exit);
  const gaps = {
    north: exit.y - bounds.y,
    south: bounds.y + bounds.height - 1 - exit.y,
    west: exit.x - bounds.x,
    east: bounds.x + bounds.width - 1 - exit.x,
  };
  const [[nearest]] = Object.entries(gaps).sort((a, b) => a[1] - b[1]);
  const stairs = `exit-${exit.via}`;
  const side = Math.round(Math.max(18, width * 0.6));
  const box = { x: x + width - side * 0.7, y: y - side * 0.3, width: side, height: side };
  view.art.draw(context, view.catalog.tiles.has(stairs) ? stairs : `exit-${nearest}`, box);
}

/**
 * An arrow key that the border stops arms that side's exit, and a second press takes it.
 * @param {Table} table @param {Map<string, HTMLElement>} buttons @param {(text: string) => void} say
 * @param {AbortSignal} signal
 */
function armByKeys(table, buttons, say, signal) {
  const { view } = table;
  const disarm = () => buttons.forEach((element) => element.classList.remove("armed"));
  /** @param {KeyboardEvent} event */
  const press = ({ key, repeat, ctrlKey, metaKey, shiftKey }) => {
    const exit = inView(table, "edge").find((each) => SIDES[each.exit].key === key);
    const element = exit && buttons.get(exit.exit);
    const armed = element?.classList.contains("armed");
    const { cursor } = view;
    if (!repeat) disarm();
    if (!element || !cursor || !view.node || repeat || ctrlKey || metaKey || shiftKey) return;
    const { x, y, width, height } = view.node.record;
    const next = { x: cursor.x + SIDES[exit.exit].x - x, y: cursor.y + SIDES[exit.exit].y - y };
    if (next.x >= 0 && next.y >= 0 && next.x < width && next.y < height) return;
    if (armed) return void takeExit(table, exit);
    element.classList.add("armed");
    say(`Press again to take this exit. ${destinationOf(exit)}.`);
  };
  // Before the map's own listener, which moves the cursor.
  view.element.addEventListener("keydown", press, { signal, capture: true });
  for (const type of ["pointerdown", "focusout"])
    view.element.addEventListener(type, disarm, { signal });
}

/** @param {Table} table @param {(text: string) => void} say @param {AbortSignal} signal */
export function exitArrows(table, say, signal) {
  const element = h("div", { class: "play-exits", role: "group", "aria-label": "Edges in reach" });
  /** @type {Map<string, HTMLElement>} */
  const buttons = new Map();
  const list = () => {
    const focused = element.contains(document.activeElement);
    buttons.clear();
    for (const exit of table.canMove && !table.aid ? inView(table, "edge") : []) {
      const label = destinationOf(exit);
      const props = {
        icon: iconOf(exit),
        class: exit.exit,
        "data-key": exit.exit,
        title: `${label}, by ${exit.label.toLowerCase()}`,
        "aria-label": `${label}, ${exit.exit}`,
      };
      buttons.set(
        exit.exit,
        button(label, () => takeExit(table, exit), props),
      );
    }
    fill(element, [...buttons.values()]);
    if (focused && !element.contains(document.activeElement)) table.view.canvas.focus();
    table.view.redraw();
  };
  /** @param {CanvasRenderingContext2D} context */
  const draw = (context) => {
    for (const exit of inView(table, "tile")) drawBadge(context, table, exit);
    const taken = buttons.size ? occluders(table.view) : [];
    for (const exit of inView(table, "edge")) {
      const arrow = buttons.get(exit.exit);
      if (arrow) taken.push(grow(position(table, exit, arrow, taken), GAP / 2));
    }
  };
  table.watch(["status", "node", "aid"], list, signal);
  table.view.addOverlay(draw, signal);
  armByKeys(table, buttons, say, signal);
  return element;
}
