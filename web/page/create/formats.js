/* The bundled formats in a user's words. Any other plugin is described by its own summary. */
/** @import { Plugin } from "./placement.js" */

/**
 * In the order in which they are offered. `omit` has the options that another row, or another
 * option, already covers.
 * @type {Record<string, {title: string, text?: string, omit?: string[]}>}
 */
const FORMATS = {
  "art-png": {
    title: "Picture",
    text: "The map as the editor shows it",
    omit: ["theme", "glyphs"],
  },
  key: { title: "Key", text: "The story and each room's text, notes and ways out" },
  "tile-png": {
    title: "Picture as in Tiled",
    text: "With objects and image layers, and no names",
  },
  "glyph-png": { title: "Glyph picture", text: "A coloured character for each cell" },
  "art-svg": {
    title: "Scalable drawing",
    text: "As the editor shows it, sharp at any size",
    omit: ["theme", "glyphs"],
  },
  "tile-svg": { title: "Drawing as in Tiled", text: "Tiled's look, for a drawing program" },
  "glyph-svg": { title: "Scalable glyphs", text: "The characters as text, sharp at any size" },
  uvtt: {
    title: "Virtual tabletop",
    text: "Universal VTT: a picture with its walls, doors and lights",
    omit: ["renderer"],
  },
  "tiled-tmx": { title: "Tiled map", text: "To edit in Tiled, with its tilesets" },
  "tiled-json": { title: "Tiled map in JSON", text: "For Phaser, Reldens and other game engines" },
  gemap: {
    title: "GlyphWeave map",
    text: "One level, for any version",
    omit: ["reading", "limits"],
  },
  "gemap-v3": {
    title: "GlyphWeave archive",
    text: "Version 3, which holds several levels",
    omit: ["reading", "limits"],
  },
  text: { title: "Plain text", text: "A character for each cell" },
  ascii: { title: "Text grid or spreadsheet" },
  picture: { title: "Picture, turned into glyphs", omit: ["themeId"] },
};

/** @param {Plugin} plugin */
export const describeFormat = ({ id, summary }) =>
  Object.hasOwn(FORMATS, id) ? FORMATS[id] : { title: summary };

/** Returns them in the order in which they are offered. @param {Plugin[]} plugins */
export function sortFormats(plugins) {
  const ids = Object.keys(FORMATS);
  const place = (/** @type {Plugin} */ { id }) => (ids.includes(id) ? ids.indexOf(id) : ids.length);
  return plugins.toSorted((a, b) => place(a) - place(b) || a.id.localeCompare(b.id));
}
