/* Where tokens and their names go on the screen, so that none hides another. All in pixels. */
import { contains, grow, overlap } from "../sync/plane.js";
/** @import { Rect } from "../sync/plane.js" */

/**
 * @typedef {{cell: Rect, travels: boolean, aside?: boolean}} Token `travels` is for the party and
 *   characters. One that stands `aside` leaves most of its cell in view.
 */

/** However small the cells are. */
const LEAST_SIDE = { traveller: 24, shared: 20, other: 12 };
/** The part of a cell that a token takes if it cannot have it all. */
const SHARED_PART = 0.6;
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

/** @param {Rect} a @param {Rect} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Those on one cell, and travellers whose cells are too small to keep them apart. @param {Token[]} tokens */
function groupsOf(tokens) {
  /** @type {Map<string, Token[]>} */
  const cells = new Map();
  /** @type {Token[][]} */
  const crowds = [];
  for (const token of tokens) {
    const { cell, travels } = token;
    const key = `${cell.x},${cell.y}`;
    const squeezed = travels && cell.width < LEAST_SIDE.traveller;
    const near = (/** @type {Token[]} */ crowd) =>
      crowd.some((other) => distance(other.cell, cell) < LEAST_SIDE.traveller);
    const group = cells.get(key) ?? (squeezed ? crowds.find(near) : undefined) ?? [];
    if (squeezed && !group.length) crowds.push(group);
    group.push(token);
    cells.set(key, group);
  }
  return new Set(cells.values());
}

/** Returns each token's box. Those of a group shrink, and stand in a ring. @param {Token[]} tokens @returns {Rect[]} */
export function spreadTokens(tokens) {
  /** @type {Map<Token, Rect>} */
  const boxes = new Map();
  for (const group of groupsOf(tokens)) {
    const [{ cell, travels, aside }, { length }] = [group[0], group];
    const shares = length > 1;
    const least = !travels ? LEAST_SIDE.other : shares ? LEAST_SIDE.shared : LEAST_SIDE.traveller;
    const side = Math.round(Math.max(least, cell.width * (shares || aside ? SHARED_PART : 1)));
    const reach = shares ? side / (2 * Math.sin(Math.PI / length)) : aside ? cell.width * 0.42 : 0;
    const { x, y } = middleOf(cell);
    group.forEach((token, i) => {
      const angle = Math.PI * (1.25 + (2 * i) / length);
      boxes.set(token, {
        x: x - side / 2 + reach * Math.cos(angle),
        y: y - side / 2 + reach * Math.sin(angle),
        width: side,
        height: side,
      });
    });
  }
  return tokens.map((token) => boxes.get(token) ?? token.cell);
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
  return names.map(({ width, height }, i) => {
    const token = tokens[i];
    const { x, y } = middleOf(token);
    if (!width || !contains(view, { x, y })) return undefined;
    const area = grow(token, width + Math.max(...REACHES));
    const near = taken.filter((other) => overlap(area, other));
    for (const reach of REACHES)
      for (const [across, down] of WAYS) {
        const left = x - width / 2 + across * ((token.width + width) / 2 + reach);
        const top = y - height / 2 + down * ((token.height + height) / 2 + reach);
        const plate = {
          x: Math.round(Math.max(view.x, Math.min(view.x + view.width - width, left))),
          y: Math.round(Math.max(view.y, Math.min(view.y + view.height - height, top))),
          width,
          height,
        };
        if (near.some((other) => overlap(plate, other))) continue;
        taken.push(grow(plate, 1));
        return plate;
      }
    return undefined;
  });
}
