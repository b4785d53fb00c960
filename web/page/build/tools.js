/* What each tool does with the map. A stroke shows as it is drawn, and is one edit when it ends. */
import { Art } from "../map/art.js";
import { scatter } from "../map/borders.js";
import { INK, drawOutline } from "../map/ink.js";
import { spanArea } from "../map/survey.js";
import { cellOf, cellRect, contains, flipsOf, intersect, union } from "../sync/plane.js";
import { openCellMenu, openLink } from "./actions.js";
import { tileLabel, variantsOf } from "./tiles.js";
/** @import { Stroke, Tool } from "../map/input.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Workbench } from "./state.js" */

/** A larger rectangle is one plain op, and shows when the daemon answers. */
const MOST_DABS = 16384;

/** The cells after one and up to another. @param {Point} from @param {Point} to */
function* line(from, to) {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  for (let i = 1; i <= steps; i++)
    yield {
      x: Math.round(from.x + ((to.x - from.x) * i) / steps),
      y: Math.round(from.y + ((to.y - from.y) * i) / steps),
    };
}

/** @param {Rect} area */
function* cellsOf(area) {
  for (let y = area.y; y < area.y + area.height; y++)
    for (let x = area.x; x < area.x + area.width; x++) yield { x, y };
}

/** The edits of one stroke on one node. */
class Edit {
  #done = new Set();

  /** @param {Workbench} bench @param {MapNode} node @param {Art} art The tiles' art, whatever the view shows. */
  constructor({ replica, state }, node, art) {
    this.draft = replica.draft();
    this.state = state;
    this.node = node;
    this.art = art;
    this.layer = node.layers.find(({ id }) => id === state.layer);
  }

  /** Does something to each cell of an area that the stroke has not met. @param {Rect} area @param {"paint" | "erase" | "link"} action */
  cover(area, action) {
    for (const at of cellsOf(intersect(area, this.node.record))) {
      if (this.#done.has(`${at.x},${at.y}`)) continue;
      this.#done.add(`${at.x},${at.y}`);
      this[action](at);
    }
  }

  /** The keys of an op that lay the chosen tile. @param {Point} at */
  brush(at) {
    const { tiles, flips, placing } = this.state;
    const tile = tiles[Math.floor(scatter(at.x, at.y) * tiles.length)];
    const over = placing === "overlay" || (placing === "auto" && this.#isSeeThrough(tile));
    const overlay = (over && !this.layer) || undefined;
    return { node: this.node.id, tile, flips: flips || undefined, layer: this.layer?.id, overlay };
  }

  /** @param {Point} at @param {number} [span] */
  paint(at, span) {
    const brush = this.brush(at);
    const top = this.#stack(at).at(-1);
    // One piece of road takes the place of another, and does not pile on it.
    const akin =
      top && top.name.split("-")[0] === brush.tile.split("-")[0] && this.#isSeeThrough(top.name);
    const layer =
      this.layer ??
      (akin && brush.overlay && this.state.placing === "auto" ? top.layer : undefined);
    const overlay = layer ? undefined : brush.overlay;
    this.draft.ops.push({ op: "paint", ...brush, ...at, layer: layer?.id, overlay, span });
    if (!layer && !overlay) this.#clear(at);
    const lowest = overlay
      ? undefined
      : this.node.layers.find((each) => each.holdsTiles && each.shown && !each.locked);
    const plane = (layer ?? lowest)?.paint ?? this.node.sketch;
    this.draft.guess(plane, at, cellOf({ tile: brush.tile, flips: this.state.flips }));
  }

  /** @param {Point} at */
  erase(at) {
    const layer = this.layer ?? (this.state.topOnly ? this.#stack(at).at(-1)?.layer : undefined);
    this.draft.ops.push({ op: "erase", node: this.node.id, ...at, layer: layer?.id });
    if (layer) this.draft.guess(layer.paint, at, 0);
    else this.#clear(at);
  }

  /** @param {Point} at */
  link(at) {
    const to = this.state.region || undefined;
    this.draft.ops.push({ op: to ? "link" : "unlink", node: this.node.id, ...at, to });
    this.draft.guess(this.node.links, at, cellOf(to ?? null));
  }

  /** @param {Point} at */
  #stack(at) {
    return this.node.stack(at).filter(({ layer }) => !layer.locked);
  }

  /** @param {Point} at */
  #clear(at) {
    for (const { layer } of this.#stack(at)) this.draft.guess(layer.paint, at, 0);
    if (this.node.sketch.get(at.x, at.y)) this.draft.guess(this.node.sketch, at, 0);
  }

  /** @param {string} tile */
  #isSeeThrough(tile) {
    return this.art.pixels(cellOf(tile), 4).some((value, i) => i % 4 === 3 && value < 240);
  }
}

/** @implements {Tool} */
export class BuildTool {
  /** The rectangle being dragged out. @type {Rect | undefined} */
  #dragged;
  /** @type {Art | undefined} */
  #art;
  #bench;

  /** @param {Workbench} bench */
  constructor(bench) {
    const { app, signal } = bench;
    this.#bench = bench;
    app.view.on("art", () => (this.#art = undefined), signal);
    app.view.addOverlay((context) => this.#draw(context), signal);
  }

  /** @type {NonNullable<Tool["press"]>} */
  press(at, event) {
    const { app, state } = this.#bench;
    const { node } = app;
    const tool = event.altKey ? "pick" : state.tool;
    if (!node) return undefined;
    if (tool === "select" && event.shiftKey)
      return this.#dragOut(node, at, (selection) => state.set({ selection, page: "cell" }));
    if (tool === "rectangle") return this.#dragOut(node, at, (area) => this.#paintArea(node, area));
    if (tool === "brush" && state.span === 1)
      return this.#drag(node, at, "paint", this.#label("paint"));
    if (tool === "eraser") return this.#drag(node, at, "erase", "erase");
    if (tool === "region")
      return this.#drag(node, at, "link", state.region ? "link cells" : "unlink cells");
    return undefined;
  }

  /** @type {NonNullable<Tool["click"]>} */
  click(at, event) {
    const { app, replica, state } = this.#bench;
    const { node } = app;
    if (!node || !contains(node.record, at)) return state.set({ selection: undefined });
    if (event.altKey || state.tool === "pick") return this.#pick(node, at);
    if (state.tool === "select") return state.set({ selection: cellRect(at), page: "cell" });
    const edit = this.#edit(node);
    if (state.tool === "fill")
      replica.apply([{ op: "fill", ...edit.brush(at), ...at }], this.#label("fill with"));
    if (state.tool !== "brush") return;
    edit.paint(at, state.span);
    edit.draft.send(this.#label("paint"));
  }

  /** @param {Point} at */
  doubleClick(at) {
    if (this.#bench.state.tool === "select") openLink(this.#bench, at);
  }

  /** @param {Point} at @param {Point} point */
  menu(at, point) {
    openCellMenu(this.#bench, at, point);
  }

  /** @param {string} verb */
  #label(verb) {
    const { app, state } = this.#bench;
    return `${verb} ${tileLabel(app.catalog, state.tiles[0]).toLowerCase()}`;
  }

  /** @param {MapNode} node */
  #edit(node) {
    const { catalog, view } = this.#bench.app;
    this.#art ??= new Art(catalog, { node, sheet: view.art.sheet });
    return new Edit(this.#bench, node, this.#art);
  }

  /** The cells under the brush. @param {Point} at */
  #footprint(at) {
    const { size } = this.#bench.state;
    const back = Math.floor((size - 1) / 2);
    return { x: at.x - back, y: at.y - back, width: size, height: size };
  }

  /** @param {MapNode} node @param {Point} at @param {"paint" | "erase" | "link"} action @param {string} label @returns {Stroke} */
  #drag(node, at, action, label) {
    const edit = this.#edit(node);
    edit.cover(this.#footprint(at), action);
    return {
      move: (to) => {
        for (const step of line(at, to)) edit.cover(this.#footprint(step), action);
        at = to;
      },
      end: () => edit.draft.send(label),
      cancel: () => edit.draft.discard(),
    };
  }

  /** @param {MapNode} node @param {Point} from @param {(area: Rect) => void} finish @returns {Stroke} */
  #dragOut(node, from, finish) {
    /** @param {Point} [to] */
    const move = (to) => {
      const area = to && intersect(union(cellRect(from), cellRect(to)), node.record);
      this.#dragged = area && area.width > 0 && area.height > 0 ? area : undefined;
      this.#bench.app.view.redraw();
    };
    move(from);
    return { move, end: () => (this.#dragged && finish(this.#dragged), move()), cancel: move };
  }

  /** @param {MapNode} node @param {Rect} area */
  #paintArea(node, area) {
    const edit = this.#edit(node);
    if (area.width * area.height <= MOST_DABS) edit.cover(area, "paint");
    else edit.draft.ops.push({ op: "rect", ...edit.brush(area), ...area });
    edit.draft.send(this.#label("paint"));
  }

  /** @param {MapNode} node @param {Point} at */
  #pick(node, at) {
    const { app, state } = this.#bench;
    const top = node.stack(at).at(-1);
    if (!top) return;
    const flips = flipsOf(top.layer.paint.get(at.x, at.y));
    const tool = ["rectangle", "fill"].includes(state.tool) ? state.tool : "brush";
    state.set({ tiles: variantsOf(app.catalog, top.name), flips, tool });
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    const { view, node } = this.#bench.app;
    const { tool, selection, span, size, tiles, flips } = this.#bench.state;
    const chosen = this.#dragged ?? selection;
    if (chosen) drawOutline(context, view.toScreen(chosen), INK.selection, 2.5);
    if (!view.cursor || !node || this.#dragged || tool === "select" || tool === "pick") return;
    const spans = tool === "brush" && span > 1;
    const wide = size > 1 && ["brush", "eraser", "region"].includes(tool);
    const area = spans ? spanArea(node.record, view.cursor, span) : cellRect(view.cursor);
    if (spans || wide)
      drawOutline(
        context,
        view.toScreen(spans ? area : this.#footprint(view.cursor)),
        INK.cursor,
        1,
      );
    if (tool === "eraser" || tool === "region") return;
    context.globalAlpha = 0.75;
    view.art.draw(context, { tile: tiles[0], flips }, view.toScreen(area));
  }
}
