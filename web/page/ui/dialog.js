/* Modal dialogs and menus. */
import { isRefusal } from "../sync/link.js";
import { button, field, iconButton } from "./controls.js";
import { arrowKeys, h, uniqueId } from "./dom.js";
import { icon } from "./icons.js";
import { messageOf } from "./toast.js";
/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {"primary" | "danger"} [kind] The last action with a kind is the one that Enter takes.
 * @property {unknown} [value] What the dialog closes with.
 * @property {() => unknown} [run] Gives that value instead. If it throws, the dialog stays and says why.
 */

/**
 * `closed` gives the chosen action's value, or undefined. `signal` is aborted on closing.
 * @param {{title: string, body: Child, actions?: Action[], class?: string, cancel?: string}} options
 */
export function openDialog({ title, body, actions = [], cancel = "Cancel", ...options }) {
  const life = new AbortController();
  const problem = h("p", { class: "problem", role: "alert" });
  const main = actions.findLast((action) => action.kind);
  /** @type {unknown} */
  let outcome;
  /** @param {unknown} [value] */
  const close = (value) => ((outcome = value), element.close());
  /** @param {Action} action */
  const take = async (action) => {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    problem.textContent = "";
    try {
      close(action.run ? await action.run() : action.value);
    } catch (error) {
      if (!isRefusal(error, "cancelled")) problem.textContent = messageOf(error);
    }
    form.ariaBusy = null;
  };
  const buttons = actions.map((action) =>
    action === main
      ? button(action.label, null, { kind: action.kind, type: "submit" })
      : button(action.label, () => take(action), { kind: action.kind }),
  );
  const heading = h("h2", { id: uniqueId() }, title);
  const content = h("div", { class: "dialog-body" }, body);
  const leave = button(actions.length ? cancel : "Close", () => close(), { kind: "quiet" });
  const form = h(
    "form",
    { onsubmit: (/** @type {Event} */ event) => (event.preventDefault(), main && take(main)) },
    h(
      "header",
      null,
      heading,
      iconButton("close", "Close dialog", () => close()),
    ),
    content,
    h("footer", null, problem, leave, buttons),
  );
  /** @type {HTMLDialogElement} */
  const element = h("dialog", { class: options.class, "aria-labelledby": heading.id }, form);
  /** @type {Promise<any>} */
  const closed = new Promise((resolve) =>
    element.addEventListener("close", () => (life.abort(), element.remove(), resolve(outcome))),
  );
  document.body.append(element);
  element.showModal();
  const first =
    content.querySelector("[autofocus]") ?? content.querySelector("input, textarea, select");
  (first instanceof HTMLElement ? first : (buttons.at(-1) ?? leave)).focus();
  return { element, closed, close, signal: life.signal };
}

/**
 * @param {string} title @param {Child} text @param {string} label
 * @param {"primary" | "danger"} [kind]
 */
export async function confirmAction(title, text, label, kind = "primary") {
  const actions = [{ label, kind, value: true }];
  return Boolean(await openDialog({ title, body: h("p", null, text), actions }).closed);
}

/**
 * Asks for a name, and hands it to `run`.
 * @param {{title: string, label: string, value?: string, action: string}} words
 * @param {(text: string) => unknown} [run]
 */
export function askText({ title, label, value = "", action }, run = (text) => text) {
  const input = h("input", { value, required: true, maxLength: 200, pattern: ".*\\S.*" });
  /** @type {Action[]} */
  const actions = [{ label: action, kind: "primary", run: () => run(input.value.trim()) }];
  const { closed } = openDialog({ title, body: field(label, input), actions });
  input.select();
  return closed;
}

/** Lists a mode's shortcuts. @param {string[][]} help Each row is what is done, and then its keys. */
export function showKeys(help) {
  const rows = help.map(([label, ...keys]) =>
    h(
      "li",
      { class: "row" },
      h("span", { class: "grow" }, label),
      keys.map((key) => h("kbd", null, key)),
    ),
  );
  openDialog({ title: "Keys", class: "wide", body: h("ul", { class: "keys" }, rows) });
}

/**
 * @typedef {object} MenuItem
 * @property {string} label
 * @property {() => unknown} run
 * @property {string} [icon]
 * @property {string} [hint]
 * @property {boolean} [checked]
 * @property {boolean} [danger]
 * @property {boolean} [disabled]
 */

/** @param {MenuItem} item @param {() => void} close */
function menuItem(item, close) {
  const props = {
    role: item.checked === undefined ? "menuitem" : "menuitemcheckbox",
    class: item.danger ? "danger" : undefined,
    "aria-checked": item.checked,
    disabled: item.disabled,
    tabIndex: -1,
    onclick: () => (close(), item.run()),
  };
  const name = item.checked ? "check" : item.icon;
  const mark = name ? icon(name) : h("span", { class: "icon" });
  return h(
    "button",
    props,
    mark,
    h("span", null, item.label),
    item.hint && h("small", null, item.hint),
  );
}

/**
 * Opens a menu under an element, or at a point of the window. "-" is a rule between items, and an
 * element is put in as it is.
 * @param {EventTarget | {x: number, y: number} | null} anchor
 * @param {string} label
 * @param {(MenuItem | HTMLElement | "-" | false | undefined)[]} items
 */
export function openMenu(anchor, label, items) {
  const opener = document.activeElement;
  const close = () => {
    menu.hidePopover();
    if (opener instanceof HTMLElement) opener.focus();
  };
  const rows = items.map((item) => {
    if (!item || item instanceof HTMLElement) return item;
    return item === "-" ? h("hr") : menuItem(item, close);
  });
  const menu = h(
    "div",
    { class: "menu", role: "menu", popover: "auto", "aria-label": label },
    rows,
  );
  menu.addEventListener("toggle", () => menu.matches(":popover-open") || menu.remove());
  menu.addEventListener("keydown", (event) => {
    if (event.key === "Escape" || event.key === "Tab") (event.preventDefault(), close());
  });
  arrowKeys(menu, "button:enabled");
  (document.querySelector("dialog[open]") ?? document.body).append(menu);
  menu.showPopover();

  const point = anchor && "x" in anchor ? anchor : { x: 0, y: 0 };
  const near =
    anchor instanceof Element ? anchor.getBoundingClientRect() : new DOMRect(point.x, point.y);
  const { offsetWidth: width, offsetHeight: height } = menu;
  const fitsBelow = near.bottom + height + 12 < innerHeight;
  menu.style.left = `${Math.max(8, Math.min(near.left, innerWidth - width - 8))}px`;
  menu.style.top = `${Math.max(8, fitsBelow ? near.bottom + 6 : near.top - height - 6)}px`;
  /** @type {HTMLElement | null} */ (menu.querySelector("button:enabled"))?.focus();
}
