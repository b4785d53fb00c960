/* The distance between two cells, in words. */
import { duration } from "./words.js";
/** @import { Projection } from "../map/projection.js" */
/** @import { Point } from "../sync/plane.js" */

/** @typedef {{scale: string, feet: number, stepSeconds: number}} Rules The `rules` of `node.get`. */

/** The daemon's names for each unit, with the short one and its length in feet. @type {[RegExp, string, number][]} */
const UNITS = [
  [/(yd|yards?)\W*$/i, "yd", 3],
  [/(mi|miles?)\W*$/i, "mi", 5280],
  [/(km|kilomet(re|er)s?)\W*$/i, "km", 1000 / 0.3048],
  [/(m|met(re|er)s?)\W*$/i, "m", 1 / 0.3048],
];

/** @param {number} number */
const rounded = (number) =>
  number.toLocaleString("en", { maximumFractionDigits: number < 1 ? 2 : number < 100 ? 1 : 0 });

/** Returns the unit that a map's scale is given in, and how many of it a cell is wide. @param {Rules} rules */
export function cellWidth({ scale, feet }) {
  const [, unit, unitFeet] = UNITS.find(([names]) => names.test(scale)) ?? [null, "ft", 1];
  return { unit, count: feet / unitFeet };
}

/**
 * `length` is the straight line between the cells' middles, or the count of hexes. `time` is what the clock would charge over
 * open ground, where a walk goes by sides, and is empty where walking takes no time.
 * @param {Rules} rules @param {Projection} projection @param {Point} from @param {Point} to
 */
export function measure(rules, projection, from, to) {
  const cells = projection.distance(from, to);
  const [one, many] = projection.hex ? ["hex", "hexes"] : ["cell", "cells"];
  const { unit, count } = cellWidth(rules);
  const time = duration(Math.ceil((projection.steps(from, to) * rules.stepSeconds) / 60));
  return {
    length: `${rounded(cells * count)} ${unit}`,
    cells: `${rounded(cells)} ${cells === 1 ? one : many}`,
    time: time && `${time} on foot`,
  };
}
