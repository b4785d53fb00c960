/* Takes what is uploaded: sheets to cut, a state with its sheets, or generator options. */
import { Refusal, isRefusal } from "../sync/link.js";
import { pickFiles } from "../ui/files.js";
import { messageOf, reportWarnings, toast } from "../ui/toast.js";
import { cutSheet } from "./cut.js";
import { parseJson, pictureFiles, sheetsOf } from "./jobs.js";
import { emptyProject } from "./work.js";
/** @import { WireFile } from "../ui/files.js" */
/** @import { Bench } from "./tileset.js" */

/** The first bytes of every PNG, in base64. */
const PNG = "iVBORw0KGg";

/** @param {WireFile} file */
function readObject({ path, data }) {
  try {
    const value = parseJson(data);
    if (value?.constructor !== Object) throw new Error("expected an object");
    return { path, value };
  } catch (error) {
    throw new Refusal("invalid-input", `“${path}” is not an editor state: ${messageOf(error)}`);
  }
}

/** A sheet that is open already need not be chosen again. @param {Bench} bench @param {string} path @param {WireFile[]} given */
async function openState({ app, work }, path, given) {
  const names = new Set(given.map((file) => file.path.split("/").pop()));
  const files = [...given, ...pictureFiles(work.project).filter((file) => !names.has(file.path))];
  try {
    return await app.link.call("tileset.open", { state: { path }, files });
  } catch (error) {
    if (!isRefusal(error, "not-found")) throw error;
    throw new Refusal(
      "not-found",
      `${messageOf(error)}. Choose the state together with its sheets.`,
    );
  }
}

/** @param {Bench} bench @param {WireFile[]} files */
export async function takeFiles(bench, files) {
  const { work } = bench;
  const pictures = files.filter(({ data }) => data.startsWith(PNG));
  const objects = files.filter(({ path }) => /\.json$/i.test(path)).map(readObject);
  // A Tiled map has tilesets too.
  const state = objects.find(({ value }) => value.tilesets && !value.layers);
  const options = objects.find(({ path }) => /options\.json$/i.test(path))?.value;
  if (state) {
    const result = await openState(bench, state.path, files);
    await work.adopt({ ...emptyProject(), ...sheetsOf(result), options: options ?? {} }, 0);
    return reportWarnings(result);
  }
  const stray = files.find(
    (file) => !pictures.includes(file) && !/options\.json$/i.test(file.path),
  );
  if (stray)
    throw new Refusal(
      "invalid-input",
      /\.json$/i.test(stray.path)
        ? `“${stray.path}” is not an editor state. If it holds generator options, call it options.json.`
        : `“${stray.path}” is not a PNG picture. Save the sheet as PNG, and try again.`,
    );
  if (options) {
    work.change((project) => (project.options = options));
    toast("Took the generator options", { kind: "success" });
  }
  for (const picture of pictures) if (!(await cutSheet(bench, picture))) break;
}

/** @param {Bench} bench @param {string} accept */
export const chooseFiles = async (bench, accept) => takeFiles(bench, await pickFiles({ accept }));
