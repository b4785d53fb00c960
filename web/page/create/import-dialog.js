/* The dialog that brings in a map with the files that it names, or a whole campaign. */
import { checkSendable, sendFiles } from "../shell/transfers.js";
import { button, checkbox, field, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, fill, h } from "../ui/dom.js";
import { acceptUnreadDrops, pickUnreadFiles } from "../ui/files.js";
import { schemaForm } from "../ui/form.js";
import { reportWarnings } from "../ui/toast.js";
import { addMaps, listPlugins, placementField } from "./placement.js";
import { sortFiles } from "./sniff.js";
import { formatFields } from "./theme.js";
/** @import { App } from "../shell/app.js" */
/** @import { Placement, Plugin } from "./placement.js" */
/** @import { SortedFile } from "./sniff.js" */

/** The bundled loaders in a user's words. Any other is described by its own summary. */
const TITLES = new Map([
  ["uvtt", "Universal VTT"],
  ["one-page-dungeon", "One Page Dungeon"],
  ["tiled-tmx", "Tiled map"],
  ["tiled-json", "Tiled map in JSON"],
  ["gemap", "GlyphWeave map"],
  ["gemap-v3", "GlyphWeave archive"],
  ["ascii", "Text grid or spreadsheet"],
  ["picture", "Picture, turned into glyphs"],
]);
/** How a game's map marks its collisions. @type {[string, string][]} */
const HABITS = [
  ["auto", "All that the map marks"],
  ["layer", "Its collision layer"],
  ["objects", "Its collision objects"],
  ["property", "Tiles with a property such as “collides”"],
  ["shapes", "Tiles with collision shapes"],
  ["", "A layer, class or property by name…"],
  ["none", "Nothing"],
];
/** A picture that is kept as one has a dialog of its own. */
const NOT_FOR_GLYPHS = ["as", "grid", "cell", "offset", "themeId"];

/** @param {Plugin[]} loaders @param {string} path */
const loaderFor = (loaders, path) =>
  loaders.find(({ extensions }) => extensions?.includes(path.toLowerCase().split(".").pop() ?? ""));

/** The likeliest main file first. A sub-map's name is its parent's and more. @param {SortedFile[]} files @param {Plugin[]} loaders */
function rank(files, loaders) {
  /** @param {SortedFile} file */
  const doubt = ({ path, sort }) => {
    if (!loaderFor(loaders, path)) return 3;
    return sort === "picture" || /\.txt$/i.test(path) ? 2 : Number(sort === "data");
  };
  return files.toSorted((a, b) => doubt(a) - doubt(b) || a.path.length - b.path.length);
}

/** @param {App} app @param {SortedFile[]} given @param {Placement} wanted */
export async function openImportDialog(app, given, wanted) {
  const loaders = (await listPlugins(app)).filter(({ reads }) => reads);
  /** @type {SortedFile[]} */
  let files = [];
  let options = schemaForm({});
  let whole = false;
  const placement = placementField(app, wanted);
  const details = h("div", { class: "stack" });
  const company = h("small", { class: "grow" });
  const progress = h("progress", { "aria-label": "Sending" });
  const main = select([], "", () => showFile());
  /** @type {[string, string][]} */
  const formats = loaders.map(({ id, summary }) => [id, TITLES.get(id) ?? summary]);
  formats.sort((a, b) => a[1].localeCompare(b[1]));
  const format = select([["", "Recognise it"], ...formats], "", () => showDetails());
  /** @type {HTMLInputElement} */
  const blocker = h("input", { type: "text", "data-key": "collision name" });
  const habit = select(HABITS, "auto", () => showDetails(), { "data-key": "collisions" });
  const collisions = () => (habit.value || blocker.value.trim()).replace(/^auto$/, "") || undefined;
  const mainFile = () => files.filter(({ path }) => path === main.value);
  const asGlyphs = () => (format.value || mainFile()[0].sort) === "picture";

  function showDetails() {
    const id = asGlyphs() ? "picture" : format.value;
    const loader = loaders.find((each) => each.id === id) ?? loaderFor(loaders, main.value);
    // The options of a loader that also writes are for writing.
    options = schemaForm(loader && !loader.writes ? loader.options : {}, {
      omit: asGlyphs() ? NOT_FOR_GLYPHS : [],
      fields: formatFields(app),
    });
    const toggle = (/** @type {boolean} */ checked) => ((whole = checked), showDetails());
    const label = "It is a Campaign Builder export; make a new campaign of it";
    const kind =
      /\.json$/i.test(main.value) && checkbox(label, whole, toggle, { "data-key": "whole" });
    const isTiled = loader?.id.startsWith("tiled");
    const parts = [
      placement.element,
      field("Format", format),
      isTiled && field("What blocks", habit),
      isTiled && !habit.value && field("Name", blocker, "Such as Walls. Commas join several."),
      options.element,
    ];
    fill(details, kind, !whole && parts);
  }
  function showFile() {
    whole = mainFile()[0].sort === "campaign";
    showDetails();
  }
  /** @param {SortedFile[]} more */
  function add(more) {
    const all = [...new Map([...files, ...more].map((file) => [file.path, file])).values()];
    checkSendable(all);
    files = rank(all, loaders);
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
  /** @param {AbortSignal} signal */
  async function send(signal) {
    /** @param {number} [fraction] */
    const show = (fraction) =>
      fraction === undefined
        ? progress.remove()
        : details.after(Object.assign(progress, { value: fraction }));
    const sent = await sendFiles(app.link, whole ? mainFile() : files, { signal, show });
    if (!whole) {
      const input = {
        path: main.value,
        format: format.value || undefined,
        collisions: habit.isConnected ? collisions() : undefined,
        options: {
          ...(asGlyphs() && { as: "glyphs", worldName: main.value.replace(/^.*\/|\.\w+$/g, "") }),
          ...options.values,
        },
      };
      const params = { input, files: [...sent, ...options.files()], ...placement.value() };
      return addMaps(app, "node.import", params, { signal });
    }
    const params = { path: main.value, files: sent };
    const result = await app.link.call("campaign.import", params, { signal });
    await app.openCampaign(result.campaign);
    reportWarnings(result);
  }
  function run() {
    const attempt = new AbortController();
    dialog.signal.addEventListener("abort", () => attempt.abort());
    return send(attempt.signal).finally(() => (attempt.abort(), progress.remove()));
  }

  add(given);
  const pick = async () => add(await sortFiles(await pickUnreadFiles()));
  const more = button("Add files…", pick, { icon: "plus" });
  const body = [field("File", main), h("div", { class: "row" }, company, more), details];
  /** @type {ReturnType<typeof openDialog>} */
  const dialog = openDialog({
    title: asGlyphs() ? "Turn a picture into glyphs" : "Import a file",
    body,
    actions: [{ label: "Import", kind: "primary", run }],
  });
  acceptUnreadDrops(dialog.element, "Drop to add", (chosen) => sortFiles(chosen).then(add));
}
