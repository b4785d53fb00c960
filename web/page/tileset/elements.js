/* The Elements page: what was found on the sheet, to be selected there or in the list. */
import { fill, h } from "../ui/dom.js";
import { Bulk } from "./bulk.js";
import { ElementList } from "./element-list.js";
import { elementPage } from "./element.js";
import { artOf, blockedBy, cellKey, overview } from "./layers.js";
import { keysOf } from "./names.js";
import { Selection } from "./selection.js";
import { cellsIn, cellsOf } from "./sheet.js";
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Manner, Mark } from "./board.js" */
/** @import { Page } from "./parts.js" */
/** @import { Sheet, SheetElement } from "./sheet.js" */
/** @import { Work } from "./work.js" */

const HINT =
  "Things to place on the map. Delete those that are only terrain. Open one to change it.";

/** It lasts as long as the sheet view, and so do the selection and the list's place. */
export class Elements {
  selection = new Selection();
  #work;
  #bulk;
  #list;
  #controls = h("div", { class: "bulk" });
  #content;
  /** @type {SheetElement[]} */
  #elements = [];
  /** The places in the list of the elements on each cell. @type {Map<string, number[]>} */
  #owners = new Map();

  /** @param {Work} work */
  constructor(work) {
    const bulk = (this.#bulk = new Bulk(work, this.selection));
    this.#work = work;
    this.#list = new ElementList(this.selection, {
      open: (key) => this.#open(key),
      remove: (key) => bulk.remove((other) => other === key),
    });
    const parts = [h("small", null, HINT), this.#controls, this.#list.element];
    this.#content = h("div", { class: "elements" }, parts);
    this.selection.on("change", () => {
      fill(this.#controls, bulk.controls());
      this.#list.mark();
    });
  }

  /** @param {Sheet} sheet @returns {Page} */
  page(sheet) {
    const { selection } = this;
    const elements = (this.#elements = sheet.record.elements ??= []);
    const open = elements[this.#work.place.item ?? -1];
    if (open) return elementPage(this.#work, elements, open);
    const keys = keysOf(this.#work.project);
    selection.follow(this.#elements.map((element) => keys.get(element) ?? ""));
    this.#survey();
    fill(this.#controls, this.#bulk.controls());
    return {
      content: this.#content,
      shown: () => this.#list.show(sheet),
      home: this.#list.element,
      marks: overview(elements),
      highlights: () => this.#highlights(),
      prompt: [
        "Click an element to select it, or drag a box round several. ",
        h("b", { class: "blocking" }, "Red"),
        " tiles block the way.",
      ],
      pick: (rect, manner) => this.#pick(rect, manner),
      grabs: (cell) => this.#keysAt([cell]).some((key) => selection.has(key)),
      open: (cell) => this.#open(this.#keysAt([cell])[0]),
      namesAt: (cell) => this.#namesAt(cell),
      keys: {
        all: () => selection.all(),
        remove: () => this.#bulk.remove(),
        cancel: () => selection.set([]),
      },
    };
  }

  #survey() {
    this.#owners.clear();
    for (const [at, { layers }] of this.#elements.entries())
      for (const key of new Set(cellsOf(layers).map(cellKey)))
        this.#owners.set(key, [...(this.#owners.get(key) ?? []), at]);
  }

  /** In the list's order. @param {Point[]} cells */
  #keysAt(cells) {
    const places = new Set(cells.flatMap((cell) => this.#owners.get(cellKey(cell)) ?? []));
    return [...places].sort((a, b) => a - b).map((at) => this.selection.keys[at]);
  }

  /** @param {Point} cell */
  #namesAt(cell) {
    const here = (this.#owners.get(cellKey(cell)) ?? []).map((at) => this.#elements[at]);
    const blocked = here.flatMap(blockedBy).some(({ x, y }) => x === cell.x && y === cell.y);
    return [...here.map(({ name }) => name), ...(blocked ? ["blocks the way"] : [])];
  }

  /** @returns {Mark[]} */
  #highlights() {
    const { selection } = this;
    const arts = this.#elements.filter((_, at) => selection.has(selection.keys[at])).map(artOf);
    return [
      { kind: "picked", cells: arts.flat() },
      ...arts.map((cells) => ({ kind: "picked-edge", cells, outline: true })),
    ];
  }

  /** @param {Rect} rect @param {Manner} manner */
  #pick(rect, { adds, enter }) {
    const { selection } = this;
    const keys = this.#keysAt(cellsIn(rect));
    const one = rect.width * rect.height === 1 ? keys[0] : undefined;
    if (one && enter && selection.size === 1 && selection.has(one)) return this.#open(one);
    if (!adds) selection.set(one ? [one] : keys);
    else if (one) selection.toggle(one);
    else selection.add(keys);
    if (keys.length) this.#list.reveal();
  }

  /** @param {string | undefined} key */
  #open(key) {
    if (!key) return;
    this.selection.set([key]);
    this.#work.go({ item: this.selection.keys.indexOf(key) });
  }
}
