/* The daemon keeps undo by client, so a tab keeps its name through a reload and shares it with none. */
import { randomId } from "../sync/link.js";

const PREFIX = "browser-";

/** @param {string} client */
export const isBrowser = (client) => client.startsWith(PREFIX);

/**
 * A duplicate of a tab gets a copy of its sessionStorage. The name there is marked while a page uses
 * it, and a reload lifts the mark first, so a page that finds the mark is a duplicate.
 */
export function clientName() {
  // A tab that the browser put to sleep had no chance to lift it.
  const woken = "wasDiscarded" in document && document.wasDiscarded;
  const free = woken || !sessionStorage.getItem("clientInUse");
  const client = (free && sessionStorage.getItem("client")) || PREFIX + randomId(6);
  const mark = () => sessionStorage.setItem("clientInUse", "true");
  sessionStorage.setItem("client", client);
  mark();
  addEventListener("pageshow", mark);
  addEventListener("pagehide", () => sessionStorage.removeItem("clientInUse"));
  return client;
}
