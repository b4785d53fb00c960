/* The dialog that finds a new sheet's grid, showing what the daemon detects as it is typed. */
import { isRefusal } from "../sync/link.js";
import { checkbox, field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { capitalize, count, debounce, fill, h } from "../ui/dom.js";
import { messageOf, reportWarnings } from "../ui/toast.js";
import { Board } from "./board.js";
import { sheetsOf, stateParameter } from "./jobs.js";
import { overview } from "./layers.js";
import { loadPicture } from "./sheet.js";
/** @import { WireFile } from "../ui/files.js" */
/** @import { Bench } from "./tileset.js" */

const USUAL_SIDE = 16;
const DELAY_MS = 200;

/** Gives whether the sheet was added. @param {Bench} bench @param {WireFile} picture */
export function cutSheet({ app, work }, picture) {
  const name = picture.path.split("/").pop();
  const like = work.sheet?.record;
  const life = new AbortController();
  let running = new AbortController();
  const refresh = debounce(preview, DELAY_MS, life.signal);
  const board = new Board("The sheet, with the elements found");
  const findings = h("div", { class: "stack findings", role: "status" });

  /** @param {number} value @param {number} min */
  const number = (value, min) =>
    h("input", { type: "number", value, min, max: 4096, required: true, oninput: refresh });
  const width = number(like?.tileWidth ?? USUAL_SIDE, 1);
  const height = number(like?.tileHeight ?? USUAL_SIDE, 1);
  const [margin, spacing] = [number(0, 0), number(0, 0)];
  const colour = h("input", { type: "color", value: "#ff00ff", oninput: refresh });
  const background = Object.assign(field("Background colour", colour), { hidden: true });
  let square = width.value === height.value;
  width.addEventListener("input", () => square && (height.value = width.value));
  height.addEventListener("input", () => (square = false));

  const params = () => ({
    sheets: [{ name, data: picture.data }],
    tileSize: `${width.value}x${height.value}`,
    margin: margin.valueAsNumber,
    spacing: spacing.valueAsNumber,
    background: background.hidden ? undefined : colour.value,
  });

  async function preview() {
    running.abort();
    const { signal } = (running = new AbortController());
    if (!width.form?.checkValidity()) return;
    try {
      const result = await app.link.call("tileset.detect", params(), { signal });
      const [record] = sheetsOf(result).state.tilesets;
      const [{ columns, rows, elements }] = result.sheets;
      const image = await loadPicture(picture.data);
      if (signal.aborted) return;
      board.show(image, record, overview(record.elements));
      fill(
        findings,
        h("strong", null, `${columns} × ${rows} tiles, ${count(elements, "element")} found`),
        elements > 0 && h("small", null, "Red tiles will block the way. You can change that next."),
        result.warnings.map((/** @type {string} */ text) =>
          h("p", { class: "advice" }, capitalize(text.replace(`${name}: `, ""))),
        ),
      );
    } catch (error) {
      if (isRefusal(error, "cancelled")) return;
      board.clear();
      fill(findings, h("p", { class: "problem" }, messageOf(error)));
    }
  }

  async function run() {
    const known = work.project.state.tilesets.length;
    const state = known ? await stateParameter(work.project) : undefined;
    const result = await app.link.call("tileset.detect", { ...params(), state }, life);
    await work.adopt(sheetsOf(result), known);
    reportWarnings(result);
    return true;
  }

  const controls = h(
    "div",
    { class: "stack cut-controls" },
    h("div", { class: "columns" }, field("Tile width", width), field("Tile height", height)),
    h("div", { class: "columns" }, field("Margin", margin), field("Spacing", spacing)),
    h("small", null, "In pixels. The margin lies round all tiles, and the spacing between them."),
    checkbox("One colour counts as empty", false, (on) => ((background.hidden = !on), refresh())),
    background,
    findings,
  );
  const { closed } = openDialog({
    title: `Cut ${name} into tiles`,
    class: "cut",
    body: [controls, board.element],
    actions: [{ label: "Add the sheet", kind: "primary", run }],
  });
  preview();
  return closed.finally(() => (life.abort(), running.abort()));
}
