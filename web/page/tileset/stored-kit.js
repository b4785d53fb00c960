/* One of the daemon's kits, with the project that shows it. Changes show at once and are sent as
 * ops. Others' changes are read when none of ours is waiting. */
import { Emitter } from "../sync/emitter.js";
import { diff } from "./diff.js";
import { loadPicture } from "./sheet.js";
/** @import { Link } from "../sync/link.js" */
/** @import { Project } from "./work.js" */

/** A copy of what ops change, as the daemon would store it. @param {Project} project */
export const contentOf = ({ state, options, seed, size, edits }) =>
  JSON.parse(JSON.stringify({ state, options, seed, size, edits }));

/** Emits `idle` when no change waits any more, and `refused` with the error of one that failed. */
export class StoredKit extends Emitter {
  canUndo = false;
  canRedo = false;
  /** The revision that `#sent` is, once our changes are answered; NaN if it is none. */
  #revision = NaN;
  /** @type {{content: object, pictures: Project["pictures"]}} */
  #sent;
  /** @type {Set<Promise<unknown>>} */
  #waiting = new Set();
  #changes = 0;
  /** Pictures in base64, by their hashes. @type {Map<string, string>} */
  #pictures = new Map();
  /** The same, decoded, by their base64. @type {Map<string, HTMLImageElement>} */
  #images = new Map();
  #link;

  /** @param {Link} link @param {string} id @param {Project} project What shows until it is read. */
  constructor(link, id, project) {
    super();
    this.#link = link;
    this.id = id;
    this.project = project;
    this.#sent = { content: contentOf(project), pictures: {} };
  }

  get isSaving() {
    return this.#waiting.size > 0;
  }

  /** @param {number} latest The daemon's revision. */
  isBehind(latest) {
    return this.#revision !== latest;
  }

  /** @param {string} filename */
  imageOf(filename) {
    return this.#images.get(this.project.pictures[filename]);
  }

  /** @param {Project["pictures"]} pictures */
  async decode(pictures) {
    for (const data of Object.values(pictures))
      if (!this.#images.has(data)) this.#images.set(data, await loadPicture(data));
  }

  /**
   * Sends what has changed in the project. Gives the revision that this made, if it made one.
   * @param {string} [run] Changes in a row with the same run are undone as one.
   * @returns {Promise<number | undefined>}
   */
  async save(run) {
    const content = contentOf(this.project);
    const ops = diff(this.#sent.content, content);
    if (!ops.length) return undefined;
    const added = Object.entries(this.project.pictures).filter(
      ([name, data]) => this.#sent.pictures[name] !== data,
    );
    this.#sent = { content, pictures: { ...this.project.pictures } };
    [this.canUndo, this.canRedo] = [true, false];
    /** @param {{revision: number}} result */
    const made = ({ revision }) => {
      this.#revision = revision === this.#revision + 1 ? revision : NaN;
      return revision;
    };
    /** @param {unknown} error */
    const refused = (error) => {
      this.#revision = NaN;
      this.emit("refused", error);
      return undefined;
    };
    const params = { kit: this.id, ops, run, pictures: Object.fromEntries(added) };
    return this.#track(this.#link.edit("kit.apply", params).then(made, refused));
  }

  /** @param {"undo" | "redo"} action @param {number} [revision] @returns {Promise<{kept: number}>} */
  revert(action, revision) {
    const answer = this.#link.edit(`kit.${action}`, { kit: this.id, revision });
    return this.#track(answer.finally(() => (this.#revision = NaN)));
  }

  /** Waits until the daemon has answered every change. */
  async saved() {
    while (this.isSaving) await Promise.allSettled(this.#waiting);
  }

  /**
   * Reads the kit, and replaces the project if it differs. A read that a change has overtaken is dropped.
   * @param {() => boolean} [mayReplace] Asked at the last moment.
   */
  async read(mayReplace = () => true) {
    const changes = this.#changes;
    const { content, revision, canUndo, canRedo, pictures } = await this.#fetch();
    await this.decode(pictures);
    if (changes !== this.#changes || !mayReplace()) return;
    const differs =
      diff(this.#sent.content, contentOf(content)).length > 0 ||
      Object.keys(pictures).some((name) => pictures[name] !== this.#sent.pictures[name]);
    [this.#revision, this.canUndo, this.canRedo] = [revision, canUndo, canRedo];
    if (!differs) return;
    this.project = { ...contentOf(content), pictures };
    this.#sent = { content: contentOf(content), pictures: { ...pictures } };
  }

  /** The result of `kit.get` with its pictures, which are fetched only when one is new. */
  async #fetch() {
    const get = (/** @type {boolean} */ withPictures) =>
      this.#link.call("kit.get", { kit: this.id, withPictures });
    let result = await get(false);
    if (!Object.values(result.content.pictures).every((hash) => this.#pictures.has(hash)))
      result = await get(true);
    const pictures = Object.entries(result.content.pictures).map(([name, hash]) => {
      if (!this.#pictures.has(hash)) this.#pictures.set(hash, result.pictures[name]);
      return [name, this.#pictures.get(hash)];
    });
    return { ...result, pictures: Object.fromEntries(pictures) };
  }

  /** @template T @param {Promise<T>} answer */
  #track(answer) {
    const done = answer.finally(() => {
      this.#waiting.delete(done);
      if (!this.isSaving) this.emit("idle");
    });
    this.#changes++;
    this.#waiting.add(done);
    return done;
  }
}
