/* The choice of a door's key, by name, from all the floors of its place. */
import { field, iconButton, searchBox, select } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";
import { setFields } from "./edits.js";
import { nameOf } from "./kinds.js";
import { whereabouts } from "./parts.js";
import { Search } from "./search.js";
/** @import { Control, Form } from "./fields.js" */

/** With more keys than this, a search narrows them. */
const MOST_CHOICES = 200;

/** @param {Form} form @param {string} label @returns {Control} */
export function keyChoice({ key, floors, current }, label) {
  let search = new Search("");
  const choose = (/** @type {string} */ id) => setFields(key, current(), { key: id || null });
  const list = select([], "", choose, { "data-labelled": "" });
  const narrow = searchBox("Find a key", (query) => ((search = new Search(query)), draw()));
  const visit = iconButton("right", "Go to its key", () => {
    const found = floors.find(current().key);
    return found && key.goTo(found.feature.id, found.node.id);
  });
  const add = iconButton("plus", "Lay a new key", () =>
    key.begin({ kind: "key", door: current().id }),
  );
  const element = h(
    "div",
    { class: "stack key-choice" },
    field(label, h("div", { class: "row key-tight" }, list, visit, add)),
    narrow,
  );
  function draw() {
    const { key: chosen = "", state } = current();
    element.hidden = state !== "locked" && !chosen;
    if (element.hidden) return;
    const keys = floors.all().filter(({ feature }) => feature.kind === "key");
    const held = floors.find(chosen);
    const offered = keys
      .filter(({ feature }) => search.matches(nameOf(feature)))
      .slice(0, MOST_CHOICES);
    if (held && !offered.some(({ feature }) => feature.id === chosen)) offered.unshift(held);
    const options = offered.map(({ feature, node }) => {
      const where = node === key.node ? whereabouts(key, feature) : `in ${node.record.name}`;
      return h("option", { value: feature.id }, `${nameOf(feature)}, ${where}`);
    });
    const lost = floors.loading ? "Looking for its key…" : "A key that is no longer there";
    refill(
      list,
      h("option", { value: "" }, "No key"),
      chosen && !held && h("option", { value: chosen }, lost),
      options,
    );
    list.value = chosen;
    visit.hidden = !held;
    narrow.hidden = keys.length <= MOST_CHOICES;
  }
  return { element, draw };
}
