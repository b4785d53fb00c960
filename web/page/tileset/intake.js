/* Takes what is uploaded: sheets to cut, a kit's ZIP, a state with its sheets, or generator options. */
import { Refusal, isRefusal } from "../sync/link.js";
import { decode, encode, pickFiles, startsPicture } from "../ui/files.js";
import { messageOf, reportWarnings, toast } from "../ui/toast.js";
import { zip } from "../ui/zip.js";
import { cutSheet } from "./cut.js";
import { MANIFEST_FILE, buildKit, parseJson, pictureFiles } from "./jobs.js";
/** @import { WireFile } from "../ui/files.js" */
/** @import { Bench } from "./tileset.js" */

export const SHEET_FILES = ".png,.jpg,.jpeg,.webp";
export const KIT_FILES = `.zip,.json,${SHEET_FILES}`;

/** The first bytes of every ZIP, in base64. */
const ZIP = "UEsD";

/** @param {WireFile} file */
const nameOf = ({ path }) => path.split("/").pop();
/** @param {WireFile} file */
const isPicture = ({ data }) => startsPicture(decode(data.slice(0, 16)));
/** @param {WireFile} file */
const isArchive = ({ path, data }) => data.startsWith(ZIP) || /\.zip$/i.test(path);
/** @param {{path: string}} file */
const isOptions = ({ path }) => /options\.json$/i.test(path);

/** @param {WireFile} file */
function readObject(file) {
  try {
    const value = parseJson(file.data);
    if (value?.constructor !== Object) throw new Error("expected an object");
    return { ...file, value };
  } catch (error) {
    throw new Refusal("invalid-input", `“${file.path}” cannot be read: ${messageOf(error)}`);
  }
}

/** It becomes a new kit, so it replaces no work. @param {Bench} bench @param {Record<string, unknown>} params */
async function importKit({ app, work }, params) {
  const result = await app.link.edit("kit.import", params);
  await work.open(result.kit);
  toast(`Opened “${result.name}”`, { kind: "success", topic: "opened" });
  reportWarnings(result);
}

/** A kit's ZIP that was unpacked. @param {Bench} bench @param {WireFile[]} files */
async function importUnpacked(bench, files) {
  const data = await encode(zip(files.map(({ path, data }) => ({ path, bytes: decode(data) }))));
  await importKit(bench, { input: { path: "the kit", data } });
}

/**
 * A sheet that is open already need not be chosen again.
 * @param {Bench} bench @param {string} path @param {WireFile[]} given @param {object} [options]
 */
async function importState(bench, path, given, options) {
  const names = new Set(given.map(nameOf));
  const open = pictureFiles(bench.work.project).filter((file) => !names.has(file.path));
  try {
    await importKit(bench, { input: { path }, files: [...given, ...open], options });
  } catch (error) {
    if (!isRefusal(error, "not-found")) throw error;
    throw new Refusal("not-found", `${messageOf(error)}. Choose it together with its sheets.`);
  }
}

/** They are tried first, since a wrong one would leave no map. @param {Bench} bench @param {{path: string, value: object}} file */
async function takeOptions({ app, work }, { path, value: options }) {
  const { kit } = work;
  if (!work.sheet) throw new Refusal("invalid-input", `Add a sheet first, and then “${path}”.`);
  const build = await buildKit(app.link, { ...work.project, options }).catch((error) => {
    throw new Refusal("invalid-input", `“${path}” was not loaded. ${messageOf(error)}`);
  });
  if (kit !== work.kit) return;
  const run = work.change((project) => (project.options = options));
  toast("Loaded the generator options", { kind: "success", action: { label: "Undo", run } });
  reportWarnings(build);
}

/** @param {Bench} bench @param {WireFile[]} files */
export async function takeFiles(bench, files) {
  if (files.some((file) => nameOf(file) === MANIFEST_FILE)) return importUnpacked(bench, files);
  const objects = files.filter(({ path }) => /\.json$/i.test(path)).map(readObject);
  // A Tiled map has tilesets too.
  const state = objects.find(({ value }) => value.tilesets && !value.layers);
  const options = objects.find(isOptions);
  if (state) return importState(bench, state.path, files, options?.value);
  const stray = files.find((file) => !isPicture(file) && !isArchive(file) && !isOptions(file));
  if (stray)
    throw new Refusal(
      "invalid-input",
      /\.json$/i.test(stray.path)
        ? `“${stray.path}” holds no tile settings. If it holds generator options, its name must end in “options.json”.`
        : `“${stray.path}” is not a PNG, JPEG or WebP picture. Save the sheet as one of those, and try again.`,
    );
  for (const input of files.filter(isArchive)) await importKit(bench, { input });
  for (const picture of files.filter(isPicture)) if (!(await cutSheet(bench, picture))) return;
  if (options) await takeOptions(bench, options);
}

/** @param {Bench} bench @param {string} accept */
export const chooseFiles = async (bench, accept) => takeFiles(bench, await pickFiles({ accept }));
