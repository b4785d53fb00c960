/* What Export offers, in a GM's words. Any other plugin is described by its own summary. */
/** @import { Plugin } from "../placement.js" */

/**
 * @typedef {object} Offer
 * @property {string} id
 * @property {string} title
 * @property {string} [text]
 * @property {string} [format] Its plugin's id, if that is not its own.
 * @property {string} [suffix] Tells its file from the others of that extension.
 * @property {Record<string, unknown>} [fixed] The options that make it what it is.
 * @property {string} [secrets] What the GM's copy holds, if not everything.
 * @property {string[]} [omit] The options that another row, or another option, covers.
 * @property {("map" | "place" | "branch" | "campaign")[]} [binds] What its one file can cover. A
 *   place is a map with its floors. Without this, each map gets files of its own.
 * @property {boolean} [hexes] It makes a hex map, and so is only for a world or a region.
 * @typedef {Offer & {group: string, plugin: Plugin, extension: string}} Row
 */

export const PRINT = "To print";
const OTHER = "From other plugins";

/** @type {Record<string, Offer[]>} */
const GROUPS = {
  [PRINT]: [
    {
      id: "pdf",
      title: "One-page adventure",
      text: "The title, story, map and key. It runs on to more pages where it must.",
      fixed: { layout: "adventure" },
      binds: ["place", "map"],
    },
    {
      id: "booklet",
      format: "pdf",
      title: "Booklet",
      text: "Each map with its key. Several places get a list of contents.",
      suffix: "booklet",
      fixed: { layout: "adventure" },
      binds: ["branch", "campaign"],
    },
    {
      id: "mat",
      format: "pdf",
      title: "Battle mat",
      text: "One inch to a cell, for miniatures, on sheets that you tape together.",
      suffix: "mat",
      fixed: { layout: "mat" },
      secrets: "Every room, secret ones too, but no numbers, notes or marks of secrets.",
      binds: ["map"],
    },
    {
      id: "page",
      format: "pdf",
      title: "Map on one page",
      text: "The map alone, as large as the paper allows.",
      suffix: "map",
      fixed: { layout: "map" },
      binds: ["map", "branch"],
    },
    {
      id: "key",
      title: "Key as text",
      text: "The story and each room's text, notes and ways out, in Markdown for your own notes.",
      binds: ["place", "branch", "campaign"],
    },
  ],
  "For a virtual tabletop": [
    {
      id: "foundry",
      title: "Foundry scene",
      text: "The picture with its walls, windows, lights and doors, secret and locked ones too.",
      secrets: "Every room and secret door. The picture shows no secret, as players will see it.",
      omit: ["renderer"],
    },
    {
      id: "uvtt",
      title: "Universal VTT",
      text: "The picture with its walls, doors and lights, for MapTool and others that import it.",
      secrets: "Every room. A secret door is a wall, since the format has no other way to hide it.",
      omit: ["renderer"],
    },
  ],
  "As a picture": [
    {
      id: "art-png",
      title: "Picture",
      text: "The map as the editor shows it, or in ink.",
      omit: ["theme", "glyphs"],
    },
    {
      id: "art-svg",
      title: "Scalable drawing",
      text: "The same picture, sharp at any size.",
      omit: ["theme", "glyphs"],
    },
    { id: "glyph-png", title: "Glyph picture", text: "A coloured character for each cell." },
    { id: "glyph-svg", title: "Scalable glyphs", text: "The characters, sharp at any size." },
    {
      id: "tile-png",
      title: "Picture as in Tiled",
      text: "With objects and image layers, and no names.",
    },
    { id: "tile-svg", title: "Drawing as in Tiled", text: "Tiled's look, for a drawing program." },
  ],
  "As a hex map": [
    {
      id: "hex-png",
      format: "art-png",
      title: "Hex map",
      text: "A picture with numbered hexes and a legend, for a hex crawl.",
      suffix: "hexes",
      omit: ["theme", "glyphs", "grid", "coordinates", "homes", "blend", "night"],
      hexes: true,
    },
    {
      id: "hex-pdf",
      format: "pdf",
      title: "Hex map with its key",
      text: "To print. The key gives the hex of each place.",
      suffix: "hexes",
      fixed: { layout: "adventure" },
      binds: ["map"],
      hexes: true,
    },
    {
      id: "hex-tmx",
      format: "tiled-tmx",
      title: "Hex map for Tiled",
      text: "With a tileset of terrains, rivers, roads and places.",
      suffix: "hexes",
      hexes: true,
    },
  ],
  "For a game engine": [
    { id: "tiled-tmx", title: "Tiled map", text: "To edit in Tiled, with its tilesets." },
    {
      id: "tiled-json",
      title: "Tiled map in JSON",
      text: "For Phaser, Reldens and other engines.",
    },
    {
      id: "gemap",
      title: "GlyphWeave map",
      text: "One level, for any version.",
      omit: ["reading", "limits"],
    },
    {
      id: "gemap-v3",
      title: "GlyphWeave archive",
      text: "Version 3, which holds several levels.",
      omit: ["reading", "limits"],
    },
    { id: "text", title: "Plain text", text: "A character for each cell." },
  ],
};

/** The rows whose plugins are loaded, in the order offered. @param {Plugin[]} plugins @returns {Row[]} */
export function listRows(plugins) {
  const writers = new Map(plugins.filter(({ writes }) => writes).map((each) => [each.id, each]));
  const known = new Set(Object.values(GROUPS).flatMap((offers) => offers.map(({ id }) => id)));
  const others = [...writers.values()]
    .filter(({ id }) => !known.has(id))
    .map(({ id, summary }) => ({ id, title: summary }));
  return Object.entries({ ...GROUPS, [OTHER]: others }).flatMap(([group, offers]) =>
    offers.flatMap((/** @type {Offer} */ offer) => {
      const plugin = writers.get(offer.format ?? offer.id);
      const extension = plugin?.extensions?.[0];
      return plugin && extension ? { ...offer, group, plugin, extension } : [];
    }),
  );
}
