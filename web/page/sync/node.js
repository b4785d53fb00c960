/* One node's layers and cells, as `node.get` gives them and notifications change them. */
import { Emitter } from "./emitter.js";
import { Plane, cellRect, nameOf } from "./plane.js";
/** @import { Point, Rect, Runs } from "./plane.js" */
/** @import { Replica } from "./replica.js" */

/**
 * @typedef {Rect & {id: string, name: string, parent?: string | null, kind?: string,
 *   environ?: string, lock?: {requires?: string, open?: boolean}, start?: Point,
 *   tilesets?: string[], story?: string, origin?: Record<string, any>, scale?: string,
 *   lit?: boolean, details?: string, aligned?: number, collisions?: string,
 *   projection?: import("../map/projection.js").Layout}} NodeRecord
 * @typedef {{scale: string, feet: number, stepSeconds: number, lineOfSight: boolean,
 *   lit: boolean}} Rules How play goes on a node, whether its record says so or the daemon guesses.
 * @typedef {{name: string, order?: number, group?: string, kind?: string, visible?: boolean,
 *   locked?: boolean, opacity?: number, meaning?: string, collisions?: string,
 *   picture?: Rect & {cellWidth: number, cellHeight: number, asset: string}}} LayerRecord
 * @typedef {object} Layer A layer, with what it inherits from its groups.
 * @property {string} id
 * @property {LayerRecord} record
 * @property {Plane} paint
 * @property {number} depth
 * @property {boolean} holdsTiles
 * @property {boolean} shown
 * @property {boolean} locked
 * @property {number} opacity
 * @typedef {{note?: string, poi?: string, discoverable?: boolean, discovered?: boolean,
 *   span?: number}} CellRecord
 * @typedef {{kind: string, x?: number, y?: number, rects?: number[][], points?: number[][]} &
 *   Record<string, any>} FeatureRecord
 * @typedef {{path: string[], value?: any} & Partial<Runs>} Item
 */

const RECORD_TABLES = /** @type {const} */ (["tiles", "cells", "sites", "entries", "features"]);

/** Reads a cell's name, such as "3,4". @param {string} name @returns {Point} */
export function parseCell(name) {
  const [x, y] = name.split(",").map(Number);
  return { x, y };
}

/** Emits `change` with `{table, area}`. Without an area any cell may differ, and without a table anything. */
export class MapNode extends Emitter {
  /** Bottom first. @type {Layer[]} */
  layers = [];
  /** @type {Map<string, {meaning?: string, glyph?: string, art?: string, traits?: object}>} */
  tiles = new Map();
  /** By "X,Y". @type {Map<string, CellRecord>} */
  cells = new Map();
  /** @type {Map<string, Record<string, any>>} */
  sites = new Map();
  /** @type {Map<string, Point>} */
  entries = new Map();
  /** By id. Players get only what they know of. @type {Map<string, FeatureRecord>} */
  features = new Map();
  /** `updateRules` keeps them current. @type {Rules | undefined} */
  rules;
  links = this.#plane("links");
  revealed = this.#plane("revealed");
  sight = this.#plane("sight");
  /** Guessed tiles whose layer only the daemon can tell. It is drawn on top. */
  sketch = this.#plane("paint");
  /** @type {Map<string, LayerRecord>} */
  #layerRecords = new Map();
  /** @type {Map<string, Plane>} */
  #paints = new Map();
  /** What the rules followed from when they were last asked for. */
  #rulesBasis = "";

  /** @param {NodeRecord} record */
  constructor(record) {
    super();
    this.id = record.id;
    /** Its name, parent and bounds. */
    this.record = record;
  }

  /** The shown tiles on a cell, bottom first. @param {Point} at */
  stack({ x, y }) {
    return this.layers
      .filter((layer) => layer.shown && layer.paint.get(x, y))
      .map((layer) => ({ layer, name: nameOf(layer.paint.get(x, y)) }));
  }

  /** The id of the node or site that a cell leads to, or "". @param {Point} at */
  linkAt({ x, y }) {
    return nameOf(this.links.get(x, y));
  }

  /** Becomes what a result of `node.get` says. @param {any} result */
  fill(result) {
    /** @type {Item[]} */
    const items = [
      { path: ["links"], ...result.links },
      { path: ["revealed"], ...result.revealed },
      { path: ["sight"], ...result.sight },
    ];
    for (const { id, paint, ...value } of result.layers)
      items.push({ path: ["layers", this.id, id], value }, { path: ["paint", "", id], ...paint });
    for (const { id, ...value } of result.features ?? [])
      items.push({ path: ["features", this.id, id], value });
    for (const table of RECORD_TABLES.filter((each) => each !== "features"))
      for (const [name, value] of Object.entries(result[table] ?? {}))
        items.push({ path: [table, this.id, name], value });
    this.rules = result.rules;
    this.take(items, true);
    return this;
  }

  /**
   * Asks for the rules again if this node's record, one above it or the watch has changed. Returns
   * whether they differ.
   * @param {Replica} replica
   */
  async updateRules(replica) {
    const basis = JSON.stringify([replica.trail(this.id), replica.clock?.watch]);
    if (basis === this.#rulesBasis) return false;
    this.#rulesBasis = basis;
    try {
      const { rules } = await replica.call("node.get", {
        node: this.id,
        area: cellRect(this.record),
      });
      if (basis !== this.#rulesBasis || JSON.stringify(rules) === JSON.stringify(this.rules))
        return false;
      this.rules = rules;
    } catch {
      // The node or the link has gone, which is reported elsewhere. The next change asks again.
      this.#rulesBasis = "";
      return false;
    }
    this.emit("change", { table: "rules" });
    return true;
  }

  /** @param {Item[]} items @param {boolean} afresh Forget everything first. */
  take(items, afresh) {
    if (afresh) {
      for (const table of RECORD_TABLES) this[table].clear();
      for (const plane of [this.links, this.revealed, this.sight, ...this.#paints.values()])
        plane.clear();
      this.#layerRecords.clear();
    }
    const tables = new Set(items.filter((item) => !item.rows).map((item) => item.path[0]));
    for (const item of items) this.#takeItem(item);
    if (afresh || tables.has("layers")) this.layers = this.#listLayers();
    if (afresh) this.emit("change", {});
    else for (const table of tables) this.emit("change", { table });
  }

  /** @param {Item} item */
  #takeItem({ path: [table, , name], value, palette = [], rows = [] }) {
    if (table === "links" || table === "revealed" || table === "sight")
      return this[table].take({ palette, rows });
    if (table === "paint") return this.#paint(name).take({ palette, rows });
    const known = RECORD_TABLES.find((each) => each === table);
    /** @type {Map<string, any> | undefined} */
    const records = table === "layers" ? this.#layerRecords : known && this[known];
    if (value) records?.set(name, value);
    else records?.delete(name);
  }

  /** @param {string} table */
  #plane(table) {
    return new Plane((area) => this.emit("change", { table, area }));
  }

  /** @param {string} id */
  #paint(id) {
    const plane = this.#paints.get(id) ?? this.#plane("paint");
    this.#paints.set(id, plane);
    return plane;
  }

  /** @param {Layer} [group] @returns {Layer[]} */
  #listLayers(group) {
    return [...this.#layerRecords]
      .filter(([, record]) => record.group === group?.id)
      .sort(([, a], [, b]) => (a.order ?? 0) - (b.order ?? 0))
      .flatMap(([id, record]) => {
        const layer = {
          id,
          record,
          paint: this.#paint(id),
          depth: group ? group.depth + 1 : 0,
          holdsTiles: !record.kind,
          shown: (group?.shown ?? true) && record.visible !== false,
          locked: Boolean(group?.locked || record.locked),
          opacity: (group?.opacity ?? 1) * (record.opacity ?? 1),
        };
        return record.kind ? [layer, ...this.#listLayers(layer)] : [layer];
      });
  }
}
