/* The doors, traps, keys and treasure under the GM's pointer: their menu, and what the GM is told of them. */
import { pixelOfMark } from "../../key/badges.js";
import { Floors } from "../../key/floors.js";
import { distance, distanceToSegment, middleOf, pointsOf } from "../../key/geometry.js";
import { kindOf, lookOf, nameOf, titleOf } from "../../key/kinds.js";
import { drawOutline } from "../../map/ink.js";
import { cellRect } from "../../sync/plane.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { PLAY_INK } from "../ink.js";
import { featureActions, playedFeatures } from "./feature-actions.js";
/** @import { Key } from "../../key/key.js" */
/** @import { Feature } from "../../key/kinds.js" */
/** @import { Point } from "../../sync/plane.js" */

/** How near a door that is a line a click must be: a part of a cell, and at least some pixels. */
const LINE_REACH = { cells: 0.35, pixels: 12 };
/** The keys and a cell's menu take the doors along the cell's sides. */
const CELL_REACH = 0.6;
/** The line from a door to its key stops this many cells short of each. */
const BADGE_REACH = 0.6;

/** A feature's badge, for a menu or a notice. @param {{icon: string, color: string}} look */
export const emblem = ({ icon: name, color }) =>
  h("span", { class: "play-emblem", style: { background: color } }, icon(name));

export class FeaturePicker {
  #key;
  /** @type {Floors} */
  #floors;

  /** @param {Key} key */
  constructor(key) {
    const { app, signal } = key;
    let life = new AbortController();
    const floors = () =>
      new Floors(key, AbortSignal.any([signal, life.signal]), () => app.view.redraw());
    this.#key = key;
    this.#floors = floors();
    app.on(
      "node",
      () => {
        life.abort();
        life = new AbortController();
        this.#floors = floors();
      },
      signal,
    );
  }

  /** Those on a cell, and the doors that are lines beside it or, with a click, near the click. @param {Point} cell @param {Event} [click] */
  at(cell, click) {
    const { app, node, contents } = this.#key;
    const { view } = app;
    let [point, reach] = [middleOf(cellRect(cell)), CELL_REACH];
    if (click instanceof PointerEvent) {
      const { left, top } = view.canvas.getBoundingClientRect();
      point = view.projection.lineFromPlane(view.pointAt({ x: click.x - left, y: click.y - top }));
      reach = Math.min(CELL_REACH, Math.max(LINE_REACH.cells, LINE_REACH.pixels / view.scale));
    }
    const recorded = contents.on(cell).filter((each) => !each.points);
    const lines = contents.lineDoors.filter((door) => {
      const [from, to] = pointsOf(door);
      return distanceToSegment(point, from, to) <= reach;
    });
    return [...playedFeatures(app.catalog, node, cell, recorded), ...lines];
  }

  /** What they are, with their keys or doors. @param {Feature[]} features */
  remarks(features) {
    return features.flatMap((each) => [nameOf(each), ...this.#facts(each)]);
  }

  /** A heading and the actions of each. @param {Feature[]} features */
  async menuItems(features) {
    const { replica, node } = this.#key;
    if (features.some(({ kind, key }) => key || kind === "key")) await this.#floors.load();
    return features.flatMap((feature) => {
      const lines = [...this.#facts(feature), feature.note].filter(Boolean);
      const words = h(
        "div",
        null,
        h("strong", null, nameOf(feature)),
        lines.map((line) => h("small", null, line)),
      );
      const heading = h("div", { class: "play-feature" }, emblem(lookOf(feature)), words);
      return [heading, ...featureActions(replica, node.id, feature), /** @type {const} */ ("-")];
    });
  }

  /** Joins a door to its key with a line, and a key to its doors. @param {CanvasRenderingContext2D} context @param {Feature[]} features */
  drawKeyLines(context, features) {
    const { app, contents } = this.#key;
    const { view } = app;
    for (const feature of features)
      for (const partner of this.#partners(feature)) {
        const [own, other] = [feature, partner.feature].map(({ id }) => contents.marks.get(id));
        if (!own || !other) continue;
        const [from, to] = [pixelOfMark(view, own), pixelOfMark(view, other)];
        const box = cellRect({ x: other.at.x - 0.5, y: other.at.y - 0.5 });
        const clear = Math.min(0.5, (BADGE_REACH * view.cellSize) / (distance(from, to) || 1));
        context.beginPath();
        for (const part of [clear, 1 - clear])
          context.lineTo(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part);
        context.setLineDash([7, 7]);
        Object.assign(context, { lineWidth: 4.5, strokeStyle: PLAY_INK.shadow }).stroke();
        Object.assign(context, { lineWidth: 2, strokeStyle: PLAY_INK.hide }).stroke();
        context.setLineDash([]);
        drawOutline(context, view.outline(box), PLAY_INK.hide);
      }
  }

  /** A door's key, or a key's doors, on any floor. @param {Feature} feature */
  #partners({ kind, id, key }) {
    if (kind === "key") return this.#floors.doorsOf(id);
    const found = kind === "door" && key && this.#floors.find(key);
    return found ? [found] : [];
  }

  /** @param {Feature} feature */
  #facts(feature) {
    const { node: here, contents } = this.#key;
    const partners = this.#partners(feature).map(({ feature: other, node }) => {
      const room = node === here && contents.homesOf(other)[0]?.room;
      const place = room ? titleOf(room) : node === here ? "" : node.record.name;
      if (other.kind === "door") return `Opens a door${place && ` of ${place}`}`;
      const where = other.found ? "the party has it" : place ? `in ${place}` : "not found yet";
      return `${kindOf("key").label}: ${nameOf(other)}, ${where}`;
    });
    if (feature.kind !== "door") return [feature.found ? "Found" : "Not found yet", ...partners];
    const keyless = feature.state === "locked" && !partners.length && !this.#floors.loading;
    return keyless ? ["No key fits it"] : partners;
  }
}
