/* A box for one field of a campaign. What is typed is in the outbox from the first key, and is sent on leaving. */
import { randomId } from "../sync/link.js";
import { shortLabel } from "../sync/replica.js";
import { reportWarnings } from "../ui/toast.js";
import { showRefused } from "./recovery.js";
/** @import { Entry } from "../sync/outbox.js" */
/** @import { Op, Replica } from "../sync/replica.js" */

/**
 * @typedef {object} Subject The field that a box shows.
 * @property {string} id Tells it from the other fields that the box may show.
 * @property {string} label For the history.
 * @property {() => string} read Its text, as it will be once the waiting edits are in.
 * @property {(text: string, base: string) => Op} write `base` is the text that the typing started from.
 */

const METHOD = "campaign.apply";

/**
 * Binds a box until the signal. Another's edit never takes away what is being typed. Returns the
 * function that gives the box a subject, or reads the same one again.
 * @param {{replica: Replica, signal: AbortSignal}} owner
 * @param {HTMLInputElement | HTMLTextAreaElement} element
 */
export function draftBox({ replica, signal }, element) {
  const { outbox } = replica.link;
  /** @type {Subject | undefined} */
  let subject;
  /** The edit that is being typed. @type {Entry | undefined} */
  let draft;
  let base = "";
  const type = () => {
    if (!subject) return;
    const id = draft?.id ?? randomId(12);
    const ops = [subject.write(element.value, base)];
    // Each text has a key of its own, since another tab sends the draft of one that seems closed.
    const params = {
      key: randomId(12),
      campaign: replica.id,
      ops,
      label: shortLabel(subject.label),
    };
    draft = { id, method: METHOD, params };
    if (element.validity.valid) outbox?.keep(draft);
    else outbox?.remove(id);
  };
  const save = () => {
    const entry = draft;
    draft = undefined;
    if (!entry) return;
    if (element.validity.valid && element.value !== base)
      replica
        .edit(METHOD, entry.params)
        .then(reportWarnings)
        .catch((error) => showRefused(outbox, [{ entry, error }]));
    else if (!element.validity.valid) reportWarnings({ warnings: [element.validationMessage] });
    outbox?.remove(entry.id);
    draw();
  };
  const draw = () => {
    if (!subject || draft) return;
    const text = subject.read();
    // Setting the same text would move the caret.
    if (element.value !== text) element.value = text;
    base = text;
  };
  element.addEventListener("input", type);
  element.addEventListener("blur", save);
  // Enter in a box of one line, a step of a number, or a choice of colour.
  element.addEventListener("change", save);
  replica.on("waiting", draw, signal);
  signal.addEventListener("abort", save);
  addEventListener("beforeunload", save, { signal });
  /** @param {Subject | undefined} next */
  return (next) => {
    if (next?.id !== subject?.id) save();
    subject = next;
    draw();
  };
}
