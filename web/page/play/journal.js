/* Lists of markers, and what players have of them: who is here, and the handouts to read. */
import { outlastMap } from "../shell/dialogs.js";
import { section } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h, humanize } from "../ui/dom.js";
import { portrait } from "./tokens.js";
/** @import { Marker } from "../sync/replica.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Table } from "./table.js" */

/** @param {Marker} marker */
export function readMarker({ name = "", text }) {
  const body = h("p", { class: text ? "play-prose" : "muted" }, text || "Nothing is written here.");
  outlastMap(openDialog({ title: name, class: "play-handout", body }));
}

/** Turns the map to where a marker is. @param {Table} table @param {string} id */
export async function lookAtMarker(table, id) {
  const { app, view } = table;
  const place = table.placeOf(id);
  if (!place) return;
  app.showPanel(undefined);
  await app.goTo(place.node);
  view.lookAt(place);
}

/** Where a character is. @param {Table} table @param {Marker} marker */
export const whereabouts = (table, { at }) =>
  table.split && at ? `Alone in ${table.nameOf(at.node)}` : "With the party";

/**
 * @param {Table} table @param {Marker} marker @param {string} hint
 * @param {Record<string, unknown>} props Of its button. @param {Child[]} tools
 */
export function markerRow(table, marker, hint, props, ...tools) {
  const words = h("span", null, h("strong", null, marker.name), h("small", null, hint));
  const picture = portrait(table.view.catalog, marker);
  return h(
    "li",
    { class: marker.hidden ? "unseen" : undefined },
    h("button", { class: "subject", "data-key": marker.id, ...props }, picture, words),
    ...tools,
  );
}

/** @param {Child} title @param {HTMLElement[]} rows @param {string} lack What to say without rows. */
export const listSection = (title, rows, lack) =>
  section(title, rows.length ? h("ul", { class: "play-list" }, rows) : h("small", null, lack));

/** A player's or spectator's panel. @param {Table} table */
export function journal(table) {
  const element = h("div", { class: "play-panel" });
  /** @param {Marker} marker @param {string} hint */
  const row = (marker, hint) => {
    const readable = marker.text || marker.kind === "handout";
    const onclick = () => (readable ? readMarker(marker) : lookAtMarker(table, marker.id));
    return markerRow(table, marker, hint, { onclick });
  };
  const draw = () => {
    const characters = table.markers("character").map((marker) => {
      const you = marker.id === table.app.character ? "You · " : "";
      return row(
        marker,
        you + (marker.hidden ? "Hidden from the others" : whereabouts(table, marker)),
      );
    });
    const creatures = table
      .markers("creature")
      .map((each) => row(each, humanize(each.disposition ?? "")));
    const handouts = table
      .markers("handout")
      .map((each) => row(each, each.text?.slice(0, 80) ?? ""));
    fill(
      element,
      characters.length > 0 && listSection("Party", characters, ""),
      listSection("Nearby", creatures, "Nobody else is in sight."),
      listSection("Handouts", handouts, "What the GM hands you will be kept here."),
    );
  };
  table.watch(["change"], draw);
  return element;
}
