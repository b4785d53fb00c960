/* What the GM does with a character, creature or handout. */
import { toast } from "../../ui/toast.js";
import { readMarker } from "../journal.js";
import { openMarkerForm } from "./marker-form.js";
import { askRegroup } from "./regroup.js";
/** @import { Marker, Place } from "../../sync/replica.js" */
/** @import { MenuItem } from "../../ui/dialog.js" */
/** @import { Table } from "../table.js" */
/** @import { Desk } from "./desk.js" */

/** A character arrives as a traveller does, and sees what is around. @param {Table} table @param {Marker} marker @param {Place | null} at */
export const putMarker = (table, { id, kind, name }, at) =>
  kind === "character" && at
    ? table.travel("teleport", { ...at, character: id })
    : table.replica.apply([{ op: "marker.set", id, at }], `move ${name}`);

/** Has the next click on the map place a marker. @param {Desk} desk @param {string} id */
export function beginPlacing(desk, id) {
  desk.use("place", id);
  desk.table.app.showPanel(undefined);
  desk.table.view.canvas.focus();
}

/** @param {Table} table @param {Marker} marker */
async function removeMarker({ replica }, { id, name }) {
  const { revision } = await replica.apply([{ op: "marker.remove", id }], `delete ${name}`);
  const run = () => replica.edit("campaign.undo", { revision });
  toast(`Deleted “${name}”`, { action: { label: "Undo", run } });
}

/**
 * Changes a marker, or without an `id` makes one. A new creature with no place is placed next.
 * @param {Desk} desk @param {Partial<Marker> & {kind: string}} marker
 */
export async function editMarker(desk, marker) {
  const { id, kind, at } = marker;
  const result = await openMarkerForm(desk.table.replica, marker);
  if (result && !id && !at && kind === "creature") beginPlacing(desk, result.ids[0]);
}

/** @param {Desk} desk @param {Marker} marker @returns {(MenuItem | "-" | false)[]} */
export function markerItems(desk, marker) {
  const { table } = desk;
  const { id, kind, at, hidden } = marker;
  const character = kind === "character";
  const regroup = () => askRegroup(table, id);
  return [
    kind === "handout" && { label: "Read", icon: "book", run: () => readMarker(marker) },
    { label: "Edit…", icon: "edit", run: () => editMarker(desk, marker) },
    {
      label: hidden ? "Show to players" : "Hide from players",
      icon: hidden ? "eye" : "eye-off",
      run: () => table.setHidden(marker, !hidden),
    },
    (!character || table.split) && {
      label: "Place on the map",
      icon: "pin",
      run: () => beginPlacing(desk, id),
    },
    Boolean(at) && {
      label: character ? "Send back to the party" : "Take off the map",
      icon: "undo",
      run: () => putMarker(table, marker, null),
    },
    character && Boolean(at) && { label: "Gather everyone here…", icon: "users", run: regroup },
    "-",
    { label: "Delete", icon: "trash", danger: true, run: () => removeMarker(table, marker) },
  ];
}
