/* Files in and out. On the wire a file is `{path, data}`, with its bytes in base64. */
import { Refusal } from "../sync/link.js";
import { h } from "./dom.js";
import { report } from "./toast.js";
import { zip } from "./zip.js";

/** @typedef {{path: string, data: string}} WireFile */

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

/** @param {string} data A PNG in base64. */
export const decodeImage = (data) => createImageBitmap(new Blob([decode(data)]));

/** @param {{path: string, file: File}[]} found @returns {Promise<WireFile[]>} */
async function read(found) {
  const mebibytes = found.reduce((sum, { file }) => sum + file.size, 0) / 2 ** 20;
  if (mebibytes > MOST_MEBIBYTES)
    throw new Refusal(
      "limit",
      `that is ${Math.ceil(mebibytes)} MiB; an upload holds up to ${MOST_MEBIBYTES}`,
    );
  return Promise.all(found.map(async ({ path, file }) => ({ path, data: await encode(file) })));
}

/**
 * Opens the browser's file chooser. Gives no files if it is dismissed.
 * @param {{accept?: string, multiple?: boolean}} [options]
 * @returns {Promise<WireFile[]>}
 */
export function pickFiles({ accept, multiple = true } = {}) {
  return new Promise((resolve) => {
    const chosen = () => [...(input.files ?? [])].map((file) => ({ path: file.name, file }));
    const onchange = () => resolve(read(chosen()));
    const input = h("input", { type: "file", accept, multiple, onchange, oncancel: onchange });
    input.click();
  });
}

/** @param {FileSystemEntry} entry @param {{path: string, file: File}[]} found */
async function gather(entry, found) {
  if (found.length >= MOST_FILES)
    throw new Refusal("limit", `an upload holds up to ${MOST_FILES} files`);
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
async function readDrop(transfer) {
  // The items are gone after the first await.
  const items = [...transfer.items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  /** @type {{path: string, file: File}[]} */
  const found = [];
  for (const { entry, file } of items)
    if (entry?.isDirectory) await gather(entry, found);
    else if (file) found.push({ path: file.name, file });
  return read(found);
}

/**
 * Takes files and folders that are dropped on an element, which meanwhile shows `label`.
 * @param {HTMLElement} element @param {string} label
 * @param {(files: WireFile[]) => unknown} onFiles @param {AbortSignal} [signal]
 */
export function acceptDrops(element, label, onFiles, signal) {
  /** @param {DragEvent} event */
  const follow = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "dragover") element.dataset.drop = label;
    else delete element.dataset.drop;
    if (event.type === "drop") readDrop(event.dataTransfer).then(onFiles).catch(report);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    element.addEventListener(type, follow, { signal });
}

/** A name that any file system takes. @param {string} title */
export const fileName = (title) =>
  [...title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")]
    .slice(0, 60)
    .join("")
    .replace(/^-|-$/g, "") || "map";

/** Saves one file as it is, or several as `NAME.zip`. @param {WireFile[]} files @param {string} name */
export function download(files, name) {
  const all = files.map(({ path, data }) => ({ path, bytes: decode(data) }));
  const alone = all.length === 1;
  const href = URL.createObjectURL(
    alone ? new Blob([all[0].bytes], { type: "application/octet-stream" }) : zip(all),
  );
  h("a", { href, download: alone ? all[0].path.split("/").pop() : `${name}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
