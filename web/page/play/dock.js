/* The buttons at the foot of the map: the way back to the traveller, and the way out. */
import { button } from "../ui/controls.js";
import { capitalize, fill, h } from "../ui/dom.js";
import { portrait } from "./tokens.js";
import { destinationOf } from "./words.js";
/** @import { Follower } from "./follow.js" */
/** @import { Table } from "./table.js" */

/** Unless an arrow at the edge offers it already. With several, the daemon asks which. @param {Table} table */
function leaveButton(table) {
  const exits = table.usableExits;
  if (!table.here || !exits.length) return undefined;
  if (exits.some(({ kind, inReach }) => kind === "edge" && inReach)) return undefined;
  const label = exits.length > 1 ? "Leave…" : destinationOf(exits[0]);
  return button(label, () => table.travel("leave"), { icon: "door", "data-key": "leave" });
}

/** @param {Table} table @param {Follower} follower */
function returnButtons(table, follower) {
  const { place, here, moverName, view } = table;
  if (!place || follower.following) return [];
  const back = button(`${here ? "Follow" : "Back to"} ${moverName}`, () => follower.resume(), {
    icon: "target",
    kind: here ? undefined : "primary",
    title: `${capitalize(moverName)} is in ${table.nameOf(place.node)} (C)`,
    "data-key": "back",
  });
  const bring = () => table.travel("teleport", { node: view.node?.id });
  const props = { icon: "teleport", "data-key": "bring" };
  return table.isGm && !here ? [back, button(`Bring ${moverName} here`, bring, props)] : [back];
}

/** @param {Table} table @param {Follower} follower @param {AbortSignal} signal */
export function dock(table, follower, signal) {
  const element = h("div", { class: "floating play-dock", role: "group", "aria-label": "Travel" });
  const draw = () => {
    const focused = element.contains(document.activeElement);
    fill(element, returnButtons(table, follower), leaveButton(table));
    if (focused && !element.contains(document.activeElement)) table.view.canvas.focus();
    table.view.redraw();
  };
  follower.on("change", draw, signal);
  table.watch(["status", "node"], draw, signal);
  return element;
}

/** Tells a player who they are and what they can do, and opens the journal where it is a drawer. @param {Table} table */
export function seatCard(table) {
  const { app, replica } = table;
  const element = h("section", { class: "floating play-seat", "aria-label": "You" });
  const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  const draw = () => {
    const own = replica.markers.get(app.character ?? "");
    const handouts = table.markers("handout").length;
    const hint = table.canMove ? `${verb} the map to walk` : "The GM leads the party";
    const open = button("Journal", () => app.showPanel("right"), {
      icon: "book",
      "data-key": "journal",
    });
    if (handouts) open.append(h("span", { class: "badge accent" }, handouts));
    element.classList.toggle("free", table.canMove);
    fill(
      element,
      portrait(app.catalog, own ?? { id: "", kind: "party" }),
      h(
        "span",
        { class: "words" },
        h("strong", null, own?.name ?? "Watching"),
        h("small", null, hint),
      ),
      open,
    );
  };
  table.watch(["change"], draw);
  return element;
}
