/* What a map's tiles mean and do, from the catalog and the map's own definitions. */
/** @import { MapNode, Layer } from "../sync/node.js" */
/** @import { Point } from "../sync/plane.js" */
/** @import { App } from "./app.js" */

/**
 * @typedef {object} Traits
 * @property {string} crossing
 * @property {number} moveCost
 * @property {boolean} blocksSight
 * @property {number} lightRadius
 * @property {string} [lightColor]
 * @property {boolean} hiddenUntilFound
 * @property {string} [joins]
 */

/**
 * A layer's meaning comes before its tiles' own.
 * @param {App["catalog"]} catalog @param {MapNode | undefined} node @param {string} name @param {Layer} [layer]
 * @returns {{meaning: string, traits: Traits}}
 */
export function tileFacts(catalog, node, name, layer) {
  const [own, builtIn] = [node?.tiles.get(name), catalog.tiles.get(name)];
  const stated = layer?.record.meaning ?? own?.meaning;
  const meaning = stated ?? builtIn?.meaning ?? "none";
  const usual = builtIn?.meaning === meaning ? builtIn.traits : catalog.meanings[meaning];
  return { meaning, traits: layer?.record.meaning ? usual : { ...usual, ...own?.traits } };
}

/** Each shown tile on a cell, bottom first. @param {App["catalog"]} catalog @param {MapNode} node @param {Point} at */
export const factsAt = (catalog, node, at) =>
  node
    .stack(at)
    .map(({ layer, name }) => ({ layer, name, ...tileFacts(catalog, node, name, layer) }));
