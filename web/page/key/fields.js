/* The controls of a feature's form. Each is made once, and then follows the feature. */
import { draftBox } from "../shell/draft-box.js";
import { checkbox, field, segmented } from "../ui/controls.js";
import { h, humanize } from "../ui/dom.js";
import { setFields } from "./edits.js";
import { isMarker, setOp } from "./features.js";
import { keyChoice } from "./key-choice.js";
import { inWords, titleOf } from "./kinds.js";
/** @import { Floors } from "./floors.js" */
/** @import { Key } from "./key.js" */
/** @import { Feature, Field } from "./kinds.js" */

/**
 * @typedef {{key: Key, floors: Floors, signal: AbortSignal, current: () => Feature}} Form
 * @typedef {{element: HTMLElement, draw: () => void}} Control
 */

/** The texts that the daemon merges when two people have changed them, and the keys that ask for it. */
const BASES = new Map([
  ["text", "baseText"],
  ["note", "baseNote"],
]);

/** @param {Field["type"]} type @param {string} text */
function valueOf(type, text) {
  if (type === "lines") return text.split("\n").filter((line) => line.trim());
  return type === "number" ? Number(text) : text;
}

/** @param {Form} form @param {Field} spec @returns {Control} */
function typedControl({ key, signal, current }, { name, label, type, usual = "", props }) {
  const { replica, node } = key;
  const box =
    type === "text" || type === "lines"
      ? h("textarea", props)
      : h("input", { type: type === "line" ? "text" : type, ...props });
  const show = draftBox({ replica, signal }, box);
  /** @param {string} text @param {string} base */
  const write = (text, base) => {
    const value = !text ? null : valueOf(type, text);
    const baseKey = type === "text" && BASES.get(name);
    return setOp(node, current(), { [name]: value, ...(baseKey && { [baseKey]: base }) });
  };
  const read = () => {
    if (type === "lines") return (current()[name] ?? []).join("\n");
    const text = String(current()[name] ?? usual);
    // A colour's box has no place for its opacity.
    return type === "color" ? text.replace(/^#?(.{6}).*/, "#$1").toLowerCase() : text;
  };
  const draw = () => show({ id: name, label: `change ${titleOf(current())}`, read, write });
  return { element: field(label, box), draw };
}

/** @param {Form} form @param {Field} spec @returns {Control} */
export function control(form, spec) {
  const { key, current } = form;
  const { name, label, type, choices = [], usual } = spec;
  /** @param {unknown} value */
  const set = (value) => setFields(key, current(), { [name]: value });
  if (type === "key") return keyChoice(form, label);
  if (type === "switch") {
    const element = checkbox(label, false, set);
    const input = /** @type {HTMLInputElement} */ (element.control);
    return { element, draw: () => (input.checked = Boolean(current()[name])) };
  }
  if (type !== "choice") return typedControl(form, spec);
  const options = choices.map((value) => ({ value, label: humanize(value) }));
  const group = segmented(label, options, "", set);
  return { element: field(label, group), draw: () => group.set(current()[name] ?? usual) };
}

/** How a plugin's field is shown: a plain value can be changed, and any other only read. @param {Form} form @param {string} name @returns {Field["type"] | "words"} */
export function addedType({ floors, current }, name) {
  const value = current()[name];
  if (isMarker(current())) return "words";
  if (typeof value === "boolean") return "switch";
  if (typeof value === "number") return "number";
  return typeof value === "string" && !floors.find(value) ? "text" : "words";
}

/** @param {Form} form @param {string} name @returns {Control} */
export function addedControl(form, name) {
  const label = humanize(name);
  const type = addedType(form, name);
  const props = type === "number" ? { step: "any" } : { class: "key-short" };
  if (type !== "words") return control(form, { name, label, type, props });
  const output = h("output", { class: "key-value" });
  const draw = () =>
    (output.value = inWords(form.current()[name], (id) => form.floors.find(id)?.feature));
  return { element: field(label, output), draw };
}
