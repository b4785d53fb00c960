/* Makes the map of a project. It keeps the last kit and the last map, which most changes share. */
import { buildKit, recipe } from "./jobs.js";
import { loadPicture } from "./sheet.js";
/** @import { Link } from "../sync/link.js" */
/** @import { Kit, Placed } from "./jobs.js" */
/** @import { SheetRecord } from "./sheet.js" */
/** @import { Project } from "./work.js" */

/**
 * @typedef {{name: string, width: number, height: number, image: HTMLImageElement, placed: Placed[]}} Drawn
 * @typedef {{maps: Drawn[], warnings: string[], params: ReturnType<typeof recipe>}} Made
 */

const MOST_CELL_PIXELS = 48;
const MOST_PIXELS_ACROSS = 4096;

export class Maker {
  /** @type {Kit | undefined} */
  kit;
  /** What the kit was built from, and the same for the map. @type {unknown[]} */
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
   * @param {Project} project @param {SheetRecord} sheet @param {AbortSignal} signal
   * @returns {Promise<Made>}
   */
  async make(project, sheet, signal) {
    const { state, options, pictures, seed, size, edits } = project;
    const { tileWidth, tileHeight } = sheet;
    const source = [
      JSON.stringify([state, options, tileWidth, tileHeight]),
      ...Object.values(pictures),
    ];
    if (!this.kit || source.some((part, i) => part !== this.#source[i])) {
      this.kit = await buildKit(this.#link, project, sheet, signal);
      this.#source = source;
      this.#made = undefined;
    }
    const { kit } = this;
    const wanted = JSON.stringify([seed, size, edits]);
    if (this.#made && wanted === this.#recipe) return this.#made;

    const params = recipe(project, kit);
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
    const made = { maps, params, warnings: [...kit.warnings, ...result.warnings] };
    if (kit === this.kit) [this.#made, this.#recipe] = [made, wanted];
    return made;
  }
}
