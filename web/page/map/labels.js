/* Names, points of interest, notes and rulers, which keep their size at any zoom. */
import { cellRect, grow, overlap } from "../sync/plane.js";
import { FONTS, INK, drawCaption, drawOutline, surface } from "./ink.js";
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Survey } from "./survey.js" */
/** @import { MapView } from "./view.js" */

/** @typedef {Rect & {lines: string[], font: string, image?: HTMLCanvasElement}} Label In pixels from cell 0,0. */

/** The least pixels to a cell at which each shows. */
const LEAST_SCALE = { points: 9, places: 13, minor: 44 };
const MOST_LETTERS = 32;
const MOST_LABELS = 3000;
const CLEARANCE = 8;
const PADDING = 3;
const RULER = 18;

const measure = surface(1, 1);

/** Two lines, broken at the space nearest the middle. @param {string} text */
function breakLine(text) {
  const away = (/** @type {number} */ at) => Math.abs(at - text.length / 2);
  const [at] = [...text.matchAll(/ /g)].map(({ index }) => index).sort((a, b) => away(a) - away(b));
  return at ? [text.slice(0, at), text.slice(at + 1)] : [text];
}

/**
 * A name centred on a point, on two lines if it is wider than `room`.
 * @param {string} name @param {number} size @param {Point} at @param {number} room
 * @returns {Label}
 */
function makeLabel(name, size, { x, y }, room) {
  const letters = [...name];
  const text =
    letters.length > MOST_LETTERS ? `${letters.slice(0, MOST_LETTERS - 1).join("")}…` : name;
  const font = (measure.font = `700 ${size}px ${FONTS.serif}`);
  const lines = measure.measureText(text).width > room ? breakLine(text) : [text];
  const width = Math.ceil(Math.max(...lines.map((line) => measure.measureText(line).width))) + 8;
  const height = Math.ceil(size * 1.15 * lines.length) + 2 * PADDING;
  return { lines, font, x: x - width / 2, y: y - height / 2, width, height };
}

/**
 * Places the names for one zoom, so that none covers another. Territories go first.
 * @param {Survey} survey @param {number} scale @param {(id: string) => string | undefined} titleOf
 * @param {Point[]} occupied Cells that a name keeps off, if it has another place.
 */
export function layOutLabels({ targets, spots }, scale, titleOf, occupied) {
  /** @type {Label[]} */
  const labels = [];
  const taken = new Set();
  /** @param {Label} label */
  const claim = (label) => {
    const keys = [];
    for (let y = label.y + 4; y < label.y + label.height; y += CLEARANCE)
      for (let x = label.x; x < label.x + label.width; x += CLEARANCE)
        keys.push(`${Math.floor(x / CLEARANCE)},${Math.floor(y / CLEARANCE)}`);
    if (keys.some((key) => taken.has(key))) return false;
    keys.forEach((key) => taken.add(key));
    return labels.push(label);
  };
  const tokens = occupied.map(({ x, y }) =>
    grow({ x: x * scale, y: y * scale, width: scale, height: scale }, -PADDING),
  );
  /** @param {Label} label @param {number[]} rows The tops that it may have, best first. */
  const place = (label, rows) => {
    const covered = (/** @type {Label} */ each) => +tokens.some((token) => overlap(token, each));
    const places = rows.map((y) => ({ ...label, y }));
    places.sort((a, b) => covered(a) - covered(b)).some(claim);
  };
  for (const { id, hue, heart, cells } of [...targets.values()].sort((a, b) => b.cells - a.cells)) {
    const across = Math.sqrt(cells) * scale;
    const title = hue && across >= 36 && titleOf(id);
    if (!title) continue;
    const size = Math.round(Math.min(20, Math.max(11, across / 11)));
    const label = makeLabel(
      title,
      size,
      { x: (heart.x + 0.5) * scale, y: (heart.y + 0.5) * scale },
      across * 0.9,
    );
    const step = Math.max(label.height, Math.min(scale + label.height, across) / 2);
    place(label, [label.y, label.y + step, label.y - step]);
  }
  for (const { area, target, minor } of spots.toSorted((a, b) => +a.minor - +b.minor)) {
    const title = target && scale >= LEAST_SCALE[minor ? "minor" : "places"] && titleOf(target);
    if (!title || labels.length >= MOST_LABELS) continue;
    const size = minor || scale < LEAST_SCALE.minor ? 11 : 13;
    const label = makeLabel(
      title,
      size,
      { x: (area.x + area.width / 2) * scale, y: 0 },
      Math.max(96, area.width * scale),
    );
    // A large place has room for its name on its own foot, clear of its neighbours.
    const sunk = area.height > 1 ? Math.min(label.height * 0.7, scale / 2) : 1;
    const rows = [(area.y + area.height) * scale - sunk, area.y * scale - label.height + sunk];
    place(label, rows);
  }
  return labels;
}

/** @param {CanvasRenderingContext2D} context @param {MapView} view @param {Label[]} labels */
export function drawLabels(context, view, labels) {
  const ratio = devicePixelRatio;
  const origin = view.toScreen(cellRect({ x: 0, y: 0 }));
  const seen = { x: -origin.x, y: -origin.y, width: view.width, height: view.height };
  for (const label of labels) {
    if (!overlap(label, seen)) continue;
    if (!label.image) {
      const plate = surface(Math.ceil(label.width * ratio), Math.ceil(label.height * ratio));
      plate.scale(ratio, ratio);
      plate.font = label.font;
      const leading = (label.height - 2 * PADDING) / label.lines.length;
      label.lines.forEach((line, i) =>
        drawCaption(plate, line, label.width / 2, PADDING + (i + 0.5) * leading),
      );
      label.image = plate.canvas;
    }
    const [x, y] = [origin.x + label.x, origin.y + label.y].map(
      (at) => Math.round(at * ratio) / ratio,
    );
    context.drawImage(label.image, x, y, label.image.width / ratio, label.image.height / ratio);
  }
}

/** Outlines points of interest. @param {CanvasRenderingContext2D} context @param {MapView} view @param {Survey} survey */
export function drawPoints(context, view, { spots }) {
  if (view.scale < LEAST_SCALE.points) return;
  const seen = view.visibleCells();
  for (const { area, outlined } of spots)
    if (outlined && overlap(area, seen)) drawOutline(context, view.toScreen(area), INK.point, 1.25);
}

/** Turns down the corner of cells with notes. @param {CanvasRenderingContext2D} context @param {MapView} view @param {Survey} survey */
export function drawNotes(context, view, { notes }) {
  if (view.scale < LEAST_SCALE.points) return;
  const seen = view.visibleCells();
  const size = Math.min(12, view.scale * 0.4);
  context.beginPath();
  for (const at of notes) {
    if (!overlap(cellRect(at), seen)) continue;
    const { x, y, width } = view.toScreen(cellRect(at));
    context.moveTo(x + width - size, y);
    context.lineTo(x + width, y);
    context.lineTo(x + width, y + size);
    context.closePath();
  }
  Object.assign(context, { fillStyle: INK.label, strokeStyle: INK.halo, lineWidth: 1 });
  context.fill();
  context.stroke();
}

/** Numbers the columns and rows along the top and left. @param {CanvasRenderingContext2D} context @param {MapView} view */
export function drawRulers(context, view) {
  const seen = view.visibleCells();
  const digits = Math.max(
    ...[seen.x, seen.x + seen.width, seen.y, seen.y + seen.height].map((at) => String(at).length),
  );
  const room = digits * 6.5 + 10;
  const step = [1, 2, 5, 10, 20, 50, 100, 200].find((each) => each * view.scale >= room) ?? 500;
  context.fillStyle = INK.ruler;
  context.fillRect(0, 0, view.width, RULER);
  context.fillRect(0, RULER, room, view.height);
  Object.assign(context, { fillStyle: INK.rulerText, textAlign: "center", textBaseline: "middle" });
  context.font = `10px ${FONTS.sans}`;
  for (let x = Math.ceil(seen.x / step) * step; x < seen.x + seen.width; x += step) {
    const at = view.toScreen(cellRect({ x, y: 0 })).x + view.scale / 2;
    if (at > room) context.fillText(String(x), at, RULER / 2 + 1);
  }
  for (let y = Math.ceil(seen.y / step) * step; y < seen.y + seen.height; y += step) {
    const at = view.toScreen(cellRect({ x: 0, y })).y + view.scale / 2;
    if (at > RULER + 4) context.fillText(String(y), room / 2, at);
  }
}
