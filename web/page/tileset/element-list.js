/* The list of a sheet's elements. Only the rows in view exist, so thousands are as quick as ten. */
import { iconButton } from "../ui/controls.js";
import { count, h, uniqueId } from "../ui/dom.js";
import { artOf, blockedBy } from "./layers.js";
/** @import { Selection } from "./selection.js" */
/** @import { Sheet, SheetElement } from "./sheet.js" */

const ROW_PIXELS = 48;
const SPARE_ROWS = 8;

/** @param {SheetElement} element */
function noteOn(element) {
  const { quantity } = element;
  const blocked = blockedBy(element).length;
  const placing = quantity === 0 ? "Not placed" : `${quantity ?? 1} to place`;
  return `${placing} · blocks ${blocked ? count(blocked, "tile") : "nothing"}`;
}

export class ElementList {
  #selection;
  #actions;
  /** @type {Sheet | undefined} */
  #sheet;
  /** By their place in the list. @type {Map<number, HTMLElement>} */
  #rows = new Map();
  #body = h("div", { role: "rowgroup", style: { "--row": `${ROW_PIXELS}px` } });
  #id = uniqueId();
  #scrolled = 0;

  /**
   * @param {Selection} selection
   * @param {{open: (key: string) => void, remove: (key: string) => void}} actions
   */
  constructor(selection, actions) {
    this.#selection = selection;
    this.#actions = actions;
    const aria = { role: "grid", "aria-label": "Elements", "aria-multiselectable": true };
    this.element = h("div", { ...aria, class: "element-list", tabIndex: 0 }, this.#body);
    this.#listen();
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** Call it once the list is on the page. @param {Sheet} sheet */
  show(sheet) {
    const { length } = this.#selection.keys;
    this.#sheet = sheet;
    this.#rows.clear();
    this.#body.replaceChildren();
    this.#body.style.height = `${length * ROW_PIXELS}px`;
    this.element.ariaRowCount = String(length);
    this.element.scrollTop = this.#scrolled;
    this.#draw();
  }

  /** Shows which rows are selected. */
  mark() {
    const { keys, cursor } = this.#selection;
    this.element.removeAttribute("aria-activedescendant");
    for (const [at, row] of this.#rows) {
      const selected = this.#selection.has(keys[at]);
      row.ariaSelected = String(selected);
      row.classList.toggle("current", keys[at] === cursor);
      row.getElementsByTagName("input")[0].checked = selected;
      if (keys[at] === cursor) this.element.setAttribute("aria-activedescendant", row.id);
    }
  }

  /** Scrolls to the cursor's row. */
  reveal() {
    const { keys, cursor } = this.#selection;
    const { scrollTop, clientHeight } = this.element;
    const top = keys.indexOf(cursor) * ROW_PIXELS;
    if (top < 0) return;
    this.element.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_PIXELS - clientHeight));
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.element;
    if (!this.#sheet || !clientHeight) return;
    const first = Math.max(0, Math.floor(scrollTop / ROW_PIXELS) - SPARE_ROWS);
    const end = Math.ceil((scrollTop + clientHeight) / ROW_PIXELS) + SPARE_ROWS;
    this.#scrolled = scrollTop;
    for (const [at, row] of this.#rows)
      if (at < first || at >= end) (row.remove(), this.#rows.delete(at));
    for (let at = Math.min(end, this.#selection.keys.length) - 1; at >= first; at--) {
      if (this.#rows.has(at)) continue;
      const row = this.#row(this.#sheet, at);
      this.#body.insertBefore(row, this.#rows.get(at + 1) ?? null);
      this.#rows.set(at, row);
    }
    this.mark();
  }

  /** @param {Sheet} sheet @param {number} at */
  #row(sheet, at) {
    /** @type {SheetElement} */
    const element = sheet.record.elements[at];
    const key = this.#selection.keys[at];
    const { name } = element;
    /** @param {string} icon @param {string} label @param {(key: string) => void} act */
    const action = (icon, label, act) =>
      iconButton(icon, `${label} ${name}`, () => act(key), { tabIndex: -1 });
    const tick = h("input", { type: "checkbox", tabIndex: -1, "aria-hidden": "true" });
    return h(
      "div",
      { role: "row", id: `${this.#id}-${at}`, "aria-rowindex": at + 1, style: { "--at": `${at}` } },
      h(
        "div",
        { role: "gridcell", class: "grow" },
        h("span", { class: "tick" }, tick),
        sheet.thumbnail(artOf(element)),
        h("span", { class: "grow" }, h("b", null, name), h("small", null, noteOn(element))),
      ),
      h(
        "div",
        { role: "gridcell" },
        action("edit", "Open", this.#actions.open),
        action("trash", "Delete", this.#actions.remove),
      ),
    );
  }

  /** The key of the row under the pointer, unless that is on a button. @param {Event} event */
  #keyAt({ target }) {
    const row =
      target instanceof Element && !target.closest("button") && target.closest("[role=row]");
    return row ? this.#selection.keys[Number(row.ariaRowIndex) - 1] : undefined;
  }

  #listen() {
    const { element } = this;
    const selection = this.#selection;
    /** Where the mouse went down. @type {string | undefined} */
    let pressed;
    let dragging = false;
    let touching = false;
    const onTick = (/** @type {Event} */ { target }) =>
      target instanceof Element && target.matches(".tick");
    element.addEventListener("scroll", () => this.#draw());
    element.addEventListener("pointerdown", (event) => {
      touching = event.pointerType !== "mouse";
      dragging = false;
      pressed = touching ? undefined : this.#keyAt(event);
    });
    element.addEventListener("pointerover", (event) => {
      const key = this.#keyAt(event);
      if (event.buttons !== 1) pressed = undefined;
      dragging = Boolean(pressed) && (dragging || (Boolean(key) && key !== pressed));
      if (!dragging || !pressed || !key) return;
      selection.moveTo(pressed);
      selection.extendTo(key, event.ctrlKey || event.metaKey);
    });
    element.addEventListener("click", (event) => {
      const key = this.#keyAt(event);
      const adds = event.ctrlKey || event.metaKey || touching || onTick(event);
      if (!key) return;
      if (event.shiftKey) selection.extendTo(key, adds);
      else if (adds) selection.toggle(key);
      else selection.set([key]);
    });
    element.addEventListener("dblclick", (event) => {
      const key = this.#keyAt(event);
      if (key && !touching && !onTick(event)) this.#actions.open(key);
    });
    element.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
  }

  /** Returns whether the key was ours. @param {KeyboardEvent} event */
  #key({ key, shiftKey, ctrlKey, metaKey, altKey }) {
    const selection = this.#selection;
    const { keys } = selection;
    const at = keys.indexOf(selection.cursor);
    const page = Math.floor(this.element.clientHeight / ROW_PIXELS);
    /** @type {Record<string, number>} */
    const moves = {
      ...{ ArrowUp: at - 1, ArrowDown: at + 1, PageUp: at - page, PageDown: at + page },
      ...{ Home: 0, End: keys.length },
    };
    const to = keys[Math.max(0, Math.min(moves[key] ?? at, keys.length - 1))];
    if (altKey || !to) return false;
    if (key === "Enter") this.#actions.open(to);
    else if (key === " ") selection.toggle(to);
    else if (!(key in moves)) return false;
    else if (shiftKey) selection.extendTo(to, ctrlKey || metaKey);
    else if (ctrlKey || metaKey) selection.moveTo(to);
    else selection.set([to]);
    this.reveal();
    return true;
  }
}
