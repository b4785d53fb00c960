/* What the GM does with a character, creature or handout. */
import { checkbox, field, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h, humanize } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { readMarker } from "../journal.js";
/** @import { Marker, Place } from "../../sync/replica.js" */
/** @import { MenuItem } from "../../ui/dialog.js" */
/** @import { Table } from "../table.js" */
/** @import { Desk } from "./desk.js" */

const DISPOSITIONS = ["hostile", "neutral", "friendly"];

/** @param {Table} table @param {{id: string, name?: string}} marker @param {boolean} hidden */
export const setHidden = ({ replica }, { id, name }, hidden) =>
  replica.apply([{ op: "marker.set", id, hidden }], `${hidden ? "hide" : "show"} ${name}`);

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

/** The form's controls, and what they say. @param {Partial<Marker> & {kind: string}} marker */
function markerForm({ kind, ...old }) {
  const name = h("input", {
    value: old.name ?? "",
    required: true,
    maxLength: 200,
    pattern: ".*\\S.*",
  });
  const text = h("textarea", { value: old.text ?? "", rows: kind === "handout" ? 7 : 2 });
  const note = h("textarea", { value: old.note ?? "", rows: 2 });
  const stance = old.disposition ?? (old.id ? "" : DISPOSITIONS[0]);
  const stances = [...new Set([...DISPOSITIONS, stance])];
  const disposition = select(
    stances.map((each) => [each, humanize(each) || "None"]),
    stance,
  );
  let hidden = old.hidden ?? (!old.id && kind === "handout");
  const body = [
    field("Name", name),
    kind === "creature" && field("Disposition", disposition),
    field(kind === "handout" ? "Text" : "Description", text, "Players can read this."),
    field("GM's note", note, "Players never get this."),
    checkbox("Hidden from players", hidden, (on) => (hidden = on)),
  ];
  const read = () => ({
    name: name.value.trim(),
    text: text.value || null,
    note: note.value || null,
    disposition: (kind === "creature" && disposition.value) || undefined,
    hidden,
  });
  return { body, read };
}

/**
 * Changes a marker, or without an `id` makes one. A new creature with no place is placed next.
 * @param {Desk} desk @param {Partial<Marker> & {kind: string}} marker
 */
export async function editMarker(desk, marker) {
  const { id, kind, at } = marker;
  const { body, read } = markerForm(marker);
  const before = new Map(Object.entries(read()));
  const run = () => {
    const all = read();
    // Only what was changed here, since another GM may have changed the rest.
    const changed = Object.entries(all).filter(([key, value]) => value !== before.get(key));
    const fields = id ? { id, ...Object.fromEntries(changed) } : { kind, at, ...all };
    return desk.table.replica.apply(
      [{ op: "marker.set", ...fields }],
      `${id ? "edit" : "add"} ${all.name}`,
    );
  };
  const result = await openDialog({
    title: `${id ? "Edit" : "New"} ${kind}`,
    body,
    actions: [{ label: id ? "Save" : "Add", kind: "primary", run }],
  }).closed;
  if (result && !id && !at && kind === "creature") beginPlacing(desk, result.ids[0]);
}

/** @param {Desk} desk @param {Marker} marker @returns {(MenuItem | "-" | false)[]} */
export function markerItems(desk, marker) {
  const { table } = desk;
  const { id, kind, at, hidden } = marker;
  const character = kind === "character";
  const regroup = () => table.travel("regroup", { character: id });
  return [
    kind === "handout" && { label: "Read", icon: "book", run: () => readMarker(marker) },
    { label: "Edit…", icon: "edit", run: () => editMarker(desk, marker) },
    {
      label: hidden ? "Show to players" : "Hide from players",
      icon: hidden ? "eye" : "eye-off",
      run: () => setHidden(table, marker, !hidden),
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
    character && Boolean(at) && { label: "Gather everyone here", icon: "users", run: regroup },
    "-",
    { label: "Delete", icon: "trash", danger: true, run: () => removeMarker(table, marker) },
  ];
}
