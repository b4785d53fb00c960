/* Which elements are selected. It holds their keys, since another tab may replace or reorder them. */
import { Emitter } from "../sync/emitter.js";

/** Emits `change`. */
export class Selection extends Emitter {
  /** Those of the sheet in view, in the list's order. @type {string[]} */
  keys = [];
  /** The key that the keyboard is on, and the one from which a range starts. */
  cursor = "";
  #anchor = "";
  /** @type {Set<string>} */
  #chosen = new Set();

  /** Takes the keys that there are now, and forgets any others. @param {string[]} keys */
  follow(keys) {
    const at = this.keys.indexOf(this.cursor);
    if (!keys.includes(this.cursor)) this.cursor = keys[Math.min(at, keys.length - 1)] ?? "";
    this.keys = keys;
    this.#chosen = new Set(keys.filter((key) => this.#chosen.has(key)));
  }

  get size() {
    return this.#chosen.size;
  }

  /** @param {string} key */
  has(key) {
    return this.#chosen.has(key);
  }

  /** @param {string[]} keys @param {string} [cursor] */
  set(keys, cursor = keys[0] ?? this.cursor) {
    this.#chosen = new Set(keys);
    this.moveTo(cursor);
  }

  /** @param {string[]} keys */
  add(keys) {
    this.set([...this.#chosen, ...keys], keys[0]);
  }

  /** @param {string} key */
  toggle(key) {
    if (!this.#chosen.delete(key)) this.#chosen.add(key);
    this.moveTo(key);
  }

  /** @param {string} key */
  moveTo(key) {
    this.cursor = this.#anchor = key;
    this.emit("change");
  }

  /** Selects from where the last click was. @param {string} key @param {boolean} adds */
  extendTo(key, adds) {
    if (!this.keys.includes(this.#anchor)) this.#anchor = key;
    const ends = [this.#anchor, key].map((end) => this.keys.indexOf(end));
    const range = this.keys.slice(Math.min(...ends), Math.max(...ends) + 1);
    this.#chosen = new Set(adds ? [...this.#chosen, ...range] : range);
    this.cursor = key;
    this.emit("change");
  }

  all() {
    this.set(this.keys, this.cursor);
  }
}
