/* The kinds of feature as a GM meets them: their words, their fields and their look. */
import { humanize } from "../ui/dom.js";
import { defineIcons } from "../ui/icons.js";
/** @import { FeatureRecord } from "../sync/node.js" */

/**
 * @typedef {FeatureRecord & {id: string}} Feature
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"line" | "text" | "lines" | "number" | "switch" | "choice" | "color" | "key"} type
 * @property {string[]} [choices]
 * @property {string} [usual] What it is while the feature does not say.
 * @property {Record<string, unknown>} [props] For its control.
 * @typedef {{label: string, icon: string, color: string}} Look
 * @typedef {Look & {prompt: string, fields: (Field | Field[])[], start?: object}} Kind
 *   Fields in a list stand side by side. `start` is what a new one has.
 */

defineIcons({
  chest: "M4 19v-9a5 5 0 0 1 5-5h6a5 5 0 0 1 5 5v9zM4 11.5h16M12 10v4.5",
  claws: "M9 4Q8 11 4 16M14.5 4Q13.5 13 8.5 20M20 6q-1 8-5.5 14",
  diamond: "M12 4l8 8-8 8-8-8z",
  flame: "M12 3q1 4 4 7a6.2 6.2 0 1 1-9 1q1 1.5 2.5 1.5Q8.5 7 12 3z",
  floor: "M4 4h16v10h-6v6H4z",
  key: "M3.5 16a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M11.3 12.7L20 4M17 7l3 3",
  "open-door": "M3.5 20h17M18 20V4H7M7 4l6 3v14.5L7 20z",
  lettering: "M5 16L10 4l5 12M7 12h6M3 21q9-4 18-1",
  portcullis: "M7 4v16M12 4v16M17 4v16M4 8.5h16M4 14.5h16",
  secret:
    "M16.5 7.5Q15.5 4.5 12 4.5 7.5 4.5 7.5 8.2q0 2.8 4.5 3.8t4.5 3.8q0 3.7-4.5 3.7-3.5 0-4.5-3",
  spikes: "M3 19h18M4.5 19L7 9l2.5 10L12 4.5 14.5 19 17 9l2.5 10",
  wall: "M4 19V9h8V5h8M4 19h.1",
  window: "M5 5h14v14H5zM12 5v14M5 12h14",
});

export const LIGHT = { radius: 4, color: "#ffad58" };
const MOST = 1_000_000;

/** @type {Field} */
const NUMBER = { name: "number", label: "Number", type: "number", props: { min: 1, max: MOST } };
/** @type {Field} */
const SECRET = { name: "secret", label: "Secret: not written on the players' map", type: "switch" };
/** @type {Field} */
const NAME = { name: "name", label: "Name", type: "line" };
/** @param {string} example @returns {Field[]} */
const findable = (example) => [
  { ...NAME, props: { placeholder: example } },
  { name: "found", label: "The party has found it", type: "switch" },
];

/** @type {Field} */
export const NOTE = {
  name: "note",
  label: "GM's note",
  type: "text",
  props: { placeholder: "Only you can read this" },
};

/** In the order that a room lists them. @type {Map<string, Kind>} */
export const KINDS = new Map();
KINDS.set("room", {
  label: "Room",
  icon: "floor",
  color: "#5d5344",
  prompt: "Click inside a room's walls, or drag over its floor",
  fields: [
    [NUMBER, NAME],
    {
      name: "text",
      label: "What one sees on entering",
      type: "text",
      props: { class: "key-prose", placeholder: "The words that you read aloud" },
    },
    NOTE,
    {
      name: "type",
      label: "Sort of room",
      type: "line",
      props: { placeholder: "crypt, kitchen…" },
    },
    { name: "lit", label: "It is lit", type: "switch" },
  ],
});
KINDS.set("creature", {
  label: "Creature",
  icon: "claws",
  color: "#2f7d3b",
  prompt: "Click the creature's cell",
  start: { name: "Creature", hidden: true },
  fields: [
    [
      {
        name: "count",
        label: "How many",
        type: "number",
        props: { min: 1, max: MOST, placeholder: "1" },
      },
      { ...NAME, props: { required: true, maxLength: 200, pattern: ".*\\S.*" } },
    ],
    { name: "hidden", label: "Hidden from players", type: "switch" },
    {
      name: "text",
      label: "Description",
      type: "text",
      props: { placeholder: "Players can read this" },
    },
    NOTE,
  ],
});
KINDS.set("trap", {
  label: "Trap",
  icon: "spikes",
  color: "#b81f5d",
  prompt: "Click the trap's cell",
  fields: [...findable("Pit with spikes"), NOTE],
});
KINDS.set("treasure", {
  label: "Treasure",
  icon: "chest",
  color: "#a87400",
  prompt: "Click the treasure's cell",
  fields: [...findable("Coffer of silver"), NOTE],
});
KINDS.set("key", {
  label: "Key",
  icon: "key",
  color: "#1668b8",
  prompt: "Click the cell where the key lies",
  fields: [...findable("Brass key"), NOTE],
});
KINDS.set("door", {
  label: "Door",
  icon: "door",
  color: "#6f5236",
  prompt: "Click a door, or a wall to put one in",
  start: { state: "closed" },
  fields: [
    {
      name: "state",
      label: "State",
      type: "choice",
      choices: ["open", "closed", "locked"],
      usual: "closed",
    },
    { name: "key", label: "Opened by", type: "key" },
    { name: "secret", label: "Secret: it looks like wall", type: "switch" },
    {
      name: "type",
      label: "Sort of door",
      type: "choice",
      choices: ["door", "portcullis", "window"],
      usual: "door",
    },
    NOTE,
  ],
});
KINDS.set("light", {
  label: "Light",
  icon: "flame",
  color: "#cf5a0c",
  prompt: "Click the light's cell",
  start: LIGHT,
  fields: [
    [
      { name: "color", label: "Colour", type: "color", usual: LIGHT.color },
      {
        name: "radius",
        label: "Reach, in cells",
        type: "number",
        props: { min: 0, max: 1000, step: "any" },
      },
    ],
    NOTE,
  ],
});
KINDS.set("wall", {
  label: "Wall",
  icon: "wall",
  color: "#4b5868",
  prompt: "",
  fields: [NOTE],
});
KINDS.set("place", {
  label: "Place",
  icon: "pin",
  color: "#8a3b1e",
  prompt: "Click the place's cell, or a building's door",
  fields: [
    [NUMBER, NAME],
    {
      name: "text",
      label: "What a visitor finds",
      type: "text",
      props: { class: "key-prose", placeholder: "The words that you read aloud" },
    },
    { name: "keeper", label: "Keeper", type: "line" },
    { name: "trait", label: "What the keeper is like", type: "text" },
    { name: "rumours", label: "Rumours, one to a line", type: "lines" },
    NOTE,
    { name: "type", label: "Sort of place", type: "line", props: { placeholder: "inn, city…" } },
    { name: "district", label: "District", type: "line" },
    { name: "realm", label: "Realm", type: "line" },
    { name: "capital", label: "It is a capital", type: "switch" },
    SECRET,
  ],
});
KINDS.set("label", {
  label: "Label",
  icon: "lettering",
  color: "#2c6478",
  prompt: "Click along the line that the name follows, and the last point twice",
  fields: [
    NAME,
    {
      name: "type",
      label: "What it names",
      type: "line",
      props: { placeholder: "sea, river, range, forest, district…" },
    },
    { name: "text", label: "Description", type: "text" },
    NOTE,
    { name: "culture", label: "Culture", type: "line" },
    SECRET,
  ],
});

/** Whether the picture writes its name. @param {FeatureRecord} feature */
export const isName = ({ kind }) => kind === "place" || kind === "label";

/** Whether the list shows it by a number. @param {FeatureRecord} feature */
export const isNumbered = ({ kind, number }) =>
  kind === "room" || (kind === "place" && Boolean(number));

/** The district or realm that a place is listed under, or "". @param {FeatureRecord} place @returns {string} */
export const sectionOf = ({ district, realm }) => district || realm || "";

const TYPE_WORDS = new Map([
  ["settlement", "town"],
  ["cave-entrance", "cave"],
  ["range", "mountain range"],
]);

/** What a place or a label is, such as "General store". @param {FeatureRecord} feature */
export function sortOf({ kind, type, capital, secret }) {
  const word = capital ? "capital" : (TYPE_WORDS.get(type) ?? (type || kind));
  return humanize(secret ? `secret ${word}` : word);
}

export const LOCKED_COLOR = "#c22f22";
const SECRET_COLOR = "#7436c4";

/** A plugin's kind has only what every feature has. @param {string} name @returns {Kind} */
export const kindOf = (name) =>
  KINDS.get(name) ?? {
    label: humanize(name),
    icon: "diamond",
    color: "#0f7a80",
    prompt: "",
    fields: [NAME, NOTE],
  };

/** A door's look and label tell its state. @param {FeatureRecord} feature @returns {Look} */
export function lookOf({ kind, state, secret, type }) {
  if (kind !== "door") return kindOf(kind);
  const locked = state === "locked";
  const words = [secret && "secret", state !== "closed" && state, type ?? "door"];
  const label = humanize(words.filter(Boolean).join(" "));
  if (secret) return { label, icon: "secret", color: SECRET_COLOR };
  if (locked) return { label, icon: "lock", color: LOCKED_COLOR };
  const plain = state === "open" ? "open-door" : "door";
  return { label, icon: type && type !== "door" ? type : plain, color: kindOf(kind).color };
}

/** What a feature is called, without a room's number. @param {FeatureRecord} feature */
export function nameOf(feature) {
  const { kind, name, type, count } = feature;
  const given = typeof name === "string" && name.trim();
  const called = given || (kind === "room" && type ? humanize(type) : lookOf(feature).label);
  return kind === "creature" && count > 1 ? `${called} × ${count}` : called;
}

/** "3. Crypt", "Room 4" or "Brass key". @param {FeatureRecord} feature */
export function titleOf(feature) {
  const { kind, number, name, type } = feature;
  if (!isNumbered(feature) || !number) return nameOf(feature);
  return name || type || kind !== "room" ? `${number}. ${nameOf(feature)}` : `Room ${number}`;
}

const STRUCTURE = ["id", "kind", "x", "y", "rects", "points"];

/** The names of the fields that a plugin has added. @param {FeatureRecord} feature */
export function addedFields(feature) {
  const known = kindOf(feature.kind).fields.flat();
  /** A plugin's kind may hold anything under a name that is text in ours. @param {Field} field */
  const fits = ({ name }) => KINDS.has(feature.kind) || typeof feature[name] === "string";
  return Object.keys(feature).filter(
    (name) =>
      !STRUCTURE.includes(name) && !known.some((field) => field.name === name && fits(field)),
  );
}

/** A plugin's value in words, with a feature's name for its id. @param {unknown} value @param {(id: string) => FeatureRecord | undefined} find @returns {string} */
export function inWords(value, find) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map((each) => inWords(each, find)).join(", ");
  if (value && typeof value === "object")
    return Object.entries(value)
      .map(([name, each]) => `${inWords(name, find)}: ${inWords(each, find)}`)
      .join("; ");
  const named = typeof value === "string" && find(value);
  return named ? titleOf(named) : String(value);
}
