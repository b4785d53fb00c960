/* Moves the map aside when a control opens over the traveller. */
import { cellRect, grow } from "../sync/plane.js";
import { clearOf, occluders } from "./follow.js";
/** @import { Follower } from "./follow.js" */
/** @import { Table } from "./table.js" */

/** Pixels that are left around the traveller's cell. */
const MARGIN = 4;

/** Not while the user has taken the camera. @param {Table} table @param {Follower} follower @param {AbortSignal} signal */
export function keepTravellerClear(table, follower, signal) {
  const { view } = table;
  let known = "";
  const check = () => {
    const { place } = table;
    if (follower.panning || !follower.following || !place) return;
    const controls = occluders(view);
    if (known === (known = JSON.stringify([view.node?.id, controls]))) return;
    const box = grow(view.toScreen(cellRect(place)), MARGIN);
    const { x, y } = clearOf(view, box, controls);
    const { center, scale } = view;
    if (x !== box.x || y !== box.y)
      view.centerOn({ x: center.x + (box.x - x) / scale, y: center.y + (box.y - y) / scale });
  };
  // After the frame, whose other overlays must not see the camera move.
  view.addOverlay(() => queueMicrotask(check), signal);
}
