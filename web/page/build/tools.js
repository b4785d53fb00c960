/* What each tool does with the map. A stroke shows as it is drawn, and is one edit when it ends. */
import { Art } from "../map/art.js";
import { INK, drawOutline } from "../map/ink.js";
import { spanArea } from "../map/cells.js";
import { isRoof, isShore, tileLabel } from "../map/tile-names.js";
import { cellRect, contains, edgesOf, flipsOf, intersect, union } from "../sync/plane.js";
import { toast } from "../ui/toast.js";
import { openCellMenu, openLink } from "./actions.js";
import { Edit } from "./edit.js";
import { layOut, propOf } from "./props.js";
import { drawRoom, previewRoom } from "./room.js";
import { paintTerrain, terrainStroke } from "./terrain-brush.js";
import { entryOf } from "./tiles.js";
/** @import { Stroke, Tool } from "../map/input.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Workbench } from "./state.js" */

/** A larger rectangle is one plain op, and shows when the daemon answers. */
const MOST_DABS = 16384;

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
    if (tool !== "pick" && this.#propAt(node, at)) return undefined;
    if (tool === "rectangle") return this.#dragOut(node, at, (area) => this.#paintArea(node, area));
    if (tool === "room")
      return this.#dragOut(node, at, (area) => drawRoom(this.#bench, node, area));
    if (tool === "brush" && state.terrain) return terrainStroke(this.#bench, node, at);
    if (tool === "brush" && this.#span === 1)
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
    if (state.terrain && state.tool === "fill")
      return paintTerrain(this.#bench, node, { ...at, fill: true });
    if (state.terrain && state.tool === "brush") return terrainStroke(this.#bench, node, at).end();
    const edit = this.#edit(node);
    const prop = this.#propAt(node, at);
    if (prop && app.view.projection.staggered)
      return void toast("A prop of several cells needs a square or an isometric map", {
        topic: "prop",
      });
    if (prop) {
      for (const piece of prop.pieces) if (contains(node.record, piece)) edit.place(piece);
      edit.draft.send(this.#label("place"));
      return;
    }
    if (state.tool === "fill")
      replica.apply([{ op: "fill", ...edit.brush(at), ...at }], this.#label("fill with"));
    if (state.tool !== "brush") return;
    edit.paint(at, this.#span);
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

  /** Where a large prop would go, if the tool in hand would place one. @param {MapNode} node @param {Point} at */
  #propAt(node, at) {
    const { app, state } = this.#bench;
    const paints = ["brush", "rectangle", "fill"].includes(state.tool);
    const prop = paints ? propOf(app.catalog, state.tiles[0]) : undefined;
    return prop && layOut(prop, state.flips, at, node.record);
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

  /** Only a square map draws a tile over several cells. */
  get #span() {
    const { app, state } = this.#bench;
    return app.view.projection.square && !state.terrain ? state.span : 1;
  }

  /** The cells under the brush. @param {Point} at */
  #footprint(at) {
    const { app, state } = this.#bench;
    return app.view.projection.patch(at, state.size);
  }

  /** @param {MapNode} node @param {Point} at @param {"paint" | "erase" | "link"} action @param {string} label @returns {Stroke} */
  #drag(node, at, action, label) {
    const edit = this.#edit(node);
    const dab = (/** @type {Point} */ cell) =>
      this.#footprint(cell).forEach((area) => edit.cover(area, action));
    dab(at);
    return {
      move: (to) => {
        for (const step of edit.projection.line(at, to)) dab(step);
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
    if (this.#bench.state.terrain) return paintTerrain(this.#bench, node, area);
    const edit = this.#edit(node);
    // A roof must be one op to be one building.
    const whole = isRoof(this.#bench.app.catalog, edit.state.tiles[0]);
    // A wall or a road goes round the rectangle. Nobody wants a field of crossroads.
    if (edit.family && !whole) for (const side of edgesOf(area)) edit.cover(side, "paint");
    else if (area.width * area.height <= MOST_DABS && !whole) edit.cover(area, "paint");
    else edit.draft.ops.push({ op: "rect", ...edit.brush(area), ...area });
    edit.draft.send(this.#label("paint"));
  }

  /** @param {MapNode} node @param {Point} at */
  #pick(node, at) {
    const { app, state } = this.#bench;
    const top = node.stack(at).findLast(({ name }) => !isShore(app.catalog, name));
    if (!top) return;
    const joins = app.catalog.tiles.get(top.name)?.family;
    const flips = joins ? 0 : flipsOf(top.layer.paint.get(at.x, at.y));
    const tool = ["rectangle", "fill"].includes(state.tool) ? state.tool : "brush";
    state.set({ tiles: entryOf(app.catalog, top.name), exact: false, flips, tool });
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    const { view, node } = this.#bench.app;
    const { tool, selection, size, tiles, flips, terrain } = this.#bench.state;
    const chosen = this.#dragged ?? selection;
    if (tool === "room" && this.#dragged) previewRoom(context, this.#bench, this.#dragged);
    if (chosen) drawOutline(context, view.outline(chosen), INK.selection, 2.5);
    if (!view.cursor || !node || this.#dragged || tool === "select" || tool === "pick") return;
    const prop = this.#propAt(node, view.cursor);
    if (prop && view.projection.staggered) return;
    if (prop) {
      drawOutline(context, view.outline(prop), INK.cursor, 1);
      context.globalAlpha = 0.75;
      for (const { x, y, ...piece } of prop.pieces)
        view.drawTile(context, piece, cellRect({ x, y }));
      return;
    }
    const span = this.#span;
    const spans = tool === "brush" && span > 1;
    const wide = size > 1 && ["brush", "eraser", "region"].includes(tool);
    const area = spans ? spanArea(node.record, view.cursor, span) : cellRect(view.cursor);
    if (spans || wide)
      drawOutline(
        context,
        view.outline(...(spans ? [area] : this.#footprint(view.cursor))),
        INK.cursor,
        1,
      );
    if (["eraser", "region", "room"].includes(tool) || (terrain && !terrain.icon)) return;
    context.globalAlpha = 0.75;
    view.drawTile(context, { tile: tiles[0], flips }, area);
  }
}
