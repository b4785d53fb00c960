/* What the pages beside the sheet share: lists of named things, and their settings. */
import { button, field, iconButton, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { schemaForm } from "../ui/form.js";
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Schema } from "../ui/form.js" */
/** @import { Mark } from "./board.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {object} Page
 * @property {Child} content
 * @property {Mark[]} marks
 * @property {Child} prompt What a click on the sheet does now.
 * @property {(tiles: Rect) => void} pick
 * @property {(cell: Point) => string[]} namesAt For the readout.
 *
 * @typedef {Record<string, [label: string, schema: Schema]>} Settings By the state's keys.
 */

/** @param {number | undefined} usual @param {number} maximum @param {string} [description] @returns {Schema} */
export const whole = (usual, maximum, description, minimum = 0) => ({
  type: "integer",
  default: usual,
  minimum,
  maximum,
  description,
});

/** @param {boolean} usual @returns {Schema} */
export const flag = (usual) => ({ type: "boolean", default: usual });

/** @type {Settings} */
export const PLACEMENT = {
  quantity: ["How many", whole(1, 20000)],
  freeSpaceAround: ["Gap in cells", whole(1, 1000)],
  mapCentered: ["Rank at centre", whole(0, 1000000)],
  allowPathsInFreeSpace: ["Paths may cross the gap", flag(false)],
};

/**
 * Controls for some members of an object of the project.
 * @param {Work} work @param {Record<string, any>} object @param {Settings} settings
 * @param {() => void} [after] Part of each change.
 */
export function settingsForm(work, object, settings, after) {
  const fields = Object.entries(settings).map(([key, [label, schema]]) => {
    const onChange = () =>
      work.type(form, () => {
        if (label in form.values) object[key] = form.values[label];
        else delete object[key];
        after?.();
      });
    const values = { [label]: object[key] ?? undefined };
    /** @type {ReturnType<typeof schemaForm>} */
    const form = schemaForm({ properties: { [label]: schema } }, { values, onChange });
    for (const input of form.element.querySelectorAll("input, select"))
      input.setAttribute("data-key", `${key} ${input.getAttribute("type")}`);
    return form.element;
  });
  return h("div", { class: "settings-grid" }, fields);
}

/** "spot-003", if the two before it are taken. @param {string} noun @param {{name?: string}[]} items */
function freeName(noun, items) {
  const taken = new Set(items.map(({ name }) => name));
  for (let number = 1; ; number++) {
    const name = `${noun}-${String(number).padStart(3, "0")}`;
    if (!taken.has(name)) return name;
  }
}

/** @param {Work} work @param {unknown[]} items @param {number} index */
const remove = (work, items, index) =>
  work.change(() => items.splice(index, 1), { item: undefined, armed: undefined });

/**
 * @template {{name?: string}} Item
 * @param {Work} work @param {Item[]} items
 * @param {{noun: string, hint: string, fresh: () => object,
 *   row: (item: Item) => {picture: HTMLElement, note: string, badge?: Child}}} kind
 */
export function itemList(work, items, { noun, hint, fresh, row }) {
  const add = () =>
    work.change(
      () => items.push(/** @type {Item} */ ({ name: freeName(noun, items), ...fresh() })),
      {
        item: items.length,
      },
    );
  const rows = items.map((item, index) => {
    const { picture, note, badge } = row(item);
    const name = item.name || "Unnamed";
    const words = h("span", { class: "grow" }, h("b", null, name), h("small", null, note));
    const open = { "data-key": `item ${index}`, onclick: () => work.go({ item: index }) };
    return h(
      "li",
      null,
      h("button", open, picture, words, badge),
      iconButton("trash", `Delete ${name}`, () => remove(work, items, index), {
        "data-key": `delete ${index}`,
      }),
    );
  });
  return h(
    "div",
    { class: "section item-list" },
    h("small", null, hint),
    rows.length > 0 && h("ul", { class: "items", "aria-label": `${noun}s` }, rows),
    button(`New ${noun}`, add, { icon: "plus", "data-key": `item ${items.length}` }),
  );
}

/**
 * The top of the page of the open item. Its way back takes the focus from the item's row.
 * @param {Work} work @param {{name?: string}[]} items @param {string} noun @param {Child[]} rest
 */
export function itemHead(work, items, noun, ...rest) {
  const index = work.place.item ?? 0;
  const item = items[index];
  const oninput = () =>
    name.validity.valid && work.type(name, () => (item.name = name.value.trim()));
  const limits = { required: true, maxLength: 100, pattern: ".*\\S.*", spellcheck: false };
  /** @type {HTMLInputElement} */
  const name = h("input", { ...limits, value: item.name, "data-key": "name", oninput });
  const back = button(`All ${noun}s`, () => work.go({ item: undefined }), {
    icon: "left",
    kind: "quiet",
    class: "back",
    "data-key": `item ${index}`,
  });
  const bin = iconButton("trash", `Delete this ${noun}`, () => remove(work, items, index));
  return h("div", { class: "section" }, h("header", null, back, bin), field("Name", name), ...rest);
}

/** @param {string} title @param {string} hint @param {Child[]} children */
export const explained = (title, hint, ...children) =>
  section(title, h("small", null, hint), ...children);
