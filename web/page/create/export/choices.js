/* The settings of the row that is chosen in Export. The browser remembers them. */
import { remember, remembered } from "../../shell/settings.js";
import { checkbox, field, segmented, select } from "../../ui/controls.js";
import { fill, h, humanize } from "../../ui/dom.js";
import { checkUpload, fileName } from "../../ui/files.js";
import { buildField, schemaForm } from "../../ui/form.js";
import { MatchFields } from "../skin.js";
import { formatFields } from "../theme.js";
import { PRINT } from "./rows.js";
/** @import { App } from "../../shell/app.js" */
/** @import { Slot } from "../../ui/form.js" */
/** @import { Row } from "./rows.js" */

/**
 * @typedef {object} Scope Which maps are written.
 * @property {string} id
 * @property {string} label
 * @property {string} name
 * @property {boolean} [several]
 * @property {Record<string, unknown>} [params]
 *
 * @typedef {object} Source What is exported.
 * @property {string} name
 * @property {string} memory The name under which its choices are remembered.
 * @property {string} usual The row to open on, until another has been used.
 * @property {string} [first] The row to open on in any case.
 * @property {Record<string, unknown>} [values] The options that this row starts with.
 * @property {string[]} [omit] The rows not to offer.
 * @property {boolean} [played] It is in a campaign, and so has players, fog and tokens.
 * @property {boolean} [ownArt] It has pictures or tilesets, which ink cannot redraw.
 * @property {boolean} [overland] It is a world or a region on square cells.
 * @property {(row: Row) => Scope[]} scopes The first is the least.
 * @property {(params: Record<string, any>, signal: AbortSignal) => Promise<any>} write
 */

/** Where US Letter is the usual paper, by the Unicode CLDR. */
const LETTER_REGIONS = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE".split(" ");
const AUDIENCES = [
  { value: "gm", label: "GM's copy" },
  { value: "players", label: "Players' handout" },
];
const STYLES = [
  { value: "painted", label: "Painted" },
  { value: "ink", label: "Ink" },
];
const TOPS = [
  { value: "flat", label: "Flat" },
  { value: "pointy", label: "Pointy" },
];
/** The options that are not folded away, with their labels. */
const COMMON = new Map([
  ["scale", "Pixels to a cell"],
  ["grid", "Grid"],
]);
const SWITCH = [
  { value: "", label: "Auto" },
  { value: "true", label: "On" },
  { value: "false", label: "Off" },
];

const usualPaper = () =>
  LETTER_REGIONS.includes(new Intl.Locale(navigator.language).maximize().region ?? "")
    ? "letter"
    : "a4";

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
const group = (label, control, hint) =>
  h("div", { class: "field" }, h("label", null, label), control, hint && h("small", null, hint));

/** A switch with no default follows the style or the layout until it is set. @param {string} name @param {Slot} slot */
function optionField(name, slot) {
  const label = COMMON.get(name) ?? slot.label;
  const schema = COMMON.has(name) ? { ...slot.schema, description: undefined } : slot.schema;
  if (schema.type !== "boolean" || schema.default !== undefined)
    return buildField({ ...slot, label, schema });
  const set = (/** @type {string} */ value) => slot.set(value ? value === "true" : undefined);
  return group(label, segmented(label, SWITCH, String(slot.value ?? ""), set), schema.description);
}

export class Choices {
  element = h("div", { class: "stack export-choices" });
  /** @type {{row?: string, audience?: string, paper?: string, hexTop?: string, styles: Record<string, string>,
   *   scopes: Record<string, string>, options: Record<string, Record<string, unknown>>}} */
  #kept;
  /** These two give more away, so each export begins without them. */
  #unexplored = false;
  #tokens = false;
  /** What suits one map does not suit the next. */
  #hexSize = "";
  #form = schemaForm({});
  #unfolded = false;
  matches = new MatchFields(() => this.#onChange());
  #app;
  #source;
  #onChange;

  /** @param {App} app @param {Source} source @param {Row[]} rows @param {() => void} onChange */
  constructor(app, source, rows, onChange) {
    this.#app = app;
    this.#source = source;
    this.#onChange = onChange;
    this.#kept = { styles: {}, scopes: {}, options: {}, ...remembered(source.memory) };
    const wishes = [source.first, this.#kept.row, source.usual];
    this.row = wishes.flatMap((id) => rows.find((row) => row.id === id) ?? [])[0] ?? rows[0];
    this.#build();
  }

  /** @param {Row} row */
  choose(row) {
    this.row = row;
    this.#kept.row = row.id;
    this.#build();
    this.#changed();
  }

  get scope() {
    const scopes = this.#source.scopes(this.row);
    return scopes.find(({ id }) => id === this.#kept.scopes[this.row.id]) ?? scopes[0];
  }

  /** The name of what is saved, without an extension. */
  get name() {
    return [fileName(this.scope.name), this.row.suffix, this.#forPlayers && "handout"]
      .filter(Boolean)
      .join("-");
  }

  /** The job that writes the row's file. A sample of several files is only the first map's. */
  job({ sample = false } = {}) {
    const { row, name } = this;
    const scope = sample && !row.binds ? this.#source.scopes(row)[0] : this.scope;
    const folder = scope.several && !row.binds && !sample;
    const options = {
      ...this.#form.values,
      match: this.matches.value(),
      ...row.fixed,
      ...(this.#hasStyles && { style: this.#style }),
      ...(this.#papers && { paper: this.#paper }),
    };
    const path = folder ? `${name}/` : `${name}.${row.extension}`;
    const alone = (sample && !row.binds) || undefined;
    return {
      ...scope.params,
      ...this.#view,
      ...(row.hexes && { hexTop: this.#hexTop, hexSize: this.#hexSize || undefined }),
      preview: sample,
      outputs: [{ path, format: row.plugin.id, options, alone }],
      files: checkUpload(this.#form.files()),
    };
  }

  get #hexTop() {
    return this.#kept.hexTop ?? "flat";
  }

  get #forPlayers() {
    return Boolean(this.#source.played) && this.#kept.audience === "players";
  }

  get #view() {
    if (this.#forPlayers)
      return { view: "players", ...(this.#unexplored && this.#hasOneRoot && { fog: false }) };
    return this.#tokens && this.#showsTokens ? { view: "gm" } : {};
  }

  /** Without fog, players get the maps that the first one leads to. */
  get #hasOneRoot() {
    return Boolean(this.scope.params?.node);
  }

  get #showsTokens() {
    const { extension, hexes } = this.row;
    return this.#source.played && !this.#forPlayers && !hexes && /^(png|svg)$/.test(extension);
  }

  get #hasStyles() {
    return Boolean(this.row.plugin.options.properties?.style);
  }

  /** A style is remembered for each purpose, and apart for the user's own art. */
  get #purpose() {
    return this.#source.ownArt ? "own art" : this.row.group;
  }

  get #style() {
    return this.#kept.styles[this.#purpose] ?? (this.#purpose === PRINT ? "ink" : "painted");
  }

  get #papers() {
    return this.row.plugin.options.properties?.paper?.enum;
  }

  get #paper() {
    return this.#kept.paper ?? usualPaper();
  }

  #changed() {
    // A file cannot be remembered, and an option may name one.
    if (!this.#form.files().length) this.#kept.options[this.row.id] = { ...this.#form.values };
    remember(this.#source.memory, this.#kept);
    this.#onChange();
  }

  #build() {
    const { row } = this;
    const { first, values } = this.#source;
    const given = { ...this.#kept.options[row.id], ...(row.id === first && values) };
    const names = Object.keys(row.plugin.options.properties ?? {});
    const fields = Object.fromEntries(
      names.map((name) => [name, (/** @type {Slot} */ slot) => optionField(name, slot)]),
    );
    const apart = [...COMMON.keys(), ...(row.id.startsWith("glyph-") ? ["theme"] : [])];
    this.matches.reset(false);
    const own = ["style", "paper", "preview", "previewWidth"];
    this.#form = schemaForm(row.plugin.options, {
      values: given,
      omit: [...own, ...Object.keys(row.fixed ?? {}), ...(row.omit ?? [])],
      apart,
      fields: { ...fields, ...formatFields(this.#app), skin: (slot) => this.#skinField(slot) },
      onChange: () => this.#changed(),
    });
    // What was set last time must not act unseen.
    this.#unfolded = Object.keys(this.#form.values).some((name) => !apart.includes(name));
    this.#draw();
  }

  /** @param {Slot} slot */
  #skinField(slot) {
    /** @type {Slot["set"]} */
    const set = (path, files) => (this.matches.reset(Boolean(path)), slot.set(path, files));
    return h("div", { class: "stack" }, buildField({ ...slot, set }), this.matches.element);
  }

  #draw() {
    const { row } = this;
    const tokens =
      this.#showsTokens &&
      checkbox("Draw the fog and the tokens", this.#tokens, (checked) => {
        this.#tokens = checked;
        this.#changed();
      });
    const rare = this.#form.element;
    const more = h(
      "details",
      { open: this.#unfolded, ontoggle: () => (this.#unfolded = more.open) },
      h("summary", null, "More options"),
      h("div", { class: "stack" }, tokens, rare),
    );
    fill(
      this.element,
      h("header", null, h("h3", null, row.title), h("p", { class: "muted" }, row.text)),
      this.#scopeField(),
      this.#source.played && this.#audienceFields(),
      row.hexes && this.#hexFields(),
      this.#hasStyles && this.#styleField(),
      this.#paperField(),
      this.#form.apart,
      (tokens || rare.hasChildNodes()) && more,
    );
  }

  /** One of a few, after which the fields are drawn anew. @param {string} label @param {typeof STYLES} choices @param {string} value @param {(value: string) => void} set */
  #switch(label, choices, value, set) {
    const control = segmented(label, choices, value, (chosen) => {
      set(chosen);
      this.#draw();
      this.#changed();
    });
    [...control.children].forEach((each, i) => each.setAttribute("data-key", choices[i].value));
    return control;
  }

  #scopeField() {
    const scopes = this.#source.scopes(this.row);
    const list = select(
      scopes.map(({ id, label }) => [id, label]),
      this.scope.id,
      (id) => ((this.#kept.scopes[this.row.id] = id), this.#draw(), this.#changed()),
      { "data-key": "scope" },
    );
    return (scopes.length > 1 || this.scope.several) && field("Covers", list);
  }

  #audienceFields() {
    const players = this.#forPlayers;
    const set = (/** @type {string} */ audience) => (this.#kept.audience = audience);
    const hint = players
      ? "What the party has seen, without secret doors, traps or notes."
      : (this.row.secrets ?? "Everything, with your notes and secrets.");
    return [
      group("For", this.#switch("For", AUDIENCES, players ? "players" : "gm", set), hint),
      players &&
        this.#hasOneRoot &&
        checkbox("Also what they have not explored", this.#unexplored, (checked) => {
          this.#unexplored = checked;
          this.#changed();
        }),
    ];
  }

  #hexFields() {
    /** @type {HTMLInputElement} */
    const size = h("input", {
      value: this.#hexSize,
      placeholder: "To suit the map",
      "data-key": "hex-size",
      onchange: () => ((this.#hexSize = size.value.trim()), this.#changed()),
    });
    const set = (/** @type {string} */ top) => (this.#kept.hexTop = top);
    return [
      field("Across a hex", size, "Such as 6 mi, or a number of cells."),
      group("Tops", this.#switch("Tops", TOPS, this.#hexTop, set)),
    ];
  }

  #styleField() {
    const set = (/** @type {string} */ style) => (this.#kept.styles[this.#purpose] = style);
    const hint = this.#style === "ink" ? "Black on white: it needs little toner." : "In colour.";
    return group("Style", this.#switch("Style", STYLES, this.#style, set), hint);
  }

  #paperField() {
    const set = (/** @type {string} */ paper) => ((this.#kept.paper = paper), this.#changed());
    /** @type {[string, string][] | undefined} */
    const papers = this.#papers?.map((name) => [name, humanize(name)]);
    return papers && field("Paper", select(papers, this.#paper, set));
  }
}
