/* Brings in a map with the files that it names, or a whole campaign. */
import { isBackup, restoreBackup } from "../shell/backups.js";
import { button, checkbox, field, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, fill, h } from "../ui/dom.js";
import {
  acceptDrops,
  acceptUnreadDrops,
  checkUpload,
  pickFiles,
  pickUnreadFiles,
  readFiles,
} from "../ui/files.js";
import { schemaForm } from "../ui/form.js";
import { reportWarnings } from "../ui/toast.js";
import { describeFormat, sortFormats } from "./formats.js";
import { addMaps, listPlugins, placementField } from "./placement.js";
import { formatFields } from "./theme.js";
/** @import { App } from "../shell/app.js" */
/** @import { ChosenFile, WireFile } from "../ui/files.js" */
/** @import { Placement, Plugin } from "./placement.js" */

/* These only choose what the dialog suggests; the daemon goes by a file's whole content. */
/** @param {WireFile} file */
export const isTiledJson = ({ data }) => atob(data).includes('"tilewidth"');
/** @param {WireFile} file */
const isCampaign = (file) =>
  /\.json$/i.test(file.path) && !isTiledJson(file) && /"nodes"\s*:/.test(atob(file.data));

/** @param {Plugin[]} loaders @param {string} path */
const loaderFor = (loaders, path) =>
  loaders.find(({ extensions }) => extensions?.includes(path.toLowerCase().split(".").pop() ?? ""));

/** The likeliest main file first. A sub-map's name is its parent's and more. @param {WireFile[]} files @param {Plugin[]} loaders */
function rank(files, loaders) {
  /** @param {WireFile} file */
  const doubt = (file) => {
    if (!loaderFor(loaders, file.path)) return 3;
    if (/\.(png|txt)$/i.test(file.path)) return 2;
    return /\.json$/i.test(file.path) && !/"(layers|tiles|nodes)"/.test(atob(file.data)) ? 1 : 0;
  };
  return files
    .map((file) => ({ file, doubt: doubt(file) }))
    .sort((a, b) => a.doubt - b.doubt || a.file.path.length - b.file.path.length)
    .map(({ file }) => file);
}

/** @param {App} app @param {WireFile[]} given @param {Placement} [wanted] */
export async function importFiles(app, given, wanted = {}) {
  if (!given.length) return;
  const loaders = (await listPlugins(app)).filter(({ reads }) => reads);
  /** @type {WireFile[]} */
  let files = [];
  let options = schemaForm({});
  let whole = false;
  const placement = placementField(app, wanted);
  const details = h("div", { class: "stack" });
  const company = h("small", { class: "grow" });
  const main = select([], "", () => showFile());
  /** @type {[string, string][]} */
  const formats = sortFormats(loaders).map((loader) => [loader.id, describeFormat(loader).title]);
  const format = select([["", "Recognise it"], ...formats], "", () => showDetails());

  function showDetails() {
    const loader = loaders.find(({ id }) => id === format.value) ?? loaderFor(loaders, main.value);
    // The options of a loader that also writes are for writing.
    options = schemaForm(loader && !loader.writes ? loader.options : {}, {
      omit: loader && describeFormat(loader).omit,
      fields: formatFields(app),
    });
    const toggle = (/** @type {boolean} */ checked) => ((whole = checked), showDetails());
    const label = "It is a Campaign Builder export; make a new campaign of it";
    const kind =
      /\.json$/i.test(main.value) && checkbox(label, whole, toggle, { "data-key": "whole" });
    const parts = [placement.element, field("Format", format), options.element];
    fill(details, kind, !whole && parts);
  }
  function showFile() {
    whole = files.some((file) => file.path === main.value && isCampaign(file));
    showDetails();
  }
  /** @param {WireFile[]} more */
  function add(more) {
    files = rank(
      checkUpload([...new Map([...files, ...more].map((file) => [file.path, file])).values()]),
      loaders,
    );
    fill(
      main,
      files.map(({ path }) => h("option", { value: path }, path)),
    );
    company.textContent =
      files.length > 1
        ? `With ${count(files.length - 1, "other file")}.`
        : "Add any tilesets and images that it names.";
    showFile();
  }
  async function run() {
    const { signal } = dialog;
    if (!whole) {
      const input = {
        path: main.value,
        format: format.value || undefined,
        options: options.values,
      };
      const params = { input, files: [...files, ...options.files()], ...placement.value() };
      return addMaps(app, "node.import", params, { signal });
    }
    const own = files.filter(({ path }) => path === main.value);
    const result = await app.link.call(
      "campaign.import",
      { path: main.value, files: own },
      { signal },
    );
    await app.openCampaign(result.campaign);
    reportWarnings(result);
  }

  add(given);
  const more = button("Add files…", async () => add(await pickFiles()), { icon: "plus" });
  const body = [field("File", main), h("div", { class: "row" }, company, more), details];
  /** @type {ReturnType<typeof openDialog>} */
  const dialog = openDialog({
    title: "Import a file",
    body,
    actions: [{ label: "Import", kind: "primary", run }],
  });
  acceptDrops(dialog.element, "Drop to add", add);
}

/** A backup is sent in pieces, so it is not read first. @param {App} app @param {ChosenFile[]} chosen @param {Placement} [wanted] */
async function importChosen(app, chosen, wanted) {
  const [first] = chosen;
  if (chosen.length === 1 && (/\.sqlite$/i.test(first.path) || (await isBackup(first.file))))
    return restoreBackup(app, first.file);
  return importFiles(app, await readFiles(chosen), wanted);
}

/** @param {App} app @param {Placement} [wanted] */
export const chooseAndImport = async (app, wanted) =>
  importChosen(app, await pickUnreadFiles(), wanted);

/** Imports what is dropped anywhere on the page. @param {App} app @param {AbortSignal} signal */
export function importDrops(app, signal) {
  acceptUnreadDrops(app.element, "Drop to import", (chosen) => importChosen(app, chosen), signal);
}
