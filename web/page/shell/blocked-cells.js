/* Tints the cells that nobody can walk on, as the daemon judges them, so that the GM can check a map. */
import { shapeOf, sidesOf } from "../map/cell-shapes.js";
import { INK } from "../map/ink.js";
import { reportUnlessQuiet } from "../map/list-source.js";
import { Plane, grow, intersect, union } from "../sync/plane.js";
import { h } from "../ui/dom.js";
import { remember, remembered } from "./settings.js";
/** @import { Projection } from "../map/projection.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { App } from "./app.js" */

/** Cells are asked for this many pixels past the view. */
const SPARE = 300;
/** Smaller cells than this, in pixels, get no line round them. */
const LEAST_EDGED = 8;
const PLANE = { x: 0, y: 0, scale: 1 };
/** A change of these tables of a node may open or block a cell. */
const TABLES = new Set([undefined, "paint", "layers", "tiles", "features", "nodes"]);

/** The blocked cells of an area as paths on the plane. @param {Projection} projection @param {Plane} blocked @param {Rect} area */
function trace(projection, blocked, area) {
  /** @type {Rect[]} */
  const runs = [];
  for (let y = area.y; y < area.y + area.height; y++)
    for (let x = area.x; x < area.x + area.width; x++) {
      if (!blocked.get(x, y)) continue;
      if (x > area.x && blocked.get(x - 1, y)) runs[runs.length - 1].width++;
      else runs.push({ x, y, width: 1, height: 1 });
    }
  /** @type {Path2D | undefined} */
  let border;
  const findBorder = () => {
    /** @type {Point[]} */
    const cells = [];
    blocked.each((x, y) => cells.push({ x, y }));
    return sidesOf(projection, cells, ({ x, y }) => Boolean(blocked.get(x, y)), PLANE);
  };
  return { shape: shapeOf(projection, runs, PLANE), border: () => (border ??= findBorder()) };
}

/** Fences run from one corner of the grid to another. @param {Projection} projection @param {number[][][]} fences */
function traceFences(projection, fences) {
  const path = new Path2D();
  for (const ends of fences) {
    const [from, to] = ends.map(([x, y]) => projection.corners({ x, y })[0]);
    path.moveTo(from.x, from.y);
    path.lineTo(to.x, to.y);
  }
  return path;
}

export class BlockedCells {
  /** Says what the tint means, and where the map's collisions come from. */
  legend = h("p", { class: "blocked-legend", hidden: true });
  /** @type {boolean} */
  #chosen = remembered("blocked") ?? false;
  #needed = false;
  /** @type {(ReturnType<typeof trace> & {node: MapNode, area: Rect, fences: Path2D}) | undefined} */
  #known;
  #stale = false;
  #fetching = false;
  #watching = new AbortController();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    if (!app.isGm) return;
    app.viewItems.add(() => ({
      label: "Blocked cells",
      checked: this.#chosen,
      run: () => (remember("blocked", (this.#chosen = !this.#chosen)), app.view.redraw()),
    }));
    app.on("node", () => this.#watch());
    app.view.addOverlay((context) => this.#draw(context), new AbortController().signal, {
      above: false,
    });
  }

  /** Shows them whatever the user has chosen, as while a layer of collisions is painted. @param {boolean} needed */
  need(needed) {
    this.#needed = needed;
    this.#app.view.redraw();
  }

  #watch() {
    this.#watching.abort();
    this.#watching = new AbortController();
    this.#known = undefined;
    const { node, replica } = this.#app;
    let changed = false;
    node?.on("change", ({ table }) => (changed ||= TABLES.has(table)), this.#watching.signal);
    // The daemon knows nothing of a guess until there is a revision.
    const expire = () => {
      this.#stale ||= changed;
      changed = false;
      if (this.#stale) this.#app.view.redraw();
    };
    replica?.on("change", expire, this.#watching.signal);
  }

  /** @param {MapNode} node @param {Rect} area */
  async #fetch(node, area) {
    const { replica, view } = this.#app;
    const { projection } = view;
    const blocked = new Plane();
    let fences = new Path2D();
    this.#fetching = true;
    this.#stale = false;
    try {
      const answer = await replica?.call("node.get", { node: node.id, area, blocked: true });
      blocked.take(answer.blocked);
      fences = traceFences(projection, answer.fences ?? []);
    } catch (error) {
      reportUnlessQuiet(error);
    }
    this.#known = { node, area, fences, ...trace(projection, blocked, area) };
    this.#fetching = false;
    view.redraw();
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    const { view, node } = this.#app;
    // The view has another copy of the node while it shows what players see.
    const shown = (this.#chosen || this.#needed) && node && view.node === node;
    if (this.legend.hidden === Boolean(shown)) this.legend.hidden = !shown;
    const seen = view.visibleCells();
    if (!shown || seen.width <= 0 || seen.height <= 0) return;
    const words = ["Blocked", node.record.collisions].filter(Boolean).join(": ");
    if (this.legend.textContent !== words) this.legend.textContent = this.legend.title = words;

    const known = this.#known?.node === node ? this.#known : undefined;
    const both = union(known?.area, seen);
    const covered = both.width === known?.area.width && both.height === known.area.height;
    if ((this.#stale || !covered) && !this.#fetching)
      this.#fetch(node, intersect(grow(seen, Math.ceil(SPARE / view.cellSize)), node.record));
    view.settled &&= !this.#fetching;
    if (!known) return;
    const { x, y } = view.pixelOf({ x: 0, y: 0 });
    context.transform(view.scale, 0, 0, view.scale, x, y);
    context.fillStyle = INK.blocked;
    context.fill(known.shape);
    if (view.cellSize < LEAST_EDGED) return;
    Object.assign(context, {
      strokeStyle: INK.blockedEdge,
      lineWidth: 1.5 / view.scale,
      lineCap: "round",
    });
    context.stroke(known.border());
    context.lineWidth = 4 / view.scale;
    context.stroke(known.fences);
  }
}
