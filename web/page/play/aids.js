/* The ruler and the ping, which change nothing in the campaign: their buttons, keys and pointer. */
import { iconButton } from "../ui/controls.js";
import { h, shortcuts } from "../ui/dom.js";
import { defineIcons } from "../ui/icons.js";
import { Pings } from "./pings.js";
import { Ruler } from "./ruler.js";
/** @import { Tool } from "../map/input.js" */
/** @import { Point } from "../sync/plane.js" */
/** @import { Table } from "./table.js" */

export const AIDS = [
  { value: "ruler", label: "Ruler", icon: "ruler", keys: "M", prompt: "Drag to measure" },
  { value: "ping", label: "Ping", icon: "ping", keys: "I", prompt: "Choose a cell to ping" },
];

defineIcons({
  ruler: "M3 16L16 3l5 5L8 21zM6.5 12.5l2 2M9.5 9.5l3 3M12.5 6.5l2 2",
  ping: "M10.5 12a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0M8.2 8.2a5.4 5.4 0 0 0 0 7.6M15.8 8.2a5.4 5.4 0 0 1 0 7.6M5.3 5.3a9.5 9.5 0 0 0 0 13.4M18.7 5.3a9.5 9.5 0 0 1 0 13.4",
});

/** @param {Event} event */
const asksForPing = (event) => event instanceof PointerEvent && (event.ctrlKey || event.metaKey);

/** Buttons and keys with which a player or spectator takes up an aid, or puts it down. @param {Table} table */
export function aidButtons(table) {
  const aids = AIDS.filter(({ value }) => value !== "ping" || table.canPing);
  shortcuts({ Escape: () => table.useAid("") }, table.signal);
  return aids.map(({ value, label, icon, keys }) => {
    const toggle = () => table.useAid(table.aid === value ? "" : value);
    const element = iconButton(icon, label, toggle, { keys });
    table.watch(["aid"], () => (element.ariaPressed = String(table.aid === value)));
    shortcuts({ [keys.toLowerCase()]: toggle }, table.signal);
    return element;
  });
}

export class Aids {
  /** Lies over the canvas, with the ruler's reading and the pings. */
  element = h("div", { class: "play-aids" });
  #table;
  #ruler;
  #pings;

  /** @param {Table} table @param {AbortSignal} signal */
  constructor(table, signal) {
    const { view } = table;
    this.#table = table;
    this.#ruler = new Ruler(table, signal);
    this.#pings = new Pings(table, signal);
    this.element.append(this.#pings.element, this.#ruler.reading);
    table.on("aid", () => (view.canvas.style.cursor = table.aid ? "crosshair" : ""), signal);
  }

  /** @param {Point} cell */
  ping(cell) {
    return this.#pings.send(cell);
  }

  /**
   * A scene's tool, with what is the aids' taken from it. Where it has no menu, a long press or a
   * right click pings.
   * @param {Tool} tool @returns {Tool}
   */
  around(tool) {
    const table = this.#table;
    return {
      press: (cell, event) => {
        if (table.aid === "ping" || asksForPing(event)) return undefined;
        return table.aid === "ruler" ? this.#ruler.begin(cell) : tool.press?.(cell, event);
      },
      click: (cell, event) => {
        if (table.aid !== "ping" && !asksForPing(event)) return tool.click?.(cell, event);
        if (table.aid === "ping") table.useAid("");
        this.ping(cell);
      },
      doubleClick: (cell) => table.aid || tool.doubleClick?.(cell),
      menu: (cell, at) => (tool.menu ? tool.menu(cell, at) : this.ping(cell)),
    };
  }
}
