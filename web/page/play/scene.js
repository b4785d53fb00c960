/* All that lies on the map for one connection: fog, tokens, exits, the mini-map and the clock. */
import { h, shortcuts } from "../ui/dom.js";
import { Aids } from "./aids.js";
import { clockFace } from "./clock.js";
import { dock } from "./dock.js";
import { exitArrows } from "./exits.js";
import { layFog } from "./fog.js";
import { Follower } from "./follow.js";
import { markFrontier } from "./frontier.js";
import { miniMap } from "./mini-map.js";
import { Motion } from "./motion.js";
import { narrate } from "./narrator.js";
import { showTokens } from "./tokens.js";
import { Walker } from "./walk.js";
/** @import { Table } from "./table.js" */

/** @typedef {{walker: Walker, follower: Follower, aids: Aids}} Scene */

/**
 * Stages a table until the signal. `hud` is `aria-busy` from a move until all has come to rest.
 * @param {Table} table @param {HTMLElement} hud @param {AbortSignal} signal @returns {Scene}
 */
export function stageScene(table, hud, signal) {
  const { view, app } = table;
  const voice = h("p", { class: "visually-hidden", role: "status" });
  /** @param {string} text */
  const say = (text) => void (voice.textContent = text);
  const motion = new Motion(table, signal);
  const follower = new Follower(table, motion, signal);

  // In the order that they are drawn.
  layFog(view, table, signal);
  markFrontier(table, signal);
  const walker = new Walker(table, motion, say, signal);
  const arrows = exitArrows(table, say, signal);
  showTokens(table, motion, signal);
  const aids = new Aids(table, signal);
  narrate(table, motion, say, signal);

  const parts = [
    miniMap(table, signal),
    clockFace(table, signal),
    arrows,
    dock(table, follower, signal),
    aids.element,
    walker.tip,
    h(
      "p",
      { class: "play-waiting", "aria-hidden": "true" },
      h("span", { class: "spinner" }),
      "On the way…",
    ),
  ];
  const markBusy = () => {
    hud.classList.toggle("waiting", table.busy);
    hud.ariaBusy = String(table.busy || motion.moving || follower.panning);
  };
  table.watch(["busy", "change"], markBusy, signal);
  follower.on("change", markBusy, signal);
  hud.append(...parts);
  hud.after(voice);
  signal.addEventListener("abort", () => [...parts, voice].forEach((part) => part.remove()));

  view.useTool(aids.around({ click: (cell) => walker.click(cell) }), signal);
  const goUp = () => view.node?.record.parent && app.goTo(view.node.record.parent);
  shortcuts({ c: () => follower.resume(), u: goUp }, signal);
  return { walker, follower, aids };
}
