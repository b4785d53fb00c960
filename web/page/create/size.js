/* Controls for the size of a map, which state its limits. */
import { field, select } from "../ui/controls.js";
import { h, humanize } from "../ui/dom.js";

/** The most cells a side: of any map that is made or resized, and of one that is filled at once. */
export const LONGEST_SIDE = 16384;
export const LONGEST_FILLED_SIDE = 4096;
const PRESETS = ["small", "medium", "large", "huge", "vast"];

/** @param {number} max @param {Record<string, any>} [props] */
export function sideInput(max, props) {
  const input = h("input", { type: "number", min: 1, max, required: true, ...props });
  const explain = () =>
    input.setCustomValidity(
      input.validity.rangeOverflow ? `This map can be up to ${input.max} cells a side.` : "",
    );
  // Before any other listener reads the message.
  input.addEventListener("input", explain, { capture: true });
  return input;
}

/**
 * A preset, or a width and height.
 * @param {() => void} onChange @param {string} [size] The map's own, such as "small" or "40x30".
 */
export function sizeField(onChange, size = "") {
  const sides = size.match(/\d+/g);
  const [width, height] = ["Width", "Height"].map((label, i) =>
    sideInput(LONGEST_FILLED_SIDE, {
      value: sides?.[i] ?? sides?.[0] ?? 40,
      "aria-label": label,
      oninput: onChange,
    }),
  );
  const custom = h("div", { class: "row" }, width, "×", height);
  /** @type {[string, string][]} */
  const choices = PRESETS.map((name) => [name, humanize(name)]);
  choices.push(["custom", "Custom…"]);
  // Given no size, a map that has one keeps it.
  if (!size) choices.unshift(["", "Usual"]);
  const follow = () =>
    (custom.hidden = width.disabled = height.disabled = preset.value !== "custom");
  const preset = select(
    choices,
    sides ? "custom" : size.toLowerCase(),
    () => (follow(), onChange()),
  );
  follow();
  const value = () => (preset.value === "custom" ? `${width.value}x${height.value}` : preset.value);
  return { element: field("Size", preset), custom, value };
}
