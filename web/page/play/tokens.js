/* Draws the party, characters, creatures and handouts, with their names. */
import { Art } from "../map/art.js";
import { middleOfLinks } from "../map/cells.js";
import { FONTS, surface } from "../map/ink.js";
import { contains, grow } from "../sync/plane.js";
import { arrowBoxes } from "./exits.js";
import { occluders } from "./follow.js";
import { PLAY_INK, colorOf } from "./ink.js";
import { sameCell } from "./motion.js";
import { PARTY } from "./table.js";
import { MOST_TENDED, anchorOn, middleOf, placeNames, spreadTokens } from "./token-layout.js";
/** @import { Catalog } from "../map/art.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Marker, Place } from "../sync/replica.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Table } from "./table.js" */

/** @type {Marker} */
export const PARTY_MARKER = { id: PARTY, kind: PARTY, name: "The party" };
/** The earlier are drawn over the later, and have the first choice of a place for their names. */
const KINDS = ["character", PARTY, "creature", "handout"];
const MOST_LETTERS = 18;
/** In pixels, at every zoom. */
const PLATE = { font: `600 12px ${FONTS.sans}`, height: 18, padding: 6 };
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

/** A handout on a way in or out leaves that in view. @param {Table} table @param {MapNode} node @param {Point} cell */
const leadsOn = (table, node, cell) =>
  Boolean(node.linkAt(cell)) ||
  table.hasStairs(cell) ||
  (table.here && table.exits.some((exit) => exit.kind === "tile" && sameCell(exit, cell)));

/** The tokens of the map in view, those that matter most first. @param {Table} table @param {Motion} motion @param {MapNode} node */
function gather(table, motion, node) {
  const markers = [PARTY_MARKER, ...table.replica.markers.values()].filter(
    ({ id, kind, at }) => kind !== "character" || (table.split && at) || id === table.mover,
  );
  const rank = (/** @type {Marker} */ { id, kind }) =>
    id === table.mover ? -1 : KINDS.indexOf(kind);
  return markers
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((marker) => {
      const place = motion.placeOf(marker.id);
      const travels = marker.kind === PARTY || marker.kind === "character";
      const at =
        place?.node === node.id ? place : place && travels && cellAbove(table, node, place);
      return at ? [{ marker, at, travels }] : [];
    });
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

/** Only the GM is sent a creature's `count`. @param {Marker & {count?: number}} marker */
function captionOf({ name = "", count = 1 }) {
  const letters = [...name.replace(/\s+/g, " ").trim()];
  const cut =
    letters.length > MOST_LETTERS ? [...letters.slice(0, MOST_LETTERS - 1), "…"] : letters;
  return cut.join("") + (count > 1 ? ` ×${count}` : "");
}

/** @param {CanvasRenderingContext2D} context @param {Rect} token @param {Rect} plate */
function drawLeader(context, token, plate) {
  const [from, to] = [middleOf(token), anchorOn(token, plate)];
  const rim = (token.width * 0.42) / Math.hypot(to.x - from.x, to.y - from.y);
  context.beginPath();
  context.moveTo(from.x + (to.x - from.x) * rim, from.y + (to.y - from.y) * rim);
  context.lineTo(to.x, to.y);
  Object.assign(context, { lineWidth: 3, strokeStyle: PLAY_INK.shadow });
  context.stroke();
  Object.assign(context, { lineWidth: 1, strokeStyle: PLAY_INK.rim });
  context.stroke();
}

/** @param {CanvasRenderingContext2D} context @param {string} text @param {Rect} plate @param {string} color */
function drawNameplate(context, text, plate, color) {
  const { x, y } = middleOf(plate);
  context.beginPath();
  context.roundRect(plate.x, plate.y, plate.width, plate.height, PLATE.height / 2);
  context.fillStyle = PLAY_INK.nameplate;
  context.fill();
  Object.assign(context, { font: PLATE.font, fillStyle: color });
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  context.fillText(text, x, y + 0.5);
}

/** @param {CanvasRenderingContext2D} context @param {Table} table @param {ReturnType<typeof gather>} tokens */
function drawTokens(context, table, tokens) {
  const { view, split, mover } = table;
  const boxes = spreadTokens(
    tokens.map(({ marker, at, travels }) => ({
      cell: view.tokenBox(at),
      travels,
      aside: marker.kind === "handout" && Boolean(view.node && leadsOn(table, view.node, at)),
    })),
  );
  const captions = tokens.slice(0, MOST_TENDED).map(({ marker }) => captionOf(marker));
  context.font = PLATE.font;
  const plates = placeNames(
    boxes,
    captions.map((text) => ({
      width: text ? Math.ceil(context.measureText(text).width) + 2 * PLATE.padding : 0,
      height: PLATE.height,
    })),
    { x: 0, y: 0, width: view.width, height: view.height },
    [...occluders(view), ...arrowBoxes(view)],
  );
  for (const [i, { marker }] of [...tokens.entries()].reverse()) {
    if (split && marker.id === mover) drawRing(context, boxes[i], PLAY_INK.mover, []);
    else if (marker.hidden) drawRing(context, boxes[i], PLAY_INK.rim, [3, 5]);
    context.globalAlpha = marker.hidden ? HIDDEN_ALPHA : 1;
    drawToken(context, view.catalog, marker, boxes[i]);
    context.globalAlpha = 1;
  }
  plates.forEach((plate, i) => plate && drawLeader(context, boxes[i], plate));
  plates.forEach((plate, i) => {
    const { id, disposition } = tokens[i].marker;
    const plain = disposition === "hostile" ? PLAY_INK.foe : PLAY_INK.rim;
    if (plate)
      drawNameplate(context, captions[i], plate, split && id === mover ? PLAY_INK.mover : plain);
  });
}

/** @param {Table} table @param {Motion} motion @param {AbortSignal} signal */
export function showTokens(table, motion, signal) {
  const { view } = table;
  /** @param {CanvasRenderingContext2D} context */
  const draw = (context) => {
    const tokens = view.node ? gather(table, motion, view.node) : [];
    const seen = grow(view.visibleCells(), 1);
    drawTokens(
      context,
      table,
      tokens.filter(({ at }) => contains(seen, at)),
    );
    if (motion.moving) return view.redraw();
    // The cell below a token is where its name usually is.
    view.occupy(
      tokens.flatMap(({ at: { x, y }, travels }) =>
        travels
          ? [
              { x, y },
              { x, y: y + 1 },
            ]
          : [{ x, y }],
      ),
    );
  };
  table.watch(["status", "mover"], () => view.redraw(), signal);
  view.addOverlay(draw, signal);
  signal.addEventListener("abort", () => view.occupy([]));
}
