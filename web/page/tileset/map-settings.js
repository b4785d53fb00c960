/* The seed, the size and the generator's options. */
import { seedField } from "../create/generate.js";
import { checkbox, section } from "../ui/controls.js";
import { count, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { discardEdits, titleOf } from "./hand-edits.js";
import { settingsForm, whole } from "./parts.js";
/** @import { Plugin } from "../create/placement.js" */
/** @import { Build } from "./jobs.js" */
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

/** Hand edits stay, and apply to the new layout where they fit. @param {Work} work */
export function seedSection(work) {
  const mention = () => {
    const { length } = work.project.edits;
    const id = work.kit?.id;
    const action = { label: "Discard", run: () => id === work.kit?.id && discardEdits(work) };
    if (length) toast(`Kept your ${count(length, "hand edit")}`, { action, topic: "edits" });
  };
  /** Each roll is undone by itself, and typing as one. @param {Event} [typing] */
  const reseed = (typing) => {
    if (!seed.input.validity.valid) return;
    work.type(typing ? seed : {}, (project) => (project.seed = seed.input.valueAsNumber));
    mention();
  };
  const seed = seedField(reseed);
  seed.input.valueAsNumber = work.project.seed;
  seed.input.dataset.key = "seed";
  const side = whole(undefined, MOST_SIDE, undefined, 1);
  /** @type {Settings} */
  const sides = { width: ["Width", side], height: ["Height", side] };
  return section("Layout", seed.element, settingsForm(work, work.project.size, sides, mention));
}

/** @param {Work} work @param {Build} build */
function wallChoices(work, build) {
  const { options } = work.project;
  const walled = Object.entries(build.options.groundSpots ?? {}).flatMap(([key, spot]) =>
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
    return checkbox(`The walls of ${titleOf(key)} block the way`, blocks, set, {
      "data-key": `walls ${key}`,
    });
  });
}

/** @param {Work} work @param {Plugin} generator @param {Build} build @param {boolean} open */
export function optionsForm(work, generator, build, open) {
  /** @type {Settings} */
  const settings = {};
  for (const [key, label] of Object.entries(OPTIONS)) {
    const schema = generator.options.properties?.[key];
    // The kit's config has defaults of its own.
    const usual = build.options[key] ?? schema?.default;
    const choices = schema?.enum?.filter(Boolean);
    if (schema)
      settings[key] = [label, { ...schema, description: undefined, default: usual, enum: choices }];
  }
  const form = settingsForm(work, work.project.options, settings);
  return h(
    "details",
    { class: "section", open },
    h("summary", null, "Generator options"),
    h("div", { class: "stack" }, form, wallChoices(work, build)),
  );
}
