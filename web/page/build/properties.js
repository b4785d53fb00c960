/* The Map page: the node's own name, kind, scale, light, size and lock. */
import { generatorName, openGenerateDialog } from "../create/generate.js";
import { lineUpAgain, pictureLayerOf } from "../create/picture-map.js";
import { LONGEST_SIDE, sideInput } from "../create/size.js";
import { scaleAndLight } from "../shell/scale-and-light.js";
import { button, checkbox, field, section, select } from "../ui/controls.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { deleteNode } from "./actions.js";
import { follow } from "./state.js";
/** @import { NodeRecord } from "../sync/node.js" */
/** @import { Workbench } from "./state.js" */

/** @param {Workbench} bench */
export function mapPage(bench) {
  const { app, replica } = bench;
  /** @type {NodeRecord} */
  let record;
  /** @param {string} op @param {object} keys */
  const apply = (op, keys) =>
    replica.apply([{ op, node: record.id, ...keys }], `change ${record.name}`).finally(draw);
  const resize = async () => {
    const size = { width: width.valueAsNumber, height: height.valueAsNumber };
    const shrinks = size.width < record.width || size.height < record.height;
    const invalid = [width, height].find((input) => !input.validity.valid);
    invalid?.focus();
    if (invalid) return toast(invalid.validationMessage, { kind: "error" });
    const text = "The cells past the new right and bottom edges are removed. You can undo this.";
    if (!shrinks || (await confirmAction("Make the map smaller?", text, "Resize", "danger")))
      await apply("resize", size);
  };
  const relock = () =>
    apply("node.update", {
      lock: lock.checked ? { requires: key.value || undefined, open: false } : null,
    });

  const name = h("input", {
    maxLength: 200,
    onchange: () => apply("node.rename", { name: name.value.trim() || record.name }),
  });
  const kind = select(
    [
      ["region", "Outdoors"],
      ["interior", "Indoors"],
    ],
    "",
    (kind) => apply("node.update", { kind }),
  );
  const environ = h("input", {
    placeholder: "forest, inn…",
    onchange: () => apply("node.update", { environ: environ.value.trim() || null }),
  });
  const [width, height] = [0, 1].map(() => sideInput(LONGEST_SIDE));
  const locked = checkbox("Locked", false, relock);
  const lock = /** @type {HTMLInputElement} */ (locked.control);
  const key = h("input", { placeholder: "Brass key", onchange: relock });
  const keyField = field("Opened by", key);
  const origin = h("small");
  const lineUp = button("Line up the grid…", () => lineUpAgain(app), { icon: "grid" });

  function draw() {
    if (!app.node) return;
    const before = record;
    record = app.node.record;
    /** @param {HTMLInputElement | HTMLSelectElement} input @param {unknown} value */
    const show = (input, value) => {
      if (input !== document.activeElement || before?.id !== record.id)
        input.value = String(value ?? "");
    };
    show(name, record.name);
    show(kind, record.kind);
    show(environ, record.environ);
    for (const [input, side] of /** @type {const} */ ([
      [width, record.width],
      [height, record.height],
    ])) {
      show(input, side);
      // A map that came larger from a file may stay so.
      input.max = String(Math.max(side, LONGEST_SIDE));
      if (!input.validity.rangeOverflow) input.setCustomValidity("");
    }
    show(key, record.lock?.requires);
    lock.checked = Boolean(record.lock && !record.lock.open);
    keyField.hidden = !lock.checked;
    lineUp.hidden = !pictureLayerOf(app.node);
    const { archetype, seed } = record.origin ?? {};
    origin.textContent = archetype ? `Generator: ${generatorName(archetype)}. Seed: ${seed}.` : "";
  }
  follow(bench, ["node"], ["nodes", "layers"], draw);

  return h(
    "div",
    null,
    section(
      "This map",
      field("Name", name),
      h("div", { class: "columns" }, field("Kind", kind), field("Sort of place", environ)),
      locked,
      keyField,
    ),
    section("Scale and light", scaleAndLight(app, bench.signal).element),
    section(
      "Size",
      h(
        "div",
        { class: "columns bottom" },
        field("Width", width),
        field("Height", height),
        button("Resize", resize),
      ),
      lineUp,
    ),
    h(
      "div",
      { class: "section" },
      origin,
      button("Generate anew…", () => openGenerateDialog(app, { node: record.id }), {
        icon: "dice",
      }),
      button("Delete map…", () => deleteNode(bench, record), { icon: "trash" }),
    ),
  );
}
