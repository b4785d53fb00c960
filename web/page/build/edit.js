/* The ops of one stroke, and the guesses that show it until the daemon answers. */
import { isGround } from "../map/cell-shapes.js";
import { armsOf, scatter } from "../map/cells.js";
import { projectionOf } from "../map/projection.js";
import { isRoof, isShore, stemOf } from "../map/tile-names.js";
import { tileFacts } from "../shell/tile-traits.js";
import { cellOf, cellsOf, intersect, nameOf } from "../sync/plane.js";
/** @import { Art } from "../map/art.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Workbench } from "./state.js" */

export class Edit {
  #done = new Set();

  /** @param {Workbench} bench @param {MapNode} node @param {Art} art The tiles' art, whatever the view shows. */
  constructor({ replica, state }, node, art) {
    this.draft = replica.draft();
    this.state = state;
    this.node = node;
    this.projection = projectionOf(node.record);
    this.art = art;
    this.layer = node.layers.find(({ id }) => id === state.layer);
    /** The family whose pieces the daemon picks, if the brush holds one. */
    this.family = state.exact ? undefined : art.catalog.tiles.get(state.tiles[0])?.family;
  }

  /** Does something to each cell of an area that the stroke has not met. @param {Rect} area @param {"paint" | "erase" | "link"} action */
  cover(area, action) {
    for (const at of cellsOf(intersect(area, this.node.record))) {
      if (this.#done.has(`${at.x},${at.y}`)) continue;
      this.#done.add(`${at.x},${at.y}`);
      this[action](at);
    }
  }

  /** The keys of an op that lay the chosen tile. @param {Point} at */
  brush(at) {
    const { tiles, flips, placing, exact } = this.state;
    const tile = tiles[Math.floor(scatter(at.x, at.y) * tiles.length)];
    const above = isRoof(this.art.catalog, tile);
    const over =
      placing === "overlay" || (placing === "auto" && (above || this.#isSeeThrough(tile)));
    const where = { node: this.node.id, layer: this.layer?.id, overlay: over && !this.layer };
    return { ...where, tile, flips: flips || undefined, join: !exact };
  }

  /** @param {Point} at @param {number} [span] */
  paint(at, span) {
    const brush = this.brush(at);
    const top = this.#stack(at).at(-1);
    // One piece of road takes the place of another, and does not pile on it.
    const akin = top && this.#areAlike(top.name, brush.tile) && this.#isSeeThrough(top.name);
    const replaces = akin && brush.overlay && !this.family && this.state.placing === "auto";
    const layer = this.layer ?? (replaces ? top.layer : undefined);
    const overlay = !layer && brush.overlay;
    this.draft.ops.push({ op: "paint", ...brush, ...at, layer: layer?.id, overlay, span });
    if (!layer && !overlay) this.#clear(at);
    const lowest = overlay
      ? undefined
      : this.node.layers.find((each) => each.holdsTiles && each.shown && !each.locked);
    const plane = this.#pieceAt(at) ?? (layer ?? lowest)?.paint ?? this.node.sketch;
    this.draft.guess(plane, at, cellOf({ tile: brush.tile, flips: this.state.flips }));
    for (const near of [at, ...this.projection.neighbours(at)]) this.#guessPiece(near);
  }

  /** Lays a piece of a large prop. @param {Point & {tile: string, flips: number}} piece */
  place({ tile, flips, ...at }) {
    const overlay = !this.layer && this.state.placing !== "replace";
    const where = { node: this.node.id, layer: this.layer?.id, overlay };
    this.draft.ops.push({ op: "paint", ...where, ...at, tile, flips: flips || undefined });
    this.draft.guess(this.layer?.paint ?? this.node.sketch, at, cellOf({ tile, flips }));
  }

  /** @param {Point} at */
  erase(at) {
    const layer = this.layer ?? (this.state.topOnly ? this.#stack(at).at(-1)?.layer : undefined);
    this.draft.ops.push({ op: "erase", node: this.node.id, ...at, layer: layer?.id, join: true });
    if (layer) this.draft.guess(layer.paint, at, 0);
    else this.#clear(at);
  }

  /** @param {Point} at */
  link(at) {
    const to = this.state.region || undefined;
    this.draft.ops.push({ op: to ? "link" : "unlink", node: this.node.id, ...at, to });
    this.draft.guess(this.node.links, at, cellOf(to ?? null));
  }

  /** The plane that has a piece of the brush's family on a cell. @param {Point} at */
  #pieceAt(at) {
    if (!this.family) return undefined;
    return [this.node.sketch, ...this.#stack(at).map(({ layer }) => layer.paint)].find(
      (plane) => this.art.catalog.tiles.get(nameOf(plane.get(at.x, at.y)))?.family === this.family,
    );
  }

  /** Crossings and shores are left for the daemon to find. @param {Point} at */
  #guessPiece(at) {
    const plane = this.#pieceAt(at);
    if (!plane || !this.family || this.projection.hex) return;
    const { tiles, families } = this.art.catalog;
    const network = tiles.get(this.state.tiles[0])?.traits.joins;
    const joins = (/** @type {{name: string}} */ { name }) =>
      network !== "none" && tileFacts(this.art.catalog, this.node, name).traits.joins === network;
    const arms = armsOf(
      this.projection,
      at,
      (near) => this.#pieceAt(near) || this.#stack(near).some(joins),
    );
    this.draft.guess(plane, at, cellOf(families[this.family][arms]));
  }

  /** @param {Point} at */
  #stack(at) {
    return this.node.stack(at).filter(({ layer }) => !layer.locked);
  }

  /** @param {Point} at */
  #clear(at) {
    for (const { layer } of this.#stack(at)) this.draft.guess(layer.paint, at, 0);
    if (this.node.sketch.get(at.x, at.y)) this.draft.guess(this.node.sketch, at, 0);
  }

  /** Whether two tiles are the same, or pieces of one thing. @param {string} a @param {string} b */
  #areAlike(a, b) {
    const { catalog } = this.art;
    const [one, other] = [a, b].map((name) => {
      const tile = catalog.tiles.get(name);
      if (tile?.family) return tile.traits.joins;
      return isShore(catalog, name) ? "shore" : tile?.group === "docks" ? tile.group : stemOf(name);
    });
    return one === other;
  }

  /** @param {string} tile */
  #isSeeThrough(tile) {
    // The corners of a diamond's or a hex's picture are always clear.
    if (!this.projection.square && this.art.sheet?.tiles.has(tile))
      return !isGround(this.projection, this.art, cellOf(tile));
    return this.art.pixels(cellOf(tile), 4).some((value, i) => i % 4 === 3 && value < 240);
  }
}
