/* Walking: the way to the cell under the cursor, what is there, and the click that goes. */
import { drawOutline } from "../map/ink.js";
import { cellRect, contains } from "../sync/plane.js";
import { isRefusal } from "../sync/link.js";
import { openMenu } from "../ui/dialog.js";
import { capitalize, count, fill, h, shortcuts } from "../ui/dom.js";
import { messageOf, toast } from "../ui/toast.js";
import { readMarker } from "./journal.js";
import { PLAY_INK } from "./ink.js";
import { sameCell } from "./motion.js";
import { oneAtATime } from "./table.js";
import { destinationOf, duration } from "./words.js";
/** @import { Projection } from "../map/projection.js" */
/** @import { Point } from "../sync/plane.js" */
/** @import { Marker } from "../sync/replica.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {{to: Point, path: Point[], minutes: number, questions?: {id: string}[],
 *   stopped?: string}} Route No path is no way.
 */

const STEPS = { w: [0, -1], a: [-1, 0], s: [0, 1], d: [1, 0] };
/** The keys at the corners of those step across a hex's slanting sides. */
const SLANTS = { q: [-1, -1], e: [1, -1], z: [-1, 1], x: [1, 1] };
/** @type {Record<string, string>} */
const WARNINGS = { lock: "locked", door: "a door in the way", night: "into the night" };

/** @param {Route} route */
const isForced = ({ questions = [] }) => questions.some(({ id }) => id === "force");

/** @param {Route} route */
function costOf(route) {
  if (!route.path.length || isForced(route)) return "No way there";
  const warnings = (route.questions ?? []).map(({ id }) => WARNINGS[id]);
  if (route.stopped === "locked") warnings.push("locked");
  const parts = [count(route.path.length - 1, "step"), duration(route.minutes), ...warnings];
  return route.path.length > 1 ? parts.filter(Boolean).join(" · ") : "";
}

/** The neighbour that a key leads to, if any. @param {Projection} projection @param {Point} cell @param {number} across @param {number} down */
function stepFrom(projection, cell, across, down) {
  const { x, y } = projection.hex ? cell : projection.toAxial(cell);
  if (!across || !down) {
    const next = { x: x + across, y: y + down };
    return projection.hex ? next : projection.fromAxial(next);
  }
  const from = projection.middle(cell);
  return projection.neighbours(cell).find((near) => {
    const to = projection.middle(near);
    return (to.x - from.x) * across > 1e-6 && (to.y - from.y) * down > 1e-6;
  });
}

/** Says why a walk ended early. The GM's notices say more of an interruption. @param {Table} table @param {string} reason */
function tellStop({ isGm }, reason) {
  if (reason === "locked") toast("The door is locked.", { topic: "walk" });
  else if (!isGm) toast("The walk has stopped. The GM has been told.", { topic: "walk" });
}

export class Walker {
  /** Whether the pointer is this tool's, unless an aid has it. */
  active = true;
  /** Says what is on the cursor's cell, and what the walk there costs. */
  tip = h("div", { class: "play-tip", "aria-hidden": "true" });
  /** What else the tip says of a cell. @type {(cell: Point) => string[]} */
  remarks = () => [];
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
    table.watch(["status", "node", "aid"], plan, signal);
    table.on("stopped", (reason) => tellStop(table, reason), signal);
    view.addOverlay((context) => this.#draw(context), signal);
    const steps = Object.entries({ ...STEPS, ...SLANTS }).map(([key, [x, y]]) => [
      key,
      () => this.#step(x, y),
    ]);
    shortcuts(Object.fromEntries(steps), signal);
  }

  /**
   * Walks there, reads what is there or looks into where it leads, and asks which if there is a choice.
   * Returns whether it did any.
   * @param {Point} cell
   */
  click(cell) {
    const table = this.#table;
    const { node } = table.view;
    if (!node || !contains(node.record, cell)) return true;
    const way = this.#wayThrough(cell);
    // The GM is offered a handout on arriving, so has to choose only where the walk would go on.
    const markers = table
      .markersAt(cell)
      .filter(({ kind, text }) =>
        table.isGm ? kind === "handout" && this.#leadsTo(cell) : kind === "handout" || text,
      );
    const choices = [...(way ? [way] : []), ...markers.flatMap((each) => this.#offersOf(each))];
    // After this click, which would dismiss the menu.
    if (choices.length > 1) setTimeout(() => openMenu(table.view.toWindow(cell), "Here", choices));
    else choices[0]?.run();
    return choices.length > 0;
  }

  /** The walk to a cell, or else a look into the map that it leads to. @param {Point} cell */
  #wayThrough(cell) {
    const { view, replica, app, canMove, here, exits } = this.#table;
    const link = view.node?.linkAt(cell) ?? "";
    const place = this.#leadsTo(cell);
    if (canMove && here) {
      const out = exits.some((each) => each.kind === "tile" && sameCell(each, cell));
      const stairs = this.#table.hasStairs(cell);
      const verb = stairs ? "Take the stairs" : place ? "Go" : "Walk here";
      const label = !place ? verb : out ? place : `${verb} to ${place}`;
      return { label, icon: place || stairs ? "door" : "walk", run: () => this.walk(cell) };
    }
    if (!replica.nodes.has(link)) return undefined;
    return { label: `Look into ${view.titleOf(link)}`, icon: "map", run: () => app.goTo(link) };
  }

  /** @param {Marker} marker */
  #offersOf(marker) {
    const read = { label: `Read ${marker.name}`, icon: "book", run: () => readMarker(marker) };
    const run = () => this.#table.setHidden(marker, false);
    const show = { label: `Show ${marker.name} to players`, icon: "eye", run };
    return this.#table.isGm && marker.hidden ? [read, show] : [read];
  }

  get #pointing() {
    return this.active && !this.#table.aid;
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
    const to = place && stepFrom(view.projection, place, across, down);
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
    if (to && this.#pointing && canMove && here) {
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
    if (!cell || !node || !this.#pointing) return fill(this.tip);
    const note = node.cells.get(`${cell.x},${cell.y}`)?.note;
    const names = table
      .markersAt(cell)
      .map(({ name, hidden }) => (hidden ? `${name} (hidden)` : name));
    const titles = [this.#leadsTo(cell), ...names].filter(Boolean);
    const remarks = this.remarks(cell);
    const walk = this.#route && costOf(this.#route);
    const cost =
      walk && table.split && table.isGm ? `${capitalize(table.moverName)}: ${walk}` : walk;
    fill(
      this.tip,
      titles.map((title) => h("strong", null, title)),
      remarks.map((remark) => h("span", null, remark)),
      note && h("em", null, note),
      cost && h("span", null, cost),
    );
    const fog = !node.revealed.get(cell.x, cell.y) && "Under fog";
    if (keyboard) this.#say([fog, ...names, ...remarks, note, cost].filter(Boolean).join(". "));
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    const { view, busy, here } = this.#table;
    const route = this.#route;
    const quiet = !view.cursor || !this.#pointing || busy || this.#motion.moving;
    this.tip.hidden = quiet || (view.keyboard && document.activeElement !== view.canvas);
    if (this.tip.hidden || !view.cursor) return;
    const cell = view.toScreen(cellRect(view.cursor));
    const { offsetWidth: width, offsetHeight: height } = this.tip;
    const left = Math.max(8, Math.min(view.width - width - 8, cell.x + (cell.width - width) / 2));
    const top = cell.y - height - 8 < 60 ? cell.y + cell.height + 8 : cell.y - height - 8;
    this.tip.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
    if (!route || !here || route.path.length < 2) return;

    const color = isForced(route) ? PLAY_INK.forced : PLAY_INK.path;
    const thickness = Math.max(3, Math.min(7, view.cellSize / 8));
    context.beginPath();
    for (const step of route.path) {
      const { x, y } = view.middleOf(step);
      context.lineTo(x, y);
    }
    context.setLineDash([0, Math.max(thickness * 2, view.cellSize / 3)]);
    Object.assign(context, {
      lineCap: "round",
      lineWidth: thickness + 3,
      strokeStyle: PLAY_INK.shadow,
    });
    context.stroke();
    Object.assign(context, { lineWidth: thickness, strokeStyle: color });
    context.stroke();
    context.setLineDash([]);
    drawOutline(context, view.outline(cellRect(route.to)), color);
  }
}
