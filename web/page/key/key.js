/* What the key's page, badges and map tool share: the features, the selection, and the task in hand. */
import { remember, remembered } from "../shell/settings.js";
import { Emitter } from "../sync/emitter.js";
import { Contents } from "./contents.js";
import { featuresOf, isFeatureOp } from "./features.js";
import { cellUnder, middleOf } from "./geometry.js";
import { isName } from "./kinds.js";
/** @import { App } from "../shell/app.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point } from "../sync/plane.js" */
/** @import { Replica } from "../sync/replica.js" */

/**
 * @typedef {object} Host What the mode does for the key.
 * @property {() => void} showPage
 * @property {() => boolean} lendsPointer Whether a click on a badge is the key's.
 * @property {boolean} [clicksFloor] Whether any other click is too, while the page shows.
 * @property {(feature: import("./kinds.js").Feature) => boolean} [needsNoBadge] The mode shows it well enough.
 * @property {() => void} takePointer Puts the mode's own tool down.
 *
 * @typedef {object} Task What the next clicks on the map do.
 * @property {string} kind The kind that they add, "floor" to change the selected room's, or "walls".
 * @property {string} [tool] Which of the wall tools is in hand.
 * @property {boolean} [removes] They take floor away.
 * @property {boolean} [added] The room is new.
 * @property {string} [door] The door that a new key opens.
 * @property {Point[]} [corners] Of a new label, so far.
 */

/** Going to a feature zooms in to at least this many pixels a cell, if it then fits. */
const READING_SCALE = 22;

/** Emits `change` after each `set`, and when the features have changed; and `added` for a new one. */
export class Key extends Emitter {
  /** A feature's id, or "". */
  selected = "";
  /** @type {Task | undefined} */
  task;
  /** Whether its page is the one that shows. */
  open = false;
  /** Whether the screen is showing what players see. */
  concealed = false;
  /** @type {boolean} */
  badges = remembered("badges") ?? true;
  /** @type {Contents | undefined} */
  #contents;
  /** The waiting ops that the contents allow for. @type {unknown[]} */
  #waiting = [];
  #watching = new AbortController();

  /** @param {{app: App, replica: Replica, signal: AbortSignal}} owner @param {Host} host */
  constructor({ app, replica, signal }, host) {
    super();
    this.app = app;
    this.replica = replica;
    this.signal = signal;
    this.host = host;
    app.on("node", () => this.#watch(), signal);
    app.on("rules", () => this.emit("change"), signal);
    app.on("draw-walls", () => this.drawWalls(), signal);
    app.on("change", ({ tables }) => tables.has("markers") && this.#refresh(), signal);
    replica.on("waiting", () => this.#checkWaiting(), signal);
    signal.addEventListener("abort", () => this.#watching.abort());
    this.on("change", () => app.view.redraw());
    this.#watch();
  }

  /** The map in view. A mode is mounted only while there is one. */
  get node() {
    return /** @type {MapNode} */ (this.app.node);
  }

  get contents() {
    return (this.#contents ??= new Contents(featuresOf(this.replica, this.node), this.node.record));
  }

  /** The selected feature, if it is there. */
  get feature() {
    return this.selected ? this.contents.features.get(this.selected) : undefined;
  }

  /** The picture writes the names and numbers of places and labels, so they need a badge only for editing. @param {import("./kinds.js").Feature} feature */
  isDormant = (feature) => !this.open && isName(feature);

  /** @param {Partial<Key>} fields */
  set(fields) {
    Object.assign(this, fields);
    this.emit("change");
  }

  /** @param {boolean} open */
  setOpen(open) {
    if (open !== this.open) this.set({ open, task: open ? this.task : undefined });
  }

  toggleBadges() {
    this.set({ badges: !this.badges });
    remember("badges", this.badges);
  }

  /** Shows a feature's form, or with "" the list. @param {string} id */
  select(id) {
    this.host.showPage();
    this.set({ selected: id, task: this.task?.kind === "walls" ? this.task : undefined });
  }

  /** Selects a feature and brings it into view, on another floor if need be. @param {string} id */
  async goTo(id, node = this.node.id) {
    if (node !== this.node.id) await this.app.goTo(node);
    this.select(id);
    const { view } = this.app;
    const mark = this.contents.marks.get(id);
    if (!mark) return;
    const bounds = view.projection.bounds(mark.bounds);
    view.setCursor(cellUnder(mark.at));
    const fitting = 0.75 * Math.min(view.width / bounds.width, view.height / bounds.height);
    view.centerOn(middleOf(bounds), Math.min(Math.max(view.scale, READING_SCALE), fitting), true);
  }

  /** Gives the map's clicks to a task. @param {Task} task */
  begin(task) {
    this.host.takePointer();
    this.host.showPage();
    this.set({ task });
    this.app.showPanel(undefined);
    this.app.view.canvas.focus();
  }

  /** Takes up one of the wall tools. */
  drawWalls(tool = "wall") {
    this.selected = "";
    this.begin({ kind: "walls", tool });
  }

  /** Ends the task. */
  rest() {
    if (this.task) this.set({ task: undefined });
  }

  #watch() {
    this.#watching.abort();
    this.#watching = new AbortController();
    if (!this.app.node) return;
    /** @param {{table?: string}} change */
    const follow = ({ table = "features" }) =>
      (table === "features" || table === "nodes") && this.#refresh();
    this.node.on("change", follow, this.#watching.signal);
    Object.assign(this, { selected: "", task: undefined });
    this.#refresh();
  }

  #checkWaiting() {
    const [old, ops] = [this.#waiting, this.replica.waitingOps.filter(isFeatureOp)];
    this.#waiting = ops;
    if (ops.length !== old.length || ops.some((op, i) => op !== old[i])) this.#refresh();
  }

  #refresh() {
    if (!this.app.node) return;
    this.#contents = undefined;
    if (this.task?.kind === "floor" && !this.feature) this.task = undefined;
    this.emit("change");
  }
}
