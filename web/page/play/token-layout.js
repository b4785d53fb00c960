/* Where tokens and their names go on the screen, so that none hides another. All in pixels. */
import { contains, grow, overlap } from "../sync/plane.js";
/** @import { Rect } from "../sync/plane.js" */

/**
 * @typedef {{cell: Rect, travels: boolean, aside?: boolean}} Token `travels` is for the party and
 *   characters. One that stands `aside` leaves most of its cell in view.
 */

/** However small the cells are. */
const LEAST_SIDE = { traveller: 24, shared: 20, other: 12 };
/** The part of its cell that a token takes when it stands aside. */
const ASIDE_PART = 0.6;
/** So many tokens are named and kept apart, which bounds the work of a frame. */
export const MOST_TENDED = 60;
const MOST_ROUNDS = 20;
/** How far from its token a name may be. */
const REACHES = [1, 20, 40, 60];
/** From a token to its name, the best first. */
const WAYS = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

/** @param {Rect} box */
export const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/** Where a token's line meets its name. @param {Rect} token @param {Rect} plate */
export function anchorOn(token, plate) {
  const { x, y } = middleOf(token);
  const end = Math.min(plate.height, plate.width) / 2;
  return {
    x: Math.max(plate.x + end, Math.min(plate.x + plate.width - end, x)),
    y: plate.y + plate.height / 2 + Math.sign(y - middleOf(plate).y) * (end / 2),
  };
}

/** The boxes of the tokens of one cell, which shrink and stand in a ring. @param {Token[]} group */
function ringOf(group) {
  const [{ cell, aside }, { length }] = [group[0], group];
  const travels = group.some((token) => token.travels);
  const shares = length > 1;
  // The ring's radius, in sides of a token, at which neighbours touch.
  const radius = shares ? 1 / (2 * Math.sin(Math.PI / length)) : aside ? 0.7 : 0;
  const part = shares ? 1.15 / (1 + 2 * radius) : aside ? ASIDE_PART : 1;
  const least = !travels ? LEAST_SIDE.other : shares ? LEAST_SIDE.shared : LEAST_SIDE.traveller;
  const side = Math.round(Math.max(least, cell.width * part));
  const { x, y } = middleOf(cell);
  return group.map((_, i) => {
    const angle = Math.PI * (1.25 + (2 * i) / length);
    return {
      x: x + side * (radius * Math.cos(angle) - 0.5),
      y: y + side * (radius * Math.sin(angle) - 0.5),
      width: side,
      height: side,
    };
  });
}

/** Pushes round tokens that overlap away from each other, by relaxation. @param {Rect[]} boxes */
function pushApart(boxes) {
  for (let round = 0, moved = true; moved && round < MOST_ROUNDS; round++) {
    moved = false;
    for (let i = 0; i < boxes.length; i++)
      for (let j = 0; j < i; j++) {
        const [a, b] = [boxes[i], boxes[j]];
        const across = a.x - b.x + (a.width - b.width) / 2;
        const down = a.y - b.y + (a.width - b.width) / 2;
        const distance = Math.sqrt(across * across + down * down);
        const depth = (a.width + b.width) / 2 - distance;
        if (depth < 0.5) continue;
        const [x, y] = distance ? [across / distance, down / distance] : [1, 0];
        a.x += (x * depth) / 2;
        a.y += (y * depth) / 2;
        b.x -= (x * depth) / 2;
        b.y -= (y * depth) / 2;
        moved = true;
      }
  }
}

/**
 * Returns each token's box. Where cells are smaller than tokens, the first `MOST_TENDED` make room for
 * each other.
 * @param {Token[]} tokens @returns {Rect[]}
 */
export function spreadTokens(tokens) {
  /** The indexes of each cell's tokens. @type {Map<string, number[]>} */
  const cells = new Map();
  for (const [i, { cell }] of tokens.entries()) {
    const key = `${cell.x},${cell.y}`;
    cells.set(key, [...(cells.get(key) ?? []), i]);
  }
  /** @type {Rect[]} */
  const boxes = Array(tokens.length);
  for (const group of cells.values())
    ringOf(group.map((i) => tokens[i])).forEach((box, i) => (boxes[group[i]] = box));
  pushApart(boxes.slice(0, MOST_TENDED));
  return boxes;
}

/** The places for a token's name, the best first. @param {Rect} token @param {{width: number, height: number}} name @param {Rect} view */
function* placesFor(token, { width, height }, view) {
  const { x, y } = middleOf(token);
  for (const reach of REACHES)
    for (const [across, down] of WAYS) {
      const left = x - width / 2 + across * ((token.width + width) / 2 + reach);
      const top = y - height / 2 + down * ((token.height + height) / 2 + reach);
      yield {
        x: Math.round(Math.max(view.x, Math.min(view.x + view.width - width, left))),
        y: Math.round(Math.max(view.y, Math.min(view.y + view.height - height, top))),
        width,
        height,
      };
    }
}

/** Whether a token's line to its name would cross something, and so seem to be another's. @param {Rect} token @param {Rect} plate @param {Rect[]} others */
function crosses(token, plate, others) {
  const [from, to] = [middleOf(token), anchorOn(token, plate)];
  return [0.4, 0.55, 0.7, 0.85].some((part) => {
    const point = { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part };
    return others.some((other) => other !== token && contains(other, point));
  });
}

/**
 * Returns a place for each name, which is in view and clear of every token, control and earlier name.
 * A name that has none, or no width, is left out.
 * @param {Rect[]} tokens @param {{width: number, height: number}[]} names Of the first tokens.
 * @param {Rect} view @param {Rect[]} controls
 * @returns {(Rect | undefined)[]}
 */
export function placeNames(tokens, names, view, controls) {
  const taken = [...controls, ...tokens];
  return names.map((name, i) => {
    const token = tokens[i];
    if (!name.width || !contains(view, middleOf(token))) return undefined;
    const area = grow(token, name.width + Math.max(...REACHES));
    const near = taken.filter((other) => overlap(area, other));
    let best;
    for (const plate of placesFor(token, name, view)) {
      if (near.some((other) => overlap(plate, other))) continue;
      const plain = !crosses(token, plate, near);
      if (plain || !best) best = plate;
      if (plain) break;
    }
    if (best) taken.push(grow(best, 1));
    return best;
  });
}
