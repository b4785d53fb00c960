/* Downloads a map in any format that a plugin writes. */
import { checkbox, field, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { download, fileName } from "../ui/files.js";
import { schemaForm } from "../ui/form.js";
import { reportWarnings } from "../ui/toast.js";
import { listPlugins } from "./placement.js";
/** @import { App } from "../shell/app.js" */
/** @import { NodeRecord } from "../sync/node.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { WireFile } from "../ui/files.js" */
/** @import { Plugin } from "./placement.js" */

const ALL_LEVELS = 256;
/** @type {[string, string][]} */
const VIEWS = [
  ["", "The whole map, with no fog"],
  ["gm", "As the GM sees it in play"],
  ["players", "Only what the players know"],
];

/**
 * Asks for a format and its options, and downloads what `write` makes of them.
 * @param {App} app
 * @param {{name: string, usual: string, settings?: Child[], nested: () => boolean,
 *   write: (job: {outputs: object[], files: WireFile[]}, signal: AbortSignal) => any}} source
 *   With `nested`, there are several maps.
 */
export async function openFormatDialog(app, { usual, settings = [], nested, write, ...source }) {
  const writers = (await listPlugins(app)).filter(
    ({ writes, extensions }) => writes && extensions?.length,
  );
  writers.sort((a, b) => a.id.localeCompare(b.id));
  if (!writers.length) throw new Error("no plugin that writes maps is loaded");
  let writer = writers.find(({ id }) => id === usual) ?? writers[0];
  let form = schemaForm(writer.options);
  const options = h("div", null, form.element);

  /** @param {Plugin} plugin */
  const choice = (plugin) => {
    const onchange = () => {
      form = schemaForm((writer = plugin).options);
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
    return h(
      "label",
      null,
      input,
      h("b", null, `.${plugin.extensions?.[0]}`),
      h("span", null, plugin.summary),
    );
  };
  const run = async () => {
    const name = fileName(source.name);
    const path = nested() ? `${name}/` : `${name}.${writer.extensions?.[0]}`;
    const outputs = [{ path, format: writer.id, options: form.values }];
    const result = await write({ outputs, files: form.files() }, dialog.signal);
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
  return openFormatDialog(app, {
    name: record.name,
    usual: record.tilesets ? "tile-png" : "art-png",
    settings: [
      field("Shows", view, "A map file holds your notes and seeds. Give players pictures."),
      hasChildren && checkbox("Include the maps inside it", false, (checked) => (nested = checked)),
    ],
    nested: () => nested,
    write: (job, signal) => {
      const what = {
        node: record.id,
        depth: nested ? ALL_LEVELS : 0,
        view: view.value || undefined,
      };
      return app.replica?.call("node.export", { ...what, ...job }, { signal });
    },
  });
}
