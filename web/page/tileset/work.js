/* What the user has made, its history, and where in it they are. It outlasts the mode. */
import { newSeed } from "../create/generate.js";
import { Emitter } from "../sync/emitter.js";
import { report } from "../ui/toast.js";
import { Sheet, loadPicture } from "./sheet.js";
import { keep, recall } from "./storage.js";
/** @import { SheetRecord } from "./sheet.js" */

/**
 * @typedef {{map?: string, element: string, number: number, x?: number, y?: number,
 *   remove?: boolean}} Edit An entry of the generator's `edits`.
 * @typedef {object} Project
 * @property {{tilesets: SheetRecord[]} & Record<string, any>} state A session-editor-state.json.
 * @property {Record<string, string>} pictures In base64, by the state's file names.
 * @property {Record<string, any>} options The generator's.
 * @property {number} seed
 * @property {{width?: number, height?: number}} size
 * @property {Edit[]} edits
 *
 * @typedef {object} Place
 * @property {string} view "sheet" or "map".
 * @property {number} sheet
 * @property {string} page
 * @property {number} [item] The element, spot or animation that is open on the page.
 * @property {string} layer What a click makes of an element's tile; "" takes it out.
 * @property {{group: string, slot: number}} [armed] The role that the next tile gets.
 */

const MOST_UNDOS = 100;

/** @returns {Project} */
export const emptyProject = () => ({
  state: { tilesets: [] },
  pictures: {},
  options: {},
  seed: newSeed(),
  size: {},
  edits: [],
});

/** The pictures' bytes are shared. @param {Project} project @returns {Project} */
const copy = ({ pictures, ...rest }) => ({ ...structuredClone(rest), pictures: { ...pictures } });

/** Emits `change` when the project does, and `render` when the controls are out of date. */
export class Work extends Emitter {
  project = emptyProject();
  /** @type {Place} */
  place = { view: "sheet", sheet: 0, page: "elements", layer: "collisions" };
  /** How many changes are yet to be stored. */
  unsaved = 0;
  /** @type {Project[]} */
  past = [];
  /** @type {Project[]} */
  future = [];
  /** @type {Map<string, HTMLImageElement>} */
  #images = new Map();
  /** @type {unknown} */
  #typing;

  static async load() {
    const work = new Work();
    const stored = await recall();
    if (stored) await work.#decode((work.project = stored).pictures);
    return work;
  }

  get sheet() {
    const record = this.project.state.tilesets[this.place.sheet];
    const image = record && this.#images.get(this.project.pictures[record.filename]);
    return image && new Sheet(record, image);
  }

  /** @param {Partial<Place>} place */
  go(place) {
    Object.assign(this.place, { armed: undefined }, place);
    this.#typing = undefined;
    this.emit("render");
  }

  /** @param {(project: Project) => unknown} alter @param {Partial<Place>} [place] */
  change(alter, place) {
    this.#remember();
    alter(this.project);
    this.#store();
    this.go({ armed: this.place.armed, ...place });
  }

  /**
   * A change that its control shows already. A run of them from one control is undone as one.
   * @param {unknown} control @param {(project: Project) => unknown} alter
   */
  type(control, alter) {
    if (this.#typing !== control) this.#remember();
    this.#typing = control;
    alter(this.project);
    this.#store();
  }

  /** Takes new sheets. @param {Partial<Project>} parts @param {number} sheet The one to show. */
  async adopt(parts, sheet) {
    await this.#decode(parts.pictures ?? {});
    const place = { view: "sheet", sheet, page: "elements", item: undefined, armed: undefined };
    this.change((project) => Object.assign(project, parts), place);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {Project[]} from @param {Project[]} to */
  #travel(from, to) {
    const project = from.pop();
    if (!project) return;
    to.push(this.project);
    this.project = project;
    this.#store();
    const { sheet, armed } = this.place;
    this.go({ sheet: project.state.tilesets[sheet] ? sheet : 0, armed });
  }

  #remember() {
    this.past = [...this.past.slice(1 - MOST_UNDOS), copy(this.project)];
    this.future = [];
  }

  #store() {
    this.unsaved++;
    keep(this.project)
      .catch(report)
      .finally(() => this.unsaved--);
    this.emit("change");
  }

  /** @param {Project["pictures"]} pictures */
  async #decode(pictures) {
    for (const data of Object.values(pictures))
      if (!this.#images.has(data)) this.#images.set(data, await loadPicture(data));
  }
}
