/* What a tab has made and the daemon does not have yet. It is in IndexedDB, to outlast the tab. */
import { Emitter } from "./emitter.js";

const DATABASE = "mapwright-outbox";
const VERSION = 1;
const STORE = "entries";
/** How long an open tab has to say that it is there. */
const ROLL_CALL_MS = 1500;

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} [method] An edit's. Without it, the entry is a form that is being filled in.
 * @property {Record<string, any>} params
 * @typedef {Entry & {token: string, client: string, time: number}} Stored
 */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function openDatabase() {
  const opening = indexedDB.open(DATABASE, VERSION);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore(STORE, { keyPath: ["token", "id"] });
  return resultOf(opening);
}

/** The entries of one token. Emits `failed` when the browser does not keep one. */
export class Outbox extends Emitter {
  /** @type {IDBDatabase | undefined} */
  #database;
  #lastTime = 0;
  #token;
  #client;
  #tabs;

  /** @param {string} token @param {string} client */
  static async open(token, client) {
    const outbox = new Outbox(token, client);
    // The editor still works in a browser that stores nothing.
    outbox.#database = await openDatabase().catch(() => undefined);
    return outbox;
  }

  /** @param {string} token @param {string} client */
  constructor(token, client) {
    super();
    this.#token = token;
    this.#client = client;
    this.#tabs = new BroadcastChannel(`${DATABASE} ${token}`);
    this.#tabs.onmessage = ({ data }) => {
      if (data.wanted === client) this.#tabs.postMessage({ present: client });
    };
  }

  /** Adds an entry as this tab's latest, in place of any with its id. @param {Entry} entry */
  keep(entry) {
    const time = (this.#lastTime = Math.max(Date.now(), this.#lastTime + 1));
    this.#write((store) => store.put({ ...entry, token: this.#token, client: this.#client, time }));
  }

  /** @param {string} id */
  remove(id) {
    this.#write((store) => store.delete([this.#token, id]));
  }

  /** This tab's entries, oldest first. */
  async own() {
    return (await this.#read()).filter(({ client }) => client === this.#client);
  }

  /** The entries of tabs that are no longer open, oldest first. */
  async abandoned() {
    const others = new Set((await this.#read()).map(({ client }) => client));
    others.delete(this.#client);
    const present = await Promise.all([...others].map((client) => this.#isOpen(client)));
    const gone = [...others].filter((_, i) => !present[i]);
    return gone.length ? (await this.#read()).filter(({ client }) => gone.includes(client)) : [];
  }

  /** Asks, since plain HTTP has no Web Locks. @param {string} client @returns {Promise<boolean>} */
  #isOpen(client) {
    const signal = AbortSignal.timeout(ROLL_CALL_MS);
    return new Promise((resolve) => {
      const hear = (/** @type {MessageEvent} */ { data }) =>
        data.present === client && resolve(true);
      this.#tabs.addEventListener("message", hear, { signal });
      signal.addEventListener("abort", () => resolve(false));
      this.#tabs.postMessage({ wanted: client });
    });
  }

  /** @returns {Promise<Stored[]>} */
  async #read() {
    if (!this.#database) return [];
    // An array sorts after every string.
    const range = IDBKeyRange.bound([this.#token], [this.#token, []]);
    const store = this.#database.transaction(STORE).objectStore(STORE);
    return (await resultOf(store.getAll(range))).sort((a, b) => a.time - b.time);
  }

  /** It commits at once, since the tab may be closing. @param {(store: IDBObjectStore) => unknown} change */
  #write(change) {
    try {
      if (!this.#database) return this.emit("failed");
      const transaction = this.#database.transaction(STORE, "readwrite");
      transaction.onabort = () => this.emit("failed");
      change(transaction.objectStore(STORE));
      transaction.commit();
    } catch {
      // The browser closes the database when its user clears the site's data.
      this.emit("failed");
    }
  }
}
