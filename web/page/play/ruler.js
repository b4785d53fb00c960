/* The ruler: a line between two cells, which only this tab sees, and what it reads. */
import { cellRect, grow } from "../sync/plane.js";
import { h, refill } from "../ui/dom.js";
import { clearOf, occluders } from "./follow.js";
import { PLAY_INK } from "./ink.js";
import { measure } from "./measure.js";
import { sameCell } from "./motion.js";
/** @import { Stroke } from "../map/input.js" */
/** @import { Point } from "../sync/plane.js" */
/** @import { Table } from "./table.js" */

/** Pixels from the line's end to the reading, so that a finger does not hide it. */
const LIFT = 36;
const END_RADIUS = 5;

export class Ruler {
  reading = h("div", { class: "play-measure", role: "status" });
  /** @type {{from: Point, to: Point} | undefined} */
  #line;
  #table;

  /** @param {Table} table @param {AbortSignal} signal */
  constructor(table, signal) {
    this.#table = table;
    table.watch(["aid", "node"], () => this.#lay(undefined), signal);
    table.view.addOverlay((context) => this.#draw(context), signal);
  }

  /** A stroke that ends where it began measures from the traveller. @param {Point} cell @returns {Stroke} */
  begin(cell) {
    const table = this.#table;
    const before = this.#line;
    const from = this.#onMap(cell);
    let to = from;
    this.#lay({ from, to });
    return {
      move: (next) => this.#lay({ from, to: (to = this.#onMap(next)) }),
      end: () => {
        const start = table.here && table.place;
        if (sameCell(from, to)) this.#lay(start ? { from: start, to } : undefined);
      },
      cancel: () => this.#lay(before),
    };
  }

  /** The nearest cell of the node. @param {Point} cell */
  #onMap(cell) {
    const { x, y, width, height } = this.#table.view.node?.record ?? cellRect(cell);
    return {
      x: Math.max(x, Math.min(x + width - 1, cell.x)),
      y: Math.max(y, Math.min(y + height - 1, cell.y)),
    };
  }

  /** @param {{from: Point, to: Point} | undefined} line */
  #lay(line) {
    this.#line = line;
    this.#table.view.redraw();
  }

  /** Written for each frame, so that it follows a change of the node's scale. */
  #read() {
    const [line, rules] = [this.#line, this.#table.view.node?.rules];
    const words = line && rules && measure(rules, this.#table.view.projection, line.from, line.to);
    refill(
      this.reading,
      words && [
        h("span", null, h("strong", null, words.length), ` · ${words.cells}`),
        words.time && h("span", null, words.time),
      ],
    );
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    this.#read();
    if (!this.#line) return;
    const { view } = this.#table;
    const [from, to] = [this.#line.from, this.#line.to].map((cell) => view.middleOf(cell));
    const path = new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`);
    for (const { x, y } of [from, to]) {
      path.moveTo(x + END_RADIUS, y);
      path.arc(x, y, END_RADIUS, 0, 2 * Math.PI);
    }
    Object.assign(context, { lineWidth: 6, strokeStyle: PLAY_INK.shadow });
    context.stroke(path);
    Object.assign(context, { lineWidth: 3, strokeStyle: PLAY_INK.ruler, fillStyle: PLAY_INK.rim });
    context.fill(path);
    context.stroke(path);

    const { offsetWidth: width, offsetHeight: height } = this.reading;
    const box = {
      x: Math.max(4, Math.min(view.width - width - 4, to.x - width / 2)),
      y: Math.max(4, Math.min(view.height - height - 4, to.y - LIFT - height)),
      width,
      height,
    };
    const ends = [from, to].map((end) => grow(cellRect(end), LIFT / 2));
    const { x, y } = clearOf(view, box, [...occluders(view), ...ends]);
    this.reading.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }
}
