/* Play mode: the GM's table, and the whole screen of a player or spectator. */
import { h } from "../ui/dom.js";
import { defineIcons } from "../ui/icons.js";
import { loadStylesheet } from "../ui/stylesheets.js";
import { seatCard } from "./dock.js";
import { journal } from "./journal.js";
import { readingCard } from "./reading.js";
import { stageScene } from "./scene.js";
import { Table } from "./table.js";
/** @import { Slots } from "../modes.js" */

await loadStylesheet("play/dungeon.css");

/** What the controls at the top and foot cover. */
const INSETS = { top: 48, right: 0, bottom: 48, left: 0 };
const HORIZON = "M3 19h18M7 19a5 5 0 0 1 10 0M4.5 12.5L6 14M19.5 12.5L18 14M12 4v6";

defineIcons({
  book: "M12 6.5Q8.5 4 3.5 5v13q5-1 8.5 1.5 3.5-2.5 8.5-1.5V5q-5-1-8.5 1.5v13",
  screen: "M3.5 5h17v11.5h-17zM8.5 20.5h7M12 16.5v4",
  skip: "M6 6l8 6-8 6zM18 6v12",
  sunrise: `${HORIZON}M9.5 6.5L12 4l2.5 2.5`,
  sunset: `${HORIZON}M9.5 7.5L12 10l2.5-2.5`,
  target:
    "M5.5 12a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M12 2.5v3M12 18.5v3M2.5 12h3M18.5 12h3M11 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0",
  teleport: "M13.5 3L5.5 13.5h6l-1 7.5 8-10.5h-6z",
  walk: "M11.5 4.5a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0M12.5 8.5L11 14l3.5 3v4M11 14l-3 7M7 12.5l1.5-3 4-1 2 3.5 3 1",
});

/** @param {Slots} slots */
export async function mount({ app, right, stage, signal }) {
  const { replica, view } = app;
  if (!replica) return;
  const table = new Table(app, replica, signal);
  const hud = h("div", { class: "play-hud" });
  const { insets } = view;
  view.insets = INSETS;
  signal.addEventListener("abort", () => (view.insets = insets));
  app.on("node", () => table.emit("node"), signal);

  // A GM who has opened a map that the party is not in stays there, to prepare it.
  const above = replica.trail(table.place?.node).some(({ id }) => id === app.node?.id);
  if (table.place && (above || !app.isGm) && !app.retracing)
    await app.goTo(table.place.node, { replace: true });
  const gm = app.isGm ? await import("./gm/gm.js") : undefined;
  if (signal.aborted) return;
  view.moved = false;
  stage.append(hud);
  if (gm) return gm.runTable(table, hud, right);
  right.append(journal(table));
  stageScene(table, hud, signal);
  hud.append(seatCard(table), readingCard(table));
}
