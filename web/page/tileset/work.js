/* The daemon's kits, the one that is open, and where in it the user is. It outlasts the mode. */
import { Emitter } from "../sync/emitter.js";
import { isRefusal, randomId } from "../sync/link.js";
import { report, toast } from "../ui/toast.js";
import { Sheet } from "./sheet.js";
import { StoredKit, contentOf } from "./stored-kit.js";
/** @import { Link } from "../sync/link.js" */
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
 *
 * @typedef {{kit: string, name: string, revision: number, time: number, sheets: number,
 *   deleted: boolean}} KitEntry As `kit.list` gives it.
 */

/** The list of a sheet that each page shows. @type {Record<string, string>} */
const LISTS = { elements: "elements", spots: "spots", animations: "tileAnimations" };
const FIRST_PAGE = { view: "sheet", sheet: 0, page: "elements", item: undefined, armed: undefined };

/** @returns {Project} */
const emptyProject = () => ({
  state: { tilesets: [] },
  pictures: {},
  options: {},
  seed: 0,
  size: {},
  edits: [],
});

/** What a dialog or a menu does rests on the project as it was, so others' changes wait for it. */
const isAsking = () => Boolean(document.querySelector("dialog[open], [role=menu]:popover-open"));

/** The same sheet and item in a project that has changed. @param {Place} place @param {Project} old @param {Project} next */
function findPlace({ sheet, page, item, armed }, old, next) {
  const record = old.state.tilesets[sheet];
  const index = next.state.tilesets.findIndex(({ filename }) => filename === record?.filename);
  if (index < 0) return { sheet: 0, item: undefined };
  if (item === undefined) return { sheet: index, armed };
  /** @type {{name?: string}[][]} */
  const [before, after] = [record, next.state.tilesets[index]].map(
    (each) => each[LISTS[page]] ?? [],
  );
  const isIt = (/** @type {{name?: string}} */ each) => each?.name === before[item]?.name;
  const moved = isIt(after[item]) ? item : after.findIndex(isIt);
  // In a list of the same length it has been renamed.
  const found = moved < 0 && before.length === after.length ? item : moved;
  return found < 0 ? { sheet: index, item: undefined } : { sheet: index, item: found, armed };
}

/**
 * Emits `change` when the project does, `render` when the controls are out of date, and `kits` when
 * the list or the history is. `deleted` has the entry of the open kit once that is gone, and
 * `refused` the kit and the error of a change that was not saved.
 */
export class Work extends Emitter {
  /** @type {Place} */
  place = { ...FIRST_PAGE, layer: "collisions" };
  /** By their ids. @type {Map<string, KitEntry>} */
  kits = new Map();
  /** @type {StoredKit | undefined} */
  kit;
  /** Its entry, which outlasts its deletion. @type {KitEntry | undefined} */
  #entry;
  #blank = emptyProject();
  /** The kit that is being opened. @type {StoredKit | undefined} */
  #opening;
  /** @type {{control: unknown, run: string} | undefined} */
  #typing;
  #following = Promise.resolve();
  #link;

  /** @param {Link} link */
  constructor(link) {
    super();
    this.#link = link;
  }

  /** Opens a kit, by default this tab's last, and from now on follows the daemon. @param {string | null} [id] */
  async start(id = sessionStorage.getItem("kit")) {
    await this.#subscribe();
    this.#link.on("kit.changed", (entry) => (this.#note(entry), this.#follow()));
    this.#link.on("open", () => this.#subscribe().then(() => this.#follow(), report));
    for (const type of ["close", "toggle"]) addEventListener(type, () => this.#follow(), true);
    await (id && this.kits.has(id) ? this.open(id) : this.#openLatest());
  }

  get project() {
    return this.kit?.project ?? this.#blank;
  }

  /** Of the open kit. */
  get name() {
    return this.#entry?.name ?? "";
  }

  get sheet() {
    const record = this.project.state.tilesets[this.place.sheet];
    const image = record && this.kit?.imageOf(record.filename);
    return image && new Sheet(record, image);
  }

  /** @param {string} id */
  async open(id) {
    const kit = (this.#opening = new StoredKit(this.#link, id, emptyProject()));
    kit.on("idle", () => this.#follow());
    kit.on("refused", (error) => this.emit("refused", { kit, error }));
    try {
      await kit.read();
      if (kit === this.#opening) this.#show(kit);
    } finally {
      if (kit === this.#opening) this.#opening = undefined;
    }
    this.#follow();
  }

  /** Makes a kit and opens it. @param {string} [name] @param {Project} [project] */
  async create(name, project) {
    const params = { name, content: project && contentOf(project), pictures: project?.pictures };
    await this.open((await this.#link.edit("kit.create", params)).kit);
  }

  /** @param {Partial<Place>} place */
  go(place) {
    Object.assign(this.place, { armed: undefined }, place);
    this.#typing = undefined;
    this.emit("render");
  }

  /**
   * Returns a function that takes back this very change, whatever has followed it.
   * @param {(project: Project) => unknown} alter @param {Partial<Place>} [place]
   */
  change(alter, place) {
    const { kit } = this;
    alter(this.project);
    const saving = kit?.save();
    this.emit("change");
    this.go({ armed: this.place.armed, ...place });
    return async () => {
      const revision = await saving;
      if (kit && revision) await this.#revert(kit, "undo", revision);
    };
  }

  /**
   * A change that its control shows already. A run of them from one control is undone as one.
   * @param {unknown} control @param {(project: Project) => unknown} alter
   */
  type(control, alter) {
    if (this.#typing?.control !== control) this.#typing = { control, run: randomId(6) };
    alter(this.project);
    this.kit?.save(this.#typing?.run);
    this.emit("change");
  }

  /** Takes new sheets. The first ones make a kit. @param {Partial<Project>} parts @param {number} sheet The one to show. */
  async adopt({ pictures, ...parts }, sheet) {
    if (!this.kit) {
      const made = await this.#link.edit("kit.create", { content: parts, pictures });
      return this.open(made.kit);
    }
    await this.kit.decode(pictures ?? {});
    const alter = (/** @type {Project} */ project) =>
      Object.assign(project, parts, pictures && { pictures });
    this.change(alter, { ...FIRST_PAGE, sheet });
  }

  /** Takes back this tab's latest change, or its latest undo. @param {"undo" | "redo"} action */
  async step(action) {
    // Nothing would show, and each further try would take back more later on.
    if (this.#link.state !== "open") return toast(`You can ${action} once the link is back.`);
    try {
      if (this.kit) await this.#revert(this.kit, action);
    } catch (error) {
      if (!isRefusal(error, "not-found")) throw error;
    }
  }

  /** Waits until the daemon has every change, and the project shows what it has. */
  async saved() {
    await this.kit?.saved();
    await this.#follow();
  }

  /** @param {StoredKit} kit @param {"undo" | "redo"} action @param {number} [revision] */
  async #revert(kit, action, revision) {
    this.#typing = undefined;
    const { kept } = await kit.revert(action, revision);
    if (kept) toast("What has been changed since was left as it is.");
  }

  async #subscribe() {
    const { kits } = await this.#link.call("kit.subscribe");
    const gone = [...this.kits.values()].map((entry) => ({ ...entry, deleted: true }));
    for (const entry of [...gone, ...kits]) this.#note(entry);
  }

  /** @param {KitEntry} entry */
  #note(entry) {
    if (entry.kit === this.kit?.id) this.#entry = entry;
    if (entry.deleted) this.kits.delete(entry.kit);
    else this.kits.set(entry.kit, entry);
  }

  /** @param {StoredKit | undefined} kit */
  #show(kit) {
    this.kit = kit;
    this.#entry = kit && this.kits.get(kit.id);
    sessionStorage.setItem("kit", kit?.id ?? "");
    this.go(FIRST_PAGE);
    this.emit("change");
  }

  async #openLatest() {
    const latest = [...this.kits.values()].sort((a, b) => a.time - b.time).at(-1);
    if (latest) await this.open(latest.kit);
  }

  #follow() {
    this.#following = this.#following
      .then(() => this.#catchUp())
      // A kit that has gone is noticed by its entry.
      .catch((error) => void (isRefusal(error, "not-found") || report(error)))
      .then(() => this.emit("kits"));
    return this.#following;
  }

  async #catchUp() {
    const { kit, project } = this;
    const isFree = () => kit === this.kit && !kit?.isSaving && !this.#opening && !isAsking();
    const entry = kit && this.kits.get(kit.id);
    if (!isFree()) return;
    if (!entry) {
      if (kit) this.emit("deleted", this.#entry);
      if (kit) this.#show(undefined);
      return this.#openLatest();
    }
    if (!kit.isBehind(entry.revision)) return;
    await kit.read(isFree);
    if (kit !== this.kit || kit.project === project) return;
    this.go(findPlace(this.place, project, kit.project));
    this.emit("change");
  }
}
