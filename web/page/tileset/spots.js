/* The Spots page: ponds, rooms and other patches of any size. */
import { checkbox, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { PLACEMENT, flag, itemHead, itemList, settingsForm, whole } from "./parts.js";
import { SPOT_ROLES } from "./roles.js";
import { Slots } from "./slots.js";
/** @import { Page, Settings } from "./parts.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Work } from "./work.js" */

const USUAL_SIDE = 5;

/** @type {Settings} */
const SHAPE = {
  width: ["Width in cells", whole(USUAL_SIDE, 1000, undefined, 1)],
  height: ["Height in cells", whole(USUAL_SIDE, 1000, undefined, 1)],
  quantity: PLACEMENT.quantity,
  markPercentage: [
    "How full, in percent",
    whole(100, 100, "100 makes a rectangle, and less a natural blob."),
  ],
  variableTilesPercentage: [
    "Scatter, in percent",
    whole(0, 100, "How much of the inside gets a scatter tile."),
  ],
  walkable: ["Can be walked on", flag(false)],
  placeRandomPath: ["Has a doorway, with a path to it", flag(false)],
};

/** @type {Settings} */
const PLACING = {
  freeSpaceAround: PLACEMENT.freeSpaceAround,
  mapCentered: PLACEMENT.mapCentered,
  allowPathsInFreeSpace: PLACEMENT.allowPathsInFreeSpace,
  isElement: [
    "Keeps its distance from other things",
    flag(true, "If not, it only marks the ground, as a zone does."),
  ],
};

/** @param {Work} work @param {Sheet} sheet @returns {Page} */
export function spotsPage(work, sheet) {
  /** @type {Record<string, any>[]} */
  const spots = (sheet.record.spots ??= []);
  const open = spots[work.place.item ?? -1];
  const slotsOf = (/** @type {Record<string, any>} */ spot) =>
    new Slots(work, sheet, spot, SPOT_ROLES);
  if (open) {
    const slots = slotsOf(open);
    /** @param {string} label @param {string} key */
    const wall = (label, key) =>
      checkbox(label, Boolean(open[key]), (on) => work.change(() => (open[key] = on)), {
        "data-key": key,
      });
    const walls = h(
      "div",
      { class: "columns" },
      wall("Wall inside", "borderInnerWalls"),
      wall("Wall outside", "borderOuterWalls"),
    );
    return {
      content: [
        itemHead(work, spots, "spot", walls),
        h("div", { class: "section roles" }, slots.content),
        section("Shape", settingsForm(work, open, SHAPE)),
        section("Placing", settingsForm(work, open, PLACING)),
      ],
      marks: slots.marks,
      prompt: slots.prompt,
      pick: (rect) => slots.pick(rect),
      namesAt: (cell) => slots.namesAt(cell),
    };
  }
  /** @param {Parameters<Page["namesAt"]>[0]} cell */
  const at = (cell) => spots.filter((spot) => slotsOf(spot).namesAt(cell).length);
  return {
    content: itemList(work, spots, {
      list: "spots",
      noun: "spot",
      hint: "Patches of any size, such as a pond or a courtyard, made of a middle tile and its edges.",
      fresh: () => ({ width: USUAL_SIDE, height: USUAL_SIDE, quantity: 1, spotTile: null }),
      row: ({ spotTile, quantity, width, height }) => ({
        picture: sheet.tile(spotTile),
        note: `${quantity ?? 1} to place · ${width || USUAL_SIDE} × ${height || USUAL_SIDE} cells`,
      }),
    }),
    marks: spots.flatMap((spot) => slotsOf(spot).marks),
    prompt: spots.length ? "Click a spot’s tile to open it." : "Add a spot, then choose its tiles.",
    pick: (rect) => at(rect).length && work.go({ item: spots.indexOf(at(rect)[0]) }),
    namesAt: (cell) => at(cell).map(({ name }) => name),
  };
}
