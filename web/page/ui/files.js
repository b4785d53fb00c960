/* Files in and out. On the wire a file is `{path, data}`, with its bytes in base64. */
import { Refusal } from "../sync/link.js";
import { h } from "./dom.js";
import { report } from "./toast.js";
import { zip } from "./zip.js";

/**
 * @typedef {{path: string, data: string}} WireFile
 * @typedef {{path: string, bytes: ReturnType<typeof decode>}} MadeFile
 * @typedef {{path: string, file: File}} ChosenFile One that has not been read.
 */

const MOST_MEBIBYTES = 40;
const MOST_FILES = 2000;

/** @param {string} data */
export function decode(data) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {Blob} blob @returns {Promise<string>} */
export function encode(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {string} data A picture in base64. */
export const decodeImage = (data) => createImageBitmap(new Blob([decode(data)]));

/** Whether a file's first 12 bytes are those of a PNG, a JPEG or a WebP. @param {Uint8Array} start */
export const startsPicture = (start) =>
  /^(\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP)/s.test(String.fromCharCode(...start.subarray(0, 12)));

/** @param {unknown[]} files */
export function checkCount(files) {
  if (files.length > MOST_FILES)
    throw new Refusal("limit", `an upload holds up to ${MOST_FILES} files`);
}

/** Fails unless one message can hold them all. @param {{path: string, size: number}[]} files */
function checkSizes(files) {
  const mebibytes = Math.ceil(files.reduce((sum, { size }) => sum + size, 0) / 2 ** 20);
  const subject = files.length === 1 ? `${files[0].path} is` : "these files are";
  checkCount(files);
  if (mebibytes > MOST_MEBIBYTES)
    throw new Refusal(
      "limit",
      `${subject} ${mebibytes} MiB; an upload holds up to ${MOST_MEBIBYTES} MiB`,
    );
}

/** The same check, for files that were chosen at several times. @param {WireFile[]} files */
export function checkUpload(files) {
  checkSizes(files.map(({ path, data }) => ({ path, size: (data.length / 4) * 3 - 2 })));
  return files;
}

/** Encodes files, unless they are too large. @param {ChosenFile[]} chosen @returns {Promise<WireFile[]>} */
export async function readFiles(chosen) {
  checkSizes(chosen.map(({ path, file }) => ({ path, size: file.size })));
  return Promise.all(chosen.map(async ({ path, file }) => ({ path, data: await encode(file) })));
}

/**
 * Opens the browser's file chooser. Gives no files if it is dismissed.
 * @param {{accept?: string, multiple?: boolean}} [options]
 * @returns {Promise<ChosenFile[]>}
 */
export function pickUnreadFiles({ accept, multiple = true } = {}) {
  return new Promise((resolve) => {
    const onchange = () =>
      resolve([...(input.files ?? [])].map((file) => ({ path: file.name, file })));
    const input = h("input", { type: "file", accept, multiple, onchange, oncancel: onchange });
    input.click();
  });
}

/** The same, and reads them. @param {Parameters<typeof pickUnreadFiles>[0]} [options] */
export const pickFiles = (options) => pickUnreadFiles(options).then(readFiles);

/** @param {FileSystemEntry} entry @param {ChosenFile[]} found */
async function gather(entry, found) {
  // That is enough to be refused.
  if (found.length > MOST_FILES) return;
  if (entry.isFile) {
    const leaf = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => leaf.file(resolve, reject));
    found.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length; batch = await next())
    for (const each of batch) if (!each.name.startsWith(".")) await gather(each, found);
}

/** @param {DataTransfer} transfer */
async function listDrop(transfer) {
  // The items are gone after the first await.
  const items = [...transfer.items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  /** @type {ChosenFile[]} */
  const found = [];
  for (const { entry, file } of items)
    if (entry?.isDirectory) await gather(entry, found);
    else if (file) found.push({ path: file.name, file });
  return found;
}

/**
 * Takes files and folders that are dropped on an element, which meanwhile shows `label`.
 * @param {HTMLElement} element @param {string} label
 * @param {(files: ChosenFile[]) => unknown} onFiles @param {AbortSignal} [signal]
 */
export function acceptUnreadDrops(element, label, onFiles, signal) {
  /** @param {DragEvent} event */
  const follow = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "dragover") element.dataset.drop = label;
    else delete element.dataset.drop;
    if (event.type === "drop") listDrop(event.dataTransfer).then(onFiles).catch(report);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    element.addEventListener(type, follow, { signal });
}

/**
 * The same, and reads them.
 * @param {HTMLElement} element @param {string} label
 * @param {(files: WireFile[]) => unknown} onFiles @param {AbortSignal} [signal]
 */
export function acceptDrops(element, label, onFiles, signal) {
  acceptUnreadDrops(element, label, (chosen) => readFiles(chosen).then(onFiles), signal);
}

/** A name that any file system takes. @param {string} title */
export const fileName = (title) =>
  [...title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")]
    .slice(0, 60)
    .join("")
    .replace(/^-|-$/g, "") || "map";

/** @param {BlobPart[]} parts @param {string} name */
export function saveFile(parts, name) {
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saves one file as it is, or several as `NAME.zip`. @param {MadeFile[]} files @param {string} name */
export function saveFiles(files, name) {
  if (files.length === 1) saveFile([files[0].bytes], files[0].path.replace(/.*\//, ""));
  else saveFile([zip(files)], `${name}.zip`);
}

/** The same, for files as they come in a message. @param {WireFile[]} files @param {string} name */
export const download = (files, name) =>
  saveFiles(
    files.map(({ path, data }) => ({ path, bytes: decode(data) })),
    name,
  );
