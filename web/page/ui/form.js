/* A form made from the JSON Schema of a plugin's options. A control left alone sends nothing. */
import { button, checkbox, field, iconButton, select } from "./controls.js";
import { fill, h, humanize } from "./dom.js";
import { pickFiles } from "./files.js";
/** @import { WireFile } from "./files.js" */

/**
 * @typedef {{type?: string, description?: string, default?: any, enum?: string[], format?: string,
 *   minimum?: number, maximum?: number, items?: Schema, properties?: Record<string, Schema>,
 *   "x-internal"?: boolean}} Schema
 * @typedef {object} Slot
 * @property {string} label
 * @property {Schema} schema
 * @property {any} value
 * @property {(value: unknown, files?: WireFile[]) => void} set
 */

/** A range that is wider than this is typed, since a slider could not hit a value. */
const WIDEST_SLIDER = 100;

/** @param {Slot} slot */
function numberControl({ label, schema, value, set }) {
  const { minimum: min, maximum: max, type } = schema;
  const whole = type === "integer";
  const input = h("input", {
    type: "number",
    "data-labelled": "",
    ...{ min, max, step: whole ? 1 : "any", value },
    placeholder: String(schema.default ?? "Auto"),
    oninput: () => {
      if (input.validity.valid) set(input.value === "" ? undefined : input.valueAsNumber);
      if (slider) slider.value = input.value || schema.default;
    },
  });
  const range = (max ?? Infinity) - (min ?? -Infinity);
  const slides = schema.default !== undefined && range <= (whole ? WIDEST_SLIDER : 1);
  /** @type {HTMLInputElement | false} */
  const slider =
    slides &&
    h("input", {
      type: "range",
      "aria-label": `${label} slider`,
      tabIndex: -1,
      ...{ min, max, step: whole ? 1 : 0.01, value: value ?? schema.default },
      oninput: () => slider && set(Number((input.value = slider.value))),
    });
  return h("div", { class: "number" }, slider, input);
}

/** @param {Slot} slot */
function choiceControl({ schema, value, set }) {
  /** @type {[string, string][]} */
  const choices = (schema.enum ?? []).map((choice) => [choice, humanize(choice)]);
  if (schema.default === undefined) choices.unshift(["", "Auto"]);
  return select(choices, value ?? schema.default ?? "", (chosen) => set(chosen || undefined));
}

/** @param {Slot} slot */
function choicesControl({ label, schema, value, set }) {
  const chosen = new Set(value ?? schema.default);
  const boxes = (schema.items?.enum ?? []).map((choice) =>
    checkbox(humanize(choice), chosen.has(choice), (checked) => {
      if (checked) chosen.add(choice);
      else chosen.delete(choice);
      set(chosen.size ? [...chosen] : undefined);
    }),
  );
  return h("div", { class: "row wrap", role: "group", "aria-label": label }, boxes);
}

/** The option names the first file, or the first that is no picture. @param {Slot} slot */
function fileControl({ set }) {
  const control = h("div", { class: "row" });
  /** @param {WireFile[]} files */
  const show = (files) => {
    const main = files.find(({ path }) => !/\.(png|jpe?g|webp)$/i.test(path)) ?? files[0];
    const props = { icon: "upload", class: "grow", "data-labelled": "" };
    fill(
      control,
      button(main?.path ?? "Choose files…", async () => take(await pickFiles()), props),
      main && iconButton("close", "Remove the files", () => take([])),
    );
    return main?.path;
  };
  const take = (/** @type {WireFile[]} */ files) => set(show(files), files);
  show([]);
  return control;
}

/** @param {Slot} slot */
function textControl({ schema, value, set }) {
  const input = h("input", {
    value,
    placeholder: schema.default,
    oninput: () => set(input.value || undefined),
  });
  return input;
}

/** A list of strings has one a line, and anything else is JSON. @param {Slot} slot */
function structureControl({ schema, value, set }) {
  const lines = schema.items?.type === "string";
  /** @param {string} text */
  const parse = (text) => (lines ? text.split("\n").filter(Boolean) : JSON.parse(text));
  const input = h("textarea", {
    class: "code",
    rows: 2,
    spellcheck: false,
    placeholder: lines ? "One a line" : "JSON",
    value: lines ? value?.join("\n") : JSON.stringify(value),
    oninput: () => {
      try {
        const parsed = input.value.trim() ? parse(input.value) : undefined;
        input.setCustomValidity("");
        set(parsed);
      } catch (error) {
        input.setCustomValidity(/** @type {Error} */ (error).message);
      }
    },
  });
  return input;
}

/** @param {Slot} slot */
export function buildField(slot) {
  const { label, schema, value, set } = slot;
  if (schema.type === "boolean") {
    const box = checkbox(label, value ?? schema.default ?? false, set);
    return h(
      "div",
      { class: "field" },
      box,
      schema.description && h("small", null, schema.description),
    );
  }
  /** @type {(slot: Slot) => HTMLElement} */
  let control = structureControl;
  if (schema.enum) control = choiceControl;
  else if (schema.items?.enum) control = choicesControl;
  else if (schema.format === "path") control = fileControl;
  else if (schema.type === "integer" || schema.type === "number") control = numberControl;
  else if (schema.type === "string") control = textControl;
  return field(label, control(slot), schema.description);
}

/**
 * `values` has the options that are set, and `files()` the uploads that path options name.
 * `fields` builds the fields of some options, by name, in place of the usual ones. Those that are
 * `apart` are left out of `element`, and come in that order as `apart`.
 * @param {Schema} schema
 * @param {{values?: Record<string, any>, omit?: string[], apart?: string[], onChange?: () => void,
 *   fields?: Record<string, (slot: Slot) => HTMLElement>}} [options]
 */
export function schemaForm(
  schema,
  { values: given = {}, omit = [], apart = [], onChange, fields = {} } = {},
) {
  /** @type {Record<string, any>} */
  const values = {};
  /** @type {Map<string, WireFile[]>} */
  const uploads = new Map();
  const built = Object.entries(schema.properties ?? {})
    .filter(([name, option]) => !omit.includes(name) && !option["x-internal"])
    .map(([name, option]) => {
      if ((given[name] ?? null) !== null && option.format !== "path") values[name] = given[name];
      /** @type {Slot["set"]} */
      const set = (value, files = []) => {
        if (value === undefined) delete values[name];
        else values[name] = value;
        uploads.set(name, files);
        onChange?.();
      };
      const build = Object.hasOwn(fields, name) ? fields[name] : buildField;
      const slot = { label: humanize(name), schema: option, value: values[name], set };
      return { name, element: build(slot) };
    });
  const rest = built.filter(({ name }) => !apart.includes(name)).map(({ element }) => element);
  return {
    element: h("div", { class: "stack" }, rest),
    apart: apart.flatMap((wanted) => built.find(({ name }) => name === wanted)?.element ?? []),
    values,
    files: () => [...uploads.values()].flat(),
  };
}
