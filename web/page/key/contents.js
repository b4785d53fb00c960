/* A map's features, sorted into its rooms, with the place of each one's badge. */
import { contains, intersect } from "../sync/plane.js";
import {
  SIDES,
  boundsOf,
  cellUnder,
  listAt,
  middleOf,
  placeOf,
  plus,
  pointsOf,
  rectsOf,
} from "./geometry.js";
import { KINDS, isName, isNumbered, sectionOf } from "./kinds.js";
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Feature } from "./kinds.js" */

/**
 * @typedef {object} Mark A feature on the map.
 * @property {Feature} feature
 * @property {Rect} bounds
 * @property {Point} at The middle of its badge, in cells.
 * @property {Feature[]} crowd All whose badges share that place.
 * @property {number} slot Its own place in the crowd.
 * @typedef {{room: Feature, side?: string}} Home `side` is the room's wall that a door is in.
 */

/** Rooms are indexed by squares of this many cells. */
const BUCKET = 16;
/** Where a room's number goes if its middle is taken. */
const NUDGES = [{ x: 0, y: 0 }, ...SIDES, { x: -1, y: -1 }, { x: 1, y: 1 }];
const RANKS = new Map([...KINDS.keys()].map((kind, rank) => [kind, rank]));

/** @param {Rect} rect */
const areaOf = ({ width, height }) => width * height;
/** @param {Feature} feature */
const rankOf = ({ kind }) => RANKS.get(kind) ?? RANKS.size;
/** @param {Feature} feature */
const numberOf = (feature) => (isNumbered(feature) && feature.number) || Number.MAX_SAFE_INTEGER;

/** The types of place and of label that are listed before the rest. */
const FIRST_TYPES = "city port settlement village castle realm district sea".split(" ");

/** @param {Feature} feature */
const typeRankOf = ({ type, capital }) =>
  capital ? 0 : FIRST_TYPES.indexOf(type) + 1 || FIRST_TYPES.length + 1;

/** By number, size, type and name. @param {Feature} a @param {Feature} b */
const compareNames = (a, b) =>
  numberOf(a) - numberOf(b) ||
  typeRankOf(a) - typeRankOf(b) ||
  `${a.type} ${a.name}`.localeCompare(`${b.type} ${b.name}`);

/** Keeps the places of a district or realm together, with those that are in none last. @param {Feature[]} places */
function bySection(places) {
  /** @type {Map<string, Feature[]>} */
  const sections = new Map();
  for (const place of places) listAt(sections, sectionOf(place)).push(place);
  return [...sections].sort(([a], [b]) => Number(!a) - Number(!b)).flatMap(([, list]) => list);
}

/** Where the badge of something other than a room goes. @param {Feature} feature @param {Rect} bounds */
function badgePlace(feature, bounds) {
  const [cell, points] = [placeOf(feature), pointsOf(feature)];
  if (cell && !(feature.kind === "door" && points.length)) return plus(cell, { x: 0.5, y: 0.5 });
  if (points.length < 2) return middleOf(bounds);
  // Its middle is where the name is written.
  if (feature.kind === "label") return points[0];
  const [a, b] = points.slice(Math.floor(points.length / 2) - 1);
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

export class Contents {
  /** By number. @type {Feature[]} */
  rooms = [];
  /** By district or realm. @type {Feature[]} */
  places;
  /** By type. @type {Feature[]} */
  labels;
  /** Whatever else lies in no room, but for walls of which nothing is said. @type {Feature[]} */
  loose = [];
  /** The doors that lie between two corners, and on no cell. @type {Feature[]} */
  lineDoors = [];
  /** By id, in the order that they are drawn. @type {Map<string, Mark>} */
  marks = new Map();
  /** @type {Map<string, Feature[]>} */
  #inside = new Map();
  /** @type {Map<string, Home[]>} */
  #homes = new Map();
  /** @type {Map<string, Feature[]>} */
  #crowds = new Map();
  /** @type {Map<string, {rect: Rect, room: Feature, size: number}[]>} */
  #buckets = new Map();

  /** @param {Map<string, Feature>} features @param {Rect} extent The map's. */
  constructor(features, extent) {
    this.features = features;
    /** Rooms by number, and then the rest by kind. */
    this.sorted = [...features.values()].sort(
      (a, b) => rankOf(a) - rankOf(b) || numberOf(a) - numberOf(b) || (a.id < b.id ? -1 : 1),
    );
    for (const feature of this.sorted)
      if (feature.kind === "room") this.#addRoom(feature, extent);
      else this.#addThing(feature);
    for (const room of this.rooms) this.#markRoom(room);
    const names = this.sorted.filter(isName).sort(compareNames);
    this.places = bySection(names.filter(({ kind }) => kind === "place"));
    this.labels = names.filter(({ kind }) => kind === "label");
  }

  /** What one steps through: the rooms, and then the places. */
  get chapters() {
    return [...this.rooms, ...this.places];
  }

  /** The smallest room that has a cell. @param {Point} cell */
  roomAt(cell) {
    let found;
    const bucket = `${Math.floor(cell.x / BUCKET)},${Math.floor(cell.y / BUCKET)}`;
    for (const each of this.#buckets.get(bucket) ?? [])
      if (contains(each.rect, cell) && each.size < (found?.size ?? Infinity)) found = each;
    return found?.room;
  }

  /** The features whose badges are on a cell. @param {Point} cell */
  on({ x, y }) {
    return this.#crowds.get(`${x + 0.5},${y + 0.5}`) ?? [];
  }

  /** What lies in a room, with the doors in its walls. @param {Feature} room */
  inside(room) {
    return this.#inside.get(room.id) ?? [];
  }

  /** The room that a feature lies in, or those that a door joins. @param {Feature} feature */
  homesOf(feature) {
    return this.#homes.get(feature.id) ?? [];
  }

  /** @param {Feature} room @param {Rect} extent */
  #addRoom(room, extent) {
    const rects = rectsOf(room);
    const size = rects.reduce((sum, rect) => sum + areaOf(rect), 0);
    this.rooms.push(room);
    for (const rect of rects) {
      const { x, y, width, height } = intersect(rect, extent);
      for (let row = Math.floor(y / BUCKET); row * BUCKET < y + height; row++)
        for (let column = Math.floor(x / BUCKET); column * BUCKET < x + width; column++)
          listAt(this.#buckets, `${column},${row}`).push({ rect, room, size });
    }
  }

  /** @param {Feature} feature */
  #addThing(feature) {
    const bounds = boundsOf(feature);
    const at = bounds && badgePlace(feature, bounds);
    if (bounds && at) this.#mark(feature, bounds, at);
    if (isName(feature)) return;
    const homes = at && feature.kind !== "wall" ? this.#findHomes(feature, at) : [];
    if (feature.kind === "door" && feature.points) this.lineDoors.push(feature);
    this.#homes.set(feature.id, homes);
    for (const { room } of homes) listAt(this.#inside, room.id).push(feature);
    if (!homes.length && (feature.kind !== "wall" || feature.note)) this.loose.push(feature);
  }

  /** @param {Feature} feature @param {Point} at */
  #findHomes(feature, at) {
    /** @type {Home[]} */
    const homes = [];
    /** @param {Point} point @param {string} [side] */
    const look = (point, side) => {
      const room = this.roomAt(cellUnder(point));
      if (room && !homes.some((home) => home.room === room)) homes.push({ room, side });
    };
    const [a, b] = pointsOf(feature);
    const runsDown = b && Math.abs(b.y - a.y) > Math.abs(b.x - a.x);
    if (feature.kind !== "door" || !b) look(at);
    if (feature.kind !== "door") return homes;
    SIDES.forEach(({ x, y }, i) => {
      if (!b || runsDown === (x !== 0))
        look(plus(at, { x: x * 0.6, y: y * 0.6 }), SIDES[(i + 2) % SIDES.length].name);
    });
    return homes.sort((one, other) => numberOf(one.room) - numberOf(other.room));
  }

  /** @param {Feature} room */
  #markRoom(room) {
    const bounds = boundsOf(room);
    if (!bounds) return;
    const rects = rectsOf(room);
    const largest = rects.reduce((a, b) => (areaOf(b) > areaOf(a) ? b : a));
    const central = cellUnder(middleOf(bounds));
    /** @param {Point} cell */
    const isFloor = (cell) => rects.some((rect) => contains(rect, cell));
    const isOpen = NUDGES.every((by) => isFloor(plus(central, by)));
    const middle = isOpen ? central : cellUnder(middleOf(largest));
    const free = NUDGES.map((by) => plus(middle, by)).find(
      (cell) => isFloor(cell) && !this.on(cell).length,
    );
    this.#mark(room, bounds, plus(free ?? middle, { x: 0.5, y: 0.5 }));
  }

  /** @param {Feature} feature @param {Rect} bounds @param {Point} at */
  #mark(feature, bounds, at) {
    const crowd = listAt(this.#crowds, `${at.x},${at.y}`);
    this.marks.set(feature.id, { feature, bounds, at, crowd, slot: crowd.push(feature) - 1 });
  }
}
