/* Hands the daemon the work that earlier versions kept in the browser's IndexedDB. */
import { download } from "../ui/files.js";
import { messageOf, toast } from "../ui/toast.js";
import { MANIFEST_FILE, STATE_FILE, jsonFile, pictureFiles } from "./jobs.js";
import { contentOf } from "./stored-kit.js";
/** @import { Link } from "../sync/link.js" */
/** @import { Project } from "./work.js" */

const [DATABASE, STORE, KEY] = ["mapwright", "work", "tileset"];

/** Gives nothing if there is no such database, and makes none. @returns {Promise<IDBDatabase | undefined>} */
const openDatabase = () =>
  new Promise((resolve) => {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.transaction?.abort();
    request.onsuccess = () => resolve(request.result);
    request.onerror = (event) => (event.preventDefault(), resolve(undefined));
  });

/**
 * Gives the stored work, and in the same transaction removes it if `isDone` says so.
 * @param {IDBDatabase} database @param {(project: Project) => boolean} [isDone]
 * @returns {Promise<Project | undefined>}
 */
const visit = (database, isDone) =>
  new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, isDone ? "readwrite" : "readonly");
    const store = transaction.objectStore(STORE);
    const request = store.get(KEY);
    request.onsuccess = () => request.result && isDone?.(request.result) && store.delete(KEY);
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });

/**
 * The same work has the same key in every tab, and so makes one kit. It is the length and the
 * FNV-1a hash, since plain HTTP has no `crypto.subtle`. @param {Project} project
 */
function keyOf(project) {
  const text = JSON.stringify(project);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `browser-${project.seed}-${text.length}-${hash >>> 0}`;
}

/** @param {Project} project */
async function downloadAsKit(project) {
  const { state, options, seed, size, edits } = project;
  const files = await Promise.all([
    jsonFile(MANIFEST_FILE, { version: 1, seed, size, edits }),
    jsonFile(STATE_FILE, state),
    jsonFile("options.json", options),
  ]);
  download([...files, ...pictureFiles(project)], "earlier-work-kit");
}

/** @param {Link} link @param {IDBDatabase} database @param {Project} project @returns {Promise<string | undefined>} */
async function handOver(link, database, project) {
  const key = keyOf(project);
  const params = { key, content: contentOf(project), pictures: project.pictures };
  const isEmpty = !project.state.tilesets.length && !Object.keys(project.options).length;
  try {
    const made = isEmpty ? undefined : await link.call("kit.create", params);
    // A tab of the earlier version may have stored more since.
    await visit(database, (stored) => keyOf(stored) === key);
    if (made) toast(`The work that this browser held is now the kit “${made.name}”.`);
    return made?.kit;
  } catch (error) {
    toast(`Your earlier work stays in this browser for now. ${messageOf(error)}.`, {
      kind: "error",
      action: { label: "Download it", run: () => downloadAsKit(project) },
    });
    return undefined;
  }
}

/** Gives the id of the kit that the work has become, if there was any. @param {Link} link */
export async function takeOverBrowserWork(link) {
  // A browser that forbids storage holds no work.
  const database = await openDatabase().catch(() => undefined);
  try {
    const project = database?.objectStoreNames.contains(STORE) && (await visit(database));
    return database && project ? await handOver(link, database, project) : undefined;
  } finally {
    database?.close();
  }
}
