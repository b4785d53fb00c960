/* The fields for a map's scale and light, in Build's properties and in a dialog of Play. */
import { field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { messageOf } from "../ui/toast.js";
/** @import { Rules } from "../sync/node.js" */
/** @import { App } from "./app.js" */

/** @type {[string, string][]} */
const LIGHTS = [
  ["", "Automatic"],
  ["true", "Lit"],
  ["false", "Dark"],
];

/** What the rules mean at the table. @param {Rules} rules */
function consequences({ lineOfSight, lit, stepSeconds }) {
  const step = stepSeconds < 60 ? `${stepSeconds} s` : `${stepSeconds / 60} min`;
  const time = stepSeconds ? `A step takes ${step}.` : "Steps take no time.";
  if (!lineOfSight) return `The party sees all around it. ${time}`;
  const reach = lit ? "it is light here" : "in the dark the party sees by its own light";
  return `Walls stop sight, and ${reach}. ${time}`;
}

/**
 * They follow the app's node until the signal, and save each change. `saved` gives whether the scale
 * that is typed has been accepted.
 * @param {App} app @param {AbortSignal} signal
 */
export function scaleAndLight(app, signal) {
  /** @param {Record<string, unknown>} fields @param {string} what */
  const update = (fields, what) =>
    app.replica?.apply(
      [{ op: "node.update", node: app.node?.id, ...fields }],
      `change the ${what} of ${app.node?.record.name}`,
    );
  /** @param {string} message */
  const complain = (message) => {
    problem.textContent = message;
    problem.hidden = !message;
    scale.ariaInvalid = message ? "true" : null;
  };
  /** Whether the box holds what the user typed, and the map does not. */
  let typed = false;
  let saving = Promise.resolve(true);
  const saveScale = async () => {
    const text = scale.value;
    try {
      await update({ scale: text.trim() || null }, "scale");
      typed = text !== scale.value;
      complain("");
      draw();
      return true;
    } catch (error) {
      complain(messageOf(error));
      return false;
    }
  };
  const scale = h("input", {
    maxLength: 40,
    oninput: () => (typed = true),
    onchange: () => (saving = saveScale()),
  });
  const light = select(LIGHTS, "", (value) =>
    update({ lit: value ? value === "true" : null }, "light")?.finally(draw),
  );
  const problem = h("p", { class: "problem", role: "alert", hidden: true });
  const summary = h("small");

  function draw() {
    if (!app.node) return;
    const { record, rules } = app.node;
    if (!typed) scale.value = record.scale ?? "";
    scale.placeholder = record.scale ? "Empty for a guess" : `${rules?.scale} (guessed)`;
    light.value = String(record.lit ?? "");
    summary.textContent = rules ? consequences(rules) : "";
  }
  const restart = () => ((typed = false), complain(""), draw());
  app.on("node", restart, signal);
  app.on("rules", draw, signal);
  app.on("change", ({ tables }) => tables.has("nodes") && draw(), signal);
  draw();
  const fields = h(
    "div",
    { class: "columns" },
    field("Scale of a cell", scale),
    field("Light", light),
  );
  return { element: h("div", { class: "stack" }, fields, problem, summary), saved: () => saving };
}
