/* What is done to all the selected elements at once. Each action is one step to undo. */
import { button, checkbox, field, iconButton } from "../ui/controls.js";
import { openDialog, openMenu } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { Ink } from "./ink.js";
import { BLOCKINGS, absorb } from "./layers.js";
import { itemsOf, keepingEdits, keysOf, namer } from "./names.js";
import { MOST_QUANTITY, addItem } from "./parts.js";
import { byGrid, byPieces, split } from "./split.js";
/** @import { Selection } from "./selection.js" */
/** @import { SheetElement } from "./sheet.js" */
/** @import { Cutter } from "./split.js" */
/** @import { Work } from "./work.js" */

const MOST_ELEMENTS = 4096;
const MOST_SIDE = 2048;

/** @param {number} value @param {number} min @param {number} max */
const numberInput = (value, min, max) =>
  h("input", { type: "number", required: true, value, min, max });

/** It looks the elements up when it acts, since they may be replaced while a menu is open. */
export class Bulk {
  #work;
  #selection;

  /** @param {Work} work @param {Selection} selection */
  constructor(work, selection) {
    this.#work = work;
    this.#selection = selection;
  }

  /** The controls above the list. */
  controls() {
    const { size, keys } = this.#selection;
    const all = checkbox(
      size ? `${size} of ${keys.length} selected` : `Select all ${keys.length}`,
      size > 0 && size === keys.length,
      () => (size ? this.#selection.set([]) : this.#selection.all()),
      { indeterminate: size > 0 && size < keys.length, disabled: !keys.length, "data-key": "all" },
    );
    const fresh = { quantity: 1, freeSpaceAround: 1, layers: [] };
    const add = () => addItem(this.#work, "elements", "element", fresh);
    /** @param {string} key @param {number} [least] */
    const needing = (key, least = 1) => ({ disabled: size < least, "data-key": key });
    const menu = { "aria-haspopup": "menu" };
    return [
      h(
        "div",
        { class: "row" },
        all,
        button("New element", add, { icon: "plus", kind: "quiet", "data-key": "new" }),
        iconButton("trash", "Delete the selected", () => this.remove(), {
          ...needing("delete"),
          keys: "Delete",
        }),
      ),
      h(
        "div",
        { class: "row actions", role: "group", "aria-label": "With the selected" },
        button("Merge", () => this.#merge(), needing("merge", 2)),
        button("Split…", (event) => this.#splitMenu(event), { ...needing("split"), ...menu }),
        button("Blocking…", (event) => this.#blockMenu(event), { ...needing("block"), ...menu }),
        button("How many…", () => this.#askQuantity(), needing("quantity")),
      ),
    ];
  }

  /** @param {(key: string) => boolean} [wanted] By default, the selected ones. */
  remove(wanted) {
    const gone = new Set(this.#chosen(wanted));
    if (gone.size) this.#replace((element) => (gone.has(element) ? [] : [element]));
  }

  /** @param {(key: string) => boolean} [wanted] @returns {SheetElement[]} */
  #chosen(wanted = (key) => this.#selection.has(key)) {
    const keys = keysOf(this.#work.project);
    /** @type {SheetElement[]} */
    const elements = this.#work.sheet?.record.elements ?? [];
    return elements.filter((element) => wanted(keys.get(element) ?? ""));
  }

  /**
   * Puts any number of elements in the place of each. The selection stays with those that had it,
   * even if their keys change.
   * @param {(element: SheetElement) => SheetElement[]} heirsOf
   */
  #replace(heirsOf) {
    const record = this.#work.sheet?.record;
    if (!record) return;
    const chosen = new Set(this.#chosen());
    /** @type {SheetElement[]} */
    const selected = [];
    /** @param {SheetElement} element */
    const replace = (element) => {
      const heirs = heirsOf(element);
      if (chosen.has(element)) selected.push(...heirs);
      return heirs;
    };
    this.#work.change(keepingEdits(() => (record.elements = record.elements.flatMap(replace))));
    const keys = keysOf(this.#work.project);
    this.#selection.set(selected.flatMap((element) => keys.get(element) ?? []));
  }

  /** @param {(element: SheetElement) => unknown} alter */
  #alterEach(alter) {
    const chosen = new Set(this.#chosen());
    if (chosen.size) this.#replace((each) => (chosen.has(each) && alter(each), [each]));
  }

  /** The first keeps its name and settings. */
  #merge() {
    const [first, ...others] = this.#chosen();
    const gone = new Set(others);
    if (!gone.size) return;
    this.#replace((element) => {
      if (element === first) absorb(first, others);
      return gone.has(element) ? [] : [element];
    });
  }

  /** The first piece keeps the name, and all keep the settings. @param {Cutter} cutter */
  #split(cutter) {
    const { sheet, project } = this.#work;
    if (!sheet) return;
    const ink = new Ink(sheet);
    const cuts = this.#chosen().map((element) => ({
      element,
      pieces: split(element, ink, cutter),
    }));
    const more = cuts.reduce((sum, { pieces }) => sum + pieces.length - 1, 0);
    const total = itemsOf(project, "elements").length + more;
    if (!more) return toast("That cuts nothing off. Try single tiles, or a smaller grid.");
    if (total > MOST_ELEMENTS)
      return toast(`That would make ${total} elements, and the most is ${MOST_ELEMENTS}.`, {
        kind: "error",
      });
    const piecesOf = new Map(cuts.map(({ element, pieces }) => [element, pieces]));
    const nameLike = namer(project, "elements");
    this.#replace((element) => {
      const [layers, ...rest] = piecesOf.get(element) ?? [];
      if (rest.length) Object.assign(element, { layers, type: "element" });
      return [
        element,
        ...rest.map((layers) => ({ ...element, name: nameLike(element.name), layers })),
      ];
    });
  }

  /** @param {Event} event */
  #splitMenu({ currentTarget }) {
    openMenu(currentTarget, "Split", [
      { label: "Into parts that do not touch", run: () => this.#split(byPieces) },
      { label: "Into single tiles", run: () => this.#split(byGrid(1, 1)) },
      { label: "By a grid…", run: () => this.#askGrid() },
    ]);
  }

  #askGrid() {
    const [width, height] = [numberInput(2, 1, MOST_SIDE), numberInput(2, 1, MOST_SIDE)];
    const run = () => this.#split(byGrid(width.valueAsNumber, height.valueAsNumber));
    const body = [
      h("p", null, "How large is each piece? They are counted from the element’s top left."),
      h("div", { class: "columns" }, field("Tiles across", width), field("Tiles down", height)),
    ];
    const title = "Split by a grid";
    return openDialog({ title, body, actions: [{ label: "Split", kind: "primary", run }] }).closed;
  }

  /** @param {Event} event */
  #blockMenu({ currentTarget }) {
    const items = BLOCKINGS.map(([label, apply]) => ({ label, run: () => this.#alterEach(apply) }));
    openMenu(currentTarget, "What blocks the way", items);
  }

  #askQuantity() {
    const chosen = this.#chosen();
    const input = numberInput(chosen[0]?.quantity ?? 1, 0, MOST_QUANTITY);
    const run = () => this.#alterEach((element) => (element.quantity = input.valueAsNumber));
    const { closed } = openDialog({
      title: `Place ${count(chosen.length, "element")}`,
      body: field("How many of each", input, "With 0, they stay in the list and off the map."),
      actions: [{ label: "Set", kind: "primary", run }],
    });
    input.select();
    return closed;
  }
}
