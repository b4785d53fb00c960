/* Files that travel in pieces, since one message holds only so much. */
import { Refusal } from "../sync/link.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkCount, decode, encode, readFiles } from "../ui/files.js";
import { outlastMap } from "./dialogs.js";
/** @import { Link } from "../sync/link.js" */
/** @import { ChosenFile, MadeFile, WireFile } from "../ui/files.js" */

/**
 * @typedef {WireFile | {path: string, transfer: string}} SentFile One of a job's `files`.
 * @typedef {object} Watch
 * @property {AbortSignal} signal Stops the work, and ends its transfers.
 * @property {(fraction?: number) => void} show Without a fraction, nobody knows how long it takes.
 */

/** Small enough that a slow link still answers often. */
const PIECE_BYTES = 2 ** 20;
const MOST_MEBIBYTES = 1024;
/** The daemon keeps 16 transfers for all its clients. */
const MOST_TRANSFERS = 12;
/** It drops one after ten idle minutes. */
const KEEP_ALIVE_MS = 4 * 60_000;
/** Work that is done sooner than this shows no dialog. */
const QUIET_MS = 300;

/**
 * Runs some work behind a dialog that shows its progress. Closing that aborts `life`.
 * @template T
 * @param {string} title @param {AbortController} life @param {(watch: Watch) => Promise<T>} work
 */
export async function withProgress(title, life, work) {
  const progress = h("progress", { "aria-label": title });
  /** @type {ReturnType<typeof openDialog> | undefined} */
  let dialog;
  let done = false;
  const timer = setTimeout(() => {
    dialog = openDialog({ title, body: [progress, h("small", null, "Closing this stops it.")] });
    outlastMap(dialog);
    dialog.closed.then(() => done || life.abort());
  }, QUIET_MS);
  /** @type {Watch["show"]} */
  const show = (fraction) =>
    fraction === undefined ? progress.removeAttribute("value") : void (progress.value = fraction);
  try {
    return await work({ signal: life.signal, show });
  } finally {
    done = true;
    clearTimeout(timer);
    dialog?.close();
  }
}

/** The same, for work whose transfers end with it. @template T @param {string} title @param {(watch: Watch) => Promise<T>} work */
export function runTransfer(title, work) {
  const life = new AbortController();
  return withProgress(title, life, work).finally(() => life.abort());
}

/** Keeps a transfer until the signal. @param {Link} link @param {string} transfer @param {AbortSignal} signal */
export function holdTransfer(link, transfer, signal) {
  // The daemon drops it by itself if these are lost.
  const tell = (/** @type {string} */ method, more = {}) =>
    link.call(method, { transfer, ...more }).catch(() => {});
  const touch = () => tell("transfer.read", { offset: MOST_MEBIBYTES * 2 ** 20 });
  const timer = setInterval(touch, KEEP_ALIVE_MS);
  const end = () => (clearInterval(timer), tell("transfer.discard"));
  if (signal.aborted) end();
  else signal.addEventListener("abort", end);
}

/** Returns the id of its transfer. @param {Link} link @param {File} file @param {Watch} watch @returns {Promise<string>} */
export async function sendFile(link, file, { signal, show }) {
  const { size } = file;
  const name = [...file.name].slice(-200).join("");
  const { transfer } = await link.call("transfer.begin", { name, size });
  holdTransfer(link, transfer, signal);
  for (let offset = 0; offset < size; offset += PIECE_BYTES) {
    const data = await encode(file.slice(offset, offset + PIECE_BYTES));
    await link.call("transfer.write", { transfer, offset, data }, { signal });
    show(offset / size);
  }
  return transfer;
}

/** @param {ChosenFile[]} chosen */
const sizeOf = (chosen) => chosen.reduce((sum, { file }) => sum + file.size, 0);

/** Fails if they are too many or too large to be sent. @param {ChosenFile[]} chosen */
export function checkSendable(chosen) {
  const mebibytes = Math.ceil(sizeOf(chosen) / 2 ** 20);
  const subject = chosen.length === 1 ? `${chosen[0].path} is` : "these files are";
  checkCount(chosen);
  if (mebibytes > MOST_MEBIBYTES)
    throw new Refusal(
      "limit",
      `${subject} ${mebibytes} MiB; an import holds up to ${MOST_MEBIBYTES} MiB`,
    );
}

/**
 * Returns them as a job's `files`. The large ones go ahead in pieces.
 * @param {Link} link @param {ChosenFile[]} chosen @param {Watch} watch
 */
export async function sendFiles(link, chosen, { signal, show }) {
  checkSendable(chosen);
  const large = chosen
    .filter(({ file }) => file.size > PIECE_BYTES)
    .sort((a, b) => b.file.size - a.file.size)
    .slice(0, MOST_TRANSFERS);
  /** @type {SentFile[]} */
  const sent = await readFiles(chosen.filter((each) => !large.includes(each)));
  for (const [i, { path, file }] of large.entries()) {
    const before = sizeOf(large.slice(0, i));
    const showPart = (fraction = 0) => show((before + fraction * file.size) / sizeOf(large));
    sent.push({ path, transfer: await sendFile(link, file, { signal, show: showPart }) });
  }
  show();
  return sent;
}

/**
 * Gathers a file from the pieces that `read` gives, each with the whole file's size.
 * @param {(offset: number) => Promise<{data: string, size: number}>} read @param {Watch["show"]} [show]
 */
export async function fetchPieces(read, show) {
  const parts = [];
  for (let offset = 0, size = 1; offset < size;) {
    const piece = await read(offset);
    const bytes = decode(piece.data);
    if (!bytes.length) throw new Refusal("io", "the file ended early; try again");
    parts.push(new Blob([bytes]));
    [offset, size] = [offset + bytes.length, piece.size];
    show?.(offset / size);
  }
  return new Blob(parts);
}

/** @param {Link} link @param {{transfer: string, size: number}} file @param {AbortSignal} signal @param {Watch["show"]} [show] */
export function fetchTransfer(link, { transfer, size }, signal, show) {
  /** @param {number} offset */
  const read = async (offset) => ({
    ...(await link.call("transfer.read", { transfer, offset }, { signal })),
    size,
  });
  return fetchPieces(read, show);
}

/**
 * Runs a job that writes files of any size, and gives its result with their bytes.
 * @param {Link} link @param {(transfer: string) => Promise<any>} run @param {AbortSignal} signal
 * @returns {Promise<{files: MadeFile[], warnings: string[], report?: any}>}
 */
export async function fetchOutputs(link, run, signal) {
  const life = new AbortController();
  const { transfer } = await link.call("transfer.begin", { size: 0 });
  holdTransfer(link, transfer, life.signal);
  try {
    /** @type {{files: {path: string, data?: string, offset: number, size?: number}[], warnings: string[]}} */
    const result = await run(transfer);
    const size = result.files.reduce((sum, file) => sum + (file.size ?? 0), 0);
    const all = size ? await fetchTransfer(link, { transfer, size }, signal) : new Blob();
    const buffer = await all.arrayBuffer();
    const files = result.files.map(({ path, data, offset, size }) => ({
      path,
      bytes: data === undefined ? new Uint8Array(buffer, offset, size) : decode(data),
    }));
    return { ...result, files };
  } finally {
    life.abort();
  }
}
