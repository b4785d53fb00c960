/* Sends the edits that a reload or a closed tab left waiting, and shows the text of any that fail. */
import { isRefusal } from "../sync/link.js";
import { field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { capitalize, count, h, humanize } from "../ui/dom.js";
import { messageOf, reportWarnings, toast } from "../ui/toast.js";
/** @import { Link } from "../sync/link.js" */
/** @import { Entry, Outbox, Stored } from "../sync/outbox.js" */

/** @typedef {{entry: Entry, error: unknown}} Failure */

/** The keys of `feature.set` whose texts nobody typed. */
const UNTYPED = /^(node|id|kind|key|state|color|baseText|baseNote)$/;

/** What the user typed into an edit or a form, as labels and texts. @param {Entry} entry @returns {string[][]} */
function typedTexts({ params }) {
  /** @type {Record<string, any>[]} */
  const ops = params.ops ?? [{ op: "marker.set", ...params.fields }];
  const labelled = ops.flatMap(({ op, x, y, name, text, note, story, ...rest }) => {
    if (op === "node.update") return [["Story", story]];
    if (op === "feature.set")
      return Object.entries({ name, text, note, ...rest })
        .filter(([key, value]) => typeof value === "string" && !UNTYPED.test(key))
        .map(([key, value]) => [key === "note" ? "GM's note" : humanize(key), value]);
    if (op === "note") return [[`Note on cell ${x}, ${y}`, text]];
    if (op !== "marker.set") return [];
    return [
      [name ? `Text of ${name}` : "Text", text],
      [name ? `GM's note on ${name}` : "GM's note", note],
    ];
  });
  return labelled.filter(([, text]) => text);
}

/** @param {Failure} failure */
function failureSection({ entry, error }) {
  const { label = "an edit" } = entry.params;
  const boxes = typedTexts(entry).map(([name, value]) =>
    field(name, h("textarea", { value, readOnly: true, rows: 4 })),
  );
  const heading = h("p", null, h("strong", null, capitalize(label)), h("br"), messageOf(error));
  return h("div", { class: "stack" }, heading, boxes);
}

/**
 * Says why edits were refused. Those with typed text stay in the outbox until the user discards them.
 * @param {Outbox | undefined} outbox @param {Failure[]} failures
 */
export async function showRefused(outbox, failures) {
  const typed = failures.filter(({ entry }) => typedTexts(entry).length);
  const others = failures.filter((failure) => !typed.includes(failure));
  for (const { entry } of typed) outbox?.keep(entry);
  for (const { entry } of others) outbox?.remove(entry.id);
  if (others.length) {
    const reasons = new Set(others.map(({ error }) => messageOf(error)));
    const heading = `${count(others.length, "edit")} could not be saved:`;
    toast([heading, ...reasons].join("\n"), { kind: "error" });
  }
  if (!typed.length) return;
  const advice =
    "Copy what you need. If you keep it, it is tried again when you next open the page.";
  const discard = await openDialog({
    title: "This could not be saved",
    body: [h("p", { class: "muted" }, advice), ...typed.map(failureSection)],
    actions: [{ label: "Discard", value: true }],
    cancel: "Keep for later",
  }).closed;
  if (discard) for (const { entry } of typed) outbox?.remove(entry.id);
}

/** Shows the text that can no longer be sent, now that the token is refused. @param {Outbox} outbox */
export async function showStranded(outbox) {
  const entries = [...(await outbox.abandoned()), ...(await outbox.own())];
  const error = "this link no longer works";
  await showRefused(
    outbox,
    entries.map((entry) => ({ entry, error })),
  );
}

/**
 * Asks whose version to keep where a kit was also changed elsewhere. Until it is answered, the
 * changes stay in the outbox. Gives those to send again.
 * @param {Outbox} outbox @param {Failure[]} conflicts @returns {Promise<Entry[]>}
 */
async function settleKitConflicts(outbox, conflicts) {
  const reasons = new Set(conflicts.map(({ error }) => `${messageOf(error)}.`));
  const choice = await openDialog({
    title: "A kit was also changed elsewhere",
    body: [...reasons].map((reason) => h("p", null, reason)),
    actions: [
      { label: "Drop my change", value: "theirs" },
      { label: "Use my change", kind: "primary", value: "mine" },
    ],
    cancel: "Keep for later",
  }).closed;
  const entries = conflicts.map(({ entry }) => entry);
  if (choice === "theirs") for (const { id } of entries) outbox.remove(id);
  const forced = entries.map((entry) => ({ ...entry, params: { ...entry.params, force: true } }));
  return choice === "mine" ? forced : [];
}

/** @param {Failure} failure */
const isKitConflict = ({ entry, error }) =>
  entry.method === "kit.apply" && !entry.params.force && isRefusal(error, "conflict");

/** @param {Link} link @param {Outbox} outbox @param {(Entry & {time?: number})[]} entries */
async function resend(link, outbox, entries) {
  /** @type {Failure[]} */
  const failures = [];
  let saved = 0;
  /** @param {(typeof entries)[0]} entry */
  const send = async (entry) => {
    if (!entry.method) return;
    try {
      const result = await link.call(entry.method, entry.params, { time: entry.time });
      if (result.questions) throw new Error("a move needed your answer, and was not made");
      outbox.remove(entry.id);
      if (entry.params.ops) reportWarnings(result);
      saved++;
    } catch (error) {
      failures.push({ entry, error });
    }
  };
  await Promise.all(entries.map(send));
  if (saved) toast(`Saved ${count(saved, "edit")} that had been waiting`, { kind: "success" });
  const conflicts = failures.filter(isKitConflict);
  showRefused(
    outbox,
    failures.filter((failure) => !conflicts.includes(failure)),
  );
  if (conflicts.length) await resend(link, outbox, await settleKitConflicts(outbox, conflicts));
}

/**
 * Sends this tab's edits from before its reload; and now and whenever the link comes back, those of
 * closed tabs. @param {Link} link @param {Outbox} outbox @param {Stored[]} own
 */
export function recoverEdits(link, outbox, own) {
  const sending = new Set();
  const sendAbandoned = async () => {
    const entries = (await outbox.abandoned()).filter(({ method }) => method);
    for (const client of new Set(entries.map((entry) => entry.client))) {
      if (sending.has(client)) continue;
      sending.add(client);
      // Under their own tab's name, or a waiting undo would take back this tab's work.
      const theirs = link.another({ client });
      const left = entries.filter((entry) => entry.client === client);
      await resend(theirs, outbox, left);
      theirs.close();
      sending.delete(client);
    }
  };
  const warn = () =>
    link.state !== "open" &&
    toast("This browser cannot store your edits. Keep the tab open until they are sent.", {
      kind: "warning",
    });
  outbox.on("failed", warn);
  link.on("open", sendAbandoned);
  resend(link, outbox, own);
  sendAbandoned();
}
