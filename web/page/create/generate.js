/* The Generate dialog. All that it knows of a generator is what the plugin declares. */
import { button, field, iconButton, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { debounce, fill, h, humanize } from "../ui/dom.js";
import { pickFiles } from "../ui/files.js";
import { buildField, schemaForm } from "../ui/form.js";
import { addMaps, listPlugins, placementField } from "./placement.js";
import { Preview } from "./preview.js";
import { sizeField } from "./size.js";
import { skinSection } from "./skin.js";
/** @import { App } from "../shell/app.js" */
/** @import { WireFile } from "../ui/files.js" */
/** @import { Slot } from "../ui/form.js" */
/** @import { Placement, Plugin } from "./placement.js" */

/**
 * @typedef {{archetype?: string, size?: string, depth?: number, options?: Record<string, any>,
 *   optionsFile?: string}} Recipe What a map was made with, as `node.edits` gives it.
 * @typedef {{name: string, building: boolean}} Setting
 */

const POLL_MS = 1000;
const PREVIEW_DELAY_MS = 180;
/** @type {[string, string][]} */
const DEPTHS = [
  ["0", "None yet"],
  ["1", "One level"],
  ["2", "Two levels"],
  ["9", "All levels"],
];
/** The option of a generator that works from words. It comes first, and is needed. */
const WORDS = "text";
/** Options that say what kind of place it is. They come before the seed. */
const MAIN_OPTIONS = ["setting", "environ", "ground", "time", "pieces", "road", "danger", "levels"];
const BUILDINGS = ["building", "castle", "upper-floor"];
/** What can be made a hex map. */
const LANDS = ["world", "wilderness"];
/** @type {[string, string][]} */
const GRIDS = [
  ["", "Squares"],
  ["flat", "Hexes, flat tops"],
  ["pointy", "Hexes, points up"],
];
const EXAMPLE = "A bandit camp in the woods at night, with five tents and a stream";

/** @type {Record<string, string>} */
const NAMES = {
  composite: "From a tileset",
  describe: "From a description",
  plan: "From a list of rooms",
};

/** @param {string} id */
export const generatorName = (id) => (Object.hasOwn(NAMES, id) ? NAMES[id] : humanize(id));

export const newSeed = () => Math.floor(Math.random() * 1e6);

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
    const configs = files.filter(
      (file) => /\.json$/i.test(file.path) && !atob(file.data).includes('"tilewidth"'),
    );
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
  #main = h("div", { class: "stack" });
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
  #name = h("input", { placeholder: "Made up for you", maxLength: 200, oninput: this.#refresh });
  #grid = select(GRIDS, "", this.#refresh);
  #gridField = field("Grid", this.#grid);
  #depth = select(DEPTHS, "2");
  #seed = seedField(this.#refresh);
  #file = optionsFileField(this.#refresh);
  #skin = skinSection(this.#refresh);
  #app;
  #placement;
  #preview;
  #size;
  #recipe;
  #settings;

  /**
   * @param {App} app @param {Placement} placement @param {Plugin[]} plugins
   * @param {Recipe & {archetype: string}} recipe What the dialog starts from.
   * @param {Setting[]} settings
   */
  constructor(app, placement, plugins, recipe, settings) {
    const { archetype, size, depth, options } = recipe;
    const old = app.replica?.nodes.get(placement.node ?? "");
    this.#app = app;
    this.#recipe = recipe;
    this.#settings = settings;
    this.#placement = placementField(app, placement, this.#refresh);
    this.#preview = new Preview(app, (report) => this.#skin.matches.show(report.skin));
    this.#size = sizeField(this.#refresh, size);
    this.#values.set(archetype, options ?? {});
    if (old) this.#name.placeholder = old.name;
    if (old?.projection?.kind === "hexagonal")
      this.#grid.value = old.projection.staggerAxis === "x" ? "flat" : "pointy";
    if (depth !== undefined) this.#showDepth(String(depth));
    this.#takePlugins(plugins, archetype);
  }

  /** @param {string} depth */
  #showDepth(depth) {
    if (!DEPTHS.some(([value]) => value === depth))
      this.#depth.append(h("option", { value: depth }, `${depth} levels`));
    this.#depth.value = depth;
  }

  /** The daemon keeps no file that a map was made from. */
  #fileSection() {
    const name = this.#recipe.optionsFile?.replace(/.*\//, "");
    const reminder = name && h("p", null, `This map was made from ${name}. Choose it again.`);
    const summary = h("summary", null, "From a file");
    return h("details", { open: Boolean(name) }, summary, reminder, this.#file.element);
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
      this.#gridField,
      this.#main,
      this.#seed.element,
      field("Name", this.#name),
      this.#placement.element,
      h("h3", { class: "eyebrow" }, "Options"),
      this.#skin.element,
      this.#fileSection(),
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
    generators.sort((a, b) => generatorName(a.id).localeCompare(generatorName(b.id)));
    if (JSON.stringify(generators) === JSON.stringify(this.#generators)) return;
    this.#generators = generators;
    fill(
      this.#choice,
      generators.map(({ id }) =>
        h("option", { value: id, selected: id === chosen }, generatorName(id)),
      ),
    );
    this.#showOptions();
  }

  #showOptions() {
    const plugin = this.#generators.find(({ id }) => id === this.#choice.value);
    const declared = JSON.stringify(plugin);
    if (!plugin || declared === this.#declared) return;
    const values = this.#values.get(plugin.id);
    this.#declared = declared;
    const { environ } = plugin.options.properties ?? {};
    this.#form = schemaForm(plugin.options, {
      values,
      omit: [WORDS],
      // Outdoors, an environ is only a free word.
      apart: MAIN_OPTIONS.filter((name) => name !== "environ" || environ?.enum),
      fields: { setting: (slot) => this.#settingField(plugin.id, slot) },
      onChange: this.#refresh,
    });
    this.#values.set(plugin.id, this.#form.values);
    this.#gridField.hidden = !LANDS.includes(plugin.id);
    this.#summary.textContent = plugin.summary;
    this.#words.required = plugin.options.properties?.[WORDS]?.type === "string";
    this.#wordsField.hidden = !this.#words.required;
    this.#words.value ||= values?.[WORDS] ?? "";
    fill(this.#main, this.#form.apart);
    this.#main.hidden = !this.#form.apart.length;
    fill(this.#options, this.#form.element);
    this.#refresh();
  }

  /** A menu of the settings that there are now. @param {string} archetype @param {Slot} slot */
  #settingField(archetype, slot) {
    const building = BUILDINGS.includes(archetype);
    const suited = this.#settings.filter(
      (each) => each.building === building || ["plan", "describe"].includes(archetype),
    );
    const names = [...suited.map(({ name }) => name), slot.schema.default, slot.value];
    const choices = slot.schema.enum ?? [...new Set(names.filter(Boolean))];
    return buildField({
      ...slot,
      schema: { ...slot.schema, enum: choices, description: undefined },
    });
  }

  #params() {
    const files = [...this.#form.files(), ...this.#file.state.files, ...this.#skin.files()];
    const own = this.#choice.value === this.#recipe.archetype ? this.#recipe.options : undefined;
    // The daemon gives a sub-map its old options, except those that are null.
    const declared = this.#generators.find(({ id }) => id === this.#choice.value)?.options;
    const offered = Object.keys(own ?? {}).filter(
      (name) => !declared?.properties?.[name]?.["x-internal"],
    );
    const cleared = Object.fromEntries(offered.map((name) => [name, null]));
    return {
      archetype: this.#choice.value,
      seed: this.#seed.input.valueAsNumber,
      size: this.#size.value() || undefined,
      depth: Number(this.#depth.value),
      hexTop: (!this.#gridField.hidden && this.#grid.value) || undefined,
      name: this.#name.value.trim() || undefined,
      options: {
        ...(this.#file.state.path ? {} : cleared),
        ...this.#form.values,
        [WORDS]: this.#words.required ? this.#words.value : undefined,
      },
      optionsFile: this.#file.state.path,
      ...this.#skin.params(),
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

/** @param {App} app @param {Placement} placement */
function usualArchetype(app, { node, parent }) {
  const kind = app.replica?.nodes.get(node ?? "")?.kind;
  if (kind) return kind === "interior" ? "dungeon" : "wilderness";
  return parent ? "dungeon" : "world";
}

/** @param {App} app @param {Placement & {archetype?: string}} [wanted] */
export async function openGenerateDialog(app, { archetype, ...placement } = {}) {
  const { node } = placement;
  const [plugins, { settings }, edits] = await Promise.all([
    listPlugins(app),
    app.link.call("setting.list"),
    node && app.replica?.call("node.edits", { node }),
  ]);
  /** @type {Recipe} */
  const recipe = archetype ? { archetype } : (edits?.recipe ?? {});
  const isLoaded = plugins.some(({ id }) => id === recipe.archetype);
  if (archetype && !isLoaded)
    throw new Error(`the generator “${generatorName(archetype)}” is not loaded`);
  const start =
    recipe.archetype && isLoaded
      ? { ...recipe, archetype: recipe.archetype }
      : { size: recipe.size, archetype: usualArchetype(app, placement) };
  new Generation(app, placement, plugins, start, settings).open();
}
