/* The field of a plugin's `theme` option: a built-in theme by its name, or a file. */
import { button, field, select } from "../ui/controls.js";
import { h, humanize } from "../ui/dom.js";
import { pickFiles } from "../ui/files.js";
/** @import { App } from "../shell/app.js" */
/** @import { Slot } from "../ui/form.js" */

/** @param {App} app @param {Slot} slot */
function themeField({ catalog }, { value, set }) {
  /** @type {[string, string][]} */
  const themes = Object.keys(catalog.themes).map((id) => [id, humanize(id)]);
  const own = h("option", { value: "file", hidden: true });
  const takeBuiltIn = (/** @type {string} */ id) => ((own.hidden = true), set(id || undefined));
  const list = select([["", "Usual"], ...themes], value ?? "", takeBuiltIn, {
    "data-labelled": "",
  });
  const choose = async () => {
    const [file] = await pickFiles({ accept: ".json,.gemap", multiple: false });
    if (!file) return;
    Object.assign(own, { textContent: file.path, hidden: false, selected: true });
    // Without a dot, it would be taken for a built-in theme.
    const path = file.path.includes(".") ? file.path : `${file.path}.json`;
    set(path, [{ ...file, path }]);
  };
  list.append(own);
  const control = h(
    "div",
    { class: "row with-button" },
    list,
    button("Theme file…", choose, { icon: "upload" }),
  );
  return field("Glyph colours", control);
}

/** The `fields` of `schemaForm` for a plugin that reads or writes maps. @param {App} app */
export const formatFields = (app) => ({
  theme: (/** @type {Slot} */ slot) => themeField(app, slot),
});
