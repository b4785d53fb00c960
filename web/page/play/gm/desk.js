/* What the GM's toolbar, panel and tools share. */
import { Emitter } from "../../sync/emitter.js";
import { AIDS } from "../aids.js";
/** @import { Scene } from "../scene.js" */
/** @import { Table } from "../table.js" */

/** @param {string} tool */
const isAid = (tool) => AIDS.some(({ value }) => value === tool);

/** Emits `change` after each `set`. */
export class Desk extends Emitter {
  /** "walk", "reveal", "hide", "teleport", "place", an aid, or "key" while the key draws on the map. */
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
    // A ping puts itself down.
    table.on("aid", () => !table.aid && isAid(this.tool) && this.use("walk"));
  }

  /** @param {Partial<Desk>} fields */
  set(fields) {
    Object.assign(this, fields);
    this.table.useAid(isAid(this.tool) ? this.tool : "");
    this.emit("change");
  }

  /** @param {string} tool @param {string} [placing] */
  use(tool, placing = "") {
    this.set({ tool, placing, previewing: false });
  }
}
