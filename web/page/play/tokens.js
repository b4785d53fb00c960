/* Draws the party, characters, creatures and handouts. */
import { Art } from "../map/art.js";
import { middleOfLinks } from "../map/cells.js";
import { FONTS, drawCaption, surface } from "../map/ink.js";
import { cellRect, contains, grow } from "../sync/plane.js";
import { PLAY_INK, colorOf } from "./ink.js";
import { PARTY } from "./table.js";
/** @import { Catalog } from "../map/art.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Marker, Place } from "../sync/replica.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Table } from "./table.js" */

/** @type {Marker} */
export const PARTY_MARKER = { id: PARTY, kind: PARTY, name: "The party" };
/** The later are drawn over the earlier. */
const KINDS = ["handout", "creature", PARTY, "character"];
/** In pixels: a token is never smaller, and is named from this size of cell. */
const LEAST_SIZE = 24;
const LEAST_NAMED = 26;
const MOST_LETTERS = 18;
/** The caption of a token this many cells out of view may still show. */
const CAPTION_REACH = 4;
const HIDDEN_ALPHA = 0.6;
/** The tiles of tokens have a margin that a character's disc has not. */
const ART_MARGIN = 0.1;
/** A written page, in a box of 100. */
const PAGE = new Path2D("M35 30h21l9 9v31H35zM41 45h18v4H41zM41 55h18v4H41z");

/** Tokens keep their art in the glyph view. @type {Art | undefined} */
let art;

/** @param {CanvasRenderingContext2D} context @param {Rect} box @param {number} size A part of the box. */
function traceDisc(context, { x, y, width }, size) {
  context.beginPath();
  context.arc(x + width / 2, y + width / 2, (width * size) / 2, 0, 2 * Math.PI);
}

/** @param {CanvasRenderingContext2D} context @param {Rect} box @param {string} color */
function drawCounter(context, box, color) {
  /** @type {[number, string][]} */
  const discs = [
    [0.88, PLAY_INK.shadow],
    [0.82, PLAY_INK.rim],
    [0.7, color],
  ];
  for (const [size, fill] of discs) {
    traceDisc(context, box, size);
    context.fillStyle = fill;
    context.fill();
  }
}

/** @param {CanvasRenderingContext2D} context @param {Marker} marker @param {Rect} box */
function drawCharacter(context, { id, name = "" }, box) {
  const { x, y, width } = box;
  drawCounter(context, box, colorOf(id));
  context.font = `700 ${width * 0.4}px ${FONTS.sans}`;
  Object.assign(context, { fillStyle: PLAY_INK.rim, textAlign: "center", textBaseline: "middle" });
  context.fillText([...name][0]?.toUpperCase() ?? "", x + width / 2, y + width * 0.52);
}

/** @param {CanvasRenderingContext2D} context @param {Rect} box */
function drawHandout(context, box) {
  const page = new Path2D();
  page.addPath(PAGE, new DOMMatrix().translate(box.x, box.y).scale(box.width / 100));
  drawCounter(context, box, PLAY_INK.handout);
  context.fillStyle = PLAY_INK.rim;
  context.fill(page, "evenodd");
}

/** @param {CanvasRenderingContext2D} context @param {Catalog} catalog @param {Marker} marker @param {Rect} box */
export function drawToken(context, catalog, marker, box) {
  const foe = marker.kind === "creature" && marker.disposition === "hostile";
  art ??= new Art(catalog);
  if (marker.kind === "character") drawCharacter(context, marker, box);
  else if (marker.kind === "handout") drawHandout(context, box);
  else
    art.draw(
      context,
      `token-${foe ? "foe" : marker.kind}`,
      grow(box, Math.round(box.width * ART_MARGIN)),
    );
}

/** A token's picture, for a list. @param {Catalog} catalog @param {Marker} marker */
export function portrait(catalog, marker) {
  const side = Math.round(32 * devicePixelRatio);
  const context = surface(side, side);
  drawToken(context, catalog, marker, { x: 0, y: 0, width: side, height: side });
  Object.assign(context.canvas, { className: "play-portrait", ariaHidden: "true" });
  return context.canvas;
}

/**
 * On a map above a traveller, the cell that leads down to it.
 * @param {Table} table @param {MapNode} node @param {Place} place @returns {Point | undefined}
 */
export function cellAbove({ replica, status }, node, place) {
  const child = replica.trail(place.node).find(({ parent }) => parent === node.id);
  if (!child) return undefined;
  if (status?.node === place.node && status.miniMap?.node === node.id) return status.miniMap;
  return middleOfLinks(node.links, child.id);
}

/** The tokens on the map in view, by cell. @param {Table} table @param {Motion} motion @param {MapNode} node */
function gather(table, motion, node) {
  const markers = [PARTY_MARKER, ...table.replica.markers.values()].filter(
    ({ id, kind, at }) => kind !== "character" || (table.split && at) || id === table.mover,
  );
  /** @type {Map<string, {at: Point, markers: Marker[]}>} */
  const cells = new Map();
  for (const marker of markers.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind))) {
    const place = motion.placeOf(marker.id);
    const travels = marker.kind === PARTY || marker.kind === "character";
    const at = place?.node === node.id ? place : place && travels && cellAbove(table, node, place);
    if (!at) continue;
    const key = `${at.x},${at.y}`;
    cells.set(key, { at, markers: [...(cells.get(key)?.markers ?? []), marker] });
  }
  return [...cells.values()];
}

/** Tokens that share a cell shrink, and stand in a ring. @param {Rect} cell @param {number} i @param {number} all */
function boxIn({ x, y, width }, i, all) {
  const side = Math.round(Math.max(LEAST_SIZE, width * (all > 1 ? 0.72 : 1)));
  const [reach, angle] = [all > 1 ? side * 0.4 : 0, Math.PI * (1.15 + (2 * i) / all)];
  return {
    x: x + (width - side) / 2 + reach * Math.cos(angle),
    y: y + (width - side) / 2 + reach * Math.sin(angle),
    width: side,
    height: side,
  };
}

/** @param {CanvasRenderingContext2D} context @param {Rect} box @param {string} color @param {number[]} dashes */
function drawRing(context, box, color, dashes) {
  traceDisc(context, grow(box, 2), 1);
  context.setLineDash(dashes);
  Object.assign(context, { lineWidth: 4, strokeStyle: PLAY_INK.shadow });
  context.stroke();
  Object.assign(context, { lineWidth: 2, strokeStyle: color });
  context.stroke();
  context.setLineDash([]);
}

/** @param {Marker[]} markers */
function captionOf(markers) {
  const named = markers.filter(({ kind }) => kind !== PARTY);
  const letters = [...(named.at(-1)?.name ?? "")];
  const cut =
    letters.length > MOST_LETTERS ? [...letters.slice(0, MOST_LETTERS - 1), "…"] : letters;
  return cut.join("") + (named.length > 1 ? ` +${named.length - 1}` : "");
}

/** @param {Table} table @param {Motion} motion @param {AbortSignal} signal */
export function showTokens(table, motion, signal) {
  const { view } = table;
  /** @param {CanvasRenderingContext2D} context */
  const draw = (context) => {
    const cells = view.node ? gather(table, motion, view.node) : [];
    const seen = grow(view.visibleCells(), CAPTION_REACH);
    const shown = cells.filter(({ at }) => contains(seen, at));
    /** Whether a token stands where a caption would go. @param {Point} cell @param {number} down */
    const crowded = (cell, down) =>
      shown.some(({ at }) => at.y === cell.y + down && Math.abs(at.x - cell.x) <= 1);
    context.font = `600 11px ${FONTS.sans}`;
    for (const { at, markers } of view.scale >= LEAST_NAMED ? shown : []) {
      const { x, y, width } = view.toScreen(cellRect(at));
      const above = crowded(at, 1) && !crowded(at, -1);
      drawCaption(context, captionOf(markers), x + width / 2, above ? y - 7 : y + width + 9);
    }
    for (const { at, markers } of shown)
      markers.forEach((marker, i) => {
        const box = boxIn(view.toScreen(cellRect(at)), i, markers.length);
        if (table.split && marker.id === table.mover) drawRing(context, box, PLAY_INK.mover, []);
        else if (marker.hidden) drawRing(context, box, PLAY_INK.rim, [3, 5]);
        context.globalAlpha = marker.hidden ? HIDDEN_ALPHA : 1;
        drawToken(context, view.catalog, marker, box);
        context.globalAlpha = 1;
      });
    if (motion.moving) view.redraw();
    else view.occupy(cells.map(({ at: { x, y } }) => ({ x, y })));
  };
  table.watch(["status", "mover"], () => view.redraw(), signal);
  view.addOverlay(draw, signal);
  signal.addEventListener("abort", () => view.occupy([]));
}
