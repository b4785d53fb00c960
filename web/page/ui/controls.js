/* The controls that the stylesheet dresses. Each has a label. */
import { ignoreWhileBusy } from "./clicks.js";
import { arrowKeys, h, uniqueId } from "./dom.js";
import { icon } from "./icons.js";
/** @import { Child } from "./dom.js" */

/**
 * A button ignores clicks while its work goes on, unless it `repeats`, as undo and zoom do.
 * @param {((event: MouseEvent) => unknown) | null} onclick
 * @param {{repeats?: boolean} & Record<string, any>} options
 */
const buttonProps = (onclick, { repeats, ...props }) => ({
  type: "button",
  onclick: onclick && !repeats ? ignoreWhileBusy(onclick) : onclick,
  "data-repeats": repeats ? "" : undefined,
  ...props,
});

/**
 * @param {string} label
 * @param {((event: MouseEvent) => unknown) | null} onclick
 * @param {{icon?: string, kind?: "primary" | "quiet" | "danger"} & Record<string, any>} [options]
 */
export function button(label, onclick, { icon: name, kind, ...props } = {}) {
  const classes = ["button", kind, props.class].filter(Boolean).join(" ");
  const all = { ...buttonProps(onclick, props), class: classes };
  return h("button", all, name && icon(name), h("span", null, label));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {{keys?: string} & Record<string, any>} [options] `keys` names its shortcut in the tooltip.
 */
export function iconButton(name, label, onclick, { keys, ...props } = {}) {
  const title = keys ? `${label} (${keys})` : label;
  const all = { title, "aria-label": label, ...buttonProps(onclick, props) };
  return h("button", { ...all, class: `icon-button ${props.class ?? ""}` }, icon(name));
}

/** A control under its label. @param {string} label @param {HTMLElement} control @param {string} [hint] */
export function field(label, control, hint) {
  const input = control.querySelector("[data-labelled]") ?? control;
  const help = hint ? h("small", { id: uniqueId() }, hint) : undefined;
  input.id ||= uniqueId();
  if (help) input.setAttribute("aria-describedby", help.id);
  return h("div", { class: "field" }, h("label", { for: input.id }, label), control, help);
}

/**
 * @param {string} label @param {boolean} checked @param {(checked: boolean) => void} onChange
 * @param {Record<string, any>} [props]
 */
export function checkbox(label, checked, onChange, props) {
  const onchange = () => onChange(input.checked);
  const input = h("input", { type: "checkbox", checked, onchange, ...props });
  return h("label", { class: "check" }, input, h("span", null, label));
}

/**
 * @param {(string | [value: string, label: string])[]} choices
 * @param {string} value
 * @param {(value: string) => void} [onChange]
 * @param {Record<string, any>} [props]
 */
export function select(choices, value, onChange, props) {
  const options = choices.map((choice) => {
    const [value, label] = typeof choice === "string" ? [choice, choice] : choice;
    return h("option", { value }, label);
  });
  const onchange = () => onChange?.(element.value);
  const element = h("select", { value, onchange, ...props }, options);
  return element;
}

/**
 * One choice of a few, side by side. With `iconsOnly` the labels are tooltips.
 * @param {string} label
 * @param {{value: string, label: string, icon?: string, keys?: string}[]} choices
 * @param {string} value
 * @param {(value: string) => void} onChange
 * @param {{iconsOnly?: boolean, class?: string}} [options]
 */
export function segmented(label, choices, value, onChange, options = {}) {
  /** @param {string} chosen */
  const set = (chosen) => {
    const at = choices.findIndex((choice) => choice.value === chosen);
    buttons.forEach((each, i) => {
      each.setAttribute("aria-checked", String(i === at));
      each.tabIndex = i === Math.max(at, 0) ? 0 : -1;
    });
  };
  const buttons = choices.map((choice) => {
    const choose = () => (set(choice.value), onChange(choice.value));
    return options.iconsOnly && choice.icon
      ? iconButton(choice.icon, choice.label, choose, { role: "radio", keys: choice.keys })
      : button(choice.label, choose, {
          role: "radio",
          icon: choice.icon,
          "aria-label": choice.label,
        });
  });
  const props = { class: options.class ?? "segmented", role: "radiogroup", "aria-label": label };
  const element = h("div", props, buttons);
  arrowKeys(element, "button");
  set(value);
  return Object.assign(element, { set });
}

/**
 * Pages of a panel, of which one shows. `onShow` tells of each turn.
 * @param {string} label
 * @param {{id: string, label: string, content: HTMLElement}[]} pages
 * @param {(id: string) => void} [onShow]
 */
export function tabs(label, pages, onShow) {
  const heads = pages.map((page) =>
    h("button", { role: "tab", id: uniqueId(), onclick: () => show(page.id) }, page.label),
  );
  const bodies = pages.map((page, i) =>
    h("div", { role: "tabpanel", "aria-labelledby": heads[i].id }, page.content),
  );
  /** @param {string} id */
  const mark = (id) =>
    pages.forEach((page, i) => {
      heads[i].setAttribute("aria-selected", String(page.id === id));
      heads[i].tabIndex = page.id === id ? 0 : -1;
      bodies[i].hidden = page.id !== id;
    });
  /** @param {string} id */
  const show = (id) => (mark(id), onShow?.(id));
  const list = h("div", { role: "tablist", "aria-label": label }, heads);
  arrowKeys(list, "button");
  mark(pages[0].id);
  return Object.assign(h("div", { class: "tabs" }, list, bodies), { show });
}

/** A titled part of a panel. @param {Child} title The title, and any buttons beside it. @param {Child[]} children */
export function section(title, ...children) {
  const [text, ...tools] = [title].flat(2);
  const header = h("header", null, h("h2", null, text), tools);
  return h("section", { class: "section" }, header, ...children);
}

/** @param {string} label @param {(text: string) => void} onInput */
export function searchBox(label, onInput) {
  const oninput = () => onInput(input.value.trim().toLowerCase());
  const input = h("input", { type: "search", placeholder: label, "aria-label": label, oninput });
  return h("div", { class: "search" }, icon("search"), input);
}

/** What a place says while it has nothing to show. @param {string} name @param {Child[]} children */
export const emptyState = (name, ...children) =>
  h("div", { class: "empty" }, icon(name), ...children);
