/* JSON-RPC over a WebSocket that mends itself. A request outlives the socket that it was sent on. */
import { Emitter } from "./emitter.js";

const FIRST_RETRY_MS = 150;
const LAST_RETRY_MS = 4000;
/** How long a daemon that says it is stopping has to close the socket, before we believe it less. */
const STOPPING_MS = 5000;
/** A read that was under way at this many losses of the link may be their cause. */
const MOST_READ_TRIES = 4;
/** These take no key, and would do their work twice. */
const UNREPEATABLE = new Set([
  "access.create",
  "campaign.create",
  "campaign.import",
  "checkpoint.create",
]);

/**
 * @typedef {{role: "gm" | "player" | "spectator", campaign?: string, character?: string}} Identity
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] Cancels the job, and fails the call with the kind `cancelled`.
 * @property {(progress: {stage: string, fraction: number}) => void} [onProgress]
 * @typedef {object} Request
 * @property {string} method
 * @property {Record<string, unknown>} params
 * @property {number} tries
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

/** Emits `state`, `open` (before waiting requests go again), and each notification by its method. */
export class Link extends Emitter {
  /** @type {"connecting" | "open" | "lost" | "refused" | "closed"} */
  state = "connecting";
  /** @type {Identity} */
  identity = { role: "spectator" };
  /** @type {Map<number, Request>} */
  #requests = new Map();
  /** @type {WebSocket | undefined} */
  #socket;
  #lastId = 0;
  #delay = FIRST_RETRY_MS;
  #timer = 0;
  #hello;

  /** @param {{token: string, client: string} & Record<string, unknown>} hello */
  constructor(hello) {
    super();
    this.#hello = hello;
    this.client = hello.client;
    this.#connect();
  }

  /** A second connection with the same token. @param {Record<string, unknown>} hello What differs. */
  another(hello) {
    return new Link({ ...this.#hello, ...hello });
  }

  /** How many edits the daemon has yet to acknowledge. */
  get unsaved() {
    return [...this.#requests.values()].filter((request) => request.params.key).length;
  }

  /**
   * @param {string} method
   * @param {Record<string, unknown>} [params]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  call(method, params = {}, { signal, onProgress } = {}) {
    const id = ++this.#lastId;
    if (onProgress) params = { ...params, progress: true };
    return new Promise((resolve, reject) => {
      this.#requests.set(id, { method, params, tries: 0, onProgress, resolve, reject });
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
    return this.call(method, { key: randomId(12), ...params }, options);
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
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => this.#write(0, "hello", this.#hello);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
  }

  /** @param {number} id @param {string} method @param {object} params */
  #write(id, method, params) {
    if (this.#socket?.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
  }

  /** @param {number} id */
  #send(id) {
    const request = this.#requests.get(id);
    if (!request) return;
    request.tries++;
    this.#write(id, request.method, request.params);
  }

  /** @param {number} id @param {string} kind @param {string} message */
  #fail(id, kind, message) {
    const request = this.#requests.get(id);
    this.#requests.delete(id);
    request?.reject(new Refusal(kind, message));
  }

  /** @param {number} id */
  #cancel(id) {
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
    else if (error) this.#refused(id, error.data?.kind ?? "failed", error.message);
    else {
      this.#requests.get(id)?.resolve(result);
      this.#requests.delete(id);
    }
  }

  /** @param {number} id @param {string} kind @param {string} message */
  #refused(id, kind, message) {
    const socket = this.#socket;
    if (kind !== "unavailable") return this.#fail(id, kind, message);
    // A daemon that is stopping will have a successor, which gets the request instead.
    setTimeout(() => {
      if (socket?.readyState === WebSocket.OPEN) this.#fail(id, kind, message);
    }, STOPPING_MS);
  }
}
