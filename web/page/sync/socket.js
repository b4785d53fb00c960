/* One WebSocket to the gateway, which gives itself up when the other end falls silent. */

/** Has the gateway send a long message in binary parts, and an empty part while it receives one. */
const SUBPROTOCOL = "mapwright-parts";
const BEAT_MS = 4000;
/** Silence is counted in beats, not by the clock: a background tab's timers may be minutes late. */
const MOST_SILENT_BEATS = 4;

/**
 * @typedef {object} Events
 * @property {() => void} open
 * @property {(message: any) => void} message
 * @property {() => void} quiet Nothing came for a beat, so the owner should ask for something.
 * @property {() => void} lost It closed, hung or never opened. No event follows.
 */

export class Socket {
  /** How many times the usual silence to bear. */
  patience = 1;
  #socket = new WebSocket(
    new URL("socket", location.href).href.replace(/^http/, "ws"),
    SUBPROTOCOL,
  );
  #decoder = new TextDecoder();
  /** What has come so far of a long message. */
  #text = "";
  #heard = false;
  #silentBeats = 0;
  #timer = setInterval(() => this.#beat(), BEAT_MS);
  #events;

  /** @param {Events} events */
  constructor(events) {
    this.#events = events;
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onopen = events.open;
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => this.close();
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** @param {string} text */
  send(text) {
    if (this.isOpen) this.#socket.send(text);
  }

  /** It does not wait for the other end, which may never answer. */
  close() {
    const socket = this.#socket;
    if (!socket.onclose) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    clearInterval(this.#timer);
    this.#events.lost();
  }

  /** @param {string | ArrayBuffer} data Text ends a message. */
  #receive(data) {
    this.#heard = true;
    if (typeof data !== "string") {
      this.#text += this.#decoder.decode(data, { stream: true });
      return;
    }
    const text = this.#text + data;
    this.#text = "";
    this.#events.message(JSON.parse(text));
  }

  #beat() {
    this.#silentBeats = this.#heard ? 0 : this.#silentBeats + 1;
    this.#heard = false;
    if (this.#silentBeats === 1) this.#events.quiet();
    else if (this.#silentBeats >= MOST_SILENT_BEATS * this.patience) this.close();
  }
}
