/* The Generate dialog. All that it knows of a generator is what the plugin declares. */
import { button, field, iconButton, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { debounce, fill, h, humanize } from "../ui/dom.js";
import { pickFiles } from "../ui/files.js";
import { schemaForm } from "../ui/form.js";
import { isTiledJson } from "./import.js";
import { addMaps, listPlugins, placementField } from "./placement.js";
import { Preview } from "./preview.js";
/** @import { App } from "../shell/app.js" */
/** @import { WireFile } from "../ui/files.js" */
/** @import { Placement, Plugin } from "./placement.js" */

const POLL_MS = 1000;
const PREVIEW_DELAY_MS = 180;
const SIZES = ["small", "medium", "large", "huge", "vast"];
/** @type {[string, string][]} */
const DEPTHS = [
  ["0", "None yet"],
  ["1", "One level"],
  ["2", "Two levels"],
  ["9", "All levels"],
];
/** The option of a generator that works from words. It comes first, and is needed. */
const WORDS = "text";
const EXAMPLE = "A crypt with five rooms, a flooded hall and a locked treasury in the north";

export const newSeed = () => Math.floor(Math.random() * 1e6);

/** A preset, or a width and height. @param {() => void} onChange */
function sizeField(onChange) {
  const [width, height] = ["Width", "Height"].map((label) =>
    h("input", {
      type: "number",
      min: 1,
      value: 40,
      required: true,
      "aria-label": label,
      oninput: onChange,
    }),
  );
  const custom = h("div", { class: "row" }, width, "×", height);
  /** @type {[string, string][]} */
  const choices = [
    ["", "Usual"],
    ...SIZES.map((size) => /** @type {[string, string]} */ ([size, humanize(size)])),
    ["custom", "Custom…"],
  ];
  const follow = () =>
    (custom.hidden = width.disabled = height.disabled = preset.value !== "custom");
  const preset = select(choices, "", () => (follow(), onChange()));
  follow();
  const value = () => (preset.value === "custom" ? `${width.value}x${height.value}` : preset.value);
  return { element: field("Size", preset), custom, value };
}

/** @param {() => void} onChange */
export function seedField(onChange) {
  const props = { type: "number", min: 0, max: Number.MAX_SAFE_INTEGER, required: true };
  const input = h("input", { ...props, value: newSeed(), "data-labelled": "", oninput: onChange });
  const roll = () => ((input.valueAsNumber = newSeed()), onChange());
  const control = h(
    "div",
    { class: "row" },
    input,
    button("Roll", roll, { icon: "dice", class: "roll" }),
  );
  return { element: field("Seed", control), input };
}

/** A file of options, with the files that it names. @param {() => void} onChange */
function optionsFileField(onChange) {
  const state = {
    /** @type {WireFile[]} */ files: [],
    /** @type {string | undefined} */ path: undefined,
  };
  const control = h("div", { class: "row" });
  /** @param {WireFile[]} files */
  const take = (files) => {
    const configs = files.filter((file) => /\.json$/i.test(file.path) && !isTiledJson(file));
    const paths = configs.map(({ path }) => path);
    Object.assign(state, { files, path: paths[0] });
    const choose = (/** @type {string} */ path) => ((state.path = path), onChange());
    const named = paths.length
      ? select(paths, paths[0], choose, { "aria-label": "Options file" })
      : h("span", { class: "grow" }, files.map(({ path }) => path).join(", "));
    const pick = button("Choose files…", async () => take(await pickFiles()), { icon: "upload" });
    fill(
      control,
      files.length ? [named, iconButton("close", "Remove the files", () => take([]))] : pick,
    );
    onChange();
  };
  take([]);
  const hint =
    "A JSON file of options, such as a Reldens config, together with the files that it names";
  return { element: field("Options file", control, hint), state };
}

class Generation {
  /** @type {Plugin[]} */
  #generators = [];
  /** What was typed for each generator, so that looking at another loses nothing. @type {Map<string, Record<string, any>>} */
  #values = new Map();
  #form = schemaForm({});
  #declared = "";
  #summary = h("small");
  #options = h("div");
  #life = new AbortController();
  #refresh = debounce(() => this.#showPreview(), PREVIEW_DELAY_MS, this.#life.signal);
  #choice = select([], "", () => this.#showOptions());
  #words = h("textarea", {
    rows: 4,
    placeholder: EXAMPLE,
    autofocus: true,
    oninput: this.#refresh,
  });
  #wordsField = field("Description", this.#words);
  #name = h("input", { placeholder: "Made up for you", maxLength: 200 });
  #depth = select(DEPTHS, "2");
  #size = sizeField(this.#refresh);
  #seed = seedField(this.#refresh);
  #file = optionsFileField(this.#refresh);
  #app;
  #placement;
  #preview;

  /** @param {App} app @param {Placement} placement @param {Plugin[]} plugins @param {string} archetype */
  constructor(app, placement, plugins, archetype) {
    this.#app = app;
    this.#placement = placementField(app, placement, this.#refresh);
    this.#preview = new Preview(app);
    const origin = app.replica?.nodes.get(placement.node ?? "")?.origin;
    // The daemon itself keeps a sub-map's options, which suit its place.
    if (origin && !origin.nested) this.#values.set(origin.archetype, origin.options);
    this.#takePlugins(plugins, archetype);
  }

  open() {
    const generator = field("Generator", this.#choice);
    generator.append(this.#summary);
    const controls = h(
      "div",
      { class: "stack generate-controls" },
      generator,
      this.#wordsField,
      h("div", { class: "columns" }, this.#size.element, field("Maps inside", this.#depth)),
      this.#size.custom,
      this.#seed.element,
      field("Name", this.#name),
      this.#placement.element,
      h("h3", { class: "eyebrow" }, "Options"),
      h("details", null, h("summary", null, "From a file"), this.#file.element),
      this.#options,
    );
    const run = () =>
      addMaps(this.#app, "node.generate", this.#params(), { signal: dialog.signal });
    /** @type {ReturnType<typeof openDialog>} */
    const dialog = openDialog({
      title: "Generate a map",
      class: "generate",
      body: [controls, this.#preview.element],
      actions: [{ label: "Generate", kind: "primary", run }],
    });
    const poll = async () =>
      this.#app.link.state === "open" && this.#takePlugins(await listPlugins(this.#app));
    const timer = setInterval(poll, POLL_MS);
    dialog.closed.then(() => (clearInterval(timer), this.#life.abort(), this.#preview.stop()));
  }

  /** @param {Plugin[]} plugins */
  #takePlugins(plugins, chosen = this.#choice.value) {
    const generators = plugins.filter(({ kind }) => kind === "generator");
    generators.sort((a, b) => a.id.localeCompare(b.id));
    if (JSON.stringify(generators) === JSON.stringify(this.#generators)) return;
    this.#generators = generators;
    fill(
      this.#choice,
      generators.map(({ id }) => h("option", { value: id, selected: id === chosen }, humanize(id))),
    );
    this.#showOptions();
  }

  #showOptions() {
    const plugin = this.#generators.find(({ id }) => id === this.#choice.value);
    const declared = JSON.stringify(plugin);
    if (!plugin || declared === this.#declared) return;
    const values = this.#values.get(plugin.id);
    this.#declared = declared;
    this.#form = schemaForm(plugin.options, { values, omit: [WORDS], onChange: this.#refresh });
    this.#values.set(plugin.id, this.#form.values);
    this.#summary.textContent = plugin.summary;
    this.#words.required = plugin.options.properties?.[WORDS]?.type === "string";
    this.#wordsField.hidden = !this.#words.required;
    this.#words.value ||= values?.[WORDS] ?? "";
    fill(this.#options, this.#form.element);
    this.#refresh();
  }

  #params() {
    const files = [...this.#form.files(), ...this.#file.state.files];
    return {
      archetype: this.#choice.value,
      seed: this.#seed.input.valueAsNumber,
      size: this.#size.value() || undefined,
      depth: Number(this.#depth.value),
      name: this.#name.value.trim() || undefined,
      options: {
        ...this.#form.values,
        [WORDS]: this.#words.required ? this.#words.value : undefined,
      },
      optionsFile: this.#file.state.path,
      files: files.length ? files : undefined,
      ...this.#placement.value(),
    };
  }

  #showPreview() {
    const invalid = this.#choice.form?.querySelector("input:invalid, textarea:invalid");
    if (invalid === this.#words)
      this.#preview.say("quill", "Describe a map, and it appears here as you type.");
    else if (invalid instanceof HTMLInputElement || invalid instanceof HTMLTextAreaElement)
      this.#preview.say(
        "warning",
        `${invalid.labels?.[0]?.textContent ?? invalid.ariaLabel}: ${invalid.validationMessage}`,
      );
    else this.#preview.show(this.#params());
  }
}

/** @param {App} app @param {Placement & {archetype?: string}} [wanted] */
export async function openGenerateDialog(app, { archetype, ...placement } = {}) {
  const origin = app.replica?.nodes.get(placement.node ?? "")?.origin;
  const usual = origin?.archetype ?? (placement.parent ? "dungeon" : "world");
  const plugins = await listPlugins(app);
  if (archetype && !plugins.some(({ id }) => id === archetype))
    throw new Error(`the generator "${archetype}" is not loaded`);
  new Generation(app, placement, plugins, archetype ?? usual).open();
}
