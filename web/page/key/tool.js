/* What the pointer and keys do on the map for the key: select, move, add, and change a floor. */
import { cellRect, contains, intersect, union } from "../sync/plane.js";
import { report } from "../ui/toast.js";
import {
  GRIP,
  drawBadges,
  drawFloor,
  drawHandles,
  drawSelected,
  featureUnder,
  projector,
} from "./badges.js";
import { Contents } from "./contents.js";
import { addAt, addLine, addRoom, changeFloor, moveFeature, setFields } from "./edits.js";
import { enclosedFloor } from "./enclosure.js";
import { boundsOf, distance, pointsOf, shifted } from "./geometry.js";
import { titleOf } from "./kinds.js";
import { isLine } from "./walls/lines.js";
/** @import { Stroke, Tool } from "../map/input.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Key, Task } from "./key.js" */
/** @import { Feature } from "./kinds.js" */

/** @typedef {PointerEvent | KeyboardEvent} Press */

/** A shorter drag than this, in cells, draws no line. */
const LEAST_LINE = 0.75;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class KeyTool {
  /** Where the pointer is, in cells and their fractions. */
  #pointer = { x: 0, y: 0 };
  /** Draws what the drag under way would do. @type {((context: CanvasRenderingContext2D) => void) | undefined} */
  #preview;
  #key;
  #view;

  /** @param {Key} key */
  constructor(key) {
    const { view } = key.app;
    this.#key = key;
    this.#view = view;
    // Before the view's own listeners, which call the tool with whole cells only.
    const options = { capture: true, signal: key.signal };
    for (const name of /** @type {const} */ (["pointerdown", "pointermove"]))
      view.element.addEventListener(name, (event) => this.#track(event), options);
    key.on("change", () => this.#hint());
    key.signal.addEventListener("abort", () => this.#hint());
    view.addOverlay((context) => this.#draw(context), key.signal);
  }

  /** A mode's tool, with what is the key's taken from it. @param {Tool} tool @returns {Tool} */
  around(tool) {
    const key = this.#key;
    return {
      press: (cell, event) =>
        key.task
          ? this.#work(key.task, cell)
          : (this.#grab(cell, event) ?? tool.press?.(cell, event)),
      click: (cell, event) =>
        key.task
          ? addAt(key, key.task, cell)
          : this.#choose(cell, event) || tool.click?.(cell, event),
      doubleClick: (cell) => (key.task ? this.finishLine() : tool.doubleClick?.(cell)),
      menu: (cell, at) => (key.task ? key.rest() : tool.menu?.(cell, at)),
    };
  }

  /** Adds the label that has been clicked out, if it has two corners. */
  finishLine() {
    const { task } = this.#key;
    if (!task?.corners || task.corners.length < 2) return;
    addLine(this.#key, task.kind, task.corners);
    this.#key.emit("added");
  }

  /** @param {PointerEvent} event */
  #track(event) {
    const { clientX, clientY, buttons } = event;
    const view = this.#view;
    const { left, top } = view.canvas.getBoundingClientRect();
    this.#pointer = view.projection.lineFromPlane(
      view.pointAt({ x: clientX - left, y: clientY - top }),
    );
    if (this.#key.task?.corners || this.#preview) view.redraw();
    if (!buttons) this.#hint(this.#featureAt(this.#pointer, event));
  }

  /** Says by the pointer's shape and tooltip what a click would do. @param {Feature} [feature] */
  #hint(feature) {
    const { element } = this.#view;
    const task = !this.#key.signal.aborted && this.#key.task;
    element.style.cursor = task ? "crosshair" : feature ? "pointer" : "";
    element.title = feature && !task ? titleOf(feature) : "";
  }

  /** Where the pointer is, or the top left corner of the keys' cursor. */
  get place() {
    const { keyboard, cursor } = this.#view;
    return keyboard && cursor ? cursor : this.#pointer;
  }

  /** The crossing of the grid's lines that is nearest to that. */
  get #corner() {
    const { x, y, width, height } = this.#key.node.record;
    const place = this.place;
    return {
      x: clamp(Math.round(place.x), x, x + width),
      y: clamp(Math.round(place.y), y, y + height),
    };
  }

  /** The keys go through those that share a cell. @param {Point} cell @param {Press} event */
  #featureAt(cell, event) {
    const key = this.#key;
    if (key.concealed || !key.app.node || !key.host.lendsPointer() || event.altKey)
      return undefined;
    const mark = key.open ? key.contents.marks.get(key.selected) : undefined;
    if (event instanceof PointerEvent)
      return event.shiftKey
        ? undefined
        : featureUnder(
            this.#view,
            key.badges ? key.contents : mark ? [mark] : [],
            this.#pointer,
            key.isDormant,
          );
    const here = key.contents
      .on(cell)
      .filter((each) => (key.badges && !key.isDormant(each)) || each === mark?.feature);
    const current = here.findIndex(({ id }) => id === key.selected);
    return event.shiftKey ? here[current] : here[(current + 1) % here.length];
  }

  /** With its page open, a room's floor selects it too. @param {Point} cell @param {Press} event */
  #choose(cell, event) {
    const key = this.#key;
    const browsing = key.open && key.host.clicksFloor && key.host.lendsPointer() && !event.altKey;
    const feature =
      this.#featureAt(cell, event) ?? (browsing ? key.contents.roomAt(cell) : undefined);
    if (feature || browsing) key.select(feature?.id ?? "");
    if (feature) key.app.showPanel("right");
    return Boolean(feature || browsing);
  }

  /** A stroke that shows `preview` until it ends. @param {(context: CanvasRenderingContext2D) => void} preview @param {() => unknown} end @param {Stroke["move"]} [move] @returns {Stroke} */
  #stroke(preview, end, move) {
    const cancel = () => ((this.#preview = undefined), this.#view.redraw());
    this.#preview = preview;
    this.#view.redraw();
    return {
      move: (cell) => (move?.(cell), this.#view.redraw()),
      end: () => {
        cancel();
        try {
          end();
        } catch (error) {
          report(error);
        }
      },
      cancel,
    };
  }

  /** Features move only while the page is open, so that a pan cannot shift one unseen. @param {Point} from @param {Press} event */
  #grab(from, event) {
    const key = this.#key;
    if (!key.open || !key.host.lendsPointer()) return undefined;
    const handle = pointsOf(key.feature ?? {}).findIndex(
      (point) => distance(point, this.place) * this.#view.scale <= GRIP,
    );
    if (key.feature && handle >= 0) return this.#dragCorner(key.feature, handle);
    const feature = this.#featureAt(from, event);
    const bounds = feature && boundsOf(feature);
    if (!feature || !bounds) return undefined;
    const { record } = key.node;
    const start = this.place;
    let by = { x: 0, y: 0 };
    /** @param {Point} cell @param {"x" | "y"} axis @param {"width" | "height"} side */
    const along = (cell, axis, side) => {
      // A line lies on the edge between cells, where a click may stray into either.
      const wanted = feature.points
        ? Math.round(this.place[axis] - start[axis])
        : cell[axis] - from[axis];
      const least = Math.min(0, Math.ceil(record[axis] - bounds[axis]));
      const most = Math.floor(record[axis] + record[side] - bounds[axis] - bounds[side]);
      return clamp(wanted, least, Math.max(0, most));
    };
    return this.#stroke(
      (context) => this.#drawGhost(context, { ...feature, ...shifted(feature, by) }),
      () => (by.x || by.y ? moveFeature(key, feature.id, by) : this.#choose(from, event)),
      (cell) => {
        by = { x: along(cell, "x", "width"), y: along(cell, "y", "height") };
        // A floor or a line keeps its shape. One cell has none to lose.
        const room = { ...record, x: record.x - bounds.x, y: record.y - bounds.y };
        if (feature.rects || feature.points)
          by = this.#view.projection.alignedTo({ x: 0, y: 0 }, by, room);
      },
    );
  }

  /** @param {Feature} feature @param {number} index */
  #dragCorner(feature, index) {
    const start = this.place;
    const moved = () => distance(start, this.place) >= 0.5;
    const points = () => {
      const { x, y } = this.#corner;
      return moved() ? feature.points?.with(index, [x, y]) : feature.points;
    };
    return this.#stroke(
      (context) => this.#drawGhost(context, { ...feature, points: points() }),
      () => moved() && setFields(this.#key, feature, { points: points() }, "reshape"),
    );
  }

  /** What is laid by a click alone leaves the drag for panning. @param {Task} task @param {Point} cell @returns {Stroke | undefined} */
  #work(task, cell) {
    if (task.kind === "room" || task.kind === "floor") return this.#dragFloor(task, cell);
    const { corners } = task;
    if (!corners) return undefined;
    const [start, first] = [this.place, this.#corner];
    const line = () =>
      distance(start, this.place) >= LEAST_LINE && distance(first, this.#corner)
        ? [first, this.#corner]
        : [];
    const end = () => this.#addCorners(corners, line().length ? line() : [first]);
    return this.#stroke((context) => drawHandles(context, line().map(projector(this.#view))), end);
  }

  /** The last corner again ends the line, and so does the first, which closes it. @param {Point[]} corners @param {Point[]} more */
  #addCorners(corners, more) {
    const last = corners.at(-1);
    const fresh = more.filter((point) => !last || distance(point, last));
    corners.push(...fresh);
    const closed = corners.length > 2 && !distance(corners[0], corners[corners.length - 1]);
    if (!fresh.length || closed) this.finishLine();
    this.#key.emit("change");
  }

  /** @param {Task} task @param {Point} from */
  #dragFloor(task, from) {
    const key = this.#key;
    const { node } = key;
    if (!contains(node.record, from)) return undefined;
    /** @type {Rect} */
    let area = cellRect(from);
    const end = () => {
      const clicked = area.width * area.height === 1;
      if (task.kind === "floor") return changeFloor(key, area, Boolean(task.removes));
      const taken = clicked && key.contents.roomAt(from);
      if (taken) return key.select(taken.id);
      addRoom(key, clicked ? enclosedFloor(key, node, from) : [area]);
      if (clicked) key.emit("added");
      else key.begin({ kind: "floor", added: true });
    };
    return this.#stroke(
      (context) => drawFloor(context, this.#view, [[area.x, area.y, area.width, area.height]]),
      end,
      (to) => (area = intersect(union(cellRect(from), cellRect(to)), node.record)),
    );
  }

  /** @param {CanvasRenderingContext2D} context @param {Feature} feature */
  #drawGhost(context, feature) {
    const alone = new Contents(new Map([[feature.id, feature]]), this.#key.node.record);
    for (const mark of alone.marks.values()) drawSelected(context, this.#view, mark);
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    const [key, view] = [this.#key, this.#view];
    if (key.concealed || !view.node || view.node !== key.app.node) return;
    const { task, contents } = key;
    const mark = key.open && contents.marks.get(key.selected);
    /** @param {Feature} feature */
    const skips = (feature) =>
      key.isDormant(feature) ||
      (task?.kind === "walls" ? isLine(feature) : Boolean(key.host.needsNoBadge?.(feature)));
    if (key.badges) drawBadges(context, view, contents, skips);
    if (mark) drawSelected(context, view, mark);
    this.#preview?.(context);
    if (task?.corners) drawHandles(context, [...task.corners, this.#corner].map(projector(view)));
    else if (
      task &&
      view.cursor &&
      !this.#preview &&
      !["room", "floor", "walls"].includes(task.kind)
    )
      this.#drawGhost(context, { id: "", kind: task.kind, ...view.cursor });
  }
}
