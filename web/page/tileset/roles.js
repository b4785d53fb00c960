/* The roles that the state has for tiles, laid out as those tiles usually lie on a sheet. */

/**
 * @typedef {{member: string, key?: string, label: string, shadow?: string}} Slot Its tile is
 *   `owner[member]` or `owner[member][key]`. The centre of the ring `shadow` would override it.
 * @typedef {{title: string, hint: string, rows?: (Slot | undefined)[][], list?: string,
 *   when?: string[]}} Group Slots, or a list of any length. It counts if any flag of `when` is set.
 */

const ROWS = ["top", "", "bottom"];
const COLUMNS = ["left", "", "right"];

/** @param {(name: string, key: string) => Slot | undefined} slot */
const nine = (slot) =>
  ROWS.map((row, y) =>
    COLUMNS.map((column, x) => slot([row, column].filter(Boolean).join("-"), `${y - 1},${x - 1}`)),
  );

/** @param {string} member @param {string} key @param {string} name @returns {Slot} */
const slot = (member, key, name) => ({ member, key, label: name.replace("-", " ") });

/** @param {string} member @param {string[]} keys In reading order. */
const four = (member, keys) =>
  ["top", "bottom"].map((row, y) =>
    ["left", "right"].map((column, x) => slot(member, keys[2 * y + x], `${row}-${column}`)),
  );

/** @param {string} fill */
const ring = (fill) =>
  nine((name, key) =>
    name
      ? slot("surroundingTiles", key, name)
      : { member: fill, label: "middle", shadow: "surroundingTiles" },
  );

/** @param {(row: number, column: number) => [member: string, key: string]} place */
const wall = (place) =>
  ["upper", "lower"].map((row, y) =>
    ["left", "middle", "right"].map((column, x) => slot(...place(y, x), `${row}-${column}`)),
  );

/** @param {string} side @param {string[]} upper The keys of its upper row. */
const spotWall = (side, upper) =>
  wall((row, column) =>
    row && column !== 1
      ? [`${side}WallsCornerTiles`, column ? "top-left" : "top-right"]
      : [`${side}WallsTiles`, row ? "-1,0" : upper[column]],
  );

/** Each is keyed by the corner that points at the island. */
const BENDS = four("corners", ["1,1", "1,-1", "-1,1", "-1,-1"]);
const BENDS_HINT = "The inner corners, as they lie round a small island.";

/** @type {Group[]} */
export const MAP_ROLES = [
  {
    title: "Ground",
    hint: "Grass or floor that covers the whole map. Every map needs one.",
    rows: [[{ member: "groundTile", label: "" }]],
  },
  {
    title: "Scatter",
    hint: "Flowers and stones, strewn over the ground.",
    list: "randomGroundTiles",
  },
  {
    title: "Path",
    hint: "The path in the middle, and its edges round it.",
    rows: ring("pathTile"),
  },
  { title: "Path bends", hint: BENDS_HINT, rows: BENDS },
  {
    title: "Frame",
    hint: "The hedge or wall round the map.",
    rows: nine((name) =>
      name
        ? slot(name.includes("-") ? "borderCornersTiles" : "bordersTiles", name, name)
        : undefined,
    ),
  },
  {
    title: "Frame ends",
    hint: "Where the hedge or wall stops, beside an entrance.",
    rows: four("borderInnerCornersTiles", ["top-left", "top-right", "bottom-left", "bottom-right"]),
  },
  {
    title: "Frame wall",
    hint: "The face of a cliff or wall, two tiles high, along the top of the map.",
    rows: wall((row, column) => ["mapBorderWallsTiles", `${row - 1},${column - 1}`]),
  },
  {
    title: "Plain frame",
    hint: "One tile for any side of the frame that has none above.",
    rows: [[{ member: "borderTile", label: "" }]],
  },
  {
    title: "Choice of grounds",
    hint: "Instead of one ground: each map picks one of these.",
    list: "groundTiles",
  },
];

/** @type {Group[]} */
export const SPOT_ROLES = [
  {
    title: "Fill",
    hint: "The water or floor in the middle, and its edges round it.",
    rows: ring("spotTile"),
  },
  { title: "Bends", hint: BENDS_HINT, rows: BENDS },
  {
    title: "Scatter",
    hint: "Lilies or cracks, strewn over the inside.",
    list: "spotTileVariations",
  },
  {
    title: "Wall inside",
    hint: "The face of the far wall, two tiles high, under the top edge.",
    rows: spotWall("inner", ["0,1", "0,0", "0,-1"]),
    when: ["borderInnerWalls", "borderOuterWalls"],
  },
  {
    title: "Wall outside",
    hint: "The face of the near wall, two tiles high, under the bottom edge.",
    rows: spotWall("outer", ["0,-1", "0,0", "0,1"]),
    when: ["borderOuterWalls"],
  },
];
