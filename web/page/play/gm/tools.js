/* What the GM's pointer and keys do on the map. */
import { drawOutline } from "../../map/ink.js";
import { cellRect, contains, intersect } from "../../sync/plane.js";
import { openMenu } from "../../ui/dialog.js";
import { PLAY_INK } from "../ink.js";
import { sameCell } from "../motion.js";
import { drawToken, PARTY_MARKER } from "../tokens.js";
import { brushArea, brushStroke, changeFog, rectangleStroke } from "./fog-tool.js";
import { editMarker, markerItems, putMarker } from "./markers.js";
/** @import { Stroke, Tool } from "../../map/input.js" */
/** @import { Point, Rect } from "../../sync/plane.js" */
/** @import { Marker } from "../../sync/replica.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Desk } from "./desk.js" */

const GHOST_ALPHA = 0.7;

class GmTool {
  /** The rectangle of fog that is being dragged out. @type {Rect | undefined} */
  #area;
  /** The marker that is being dragged. @type {Marker | undefined} */
  #carried;
  #desk;
  #table;
  #walker;

  /** @param {Desk} desk @param {Scene} scene */
  constructor(desk, { walker }) {
    this.#desk = desk;
    this.#table = desk.table;
    this.#walker = walker;
  }

  get #fogging() {
    return this.#desk.tool === "reveal" || this.#desk.tool === "hide";
  }

  /** @param {Point} cell @returns {Stroke | undefined} */
  press(cell) {
    const { tool, shape } = this.#desk;
    const table = this.#table;
    const { node } = table.view;
    const marker =
      tool === "walk" && table.markersAt(cell).findLast(({ kind }) => kind !== "character");
    if (marker) return this.#drag(marker, cell);
    if (!node || !this.#fogging || shape === "room") return undefined;
    if (shape === "brush") return brushStroke(table, node, tool, cell);
    return rectangleStroke(
      table,
      node,
      tool,
      cell,
      (area) => ((this.#area = area), table.view.redraw()),
    );
  }

  /** @param {Point} cell */
  click(cell) {
    const desk = this.#desk;
    const table = this.#table;
    const { tool } = desk;
    const { node } = table.view;
    if (!node || !contains(node.record, cell)) return;
    const other = table
      .markersAt(cell)
      .find(({ id, kind }) => kind === "character" && id !== table.mover);
    const placed = table.replica.markers.get(desk.placing);
    if (this.#fogging) return void changeFog(table, tool, { ...cell, room: true });
    if (tool !== "walk") desk.use("walk");
    if (tool === "teleport") table.travel("teleport", { node: node.id, ...cell });
    else if (tool === "place") placed && putMarker(table, placed, { node: node.id, ...cell });
    else if (other && table.character) table.choose(other.id);
    else if (!this.#walker.click(cell))
      setTimeout(() => this.menu(cell, table.view.toWindow(cell)));
  }

  /** @param {Point} cell @param {Point} anchor */
  menu(cell, anchor) {
    const desk = this.#desk;
    const table = this.#table;
    const { app, view, here, moverName } = table;
    if (!view.node || !contains(view.node.record, cell)) return;
    const at = { node: view.node.id, ...cell };
    const target = view.node.linkAt(cell);
    const op = view.node.revealed.get(cell.x, cell.y) ? "hide" : "reveal";
    /** @param {Marker} marker */
    const itemOf = (marker) => ({
      label: `${marker.name}…`,
      icon: marker.kind === "handout" ? "book" : "user",
      run: () => openMenu(anchor, `Actions for ${marker.name}`, markerItems(desk, marker)),
    });
    const markers = table.markersAt(cell).map(itemOf);
    openMenu(anchor, "Cell", [
      ...markers,
      markers.length > 0 && "-",
      here && {
        label: target ? "Walk here, and stay outside" : "Walk here",
        icon: "walk",
        run: () => this.#walker.walk(cell, false),
      },
      {
        label: `Teleport ${moverName} here`,
        icon: "teleport",
        run: () => table.travel("teleport", at),
      },
      table.replica.nodes.has(target) && {
        label: `Look into ${table.nameOf(target)}`,
        icon: "map",
        run: () => app.goTo(target),
      },
      {
        label: op === "hide" ? "Hide this cell" : "Reveal this cell",
        icon: op === "hide" ? "fog" : "eye",
        run: () => changeFog(table, op, cell),
      },
      "-",
      {
        label: "Add a creature here…",
        icon: "plus",
        run: () => editMarker(desk, { kind: "creature", at }),
      },
      {
        label: "Add a handout here…",
        icon: "plus",
        run: () => editMarker(desk, { kind: "handout", at }),
      },
    ]);
  }

  /** Shows what a click or a release would do. @param {CanvasRenderingContext2D} context */
  draw(context) {
    const { tool, shape, placing } = this.#desk;
    const { view, replica, character } = this.#table;
    const { cursor, node } = view;
    const brush =
      this.#fogging &&
      shape === "brush" &&
      cursor &&
      node &&
      intersect(brushArea(cursor), node.record);
    const area = this.#area ?? brush;
    const ghost =
      tool === "teleport"
        ? (character ?? PARTY_MARKER)
        : (this.#carried ?? replica.markers.get(placing));
    if (area)
      drawOutline(context, view.toScreen(area), tool === "hide" ? PLAY_INK.hide : PLAY_INK.reveal);
    context.globalAlpha = GHOST_ALPHA;
    if (ghost && cursor) drawToken(context, view.catalog, ghost, view.toScreen(cellRect(cursor)));
  }

  /** A marker that is let go where it was is a click on its cell. @param {Marker} marker @param {Point} from @returns {Stroke} */
  #drag(marker, from) {
    const { view } = this.#table;
    let to = from;
    /** @param {Marker | undefined} carried */
    const carry = (carried) => {
      this.#carried = carried;
      this.#walker.active = !carried;
      view.redraw();
    };
    const end = () => {
      const dragged = this.#carried;
      carry(undefined);
      if (!dragged) this.click(from);
      else if (view.node && contains(view.node.record, to) && !sameCell(from, to))
        putMarker(this.#table, marker, { node: view.node.id, ...to });
    };
    return {
      move: (cell) => sameCell((to = cell), from) || carry(marker),
      end,
      cancel: () => carry(undefined),
    };
  }
}

/** @param {Desk} desk @param {Scene} scene @param {(tool: Tool) => Tool} around Adds the key's part. @param {AbortSignal} signal */
export function useTools(desk, scene, around, signal) {
  const { view } = desk.table;
  const tool = new GmTool(desk, scene);
  const follow = () => {
    scene.walker.active = desk.tool === "walk";
    view.canvas.style.cursor = scene.walker.active ? "" : "crosshair";
    view.redraw();
  };
  view.useTool(around(tool), signal);
  view.addOverlay((context) => tool.draw(context), signal);
  desk.on("change", follow, signal);
  signal.addEventListener("abort", () => (view.canvas.style.cursor = ""));
  follow();
}
