/* Has the map's pointer while the key's task is "walls", and hands each gesture to the tool in hand. */
import { report } from "../../ui/toast.js";
import { distance } from "../geometry.js";
import { drawLines, drawSketch } from "./draw.js";
import { linesOf } from "./lines.js";
import { PLANNERS, savedCorners } from "./tools.js";
/** @import { Stroke, Tool } from "../../map/input.js" */
/** @import { Point } from "../../sync/plane.js" */
/** @import { Key } from "../key.js" */
/** @import { Chain } from "./tools.js" */

/** In pixels: how near a line or a corner the pointer must be, and how far a press must go to be a drag. */
const REACH = { mouse: 11, touch: 20 };
/** With smaller cells than this, in pixels, nobody could aim at a half. */
const LEAST_HALVED = 22;

export class WallTool {
  /** Whether corners snap. Shift turns that round while it is held. */
  snaps = true;
  /** @type {Chain | undefined} */
  chain;
  /** @type {{path: Point[], dragged: boolean} | undefined} */
  #press;
  #shift = false;
  #touch = false;
  #hovering = false;
  /** @type {import("../key.js").Task | undefined} */
  #task;
  #key;
  #place;

  /** @param {Key} key @param {() => Point} place Where the pointer is, in cells and their fractions. */
  constructor(key, place) {
    const { signal, app } = key;
    const { view } = app;
    this.#key = key;
    this.#place = place;
    /** @param {PointerEvent | KeyboardEvent} event */
    const track = (event) => {
      if (event instanceof PointerEvent) {
        this.#touch = event.pointerType === "touch";
        this.#hovering = event.type !== "pointerleave" && !this.#touch;
      }
      // With the arrow keys, Shift drags.
      this.#shift = event.shiftKey && !view.keyboard;
      if (this.tool) view.redraw();
    };
    for (const name of /** @type {const} */ (["pointerdown", "pointermove", "pointerleave"]))
      view.element.addEventListener(name, track, { capture: true, signal });
    for (const name of /** @type {const} */ (["keydown", "keyup"]))
      addEventListener(name, track, { signal });
    key.on("change", () => {
      if (this.#task !== key.task) this.chain = undefined;
      this.#task = key.task;
    });
    view.addOverlay((context) => this.#draw(context), signal);
  }

  /** The tool in hand, if walls are being drawn. */
  get tool() {
    return this.#key.task?.kind === "walls" ? this.#key.task.tool : undefined;
  }

  /** Whether a first corner has been clicked, and no wall saved from it. */
  get isPending() {
    return Boolean(this.chain && !savedCorners(linesOf(this.#key.contents), this.chain));
  }

  /** Ends the wall that is being clicked out. */
  endChain() {
    this.chain = undefined;
    this.#key.emit("change");
  }

  /** What erases the thing under the pointer, if there is one. */
  get eraser() {
    return this.#aims ? this.#plan("erase").run : undefined;
  }

  /** @param {Tool} inner @returns {Tool} */
  around(inner) {
    return {
      press: (cell, event) => (this.tool ? this.#begin() : inner.press?.(cell, event)),
      click: (cell, event) => (this.tool ? this.#run() : inner.click?.(cell, event)),
      doubleClick: (cell) => (this.tool ? this.endChain() : inner.doubleClick?.(cell)),
      menu: (cell, at) => (this.tool ? this.endChain() : inner.menu?.(cell, at)),
    };
  }

  get #aims() {
    return this.#hovering || this.#key.app.view.keyboard;
  }

  /** In cells. */
  get #reach() {
    return (this.#touch ? REACH.touch : REACH.mouse) / this.#key.app.view.scale;
  }

  #plan(tool = this.tool) {
    const key = this.#key;
    const place = this.#place();
    const halves = key.app.view.scale >= LEAST_HALVED;
    const snapping = { on: this.snaps !== this.#shift, halves, reach: this.#reach };
    const { path = [place], dragged } = this.#press ?? {};
    const [from, to] = [path[0], dragged ? place : undefined];
    const gesture = { key, lines: linesOf(key.contents), snapping, state: this, from, to, path };
    return tool ? PLANNERS[tool](gesture) : {};
  }

  #run() {
    const { run } = this.#plan();
    this.#press = undefined;
    Promise.resolve(run?.()).catch(report);
    this.#key.emit("change");
  }

  /** @returns {Stroke | undefined} */
  #begin() {
    if (this.#plan().pans) return undefined;
    const press = { path: [this.#place()], dragged: false };
    this.#press = press;
    const { view } = this.#key.app;
    return {
      move: () => {
        press.path.push(this.#place());
        press.dragged ||=
          distance(press.path[0], this.#place()) > Math.min(0.45, 0.6 * this.#reach);
        view.redraw();
      },
      end: () => this.#run(),
      cancel: () => ((this.#press = undefined), view.redraw()),
    };
  }

  /** @param {CanvasRenderingContext2D} context */
  #draw(context) {
    const key = this.#key;
    const { view } = key.app;
    if (!this.tool || key.concealed || view.node !== key.app.node) return;
    const lines = linesOf(key.contents);
    drawLines(context, view, key.contents, lines);
    if (this.#aims || this.#press) drawSketch(context, view, this.#plan());
    else if (this.chain)
      drawSketch(context, view, {
        dots: savedCorners(lines, this.chain)?.slice(-1) ?? [this.chain.start],
      });
  }
}
