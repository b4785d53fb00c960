/* The buttons at the foot of the map: the way back to the traveller, and the way out. */
import { button, iconButton } from "../ui/controls.js";
import { capitalize, fill, h } from "../ui/dom.js";
import { AIDS, aidButtons } from "./aids.js";
import { keepTravellerClear } from "./keep-clear.js";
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
  keepTravellerClear(table, follower, signal);
  follower.on("change", draw, signal);
  table.watch(["status", "node"], draw, signal);
  return element;
}

/** What a click on the map does now. @param {Table} table */
function hintFor(table) {
  const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  const aid = AIDS.find(({ value }) => value === table.aid);
  return aid?.prompt ?? (table.canMove ? `${verb} the map to walk` : "The GM leads the party");
}

/**
 * Tells a player who they are and what they can do. It holds their tools, and opens the journal where
 * that is a drawer.
 * @param {Table} table
 */
export function seatCard(table) {
  const { app, replica } = table;
  const who = h("div", { class: "who-plays" });
  const badge = h("span", { class: "badge accent" });
  const open = iconButton("book", "Journal", () => app.showPanel("right"), { class: "journal" });
  const props = { class: "floating play-seat play-bar", "aria-label": "You" };
  const element = h("section", props, who, aidButtons(table), open);
  const draw = () => {
    const own = replica.markers.get(app.character ?? "");
    const handouts = table.markers("handout").length;
    badge.textContent = String(handouts);
    badge.hidden = !handouts;
    element.classList.toggle("free", table.canMove || Boolean(table.aid));
    fill(
      who,
      portrait(app.catalog, own ?? { id: "", kind: "party" }),
      h(
        "span",
        { class: "words" },
        h("strong", null, own?.name ?? "Watching", own?.hidden && " (hidden)"),
        h("small", null, hintFor(table)),
      ),
    );
  };
  open.append(badge);
  table.watch(["change", "aid"], draw);
  return element;
}
