/* A sparse grid of 32-bit cells: the number of a name, and four bits of flips. 0 is empty. */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Rect
 * @typedef {string | true | null | {tile: string, flips: number}} Entry
 * @typedef {{palette: Entry[], rows: [number, number, ...(number | number[])[]][]}} Runs
 */

const BITS = 5;
const SIDE = 1 << BITS;
const MASK = SIDE - 1;
const FLIPS_SHIFT = 28;

const names = [""];
/** @type {Map<string, number>} */
const numbers = new Map();

/** @param {Entry} entry @returns {number} */
export function cellOf(entry) {
  if (!entry) return 0;
  if (typeof entry === "object") return (cellOf(entry.tile) | (entry.flips << FLIPS_SHIFT)) >>> 0;
  const name = String(entry);
  if (!numbers.has(name)) numbers.set(name, names.push(name) - 1);
  return numbers.get(name) ?? 0;
}

/** The tile or the link's target in a cell; "" if it is empty. @param {number} cell */
export const nameOf = (cell) => names[cell & ((1 << FLIPS_SHIFT) - 1)];

/** 8 for across, 4 for down and 2 for the diagonal. @param {number} cell */
export const flipsOf = (cell) => cell >>> FLIPS_SHIFT;

/** @param {Rect} rect @param {Point} point */
export const contains = (rect, { x, y }) =>
  x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;

/** @param {Rect} a @param {Rect} b */
export const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @param {Rect} rect @param {number} by @returns {Rect} */
export const grow = ({ x, y, width, height }, by) => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** @param {Rect | undefined} a @param {Rect} b @returns {Rect} */
export function union(a, b) {
  if (!a) return b;
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

/** Its width or height is not positive if they are apart. @param {Rect} a @param {Rect} b */
export function intersect(a, b) {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.min(a.y + a.height, b.y + b.height) - y };
}

/** @param {Point} point @returns {Rect} */
export const cellRect = ({ x, y }) => ({ x, y, width: 1, height: 1 });

/** In reading order. @param {Rect} area */
export function* cellsOf(area) {
  for (let y = area.y; y < area.y + area.height; y++)
    for (let x = area.x; x < area.x + area.width; x++) yield { x, y };
}

/** The four sides of a rectangle, one cell thick. @param {Rect} area @returns {Rect[]} */
export const edgesOf = (area) => [
  { ...area, height: 1 },
  { ...area, x: area.x + area.width - 1, width: 1 },
  { ...area, y: area.y + area.height - 1, height: 1 },
  { ...area, width: 1 },
];

/** The smallest rectangle of whole numbers around one. @param {Rect} rect @returns {Rect} */
export function roundOut({ x, y, width, height }) {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  return {
    x: left,
    y: top,
    width: Math.ceil(x + width) - left,
    height: Math.ceil(y + height) - top,
  };
}

/** @param {number} column @param {number} row */
const blockKey = (column, row) => row * 2 ** 27 + column;

export class Plane {
  /** @type {Map<number, Rect & {cells: Uint32Array}>} */
  #blocks = new Map();
  /**
   * Cells that show a guess: whose it is, and what the daemon last said is there.
   * @type {Map<string, Point & {owner: object, truth: number}>}
   */
  #guesses = new Map();
  #lastKey = NaN;
  /** @type {Uint32Array | undefined} */
  #last;
  /** Rises with every change. */
  version = 0;

  /** @param {(area: Rect) => void} [onChange] */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** @param {number} x @param {number} y */
  get(x, y) {
    return this.#find(x, y)?.[((y & MASK) << BITS) | (x & MASK)] ?? 0;
  }

  /** What the daemon last said of a cell, whatever is guessed there. @param {number} x @param {number} y */
  truth(x, y) {
    return (
      (this.#guesses.size ? this.#guesses.get(`${x},${y}`)?.truth : undefined) ?? this.get(x, y)
    );
  }

  get hasGuesses() {
    return this.#guesses.size > 0;
  }

  /** Whether anything may lie in an area. @param {Rect} area */
  touches({ x, y, width, height }) {
    for (let row = y >> BITS; row <= (y + height - 1) >> BITS; row++)
      for (let column = x >> BITS; column <= (x + width - 1) >> BITS; column++)
        if (this.#blocks.has(blockKey(column, row))) return true;
    return false;
  }

  /** Visits every filled cell. @param {(x: number, y: number, cell: number) => void} visit */
  each(visit) {
    for (const { x, y, cells } of this.#blocks.values())
      for (let i = 0; i < cells.length; i++)
        if (cells[i]) visit(x + (i & MASK), y + (i >> BITS), cells[i]);
  }

  /** The box of the filled cells, if there are any. */
  extent() {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    this.each((x, y) => {
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
    });
    if (left > right) return undefined;
    return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  }

  /** Takes the daemon's word on some cells. @param {Runs} runs */
  take({ palette, rows }) {
    const cells = palette.map(cellOf);
    /** @type {Rect | undefined} */
    let area;
    for (const [left, y, ...runs] of rows) {
      let x = left;
      for (const run of runs) {
        const cell = cells[typeof run === "number" ? run : run[0]];
        for (let count = typeof run === "number" ? 1 : run[1]; count > 0; count--, x++) {
          const guess = this.#guesses.size ? this.#guesses.get(`${x},${y}`) : undefined;
          if (guess) guess.truth = cell;
          else this.#set(x, y, cell);
        }
      }
      area = union(area, { x: left, y, width: x - left, height: 1 });
    }
    if (area) this.#changed(area);
  }

  /** Forgets all that the daemon has said. Guesses stay. */
  clear() {
    const guesses = [...this.#guesses.values()].map((at) => ({ at, cell: this.get(at.x, at.y) }));
    this.#blocks.clear();
    this.#lastKey = NaN;
    this.version++;
    for (const { at, cell } of guesses) {
      at.truth = 0;
      this.#set(at.x, at.y, cell);
    }
  }

  /** Shows a cell until its owner settles. @param {Point} at @param {number} cell @param {object} owner */
  guess({ x, y }, cell, owner) {
    const truth = this.#guesses.get(`${x},${y}`)?.truth ?? this.get(x, y);
    this.#guesses.set(`${x},${y}`, { x, y, owner, truth });
    this.#set(x, y, cell);
    this.#changed(cellRect({ x, y }));
  }

  /** Puts the daemon's cells in place of an owner's guesses. @param {object} owner */
  settle(owner) {
    /** @type {Rect | undefined} */
    let area;
    for (const [key, guess] of this.#guesses) {
      if (guess.owner !== owner) continue;
      this.#guesses.delete(key);
      if (this.get(guess.x, guess.y) === guess.truth) continue;
      this.#set(guess.x, guess.y, guess.truth);
      area = union(area, cellRect(guess));
    }
    if (area) this.#changed(area);
  }

  /** @param {Rect} area */
  #changed(area) {
    this.version++;
    this.onChange?.(area);
  }

  /** @param {number} x @param {number} y */
  #find(x, y) {
    const key = blockKey(x >> BITS, y >> BITS);
    if (key !== this.#lastKey) {
      this.#lastKey = key;
      this.#last = this.#blocks.get(key)?.cells;
    }
    return this.#last;
  }

  /** @param {number} x @param {number} y @param {number} cell */
  #set(x, y, cell) {
    let cells = this.#find(x, y);
    if (!cells && !cell) return;
    if (!cells) {
      cells = this.#last = new Uint32Array(SIDE * SIDE);
      const block = { x: x & ~MASK, y: y & ~MASK, width: SIDE, height: SIDE, cells };
      this.#blocks.set(this.#lastKey, block);
    }
    cells[((y & MASK) << BITS) | (x & MASK)] = cell;
  }
}
