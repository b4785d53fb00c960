/* The daemon's part: finding elements, reading states, building the kit and generating from it. */
import { decode, encode } from "../ui/files.js";
/** @import { Link } from "../sync/link.js" */
/** @import { Rect } from "../sync/plane.js" */
/** @import { WireFile } from "../ui/files.js" */
/** @import { Project } from "./work.js" */

/**
 * @typedef {{files: WireFile[], config: string, options: Record<string, any>, warnings: string[]}} Build
 *   What `tileset.build` makes, with the name and content of the config in use.
 * @typedef {{map: string, element: string, number: number, x: number, y: number, width: number,
 *   height: number, frame: Rect, blocked: Rect[]}} Placed `frame` has what is drawn of it, and
 *   `blocked` what cannot be walked on. Both count from its `x` and `y`.
 */

export const STATE_FILE = "session-editor-state.json";
export const MANIFEST_FILE = "mapwright-kit.json";

/** @param {string} path @param {unknown} value @returns {Promise<WireFile>} */
export const jsonFile = async (path, value) => ({
  path,
  data: await encode(new Blob([JSON.stringify(value, null, 2), "\n"])),
});

/** @param {string} data */
export const parseJson = (data) => JSON.parse(new TextDecoder().decode(decode(data)));

/** @param {Project} project @returns {WireFile[]} */
export const pictureFiles = ({ pictures }) =>
  Object.entries(pictures).map(([path, data]) => ({ path, data }));

/** The `state` parameter of the tileset methods. @param {Project} project */
export async function stateParameter(project) {
  const { data } = await jsonFile(STATE_FILE, project.state);
  const sheets = pictureFiles(project).map(({ path, data }) => ({ name: path, data }));
  // Messages call it by its path.
  return { path: "the kit", data, sheets };
}

/** @param {{files: {name: string, data: string}[]}} result */
const filesOf = ({ files }) => new Map(files.map(({ name, data }) => [name, data]));

/**
 * Reads the result of `tileset.detect`.
 * @param {any} result @returns {Pick<Project, "state" | "pictures">}
 */
export function sheetsOf(result) {
  const files = filesOf(result);
  /** @type {Project["state"]} */
  const state = parseJson(files.get(STATE_FILE) ?? "");
  const pictures = state.tilesets.map(({ filename }) => [filename, files.get(filename)]);
  return { state, pictures: Object.fromEntries(pictures) };
}

/**
 * @param {Link} link @param {Project} project
 * @param {AbortSignal} [signal] @returns {Promise<Build>}
 */
export async function buildKit(link, project, signal) {
  const params = {
    options: structuredClone(project.options),
    state: await stateParameter(project),
  };
  const result = await link.call("tileset.build", params, { signal });
  const files = filesOf(result);
  const [config] = result.configs;
  return {
    files: [...files].map(([path, data]) => ({ path, data })),
    config,
    options: parseJson(files.get(config) ?? ""),
    warnings: result.warnings ?? [],
  };
}

/** The parameters of `map.generate` and `node.generate` for the map that `kit.generate` makes. @param {Project} project @param {Build} build */
export function recipe({ seed, size: { width, height }, edits }, build) {
  const wanted = [build.config, build.options.compositeElementsFile];
  return {
    archetype: "composite",
    seed,
    size: width || height ? `${width ?? height}x${height ?? width}` : undefined,
    optionsFile: build.config,
    options: { edits: [...edits] },
    files: build.files.filter(({ path }) => wanted.includes(path) || /^[^/]*\.png$/.test(path)),
  };
}
