/* The dialog that makes or changes a marker. What is typed there outlasts a reload. */
import { outlastMap } from "../../shell/dialogs.js";
import { showRefused } from "../../shell/recovery.js";
import { randomId } from "../../sync/link.js";
import { checkbox, field, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h, humanize } from "../../ui/dom.js";
import { reportWarnings } from "../../ui/toast.js";
/** @import { Entry } from "../../sync/outbox.js" */
/** @import { Marker, Replica } from "../../sync/replica.js" */

/**
 * @typedef {Partial<Marker> & {kind: string}} Subject The marker as the form began; a new one has no id.
 * @typedef {{name: string, text: string, note: string, disposition: string, hidden: boolean}} Fields
 */

const DISPOSITIONS = ["hostile", "neutral", "friendly"];

/** The ids of the drafts that this page has shown. */
const shown = new Set();

/** @param {Subject} marker @returns {Fields} */
const fieldsOf = ({ id, kind, name = "", text = "", note = "", disposition, hidden }) => ({
  name,
  text,
  note,
  disposition: disposition ?? (!id && kind === "creature" ? DISPOSITIONS[0] : ""),
  hidden: hidden ?? (!id && kind === "handout"),
});

/** The form's controls, and what they say. @param {string} kind @param {Fields} start */
function controls(kind, start) {
  const name = h("input", {
    value: start.name,
    required: true,
    maxLength: 200,
    pattern: ".*\\S.*",
  });
  const text = h("textarea", { value: start.text, rows: kind === "handout" ? 7 : 2 });
  const note = h("textarea", { value: start.note, rows: 2 });
  const stances = [...new Set([...DISPOSITIONS, start.disposition])];
  const disposition = select(
    stances.map((each) => [each, humanize(each) || "None"]),
    start.disposition,
  );
  let { hidden } = start;
  const body = [
    field("Name", name),
    kind === "creature" && field("Disposition", disposition),
    field(kind === "handout" ? "Text" : "Description", text, "Players can read this."),
    field("GM's note", note, "Players never get this."),
    checkbox("Hidden from players", hidden, (on) => (hidden = on)),
  ];
  /** @returns {Fields} */
  const read = () => ({
    name: name.value.trim(),
    text: text.value,
    note: note.value,
    disposition: disposition.value,
    hidden,
  });
  return { body, read };
}

/**
 * It has only what was changed in the form, since another GM may have changed the rest. A marker that
 * was deleted meanwhile is made again.
 * @param {Replica} replica @param {Subject} marker @param {Fields} before @param {Fields} fields
 */
function markerOp(replica, { id, kind, at, text = "", note = "" }, before, fields) {
  const exists = replica.markers.has(id ?? "");
  const old = new Map(Object.entries(exists ? before : {}));
  const changed = Object.entries(fields)
    .filter(([key, value]) => value !== old.get(key))
    .map(([key, value]) => [key, value === "" ? null : value]);
  const place = replica.nodes.has(at?.node ?? "") ? at : undefined;
  return {
    op: "marker.set",
    id,
    ...(exists ? { baseText: text, baseNote: note } : { kind, at: place }),
    ...Object.fromEntries(changed),
  };
}

/**
 * Gives the result of the edit, or nothing if the GM cancels.
 * @param {Replica} replica @param {Subject} marker @param {Entry} [draft] To go on from.
 */
export async function openMarkerForm(replica, marker, draft) {
  const { outbox } = replica.link;
  const id = draft?.id ?? randomId(12);
  const before = controls(marker.kind, fieldsOf(marker)).read();
  const { body, read } = controls(marker.kind, draft?.params.fields ?? before);
  const keep = () => outbox?.keep({ id, params: { campaign: replica.id, marker, fields: read() } });
  const run = async () => {
    const ops = [markerOp(replica, marker, before, read())];
    const label = `${marker.id ? "edit" : "add"} ${read().name}`;
    const saving = replica.apply(ops, label);
    outbox?.remove(id);
    try {
      const result = await saving;
      reportWarnings(result);
      return result;
    } catch (error) {
      const params = { key: id, campaign: replica.id, ops, label };
      if (!dialog.signal.aborted) keep();
      else showRefused(outbox, [{ entry: { id, method: "campaign.apply", params }, error }]);
      throw error;
    }
  };
  const notice =
    draft && h("p", { class: "muted" }, "You had not saved this when the page closed.");
  /** @type {ReturnType<typeof openDialog>} */
  const dialog = openDialog({
    title: `${marker.id ? "Edit" : "New"} ${marker.kind}`,
    body: [notice, ...body],
    actions: [{ label: marker.id ? "Save" : "Add", kind: "primary", run }],
  });
  outlastMap(dialog);
  shown.add(id);
  if (draft) keep();
  for (const event of ["input", "change"]) dialog.element.addEventListener(event, keep);
  return dialog.closed.finally(() => outbox?.remove(id));
}

/**
 * Opens again the forms that a reload or a closed tab cut short. They are not saved unasked, since
 * players would read a text that is half written, or not yet hidden.
 * @param {Replica} replica @param {AbortSignal} signal
 */
export async function reopenMarkerForms(replica, signal) {
  const { outbox } = replica.link;
  /** @param {Entry[]} drafts */
  const reopen = (drafts = []) => {
    for (const draft of drafts) {
      const { marker, campaign } = draft.params;
      if (!draft.method && campaign === replica.id && !shown.has(draft.id) && !signal.aborted)
        openMarkerForm(replica, marker, draft);
    }
  };
  reopen(await outbox?.own());
  reopen(await outbox?.abandoned());
}
