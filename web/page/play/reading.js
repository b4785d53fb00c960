/* Lays a handout or a room's text over a player's map as soon as the GM shows it. */
import { iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
/** @import { Table } from "./table.js" */

/** A slow reader's time for a text. A screen that nobody touches drops it at the first move after that. */
const READING_MS = { least: 10_000, letter: 80 };

/** It is no dialog, so that play goes on around it. The journal keeps the text. @param {Table} table */
export function readingCard(table) {
  const element = h("section", { class: "floating play-reading", "aria-live": "polite" });
  const handouts = () => table.markers("handout").map(({ id }) => id);
  let known = handouts();
  /** Those not yet closed, the one in view first. @type {string[]} */
  let unread = [];
  let readBy = 0;
  const draw = () => {
    const { name, text } = table.replica.markers.get(unread[0]) ?? {};
    const close = iconButton("close", "Close", () => (unread.shift(), draw()), {
      "data-key": "close",
    });
    element.ariaLabel = name ?? null;
    fill(
      element,
      name && h("header", null, h("h2", null, name), close),
      text && h("p", { class: "play-prose", tabIndex: 0 }, text),
    );
  };
  const clear = () => ((unread = []), draw());
  table.on("change", ({ tables }) => {
    const moved = tables.has("party") || tables.has("sight");
    if (moved && performance.now() > readBy) clear();
    if (!tables.has("markers")) return;
    const [before, shown] = [known, table.replica.markers.get(unread[0])];
    known = handouts();
    const fresh = known.filter((id) => !before.includes(id));
    unread = fresh.length ? fresh : unread.filter((id) => known.includes(id));
    const marker = table.replica.markers.get(unread[0]);
    if (fresh.length)
      readBy =
        performance.now() + READING_MS.least + READING_MS.letter * (marker?.text?.length ?? 0);
    if (fresh.length || marker !== shown) draw();
  });
  table.on("travelled", (result) => result && clear());
  return element;
}
