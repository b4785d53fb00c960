/* What tiles are called on screen. */
import { humanize } from "../ui/dom.js";
/** @import { Catalog } from "./art.js" */

/** @type {Record<string, string>} */
const WAYS = { n: "north", e: "east", s: "south", w: "west", h: "across", v: "down" };
const SETTING = /^(interior|outdoor)-/;

/** A name without the number of its variant. @param {string} name */
export const stemOf = (name) => name.replace(/-\d+$/, "");

/** A hex map's pieces of road and river have no pictures of their own, so a built-in piece stands for them. @param {string} name */
export const standInFor = (name) => name.replace(/^hex-(road|river)(-[nsew]+)*$/, "$1-h");

/** @param {Catalog} catalog @param {string} name */
export function pieceLabel(catalog, name) {
  if (!catalog.tiles.has(name)) return name.replace(/^\d+:(\d+)$/, "Tile $1");
  return humanize(stemOf(name).replace(SETTING, "")).replace(
    / ([nsewhv]|[ns][ew])$/,
    (_, letters) => `, ${[...letters].map((letter) => WAYS[letter]).join("-")}`,
  );
}

/** Every piece of a road is just "Road", and of a bed "Bed". @param {Catalog} catalog @param {string} name */
export function tileLabel(catalog, name) {
  const tile = catalog.tiles.get(standInFor(name));
  const family = tile?.family ?? tile?.prop?.name;
  if (family) return humanize(family.replace(SETTING, ""));
  return isShore(catalog, name) ? "Shore" : pieceLabel(catalog, name);
}

/** @param {Catalog} catalog @param {string} name */
export const isShore = (catalog, name) => Boolean(catalog.tiles.get(name)?.shore);

/** Only a roof's pieces join no network. @param {Catalog} catalog @param {string} name */
export function isRoof(catalog, name) {
  const tile = catalog.tiles.get(name);
  return Boolean(tile?.family) && tile?.traits.joins === "none";
}
