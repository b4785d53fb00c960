/* A skin's files, and the matches of its terrains, which the user may correct. */
import { field, select } from "../ui/controls.js";
import { fill, h, humanize } from "../ui/dom.js";
import { schemaForm } from "../ui/form.js";

/**
 * @typedef {{kind: string, terrain?: string, by: string}} Match
 * @typedef {{terrains: string[], matches: Match[]}} SkinReport
 */

const NO_TERRAIN = "none";
const SKIN = {
  type: "string",
  format: "path",
  description: "A Tiled tileset with terrains, together with its picture",
};

/** What is typed is the one record of the user's matches. The menus write into it. */
export class MatchFields {
  #menus = h("div", { class: "stack" });
  #text = h("input", { placeholder: "road=Dirt, wall=Brick" });
  #shown = "";
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = this.#text.oninput = onChange;
    const typed = field("Your matches", this.#text, "A kind of ground, and its terrain");
    this.element = h("div", { class: "stack", hidden: true }, this.#menus, typed);
  }

  /** @param {boolean} hasSkin */
  reset(hasSkin) {
    this.element.hidden = !hasSkin;
    this.#text.value = "";
    this.show(undefined);
  }

  /** @returns {Record<string, string> | undefined} */
  value() {
    const pairs = [...this.#text.value.matchAll(/([^,=]+)=(.*?)(?=,[^,=]+=|,?\s*$)/g)];
    const entries = pairs.map(([, kind, terrain]) => [kind.trim(), terrain.trim()]);
    const whole = entries.filter(([kind, terrain]) => kind && terrain);
    return whole.length ? Object.fromEntries(whole) : undefined;
  }

  /** @param {SkinReport | undefined} report */
  show(report) {
    const choices = report?.matches.map(({ kind, terrain }) => [kind, terrain ?? NO_TERRAIN]) ?? [];
    if (JSON.stringify(choices) === this.#shown) return;
    this.#shown = JSON.stringify(choices);
    /** @type {[string, string][]} */
    const terrains = (report?.terrains ?? []).map((name) => [name, name]);
    /** @param {string} kind @param {string} terrain */
    const menu = (kind, terrain) =>
      select([...terrains, [NO_TERRAIN, "No terrain"]], terrain, (to) => this.#set(kind, to), {
        "data-key": `match ${kind}`,
      });
    const fields = choices.map(([kind, terrain]) => field(humanize(kind), menu(kind, terrain)));
    const pairs = fields.flatMap((_, i) => (i % 2 ? [] : [fields.slice(i, i + 2)]));
    fill(
      this.#menus,
      pairs.map((pair) => h("div", { class: "columns" }, pair)),
    );
  }

  /** @param {string} kind @param {string} terrain */
  #set(kind, terrain) {
    const pairs = Object.entries({ ...this.value(), [kind]: terrain });
    this.#text.value = pairs.map((pair) => pair.join("=")).join(", ");
    this.#onChange();
  }
}

/** The skin of maps that are generated. @param {() => void} onChange */
export function skinSection(onChange) {
  const matches = new MatchFields(onChange);
  const form = schemaForm(
    { properties: { skin: SKIN } },
    { onChange: () => (matches.reset(Boolean(form.values.skin)), onChange()) },
  );
  const fields = h("div", { class: "stack" }, form.element, matches.element);
  return {
    element: h("details", null, h("summary", null, "In your own tileset"), fields),
    matches,
    files: form.files,
    params: () => ({ skin: form.values.skin, match: matches.value() }),
  };
}
