/* The room tool: what it draws, how that looks during the drag, and its settings. */
import { armsOf } from "../map/cells.js";
import { tileLabel } from "../map/tile-names.js";
import { tileFacts } from "../shell/tile-traits.js";
import { cellOf, cellRect, cellsOf, contains, grow, intersect } from "../sync/plane.js";
import { checkbox } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { follow } from "./state.js";
import { entryOf } from "./tiles.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Workbench } from "./state.js" */

const LEAST_SIDE = 3;
/** A larger room is not shown until the daemon has drawn it. */
const MOST_SHOWN = 4096;
/** How far around the middle of the view the map's own floor and wall are looked for. */
const SAMPLE_RADIUS = 48;
const PARTS = /** @type {const} */ ([
  ["floor", "Floor"],
  ["wall", "Walls"],
]);

/** The tile on a cell of a room that touches no other. @param {Workbench} bench @param {Rect} area @param {Point} at */
function roomTile({ app: { catalog, view }, state: { room } }, area, at) {
  const inside = grow(area, -1);
  if (contains(inside, at)) return room.floor;
  const arms = armsOf(
    view.projection,
    at,
    (near) => contains(area, near) && !contains(inside, near),
  );
  return catalog.families[catalog.tiles.get(room.wall)?.family ?? ""]?.[arms] ?? room.wall;
}

/** @param {Rect} area */
const shownCells = (area) => (area.width * area.height <= MOST_SHOWN ? cellsOf(area) : []);

/** @param {CanvasRenderingContext2D} context @param {Workbench} bench @param {Rect} area */
export function previewRoom(context, bench, area) {
  const { view } = bench.app;
  context.globalAlpha = 0.8;
  for (const at of shownCells(area))
    view.drawTile(context, roomTile(bench, area, at), cellRect(at));
  context.globalAlpha = 1;
}

/** @param {Workbench} bench @param {MapNode} node @param {Rect} area */
export async function drawRoom(bench, node, area) {
  if (Math.min(area.width, area.height) < LEAST_SIDE)
    return toast(`Drag over at least ${LEAST_SIDE} × ${LEAST_SIDE} cells to draw a room`);
  const { room, merge } = bench.state;
  const draft = bench.replica.draft();
  for (const at of shownCells(area))
    draft.guess(node.sketch, at, cellOf(roomTile(bench, area, at)));
  draft.ops.push({ op: "room", node: node.id, ...area, ...room, merge });
  await draft.send("draw a room");
}

/** @param {Workbench} bench @param {string} tile */
const factsOf = ({ app }, tile) => tileFacts(app.catalog, app.node, tile);

/**
 * Builds rooms of a tile. One with no meaning goes to the chosen part. Returns false for a door, a
 * bed and the like, which are wanted on the brush.
 * @param {Workbench} bench @param {string} tile
 */
export function chooseRoomTile(bench, tile) {
  const { state } = bench;
  const { meaning } = factsOf(bench, tile);
  const roomPart =
    meaning === "none" ? state.roomPart : PARTS.find(([part]) => part === meaning)?.[0];
  if (roomPart) state.set({ room: { ...state.room, [roomPart]: tile }, roomPart });
  return Boolean(roomPart);
}

/** Takes the commonest floor and wall in view, so that a new room looks like the others. @param {Workbench} bench */
function matchMap(bench) {
  const { app, state } = bench;
  if (!app.node) return;
  const middle = app.view.cellAt({ x: app.view.width / 2, y: app.view.height / 2 });
  const area = intersect(grow(cellRect(middle), SAMPLE_RADIUS), app.node.record);
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const at of cellsOf(area))
    for (const { name } of app.node.stack(at)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const names = [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  /** @param {string} part @param {string} usual */
  const commonest = (part, usual) =>
    names.find((name) => {
      const { meaning, traits } = factsOf(bench, name);
      return meaning === part && traits.joins !== "rampart";
    }) ?? usual;
  const [floor] = entryOf(app.catalog, commonest("floor", "interior-floor-1"));
  const [wall] = entryOf(app.catalog, commonest("wall", "interior-wall-h"));
  state.set({ room: { floor, wall } });
}

/** @param {Workbench} bench */
export function roomSettings(bench) {
  const { app, state, signal } = bench;
  const parts = h("div", {
    class: "columns",
    role: "radiogroup",
    "aria-label": "Part of the room",
  });
  const draw = () =>
    fill(
      parts,
      PARTS.map(([part, label]) =>
        h(
          "button",
          {
            class: "room-part",
            role: "radio",
            "aria-checked": state.roomPart === part,
            "data-key": part,
            onclick: () => state.set({ roomPart: part }),
          },
          app.view.art.swatch(state.room[part], 32),
          h(
            "span",
            { class: "chosen" },
            h("small", null, label),
            h("strong", { class: "truncate" }, tileLabel(app.catalog, state.room[part])),
          ),
        ),
      ),
    );
  /** @type {MapNode | undefined} */
  let matched;
  follow(bench, ["node", "tool"], [], () => {
    if (state.tool !== "room" || matched === app.node) return;
    matched = app.node;
    matchMap(bench);
  });
  follow(bench, ["room", "roomPart"], [], draw);
  app.view.on("art", draw, signal);
  return h(
    "div",
    { class: "stack" },
    parts,
    checkbox("Merge with rooms that it touches", state.merge, (merge) => state.set({ merge })),
  );
}
