/* What a tile does, in words, and the dialog that sets it for a map's own tile. */
import { tileLabel } from "../map/tile-names.js";
import { tileFacts } from "../shell/tile-traits.js";
import { checkbox, field, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, h, humanize } from "../ui/dom.js";
/** @import { Traits } from "../shell/tile-traits.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Workbench } from "./state.js" */

const CROSSINGS = new Map([
  ["walk", "Walked on"],
  ["wade", "Waded through"],
  ["climb", "Climbed over"],
  ["swim", "Swum across"],
  ["fly", "Only flown over"],
  ["none", "Cannot be crossed"],
]);
const TORCHLIGHT = "#ffad58";

/** @param {Traits} traits */
export function traitsInWords({ crossing, moveCost, blocksSight, lightRadius, hiddenUntilFound }) {
  const slow = moveCost > 1 && crossing !== "fly" && crossing !== "none";
  const sentences = [
    CROSSINGS.get(crossing) + (slow ? `, ${moveCost} times as slowly as open floor` : ""),
    blocksSight ? "Blocks sight" : "Does not block sight",
    lightRadius > 0 && `Lights ${count(lightRadius, "cell")} around it`,
    hiddenUntilFound && "Hidden until found",
  ];
  return `${sentences.filter(Boolean).join(". ")}.`;
}

/** @param {Workbench} bench @returns {[string, string][]} */
export const meaningChoices = ({ app }) =>
  Object.keys(app.catalog.meanings)
    .filter((meaning) => meaning !== "none")
    .sort()
    .map((meaning) => [meaning, humanize(meaning)]);

/** The controls for some traits, and what they say. */
function traitControls() {
  const crossing = select([...CROSSINGS], "walk");
  const cost = h("input", { type: "number", min: 1, max: 100, required: true });
  const radius = h("input", { type: "number", min: 0, max: 100, required: true });
  const color = h("input", { type: "color" });
  const boxes = ["Blocks sight", "Hidden until found"].map((label) =>
    checkbox(label, false, () => {}),
  );
  const [sight, hidden] = boxes.map((box) => /** @type {HTMLInputElement} */ (box.control));
  const body = [
    h(
      "div",
      { class: "columns" },
      field("It is", crossing),
      field("Cost of a step", cost, "Open floor is 1."),
    ),
    h(
      "div",
      { class: "columns" },
      field("Light, in cells", radius, "0 for none."),
      field("Colour of the light", color),
    ),
    ...boxes,
  ];
  /** @param {Traits} traits */
  const show = (traits) => {
    crossing.value = traits.crossing;
    cost.valueAsNumber = traits.moveCost;
    radius.valueAsNumber = traits.lightRadius;
    color.value = (traits.lightRadius && traits.lightColor) || TORCHLIGHT;
    sight.checked = traits.blocksSight;
    hidden.checked = traits.hiddenUntilFound;
  };
  const read = () => ({
    crossing: crossing.value,
    moveCost: cost.valueAsNumber,
    lightRadius: radius.valueAsNumber,
    lightColor: radius.valueAsNumber ? color.value : undefined,
    blocksSight: sight.checked,
    hiddenUntilFound: hidden.checked,
  });
  return { body, show, read };
}

/** Only what differs from the meaning is stored. @param {Workbench} bench @param {MapNode} node @param {string} name */
export function openTileDialog(bench, node, name) {
  const { app, replica } = bench;
  /** @type {Record<string, any>} */
  const usual = app.catalog.meanings;
  const label = tileLabel(app.catalog, name);
  const before = tileFacts(app.catalog, node, name);
  const { body, show, read } = traitControls();
  const meaning = select(
    [["none", "Nothing in particular"], ...meaningChoices(bench)],
    before.meaning,
    (chosen) => show(usual[chosen]),
  );
  show(before.traits);
  const run = () => {
    const kept = meaning.value === before.meaning ? node.tiles.get(name)?.traits : {};
    const stated = Object.entries({ ...kept, ...read() }).filter(
      ([trait, value]) => value !== undefined && value !== usual[meaning.value][trait],
    );
    const fields = {
      meaning: meaning.value === "none" ? null : meaning.value,
      traits: stated.length ? Object.fromEntries(stated) : null,
    };
    return replica.apply(
      [{ op: "tile.define", node: node.id, name, ...fields }],
      `change ${label}`,
    );
  };
  openDialog({
    title: `What “${label}” does`,
    body: [field("It means", meaning, "This holds for every such tile on this map."), ...body],
    actions: [{ label: "Save", kind: "primary", run }],
  });
}
