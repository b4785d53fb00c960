/* What the pages beside the sheet share: lists of named things, and their settings. */
import { button, field, iconButton, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { schemaForm } from "../ui/form.js";
import { keepingEdits, namer } from "./names.js";
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Schema } from "../ui/form.js" */
/** @import { Manner, Mark } from "./board.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {object} Page
 * @property {Child} content
 * @property {Mark[]} marks
 * @property {Child} prompt What a click on the sheet does now.
 * @property {(tiles: Rect, manner: Manner) => void} pick
 * @property {(cell: Point) => string[]} namesAt For the readout.
 * @property {() => void} [shown] Runs once the content is on the page.
 * @property {HTMLElement} [home] Takes the focus from a control that has gone.
 * @property {() => Mark[]} [highlights] What is selected.
 * @property {(cell: Point) => void} [open] A double click on the sheet.
 * @property {(cell: Point) => boolean} [grabs] Whether a finger there drags, and does not scroll.
 * @property {Record<"all" | "remove" | "cancel", () => void>} [keys] Ctrl+A, Delete and Escape.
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

/** @param {boolean} usual @param {string} [description] @returns {Schema} */
export const flag = (usual, description) => ({ type: "boolean", default: usual, description });

export const MOST_QUANTITY = 20000;

/** @type {Settings} */
export const PLACEMENT = {
  quantity: ["How many", whole(1, MOST_QUANTITY)],
  freeSpaceAround: ["Space around it", whole(1, 1000, "Cells kept clear on each side.")],
  mapCentered: [
    "Place in the middle",
    whole(0, 1000000, "1 takes the very middle, 2 the next place. 0 goes anywhere."),
  ],
  allowPathsInFreeSpace: ["Paths may cross the space around it", flag(false)],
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

/**
 * Adds to a list of the sheet in view, and opens the new item.
 * @param {Work} work @param {string} list The state's name for it. @param {string} noun @param {object} fresh
 */
export function addItem(work, list, noun, fresh) {
  const items = work.sheet?.record[list];
  const item = { name: namer(work.project, list)(noun), ...fresh };
  work.change(
    keepingEdits(() => items.push(item)),
    { item: items.length },
  );
}

/** @param {Work} work @param {unknown[]} items @param {number} index */
const remover = (work, items, index) => () =>
  work.change(
    keepingEdits(() => items.splice(index, 1)),
    { item: undefined, armed: undefined },
  );

/**
 * @template {{name?: string}} Item
 * @param {Work} work @param {Item[]} items
 * @param {{list: string, noun: string, hint: string, fresh: () => object,
 *   row: (item: Item) => {picture: HTMLElement, note: string}}} kind
 */
export function itemList(work, items, { list, noun, hint, fresh, row }) {
  const add = () => addItem(work, list, noun, fresh());
  const rows = items.map((item, index) => {
    const { picture, note } = row(item);
    const name = item.name || "Unnamed";
    const words = h("span", { class: "grow" }, h("b", null, name), h("small", null, note));
    const open = { "data-key": `item ${index}`, onclick: () => work.go({ item: index }) };
    return h(
      "li",
      null,
      h("button", open, picture, words),
      iconButton("trash", `Delete ${name}`, remover(work, items, index), {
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
    name.validity.valid &&
    work.type(
      name,
      keepingEdits(() => (item.name = name.value.trim())),
    );
  const limits = { required: true, maxLength: 100, pattern: ".*\\S.*", spellcheck: false };
  /** @type {HTMLInputElement} */
  const name = h("input", { ...limits, value: item.name, "data-key": "name", oninput });
  const back = button(`All ${noun}s`, () => work.go({ item: undefined }), {
    icon: "left",
    kind: "quiet",
    class: "back",
    "data-key": `item ${index}`,
  });
  const bin = iconButton("trash", `Delete this ${noun}`, remover(work, items, index));
  return h("div", { class: "section" }, h("header", null, back, bin), field("Name", name), ...rest);
}

/** @param {string} title @param {string} hint @param {Child[]} children */
export const explained = (title, hint, ...children) =>
  section(title, h("small", null, hint), ...children);
