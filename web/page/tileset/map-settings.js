/* The seed, the size and the generator's options. */
import { seedField } from "../create/generate.js";
import { checkbox, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { settingsForm, whole } from "./parts.js";
/** @import { Plugin } from "../create/placement.js" */
/** @import { Kit } from "./jobs.js" */
/** @import { Settings } from "./parts.js" */
/** @import { Work } from "./work.js" */

const MOST_SIDE = 4096;
/** Those that shape a map most. An options.json may hold any other. */
const OPTIONS = {
  mainPathSize: "Entrance width",
  pathSize: "Path size",
  variableTilesPercentage: "Scatter, in percent",
  freeSpaceTilesQuantity: "Open space",
  minimumDistanceFromBorders: "Gap to the edge",
  blockMapBorder: "Frame the map",
  entryPosition: "Gap in the frame",
  entryPositionSize: "Width of that gap",
  factor: "Enlarge tiles",
};
const WALL_SUFFIXES = ["borderLayerSuffix", "wallsLayerSuffix", "outerWallsLayerSuffix"];

/** Edits belong to one layout, and go with it. @param {Work} work */
export function seedSection(work) {
  const forget = () => (work.project.edits = []);
  const seed = seedField(
    () =>
      seed.input.validity.valid &&
      work.type(seed, (project) => ((project.seed = seed.input.valueAsNumber), forget())),
  );
  seed.input.valueAsNumber = work.project.seed;
  seed.input.dataset.key = "seed";
  const side = whole(undefined, MOST_SIDE, undefined, 1);
  /** @type {Settings} */
  const sides = { width: ["Width", side], height: ["Height", side] };
  return section("Layout", seed.element, settingsForm(work, work.project.size, sides, forget));
}

/** @param {Work} work @param {Kit} kit */
function wallChoices(work, kit) {
  const { options } = work.project;
  const walled = Object.entries(kit.options.groundSpots ?? {}).flatMap(([key, spot]) =>
    spot.borderInnerWalls ? key : [],
  );
  return [...new Set([...walled, ...Object.keys(options.groundSpots ?? {})])].map((key) => {
    /** @param {boolean} on */
    const set = (on) =>
      work.type(set, () => {
        const spot = ((options.groundSpots ??= {})[key] ??= {});
        for (const suffix of WALL_SUFFIXES)
          if (on) spot[suffix] = "-collisions";
          else delete spot[suffix];
        if (!Object.keys(spot).length) delete options.groundSpots[key];
      });
    const blocks = Boolean(options.groundSpots?.[key]?.wallsLayerSuffix);
    return checkbox(`The walls of ${key} block the way`, blocks, set, {
      "data-key": `walls ${key}`,
    });
  });
}

/** @param {Work} work @param {Plugin} generator @param {Kit} kit @param {boolean} open */
export function optionsForm(work, generator, kit, open) {
  /** @type {Settings} */
  const settings = {};
  for (const [key, label] of Object.entries(OPTIONS)) {
    const schema = generator.options.properties?.[key];
    // The kit's config has defaults of its own.
    const usual = kit.options[key] ?? schema?.default;
    const choices = schema?.enum?.filter(Boolean);
    if (schema)
      settings[key] = [label, { ...schema, description: undefined, default: usual, enum: choices }];
  }
  const form = settingsForm(work, work.project.options, settings);
  return h(
    "details",
    { class: "section", open },
    h("summary", null, "Generator options"),
    h("div", { class: "stack" }, form, wallChoices(work, kit)),
  );
}
