/* Walking: the way to the cell under the cursor, what is there, and the click that goes. */
import { drawOutline } from "../map/ink.js";
import { cellRect, contains } from "../sync/plane.js";
import { isRefusal } from "../sync/link.js";
import { count, fill, h, shortcuts } from "../ui/dom.js";
import { messageOf, toast } from "../ui/toast.js";
import { readMarker } from "./journal.js";
import { PLAY_INK } from "./ink.js";
import { sameCell } from "./motion.js";
import { oneAtATime } from "./table.js";
import { destinationOf, duration } from "./words.js";
/** @import { Point } from "../sync/plane.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Table } from "./table.js" */

/** @typedef {{to: Point, path: Point[], minutes: number, questions?: {id: string}[]}} Route No path is no way. */

const STEPS = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] };
/** @type {Record<string, string>} */
const WARNINGS = { lock: "locked", night: "into the night" };

/** @param {Route} route */
const isForced = ({ questions = [] }) => questions.some(({ id }) => id === "force");

/** @param {Route} route */
function costOf(route) {
  if (!route.path.length || isForced(route)) return "No way there";
  const warnings = (route.questions ?? []).map(({ id }) => WARNINGS[id]);
  const parts = [count(route.path.length - 1, "step"), duration(route.minutes), ...warnings];
  return route.path.length > 1 ? parts.filter(Boolean).join(" · ") : "";
}

export class Walker {
  /** Whether the pointer is this tool's, and so shows the way. */
  active = true;
  /** Says what is on the cursor's cell, and what the walk there costs. */
  tip = h("div", { class: "play-tip", "aria-hidden": "true" });
  /** @type {Route | undefined} */
  #route;
  #table;
  #motion;
  #say;

  /** @param {Table} table @param {Motion} motion @param {(text: string) => void} say @param {AbortSignal} signal */
  constructor(table, motion, say, signal) {
    const { view } = table;
    this.#table = table;
    this.#motion = motion;
    this.#say = say;
    const plan = oneAtATime(() => this.#plan(), signal);
    view.on("cursor", plan, signal);
    table.watch(["status", "node"], plan, signal);
    view.addOverlay((context) => this.#draw(context), signal);
    const steps = Object.entries(STEPS).map(([key, [x, y]]) => [key, () => this.#step(x, y)]);
    shortcuts(Object.fromEntries(steps), signal);
  }

  /** Walks there, or else reads or looks into what is there. Returns whether it did any. @param {Point} cell */
  click(cell) {
    const table = this.#table;
    const { node } = table.view;
    if (!node || !contains(node.record, cell)) return true;
    const marker = table.isGm ? undefined : table.markersAt(cell).find(({ text }) => text);
    if (marker) readMarker(marker);
    else if (table.canMove && table.here) this.walk(cell);
    else if (table.replica.nodes.has(node.linkAt(cell))) table.app.goTo(node.linkAt(cell));
    else return false;
    return true;
  }

  /** @param {Point} cell */
  async walk({ x, y }, enter = true) {
    const table = this.#table;
    if (table.place && sameCell(table.place, { x, y }) && !this.#leadsTo({ x, y })) return;
    this.#route = undefined;
    try {
      await table.travel("move", { x, y, enter });
    } catch (error) {
      if (!isRefusal(error, "invalid-input") && !isRefusal(error, "forbidden")) throw error;
      toast(messageOf(error), { topic: "walk" });
    }
  }

  /** @param {number} across @param {number} down */
  #step(across, down) {
    const { place, view, canMove, here } = this.#table;
    const to = place && { x: place.x + across, y: place.y + down };
    if (
      to &&
      canMove &&
      here &&
      view.node &&
      contains(view.node.record, to) &&
      !this.#motion.moving
    )
      this.walk(to);
  }

  /** Where a cell leads, in words. @param {Point} cell */
  #leadsTo(cell) {
    const { view, exits, here } = this.#table;
    const exit = here && exits.find((each) => each.kind === "tile" && sameCell(each, cell));
    return exit ? destinationOf(exit) : view.titleOf(view.node?.linkAt(cell) ?? "");
  }

  async #plan() {
    const { view, replica, canMove, here, character } = this.#table;
    const to = view.cursor;
    if (to && this.active && canMove && here) {
      const params = { ...to, character: character?.id, preview: true };
      // A refusal is the answer here: a wall, or no known way.
      const result = await replica.call("party.move", params).catch(() => ({ path: [] }));
      this.#route = { ...result, to };
    } else this.#route = undefined;
    if (to === view.cursor) this.#describe(to);
    view.redraw();
  }

  /** @param {Point | undefined} cell */
  #describe(cell) {
    const table = this.#table;
    const { node, keyboard } = table.view;
    if (!cell || !node || !this.active) return fill(this.tip);
    const note = node.cells.get(`${cell.x},${cell.y}`)?.note;
    const names = table
      .markersAt(cell)
      .map(({ name, hidden }) => (hidden ? `${name} (hidden)` : name));
    const titles = [this.#leadsTo(cell), ...names].filter(Boolean);
    const cost = this.#route && costOf(this.#route);
    fill(
      this.tip,
      titles.map((title) => h("strong", null, title)),
      note && h("em", null, note),
      cost && h("span", null, cost),
    );
    const fog = !node.revealed.get(cell.x, cell.y) && "Under fog";
    if (keyboard) this.#say([fog, ...names, note, cost].filter(Boolean).join(". "));
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    const { view, busy, here } = this.#table;
    const route = this.#route;
    const quiet = !view.cursor || !this.active || busy || this.#motion.moving;
    this.tip.hidden = quiet || (view.keyboard && document.activeElement !== view.canvas);
    if (this.tip.hidden || !view.cursor) return;
    const cell = view.toScreen(cellRect(view.cursor));
    const { offsetWidth: width, offsetHeight: height } = this.tip;
    const left = Math.max(8, Math.min(view.width - width - 8, cell.x + (cell.width - width) / 2));
    const top = cell.y - height - 8 < 60 ? cell.y + cell.height + 8 : cell.y - height - 8;
    this.tip.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
    if (!route || !here || route.path.length < 2) return;

    const color = isForced(route) ? PLAY_INK.forced : PLAY_INK.path;
    const thickness = Math.max(3, Math.min(7, view.scale / 8));
    context.beginPath();
    for (const step of route.path) {
      const { x, y } = view.toScreen(cellRect(step));
      context.lineTo(x + view.scale / 2, y + view.scale / 2);
    }
    context.setLineDash([0, Math.max(thickness * 2, view.scale / 3)]);
    Object.assign(context, {
      lineCap: "round",
      lineWidth: thickness + 3,
      strokeStyle: PLAY_INK.shadow,
    });
    context.stroke();
    Object.assign(context, { lineWidth: thickness, strokeStyle: color });
    context.stroke();
    context.setLineDash([]);
    drawOutline(context, view.toScreen(cellRect(route.to)), color);
  }
}
