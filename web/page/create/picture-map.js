/* A picture as a map: bringing one in with its grid lined up, and lining that up again. */
import { fetchPieces, runTransfer, sendFiles, withProgress } from "../shell/transfers.js";
import { toast } from "../ui/toast.js";
import { lineUp } from "./line-up/dialog.js";
import { offsetOf } from "./line-up/grid.js";
import { openPicture } from "./line-up/picture.js";
import { addMaps, placementField } from "./placement.js";
/** @import { App } from "../shell/app.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { ChosenFile } from "../ui/files.js" */
/** @import { Grid } from "./line-up/grid.js" */
/** @import { Placement } from "./placement.js" */

const ASSET_PIECE_BYTES = 2 ** 23;
const CHECK = "If its lines lie on the picture's squares in both close-ups, you are done.";
/** By where the loader got the grid. @type {Record<string, string>} */
const SOURCES = {
  name: `This grid comes from the file's name. ${CHECK}`,
  detected: `This grid was found in the picture. ${CHECK}`,
  guess:
    "This grid is only a guess. Type how many cells the picture is across, or drag a box over its squares.",
};

/** The loader's options for a grid. @param {Grid} grid */
function gridOptions(grid) {
  const { x, y } = offsetOf(grid);
  const pair = (/** @type {number[]} */ ...values) => values.map((value) => value.toFixed(5));
  return { cell: pair(grid.width, grid.height).join("x"), offset: pair(x, y).join(",") };
}

/**
 * Gives "added", "glyphs" if the GM wants those instead, or nothing.
 * @param {App} app @param {ChosenFile} chosen @param {Placement} wanted
 * @returns {Promise<"added" | "glyphs" | undefined>}
 */
export async function importPicture(app, chosen, wanted) {
  const life = new AbortController();
  const input = { path: chosen.path, format: "picture", options: { as: "map" } };
  const { name } = chosen.file;
  try {
    const { files, found, picture } = await withProgress(`Reading ${name}`, life, async (watch) => {
      const files = await sendFiles(app.link, [chosen], watch);
      const { report } = await app.link.call("map.convert", { input, files, outputs: [] }, life);
      const picture = await openPicture(chosen.file, report.picture);
      return { files, found: report.picture, picture };
    });
    if (life.signal.aborted) return undefined;
    const placement = placementField(app, wanted);
    /** @param {Grid} grid @param {AbortSignal} signal */
    const add = async (grid, signal) => {
      const options = { ...input.options, ...gridOptions(grid) };
      const params = { input: { ...input, options }, files, ...placement.value() };
      await addMaps(app, "node.import", params, { signal });
      return "added";
    };
    return await lineUp({
      title: `Line up ${name}`,
      picture,
      grid: {
        x: found.offsetX,
        y: found.offsetY,
        width: found.cellWidth,
        height: found.cellHeight,
      },
      about: SOURCES[found.source],
      tool: found.source === "guess" ? "box" : "move",
      more: placement.element,
      actions: (grid, signal) => [
        { label: "As glyphs…", value: "glyphs" },
        { label: "Import", kind: "primary", run: () => add(grid(), signal) },
      ],
    });
  } finally {
    life.abort();
  }
}

/** The lowest shown layer whose picture can be lined up. @param {MapNode | undefined} node */
export const pictureLayerOf = (node) =>
  node?.layers.find(({ record, shown }) => shown && record.picture);

/** Lines the grid of the map in view up with its picture again. @param {App} app */
export async function lineUpAgain({ node, replica }) {
  const layer = pictureLayerOf(node);
  const placed = layer?.record.picture;
  if (!node || !replica || !placed) return;
  const { name } = node.record;
  const picture = await runTransfer(`Fetching ${name}`, async (watch) => {
    const asset = { id: placed.asset, length: ASSET_PIECE_BYTES };
    const read = (/** @type {number} */ offset) =>
      replica.call("asset.get", { ...asset, offset }, { signal: watch.signal });
    return openPicture(await fetchPieces(read, watch.show), placed);
  });
  const { cellWidth: width, cellHeight: height } = placed;
  const corner = offsetOf({ x: -placed.x * width, y: -placed.y * height, width, height });
  /** @param {Grid} grid */
  const align = async (grid) => {
    const { x: offsetX, y: offsetY } = offsetOf(grid);
    const fields = { cellWidth: grid.width, cellHeight: grid.height, offsetX, offsetY };
    const op = { op: "grid.align", node: node.id, layer: layer.id, ...fields };
    const { revision } = await replica.apply([op], `line up the grid of ${name}`);
    const run = () => replica.edit("campaign.undo", { revision });
    toast("Lined up the grid", { kind: "success", action: { label: "Undo", run } });
  };
  await lineUp({
    title: `Line up ${name}`,
    picture,
    grid: { ...corner, width, height },
    about: "Walls, doors, lights and tokens stay where they are on the picture.",
    actions: (grid) => [{ label: "Line up", kind: "primary", run: () => align(grid()) }],
  });
}
