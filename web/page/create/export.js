/* Downloads a map in any format that a plugin writes. */
import { checkbox, field, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { checkUpload, download, fileName } from "../ui/files.js";
import { schemaForm } from "../ui/form.js";
import { reportWarnings } from "../ui/toast.js";
import { describeFormat, sortFormats } from "./formats.js";
import { listPlugins } from "./placement.js";
import { formatFields } from "./theme.js";
/** @import { App } from "../shell/app.js" */
/** @import { NodeRecord } from "../sync/node.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { WireFile } from "../ui/files.js" */
/** @import { Plugin } from "./placement.js" */

const ALL_LEVELS = 256;
/** @type {[string, string][]} */
const VIEWS = [
  ["", "Everything, for the GM"],
  ["gm", "For the GM, with fog and tokens drawn"],
  ["players", "Only what the players know"],
];

/**
 * Asks for a format and its options, and downloads what `write` makes of them.
 * @param {App} app
 * @param {{name: string, usual: string, settings?: Child[], nested: () => boolean,
 *   omit?: string[], values?: Record<string, unknown>,
 *   write: (job: {outputs: {format: string}[], files: WireFile[]}, signal: AbortSignal) => any}} source
 *   With `nested`, there are several maps. `omit` has formats not to offer, and `values` the
 *   options that the usual one starts with.
 */
export async function openFormatDialog(app, { usual, settings = [], nested, write, ...source }) {
  const writers = sortFormats(await listPlugins(app)).filter(
    ({ id, writes, extensions }) => writes && extensions?.length && !source.omit?.includes(id),
  );
  /** @param {Plugin} plugin */
  const formOf = (plugin) =>
    schemaForm(plugin.options, {
      values: plugin.id === usual ? source.values : undefined,
      omit: describeFormat(plugin).omit,
      fields: formatFields(app),
    });
  if (!writers.length) throw new Error("no plugin that writes maps is loaded");
  let writer = writers.find(({ id }) => id === usual) ?? writers[0];
  let form = formOf(writer);
  const options = h("div", null, form.element);

  /** @param {Plugin} plugin */
  const choice = (plugin) => {
    const onchange = () => {
      form = formOf((writer = plugin));
      fill(options, form.element);
    };
    const chosen = plugin === writer;
    const input = h("input", {
      type: "radio",
      name: "format",
      value: plugin.id,
      checked: chosen,
      autofocus: chosen,
      onchange,
    });
    const { title, text } = describeFormat(plugin);
    const words = h("span", null, h("b", null, title), text && h("small", null, text));
    return h("label", null, input, words, h("code", null, `.${plugin.extensions?.[0]}`));
  };
  const run = async () => {
    const name = fileName(source.name);
    const path = nested() ? `${name}/` : `${name}.${writer.extensions?.[0]}`;
    const outputs = [{ path, format: writer.id, options: form.values }];
    const job = { outputs, files: checkUpload(form.files()) };
    const result = await Promise.resolve(write(job, dialog.signal)).catch((error) => {
      // The user has not seen the name of the output, which the daemon's message begins with.
      if (error.message.startsWith(`${path}: `))
        error.message = error.message.slice(path.length + 2);
      throw error;
    });
    download(result.files, name);
    reportWarnings(result);
  };

  const formats = h(
    "div",
    { class: "formats", role: "radiogroup", "aria-label": "Format" },
    writers.map(choice),
  );
  /** @type {ReturnType<typeof openDialog>} */
  const dialog = openDialog({
    title: `Export ${source.name}`,
    class: "export",
    body: [formats, h("div", { class: "stack" }, ...settings, options)],
    actions: [{ label: "Download", kind: "primary", run }],
  });
}

/** @param {App} app @param {NodeRecord} record */
export function openExportDialog(app, record) {
  let nested = false;
  const view = select(VIEWS, "");
  const hasChildren = [...(app.replica?.nodes.values() ?? [])].some(
    ({ parent }) => parent === record.id,
  );
  const { theme } = app.view.options;
  return openFormatDialog(app, {
    name: record.name,
    usual: theme ? "glyph-png" : "art-png",
    values: { theme: theme || undefined },
    // Without tilesets or images, these two would only repeat the other pictures.
    omit: record.tilesets || "images" in record ? [] : ["tile-png", "tile-svg"],
    settings: [
      field(
        "Shows",
        view,
        "A players' file has no secrets, notes or seeds, and nothing under fog.",
      ),
      hasChildren && checkbox("Include the maps inside it", false, (checked) => (nested = checked)),
    ],
    nested: () => nested,
    write: (job, signal) => {
      // A key is of the whole place, and its floors are inside it.
      const whole = nested || (job.outputs[0].format === "key" && record.kind === "interior");
      const what = {
        node: record.id,
        depth: whole ? ALL_LEVELS : 0,
        view: view.value || undefined,
      };
      return app.replica?.call("node.export", { ...what, ...job }, { signal });
    },
  });
}
