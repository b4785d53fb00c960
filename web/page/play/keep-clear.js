/* Moves the map aside when a control opens over the traveller. */
import { grow, overlap } from "../sync/plane.js";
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
    const layout = JSON.stringify([view.node?.id, controls]);
    if (layout === known) return;
    const box = grow(view.tokenBox(place), MARGIN);
    const { x, y } = clearOf(view, box, controls);
    const { center, scale } = view;
    if (controls.some((control) => overlap(control, box)))
      view.centerOn({ x: center.x + (box.x - x) / scale, y: center.y + (box.y - y) / scale });
    known = layout;
  };
  // A fit may put it back under one. The keys' cursor must be free to lead the view away.
  view.on("camera", () => view.keyboard || (known = ""), signal);
  // After the frame, whose other overlays must not see the camera move.
  view.addOverlay(() => queueMicrotask(check), signal);
}
