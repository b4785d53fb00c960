/* Finds features by any of their words. */
import { h } from "../ui/dom.js";
import { addedFields, inWords, lookOf, titleOf } from "./kinds.js";
/** @import { Contents } from "./contents.js" */
/** @import { Feature } from "./kinds.js" */

/** Without case or accents. @param {string} text */
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @type {WeakMap<Feature, string>} */
const texts = new WeakMap();

/** @param {Feature} feature @param {Contents} contents */
function textOf(feature, { features }) {
  const known = texts.get(feature);
  if (known) return known;
  const { type, text, note, found, keeper, trait, rumours, district, realm } = feature;
  const added = addedFields(feature).map((name) =>
    inWords({ [name]: feature[name] }, (id) => features.get(id)),
  );
  const words = [
    titleOf(feature),
    lookOf(feature).label,
    type,
    text,
    note,
    feature.kind === "place" && [keeper, trait, district, realm].concat(rumours),
    found && "found",
    added,
  ];
  const all = fold(words.flat().filter(Boolean).join("\n"));
  texts.set(feature, all);
  return all;
}

export class Search {
  /** @param {string} query */
  constructor(query) {
    this.query = query;
    this.words = fold(query).split(/\s+/).filter(Boolean);
  }

  /** Whether a text has every word. @param {string} text */
  matches(text) {
    const folded = fold(text);
    return this.words.every((word) => folded.includes(word));
  }

  /** The features that have every word. A room comes first for its own number. @param {Contents} contents */
  filter(contents) {
    const isMeant = (/** @type {Feature} */ { number }) => Number(String(number) === this.query);
    return contents.sorted
      .filter((feature) => this.words.every((word) => textOf(feature, contents).includes(word)))
      .sort((a, b) => isMeant(b) - isMeant(a));
  }

  /** A text with the words marked. @param {string} text */
  mark(text) {
    if (!this.words.length) return text;
    const typed = this.query.split(/\s+/).map((word) => word.replace(/[^\p{L}\p{N}]/gu, "\\$&"));
    const parts = text.split(new RegExp(`(${typed.join("|")})`, "i"));
    return parts.map((part, i) => (i % 2 ? h("mark", null, part) : part));
  }
}
