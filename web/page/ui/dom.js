/* Builds elements. A string is always text, never markup. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | Leaf[][]} Child */

/** @param {Child[]} children */
const toNodes = (children) =>
  children
    .flat(2)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : String(child)));

/**
 * `h("a", {class: "x", onclick, "aria-label": "y", style: {"--z": 1}}, "text")`. A key that the
 * element has is set as a property, and any other as an attribute.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any> | null} [props]
 * @param {Child[]} children
 */
export function h(tag, props, ...children) {
  const element = document.createElement(tag);
  element.append(...toNodes(children));
  for (const [key, value] of Object.entries(props ?? {})) {
    if (value === undefined || value === null) continue;
    if (key === "style")
      for (const name of Object.keys(value)) element.style.setProperty(name, value[name]);
    else if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key in element) Object.assign(element, { [key]: value });
    else element.setAttribute(key, value);
  }
  return element;
}

/**
 * Replaces an element's children. Focus moves to the new element with the same `data-key`.
 * @param {Element} element @param {Child[]} children
 */
export function fill(element, ...children) {
  const active = document.activeElement;
  const key = element.contains(active) && active?.getAttribute("data-key");
  element.replaceChildren(...toNodes(children));
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

/**
 * Fills an element only if that changes it, since rebuilding for nothing would close an open list or
 * swallow a click. The old handlers may stay, so they must not hold what goes stale.
 * @param {Element} element @param {Child[]} children
 */
export function refill(element, ...children) {
  const next = h("div", null, ...children).childNodes;
  const old = element.childNodes;
  if (next.length !== old.length || [...next].some((node, i) => !node.isEqualNode(old[i])))
    fill(element, [...next]);
}

let lastId = 0;
export const uniqueId = () => `id-${++lastId}`;

/**
 * Returns a function that runs `work` once calls to it have paused.
 * @param {() => void} work @param {number} milliseconds @param {AbortSignal} [signal]
 */
export function debounce(work, milliseconds, signal) {
  let timer = 0;
  signal?.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    clearTimeout(timer);
    if (!signal?.aborted) timer = setTimeout(work, milliseconds);
  };
}

/** "seaBorder" and "sea-border" become "Sea border". @param {string} name */
export function humanize(name) {
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ");
  return capitalize(words.toLowerCase());
}

/** @param {string} text */
export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/**
 * Binds keys such as "b", "Escape", "mod+z" and "mod+shift+z", except while one types or a dialog or
 * menu is open. `mod` is Ctrl or Command.
 * @param {Record<string, (() => unknown) | undefined>} bindings @param {AbortSignal} signal
 */
export function shortcuts(bindings, signal) {
  const busy = "input:not([type=checkbox], [type=range]), textarea, select, dialog, [role=menu]";
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (event.defaultPrevented || event.altKey) return;
    if (event.target instanceof Element && event.target.closest(busy)) return;
    if (document.querySelector("dialog[open]")) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const shift = event.shiftKey && /^[a-z]$/.test(key) ? "shift+" : "";
    const action = bindings[(event.ctrlKey || event.metaKey ? "mod+" : "") + shift + key];
    if (!action) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", press, { signal });
}

/**
 * Lets the arrow keys, Home and End move focus among the items of a group.
 * @param {HTMLElement} group @param {string} selector
 */
export function arrowKeys(group, selector) {
  group.addEventListener("keydown", (event) => {
    const items = /** @type {HTMLElement[]} */ ([...group.querySelectorAll(selector)]);
    const from = items.findIndex((item) => item === document.activeElement);
    if (from < 0) return;
    const here = items[from].getBoundingClientRect();
    /** The item in line with this one, in the next row of a grid. @param {number} way */
    const vertical = (way) => {
      for (let i = from + way; items[i]; i += way)
        if (Math.abs(items[i].getBoundingClientRect().left - here.left) < 2) return i;
      return from + way;
    };
    /** @type {Record<string, () => number>} */
    const moves = {
      ArrowLeft: () => from - 1,
      ArrowRight: () => from + 1,
      ArrowUp: () => vertical(-1),
      ArrowDown: () => vertical(1),
      Home: () => 0,
      End: () => -1,
    };
    if (!moves[event.key]) return;
    event.preventDefault();
    items.at(moves[event.key]() % items.length)?.focus();
  });
}
