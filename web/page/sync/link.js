/* JSON-RPC over a WebSocket that mends itself. A request outlives the socket that it was sent on. */
import { Emitter } from "./emitter.js";
import { inPlainWords } from "./plain-words.js";
import { Socket } from "./socket.js";
/** @import { Outbox } from "./outbox.js" */

const FIRST_RETRY_MS = 150;
const LAST_RETRY_MS = 4000;
/** How long a daemon that says it is stopping has to close the socket, before we believe it less. */
const STOPPING_MS = 5000;
/** A read that was under way at this many losses of the link may be their cause. */
const MOST_READ_TRIES = 4;
/** A move lifts fog for all to see, so one that has waited this long is no longer made. */
const STALE_MOVE_MS = 60_000;
/** The daemon's bounds on a message, and on a connection's open requests. */
const MOST = { bytes: 64 << 20, requests: 256 };
/** At those bounds it reads no heartbeat until a job has ended, so silence is borne this much longer. */
const CROWDED_PATIENCE = 10;
/** These take no key, and would do their work twice. */
const UNREPEATABLE = new Set([
  "access.create",
  "backup.restore",
  "campaign.create",
  "campaign.import",
  "campaign.undelete",
  "checkpoint.create",
]);

/**
 * @typedef {{role: "gm" | "player" | "spectator", campaign?: string, character?: string}} Identity
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] Cancels the job, and fails the call with the kind `cancelled`.
 * @property {(progress: {stage: string, fraction: number}) => void} [onProgress]
 * @property {number} [time] When the user asked for it, if that was before this page was loaded.
 * @typedef {object} Request
 * @property {string} method
 * @property {Record<string, unknown>} params
 * @property {number} time
 * @property {number} tries
 * @property {number} [bytes] Its size, once it has been sent.
 * @property {boolean} [stale]
 * @property {CallOptions["onProgress"]} onProgress
 * @property {(result: any) => void} resolve
 * @property {(error: Refusal) => void} reject
 */

/** An error of the protocol, or the page's own answer to bad input: `kind` is stable, and `message` is for people. */
export class Refusal extends Error {
  /** @param {string} kind @param {string} message */
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/** @param {unknown} error @param {string} kind */
export const isRefusal = (error, kind) => error instanceof Refusal && error.kind === kind;

/** Hex digits. `crypto.randomUUID` is missing on plain HTTP. @param {number} bytes */
export function randomId(bytes) {
  const digits = (/** @type {number} */ byte) => byte.toString(16).padStart(2, "0");
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), digits).join("");
}

/** @param {number} id @param {string} method @param {object} params */
const encode = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });

/**
 * Emits `state`, `open` (before waiting requests go again), `answered` once an edit no longer waits,
 * and each notification by its method.
 */
export class Link extends Emitter {
  /** @type {"connecting" | "open" | "lost" | "refused" | "closed"} */
  state = "connecting";
  /** @type {Identity} */
  identity = { role: "spectator" };
  /** @type {Map<number, Request>} */
  #requests = new Map();
  /** @type {Socket | undefined} */
  #socket;
  /** The errors for requests that the daemon could not parse, which have no id. @type {string[]} */
  #unparsed = [];
  #lastId = 0;
  #delay = FIRST_RETRY_MS;
  #timer = 0;
  #hello;

  /**
   * @param {{token: string, client: string} & Record<string, unknown>} hello
   * @param {Outbox} [outbox] Keeps edits until they are answered.
   */
  constructor(hello, outbox) {
    super();
    this.#hello = hello;
    this.client = hello.client;
    this.outbox = outbox;
    this.#connect();
  }

  /** A second connection with the same token. @param {Record<string, unknown>} hello What differs. */
  another(hello) {
    return new Link({ ...this.#hello, ...hello });
  }

  /** The edits that the daemon has yet to answer, oldest first. @returns {{method: string, params: any}[]} */
  get waiting() {
    return [...this.#requests.values()].filter((request) => request.params.key);
  }

  /** How many they are. */
  get unsaved() {
    return this.waiting.length;
  }

  /**
   * @param {string} method
   * @param {Record<string, unknown>} [params]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  call(method, params = {}, { signal, onProgress, time = Date.now() } = {}) {
    const id = ++this.#lastId;
    if (onProgress) params = { ...params, progress: true };
    return new Promise((resolve, reject) => {
      this.#requests.set(id, { method, params, time, tries: 0, onProgress, resolve, reject });
      signal?.addEventListener("abort", () => this.#cancel(id));
      if (signal?.aborted) this.#cancel(id);
      else if (this.state === "open") this.#send(id);
      else if (params.key) this.emit("state");
    });
  }

  /**
   * Calls a method that makes a revision. Its key lets it be sent again and still apply once.
   * @type {Link["call"]}
   */
  edit(method, params, options) {
    const keyed = { key: randomId(12), ...params };
    this.outbox?.keep({ id: keyed.key, method, params: keyed });
    return this.call(method, keyed, options).finally(() => this.outbox?.remove(keyed.key));
  }

  close() {
    clearTimeout(this.#timer);
    this.#setState("closed");
    this.#socket?.close();
  }

  /** @param {Link["state"]} state */
  #setState(state) {
    this.state = state;
    this.emit("state");
  }

  #connect() {
    this.#unparsed = [];
    this.#socket = new Socket({
      open: () => this.#write(0, "hello", this.#hello),
      message: (message) => this.#receive(message),
      quiet: () => this.#sendHeartbeat(),
      lost: () => this.#lose(),
    });
  }

  /** The daemon answers `job.cancel` at once for any role, and no open request has the id 0. */
  #sendHeartbeat() {
    if (this.state !== "open" || !this.#socket) return;
    const bytes = [...this.#requests.values()].reduce((sum, each) => sum + (each.bytes ?? 0), 0);
    const crowded = bytes >= MOST.bytes || this.#requests.size >= MOST.requests;
    this.#socket.patience = crowded ? CROWDED_PATIENCE : 1;
    this.#write(++this.#lastId, "job.cancel", { id: 0 });
  }

  /** @param {number} id @param {string} method @param {object} params */
  #write(id, method, params) {
    this.#socket?.send(encode(id, method, params));
  }

  /** @param {number} id */
  #send(id) {
    const request = this.#requests.get(id);
    if (!request) return;
    const { method, params, time } = request;
    request.tries++;
    request.stale = "key" in params && /^party\./.test(method) && Date.now() - time > STALE_MOVE_MS;
    // With this revision a move is refused, unless its key shows that it was made already.
    const text = encode(id, method, request.stale ? { ...params, ifRevision: 0 } : params);
    // A character takes up to three bytes; only a long text is worth measuring.
    request.bytes = text.length * 3 > MOST.bytes ? new Blob([text]).size : text.length;
    // The gateway would hang up, and again at every retry.
    if (request.bytes > MOST.bytes)
      this.#fail(id, "limit", "that is too large to send; files may take up to 40 MiB at once");
    else this.#socket?.send(text);
  }

  /** Takes a request off the list. @param {number} id */
  #finish(id) {
    const request = this.#requests.get(id);
    this.#requests.delete(id);
    if (request?.params.key) this.emit("answered");
    return request;
  }

  /** @param {number} id @param {string} kind @param {string} message */
  #fail(id, kind, message) {
    this.#finish(id)?.reject(new Refusal(kind, inPlainWords(message)));
  }

  /** @param {number} id */
  #cancel(id) {
    if (this.#requests.has(id)) this.#unparsed = [];
    if (this.#requests.get(id)?.tries && this.state === "open")
      this.#write(++this.#lastId, "job.cancel", { id });
    this.#fail(id, "cancelled", "cancelled");
  }

  #lose() {
    if (this.state === "refused" || this.state === "closed") return;
    for (const [id, { method, params, tries }] of this.#requests)
      if (!params.key && tries >= (UNREPEATABLE.has(method) ? 1 : MOST_READ_TRIES))
        this.#fail(id, "unavailable", "the connection was lost before the answer came");
    this.#setState("lost");
    this.#timer = setTimeout(() => this.#connect(), this.#delay * (0.75 + Math.random() / 2));
    this.#delay = Math.min(this.#delay * 1.6, LAST_RETRY_MS);
  }

  /** @param {any} reply */
  #greeted({ result, error }) {
    if (error) {
      if (error.data?.kind === "forbidden") this.#setState("refused");
      this.#socket?.close();
      return;
    }
    const waiting = [...this.#requests.keys()];
    this.identity = result;
    this.#delay = FIRST_RETRY_MS;
    this.#setState("open");
    this.emit("open");
    waiting.forEach((id) => this.#send(id));
  }

  /** @param {any} message */
  #receive(message) {
    const { id, method, params, result, error } = message;
    if (method === "job.progress") this.#requests.get(params.id)?.onProgress?.(params);
    else if (method) this.emit(method, params);
    else if (id === 0) this.#greeted(message);
    else if (id === null) this.#unparsed.push(error.message);
    else if (error) this.#refused(id, error.data?.kind ?? "failed", error.message);
    else this.#finish(id)?.resolve(result);
    this.#failUnparsed();
  }

  /** Which requests they were shows once all the others have been answered. */
  #failUnparsed() {
    if (!this.#unparsed.length || this.#unparsed.length < this.#requests.size) return;
    const messages = this.#unparsed.splice(0);
    [...this.#requests.keys()].forEach((id, i) => this.#fail(id, "parse", messages[i]));
  }

  /** @param {number} id @param {string} kind @param {string} message */
  #refused(id, kind, message) {
    const socket = this.#socket;
    if (kind === "conflict" && this.#requests.get(id)?.stale)
      return this.#fail(id, kind, "a move waited over a minute to be sent, and was not made");
    if (kind !== "unavailable") return this.#fail(id, kind, message);
    // A daemon that is stopping will have a successor, which gets the request instead.
    setTimeout(() => {
      if (socket?.isOpen) this.#fail(id, kind, message);
    }, STOPPING_MS);
  }
}
