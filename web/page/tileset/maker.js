/* Makes the map of a project. It keeps the last build and the last map, which most changes share. */
import { buildKit, recipe } from "./jobs.js";
import { loadPicture } from "./sheet.js";
/** @import { Link } from "../sync/link.js" */
/** @import { Build, Placed } from "./jobs.js" */
/** @import { Edit, Project } from "./work.js" */

/**
 * @typedef {{name: string, width: number, height: number, image: HTMLImageElement, placed: Placed[]}} Drawn
 * @typedef {{index: number, edit: Edit, reason: string}} Skipped A hand edit that does not fit.
 * @typedef {{maps: Drawn[], warnings: string[], skipped: Skipped[], params: ReturnType<typeof recipe>}} Made
 */

const MOST_CELL_PIXELS = 48;
const MOST_PIXELS_ACROSS = 4096;

/** Skipped hand edits have a list of their own. @param {{warnings: string[]}} result */
export const otherWarnings = ({ warnings }) =>
  warnings.filter((text) => !/the edit that .* was skipped/s.test(text));

export class Maker {
  /** @type {Build | undefined} */
  build;
  /** What that was built from, and the same for the map. @type {unknown[]} */
  #source = [];
  #recipe = "";
  /** @type {Made | undefined} */
  #made;
  #link;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  /**
   * @param {Project} project @param {AbortSignal} signal
   * @returns {Promise<Made>}
   */
  async make(project, signal) {
    const { state, options, pictures, size } = project;
    const tileWidth = Math.max(...state.tilesets.map((sheet) => sheet.tileWidth));
    const source = [JSON.stringify([state, options]), ...Object.values(pictures)];
    if (!this.build || source.some((part, i) => part !== this.#source[i])) {
      this.build = await buildKit(this.#link, project, signal);
      this.#source = source;
      this.#made = undefined;
    }
    const { build } = this;
    const wanted = JSON.stringify([project.seed, size, project.edits]);
    if (this.#made && wanted === this.#recipe) return this.#made;

    const params = recipe(project, build);
    const across = Math.max(size.width ?? 1, size.height ?? 1);
    const scale = Math.min(tileWidth, MOST_CELL_PIXELS, Math.ceil(MOST_PIXELS_ACROSS / across));
    const job = {
      ...params,
      options: { ...params.options, reportElements: true },
      outputs: [{ path: "preview/", format: "tile-png", options: { scale } }],
    };
    const result = await this.#link.call("map.generate", job, { signal });
    /** @type {Placed[]} */
    const placed = result.report.elements;
    const pngs = result.files.filter((/** @type {any} */ { path }) => path.endsWith(".png"));
    /** @param {Drawn} map @param {number} i */
    const draw = async ({ name, width, height }, i) => ({
      ...{ name, width, height },
      image: await loadPicture(pngs[i].data),
      placed: placed.filter(({ map }) => map === name),
    });
    const maps = await Promise.all(result.maps.map(draw));
    /** @type {Skipped[]} */
    const skipped = (result.report.skippedEdits ?? []).map((/** @type {Skipped} */ entry) => ({
      ...entry,
      edit: params.options.edits[entry.index],
    }));
    const warnings = [...build.warnings, ...otherWarnings(result)];
    const made = { maps, params, skipped, warnings };
    if (build === this.build) [this.#made, this.#recipe] = [made, wanted];
    return made;
  }
}
