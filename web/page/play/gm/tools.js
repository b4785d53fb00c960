/* What the GM's pointer and keys do on the map. */
import { battleMapItems } from "../../create/battle-map.js";
import { titleOf } from "../../key/kinds.js";
import { drawOutline } from "../../map/ink.js";
import { contains } from "../../sync/plane.js";
import { openMenu } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { PLAY_INK } from "../ink.js";
import { sameCell } from "../motion.js";
import { drawToken, PARTY_MARKER } from "../tokens.js";
import { destinationOf } from "../words.js";
import { brushAreas, brushStroke, changeFog, rectangleStroke } from "./fog-tool.js";
import { editMarker, markerItems, putMarker } from "./markers.js";
/** @import { Feature } from "../../key/kinds.js" */
/** @import { Stroke, Tool } from "../../map/input.js" */
/** @import { Point, Rect } from "../../sync/plane.js" */
/** @import { Marker } from "../../sync/replica.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Desk } from "./desk.js" */

/**
 * @typedef {object} Helpers
 * @property {import("../../key/key.js").Key} key
 * @property {(tool: Tool) => Tool} around Adds the key's part to a tool.
 * @property {import("./feature-picker.js").FeaturePicker} picker
 * @property {import("./notices.js").Notices} notices
 */

const GHOST_ALPHA = 0.7;
/** The width of a fingertip, in pixels. */
const FINGER = 44;

class GmTool {
  /** The rectangle of fog that is being dragged out. @type {Rect | undefined} */
  #area;
  /** The marker that is being dragged. @type {Marker | undefined} */
  #carried;
  #helpers;
  #desk;
  #table;
  #walker;

  /** @param {Desk} desk @param {Scene} scene @param {Helpers} helpers */
  constructor(desk, { walker }, helpers) {
    this.#helpers = helpers;
    this.#desk = desk;
    this.#table = desk.table;
    this.#walker = walker;
  }

  get #fogging() {
    return this.#desk.tool === "reveal" || this.#desk.tool === "hide";
  }

  /** @param {Point} cell @param {Event} event @returns {Stroke | undefined} */
  press(cell, event) {
    // A press that closes a menu does nothing else.
    if (event instanceof PointerEvent && document.querySelector("[role=menu]"))
      return { move() {}, end() {}, cancel() {} };
    const { tool, shape } = this.#desk;
    const table = this.#table;
    const { node } = table.view;
    const marker =
      tool === "walk" && table.markersAt(cell).findLast(({ kind }) => kind !== "character");
    if (marker) return this.#drag(marker, cell, event);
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

  /** @param {Point} cell @param {Event} event */
  click(cell, event) {
    const desk = this.#desk;
    const table = this.#table;
    const { tool } = desk;
    const { node } = table.view;
    if (!node || !contains(node.record, cell)) return;
    const other = table
      .markersAt(cell)
      .find(({ id, kind }) => kind === "character" && id !== table.mover);
    const placed = table.replica.markers.get(desk.placing);
    const features = this.#helpers.picker.at(cell, event);
    if (this.#fogging) return void changeFog(table, tool, { ...cell, room: true });
    if (tool !== "walk") desk.use("walk");
    if (tool === "teleport") table.travel("teleport", { node: node.id, ...cell });
    else if (tool === "place") placed && putMarker(table, placed, { node: node.id, ...cell });
    else if (other && table.character) table.choose(other.id);
    else if (features.length) setTimeout(() => this.#featureMenu(cell, features));
    else if (!this.#walker.click(cell))
      setTimeout(() => this.menu(cell, table.view.toWindow(cell)));
  }

  /** @param {Point} cell @param {Point} anchor */
  #markerItems(cell, anchor) {
    return this.#table.markersAt(cell).map((marker) => ({
      label: `${marker.name}…`,
      icon: marker.kind === "handout" ? "book" : "user",
      run: () => openMenu(anchor, `Actions for ${marker.name}`, markerItems(this.#desk, marker)),
    }));
  }

  /** A click on a door, trap, key or treasure asks what to do, and so never walks by mistake. @param {Point} cell @param {Feature[]} features */
  async #featureMenu(cell, features) {
    const { view, here, exits } = this.#table;
    const exit = exits.find((each) => each.kind === "tile" && sameCell(each, cell));
    const walk = {
      label: exit ? destinationOf(exit) : "Walk here",
      icon: "walk",
      run: () => this.#walker.walk(cell),
    };
    const items = await this.#helpers.picker.menuItems(features);
    const at = view.toWindow(cell);
    const rest = [...this.#markerItems(cell, at), ...(here ? [walk] : [])];
    // The menu opens above or below this box, so that no item comes to lie under the finger.
    const side = Math.max(view.scale, FINGER);
    const style = {
      position: "fixed",
      left: `${at.x - side / 2}px`,
      top: `${at.y - side / 2}px`,
      height: `${side}px`,
    };
    const box = document.body.appendChild(h("div", { style }));
    openMenu(box, titleOf(features[0]), rest.length ? [...items, ...rest] : items.slice(0, -1));
    box.remove();
  }

  /** @param {Point} cell @param {Point} anchor */
  async menu(cell, anchor) {
    const { key, picker, notices } = this.#helpers;
    const desk = this.#desk;
    const table = this.#table;
    const { app, view, here, moverName } = table;
    if (!view.node || !contains(view.node.record, cell)) return;
    const at = { node: view.node.id, ...cell };
    const target = view.node.linkAt(cell);
    const op = view.node.revealed.get(cell.x, cell.y) ? "hide" : "reveal";
    const markers = this.#markerItems(cell, anchor);
    const room = key.contents.roomAt(cell);
    openMenu(anchor, "Cell", [
      ...(await picker.menuItems(picker.at(cell))),
      ...markers,
      markers.length > 0 && "-",
      here && {
        label: target ? "Walk here, and stay outside" : "Walk here",
        icon: "walk",
        run: () => this.#walker.walk(cell, false),
      },
      { label: "Ping here", icon: "ping", run: () => desk.scene?.aids.ping(cell) },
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
      room && {
        label: `Read ${titleOf(room)}`,
        icon: "book",
        run: () => notices.offer([{ kind: "room", feature: room.id, ...at }]),
      },
      {
        label: op === "hide" ? "Hide this cell" : "Reveal this cell",
        icon: op === "hide" ? "fog" : "eye",
        run: () => changeFog(table, op, cell),
      },
      "-",
      ...battleMapItems(app, cell),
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
    const brush = this.#fogging && shape === "brush" && cursor && node && brushAreas(node, cursor);
    const areas = this.#area ? [this.#area] : brush;
    const ghost =
      tool === "teleport"
        ? (character ?? PARTY_MARKER)
        : (this.#carried ?? replica.markers.get(placing));
    if (areas)
      drawOutline(
        context,
        view.outline(...areas),
        tool === "hide" ? PLAY_INK.hide : PLAY_INK.reveal,
      );
    const { picker } = this.#helpers;
    if (tool === "walk" && cursor) picker.drawKeyLines(context, picker.at(cursor));
    context.globalAlpha = GHOST_ALPHA;
    if (ghost && cursor) drawToken(context, view.catalog, ghost, view.tokenBox(cursor));
  }

  /** A marker that is let go where it was is a click on its cell. @param {Marker} marker @param {Point} from @param {Event} event @returns {Stroke} */
  #drag(marker, from, event) {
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
      if (!dragged) this.click(from, event);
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

/** @param {Desk} desk @param {Scene} scene @param {Helpers} helpers @param {AbortSignal} signal */
export function useTools(desk, scene, helpers, signal) {
  const { view } = desk.table;
  const tool = new GmTool(desk, scene, helpers);
  const { around, picker } = helpers;
  scene.walker.remarks = (cell) => picker.remarks(picker.at(cell));
  const follow = () => {
    scene.walker.active = desk.tool === "walk";
    view.canvas.style.cursor = scene.walker.active ? "" : "crosshair";
    view.redraw();
  };
  view.useTool(scene.aids.around(around(tool)), signal);
  view.addOverlay((context) => tool.draw(context), signal);
  desk.on("change", follow, signal);
  signal.addEventListener("abort", () => (view.canvas.style.cursor = ""));
  follow();
}
