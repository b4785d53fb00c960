/* A new map to paint by hand. */
import { randomId } from "../sync/link.js";
import { shortLabel } from "../sync/replica.js";
import { field, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { editCampaign } from "./placement.js";
import { LONGEST_FILLED_SIDE, sideInput } from "./size.js";
/** @import { Layout } from "../map/projection.js" */
/** @import { App } from "../shell/app.js" */
/** @import { Op } from "../sync/replica.js" */

/** @type {Record<string, {label: string, kind: string, tile?: string}>} */
const STARTS = {
  grass: { label: "Outdoors, on grass", kind: "region", tile: "grass-1" },
  sea: { label: "Outdoors, at sea", kind: "region", tile: "water-1" },
  floor: { label: "Indoors, on a stone floor", kind: "interior", tile: "interior-floor-1" },
  empty: { label: "Indoors, empty", kind: "interior" },
};

/** @type {Record<string, {label: string, projection?: Partial<Layout>}>} */
const GRIDS = {
  square: { label: "Squares" },
  pointed: { label: "Hexes, points up", projection: { kind: "hexagonal" } },
  flat: { label: "Hexes, flat tops", projection: { kind: "hexagonal", staggerAxis: "x" } },
  isometric: { label: "Isometric", projection: { kind: "isometric" } },
  staggered: { label: "Isometric, staggered", projection: { kind: "staggered" } },
};

/**
 * Gives the new node's id, or undefined.
 * @param {App} app @param {string} [parent]
 * @returns {Promise<string | undefined>}
 */
export function createBlankMap(app, parent) {
  const name = h("input", { required: true, maxLength: 200, pattern: ".*\\S.*" });
  const [width, height] = [32, 24].map((value) => sideInput(LONGEST_FILLED_SIDE, { value }));
  const start = select(
    Object.entries(STARTS).map(([id, { label }]) => [id, label]),
    "grass",
  );
  const grid = select(
    Object.entries(GRIDS).map(([id, { label }]) => [id, label]),
    "square",
  );
  const run = async () => {
    const { kind, tile } = STARTS[start.value];
    const { projection } = GRIDS[grid.value];
    const id = `n${randomId(5)}`;
    const size = { width: width.valueAsNumber, height: height.valueAsNumber };
    /** @type {Op[]} */
    const ops = [
      { op: "node.create", id, name: name.value.trim(), parent, kind, projection, ...size },
    ];
    if (tile) ops.push({ op: "rect", node: id, x: 0, y: 0, ...size, tile });
    const label = `create ${shortLabel(name.value.trim())}`;
    await editCampaign(app, "campaign.apply", { ops, label });
    return id;
  };
  const above = app.replica?.nodes.get(parent ?? "");
  return openDialog({
    title: above ? `New map inside ${above.name}` : "New map",
    body: [
      field("Name", name),
      h("div", { class: "columns" }, field("Width", width), field("Height", height)),
      field("Grid", grid),
      field("Begins", start),
    ],
    actions: [{ label: "Create", kind: "primary", run }],
  }).closed;
}

/** @param {App} app @param {string} [parent] */
export async function createAndShow(app, parent) {
  const id = await createBlankMap(app, parent);
  if (id) await app.goTo(id);
}
