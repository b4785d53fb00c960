/* Downloads maps in any format that a plugin writes, after a look at what will be saved. */
import { fetchOutputs } from "../../shell/transfers.js";
import { openDialog } from "../../ui/dialog.js";
import { debounce, h } from "../../ui/dom.js";
import { saveFiles } from "../../ui/files.js";
import { loadStylesheet } from "../../ui/stylesheets.js";
import { reportWarnings } from "../../ui/toast.js";
import { listPlugins } from "../placement.js";
import { Choices } from "./choices.js";
import { ExportPreview } from "./preview.js";
import { listRows } from "./rows.js";
/** @import { App } from "../../shell/app.js" */
/** @import { Source } from "./choices.js" */
/** @import { Row } from "./rows.js" */

const DELAY_MS = 150;

/** The rows by purpose, as a list and, for a narrow window, as a menu. @param {Row[]} rows @param {Row} chosen @param {(row: Row) => void} onChoose */
function rowChooser(rows, chosen, onChoose) {
  /** @param {number} index */
  const choose = (index) => {
    radios[index].checked = true;
    menu.selectedIndex = index;
    onChoose(rows[index]);
  };
  const radios = rows.map((row, i) =>
    h("input", {
      type: "radio",
      name: "format",
      value: row.id,
      checked: row === chosen,
      autofocus: row === chosen,
      onchange: () => choose(i),
    }),
  );
  /** @param {Row} row */
  const label = (row) =>
    h(
      "label",
      { title: row.text },
      radios[rows.indexOf(row)],
      h("b", null, row.title),
      h("small", { class: "visually-hidden" }, row.text),
      h("code", null, `.${row.extension}`),
    );
  const groups = [...new Set(rows.map(({ group }) => group))].map((name) => ({
    name,
    members: rows.filter(({ group }) => group === name),
  }));
  /** @type {HTMLSelectElement} */
  const menu = h(
    "select",
    { class: "format-menu", "aria-label": "Save as", onchange: () => choose(menu.selectedIndex) },
    groups.map(({ name, members }) =>
      h(
        "optgroup",
        { label: name },
        members.map((row) => h("option", { selected: row === chosen }, row.title)),
      ),
    ),
  );
  const list = h(
    "div",
    { class: "formats", role: "radiogroup", "aria-label": "Format" },
    groups.map(({ name, members }) => [h("h3", { class: "eyebrow" }, name), ...members.map(label)]),
  );
  return { list, menu };
}

/** @param {App} app @param {Source} source */
export async function openFormatDialog(app, source) {
  const [plugins] = await Promise.all([
    listPlugins(app),
    loadStylesheet("create/export/export.css"),
  ]);
  const rows = listRows(plugins).filter(
    ({ id, hexes }) => !source.omit?.includes(id) && (source.overland || !hexes),
  );
  if (!rows.length) throw new Error("no plugin that writes maps is loaded");

  /** @type {Source["write"]} */
  const write = async (job, signal) => {
    // The user has not seen the name of the output, which the daemon's messages begin with.
    const start = `${job.outputs[0].path}: `;
    const plain = (/** @type {string} */ text) =>
      text.startsWith(start) ? text.slice(start.length) : text;
    const send = (/** @type {string} */ transfer) => source.write({ ...job, transfer }, signal);
    const result = await fetchOutputs(app.link, send, signal).catch((error) => {
      throw Object.assign(error, { message: plain(error.message) });
    });
    return { ...result, warnings: result.warnings.map(plain) };
  };
  const run = async () => {
    const { name } = choices;
    const result = await write(choices.job(), dialog.signal);
    saveFiles(result.files, name);
    reportWarnings(result);
  };
  const renew = () => (preview.expire(), refreshSoon());
  const choices = new Choices(app, source, rows, renew);
  const preview = new ExportPreview(choices, write);
  const { list, menu } = rowChooser(rows, choices.row, (row) => {
    preview.clear();
    choices.choose(row);
  });
  /** @type {ReturnType<typeof openDialog>} */
  const dialog = openDialog({
    title: `Export ${source.name}`,
    class: "export",
    body: [list, h("div", { class: "export-side stack" }, menu, choices.element), preview.element],
    actions: [{ label: "Download", kind: "primary", run }],
  });
  const refreshSoon = debounce(() => preview.refresh(), DELAY_MS, dialog.signal);
  if (source.played) app.on("change", renew, dialog.signal);
  dialog.signal.addEventListener("abort", () => preview.expire());
  preview.refresh();
}
