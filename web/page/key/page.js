/* The Key page: the list, or the form of the selected feature. It is empty while it does not show. */
import { fill, h } from "../ui/dom.js";
import { formView } from "./form.js";
import { listView } from "./list.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Key } from "./key.js" */

export class KeyPage {
  element = h("div", { class: "key-page" });
  /** @type {ReturnType<typeof listView> | undefined} */
  #list;
  /** @type {ReturnType<typeof formView> | undefined} */
  #form;
  /** The map that they are of. @type {MapNode | undefined} */
  #node;
  #listLife = new AbortController();
  #formLife = new AbortController();
  #scrolled = 0;
  #drawing = false;
  #key;

  /** @param {Key} key */
  constructor(key) {
    this.#key = key;
    key.on("change", () => this.#update());
    key.app.on("change", ({ tables }) => tables.has("party") && this.#update(), key.signal);
    key.signal.addEventListener("abort", () => (this.#formLife.abort(), this.#listLife.abort()));
  }

  /** Moves the focus to a part of what shows. @param {string} selector */
  focus(selector) {
    const target = this.element.querySelector(selector);
    if (target instanceof HTMLElement) target.focus();
    if (target instanceof HTMLInputElement) target.select();
    return target instanceof HTMLElement ? target : undefined;
  }

  /** Closing a form saves its text, which is a change too: that one is drawn afterwards. */
  #update() {
    if (this.#drawing) return queueMicrotask(() => this.#update());
    if (this.#key.signal.aborted) return;
    this.#drawing = true;
    try {
      this.#draw();
    } finally {
      this.#drawing = false;
    }
  }

  #draw() {
    const key = this.#key;
    const node = key.open && !key.concealed ? key.app.node : undefined;
    const feature = node && key.feature;
    const hadFocus = this.element.contains(document.activeElement);
    const closed = node === this.#node ? this.#form?.id : undefined;
    if (node !== this.#node || feature?.id !== this.#form?.id) {
      this.#formLife.abort();
      this.#formLife = new AbortController();
      this.#form = feature && formView(key, feature, this.#formLife.signal);
    }
    if (node !== this.#node) {
      this.#listLife.abort();
      this.#listLife = new AbortController();
      this.#node = node;
      this.#list = node && listView(key, this.#listLife.signal);
      this.#scrolled = 0;
    }
    const [list, view] = [this.#list, this.#form ?? this.#list];
    view?.draw();
    if (view?.element === (this.element.firstChild ?? undefined)) return;
    if (list?.element.isConnected) this.#scrolled = list.scroller.scrollTop;
    fill(this.element, view?.element);
    if (list && view === list) list.scroller.scrollTop = this.#scrolled;
    const row = view === list && closed && list?.reveal(closed);
    if (!hadFocus || this.element.contains(document.activeElement)) return;
    if (row instanceof HTMLElement) row.focus();
    else this.focus(".key-back, .key-add");
  }
}
