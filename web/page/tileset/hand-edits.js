/* The elements that were moved or deleted on the map, and what to call them. */
import { button, section } from "../ui/controls.js";
import { capitalize, count, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
/** @import { Skipped } from "./maker.js" */
/** @import { Work } from "./work.js" */

const MOST_LISTED = 5;

/** "Oak tree 1" for "oak-tree-001". @param {string} name */
export const titleOf = (name) => capitalize(name.replace(/[-_]+(0+(?=\d))?/g, " ").trim() || name);

/** @param {{element: string, number: number}} placed @param {boolean} several Whether the map has more of it. */
export const labelOf = ({ element, number }, several) =>
  several || number > 0 ? `${titleOf(element)} (copy ${number + 1})` : titleOf(element);

/** @param {Work} work @param {Skipped[]} [only] By default all go. */
export function discardEdits(work, only) {
  const { edits } = work.project;
  // The list may have changed since the map was made.
  const misfits = new Set(only?.map(({ index, edit }) => JSON.stringify([index, edit])));
  const left = edits.filter((edit, index) => only && !misfits.has(JSON.stringify([index, edit])));
  const run = work.change((project) => (project.edits = left));
  toast(`Discarded ${count(edits.length - left.length, "hand edit")}`, {
    action: { label: "Undo", run },
    topic: "edits",
  });
}

/** @param {Work} work @param {Skipped[]} skipped @param {Set<string>} several As for `labelOf`. */
export function editsSection(work, skipped, several) {
  const { length } = work.project.edits;
  const lines = skipped.slice(0, MOST_LISTED).map(({ edit, reason }) => {
    const label = labelOf(edit, several.has(edit.element));
    return h(
      "p",
      { class: "advice" },
      `${label} is not ${edit.remove ? "deleted" : "moved"}: ${reason}.`,
    );
  });
  const misfits = `${count(skipped.length, "edit")} cannot be made on this map. Such edits are kept, and apply when they fit.`;
  return (
    length > 0 &&
    section(
      "Hand edits",
      skipped.length > 0 && h("small", null, misfits),
      lines,
      skipped.length > 0 &&
        skipped.length < length &&
        button("Discard what does not fit", () => discardEdits(work, skipped), { icon: "trash" }),
      button(`Discard ${count(length, "edit")}`, () => discardEdits(work), { icon: "trash" }),
    )
  );
}
