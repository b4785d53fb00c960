/* What the GM's toolbar, panel and tools share. */
import { Emitter } from "../../sync/emitter.js";
/** @import { Scene } from "../scene.js" */
/** @import { Table } from "../table.js" */

/** Emits `change` after each `set`. */
export class Desk extends Emitter {
  /** "walk", "reveal", "hide", "teleport", "place", or "key" while the key draws on the map. */
  tool = "walk";
  /** What the fog tools cover: "brush", "rectangle" or "room". */
  shape = "brush";
  /** The marker that the next click places. */
  placing = "";
  /** Whether the map shows what players see. */
  previewing = false;
  /** The GM's own, which the preview takes away. @type {Scene | undefined} */
  scene;

  /** @param {Table} table */
  constructor(table) {
    super();
    this.table = table;
  }

  /** @param {Partial<Desk>} fields */
  set(fields) {
    Object.assign(this, fields);
    this.emit("change");
  }

  /** @param {string} tool @param {string} [placing] */
  use(tool, placing = "") {
    this.set({ tool, placing, previewing: false });
  }
}
