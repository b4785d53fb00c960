import assert from "node:assert/strict";
import { test } from "node:test";
import * as walls from "../../web/page/key/walls/lines.js";

/** "0,0 4,0" as points, and back. */
const points = (text) =>
  text.split(" ").map((pair) => ({ x: Number(pair.split(",")[0]), y: Number(pair.split(",")[1]) }));
const words = (line) => line.map(({ x, y }) => `${+x.toFixed(3)},${+y.toFixed(3)}`).join(" ");
const lines = (...texts) =>
  texts.map((text) => ({ feature: { kind: "wall" }, points: points(text) }));

const ROOM = "0,0 4,0 4,3 0,3 0,0";
const SNAPPING = { on: true, halves: true, reach: 0.3 };

test("a corner snaps to other walls first, and then to the grid and its halves", () => {
  const there = lines("1.2,1.2 5.2,1.2");
  for (const [place, snapping, expected] of [
    ["7.3,2.8", {}, "7,3"],
    ["7.45,2.8", {}, "7.5,3"],
    ["7.45,2.8", { halves: false }, "7,3"],
    ["1.05,1.05", {}, "1.2,1.2"],
    ["3.1,1.25", {}, "3,1.2"],
    ["1.05,1.05", { on: false }, "1.05,1.05"],
  ])
    assert.equal(
      words([walls.snap(there, points(place)[0], { ...SNAPPING, ...snapping })]),
      expected,
    );
});

test("a door lies in the wall that is clicked or followed, and else where it is put", () => {
  const there = lines(ROOM, "6,0 9,4");
  const click = (place) => words(walls.spanAt(there, points(place)[0], SNAPPING));
  const drag = (ends) => words(walls.spanBetween(there, ...points(ends), SNAPPING));
  assert.equal(click("2.9,0.2"), "2,0 3,0");
  assert.equal(click("7.5,2"), "7.2,1.6 7.8,2.4");
  assert.equal(click("2.4,1.9"), "2,2 3,2");
  assert.equal(drag("3.9,0.1 4.4,2.1"), "4,0 4,2");
  assert.equal(drag("2,0.1 2.1,2.9"), "2,0 2,3");
});

test("a gap cuts only what lies along it, and a loop stays one line", () => {
  const cut = (line, gap) => walls.cutLine(points(line), ...points(gap))?.map(words);
  assert.deepEqual(cut("0,0 2,0 6,0", "3,0 1,0"), ["0,0 1,0", "3,0 6,0"]);
  assert.deepEqual(cut(ROOM, "4,1 4,2"), ["4,2 4,3 0,3 0,0 4,0 4,1"]);
  assert.deepEqual(cut("0,0 1,0", "0,0 1,0"), []);
  assert.equal(cut(ROOM, "2,-1 2,1"), undefined);
  assert.equal(words(walls.withoutCorner(points(ROOM), { x: 0, y: 0 })), "4,0 4,3 0,3 4,0");
});

test("a freehand wall keeps its bends, and drops the hand's tremor", () => {
  assert.equal(
    words(walls.simplify(points("0,0 1,0.05 2,0 2.03,1 2,2 0,0"), 0.08)),
    "0,0 2,0 2,2 0,0",
  );
});

test("a wall that just misses another is marked, and one that meets it or stands free is not", () => {
  const there = lines(ROOM, "4.3,1 8,1", "4,2 8,2", "10,0 13,0 13,3 10,3 10,0.4");
  assert.equal(words(walls.nearMisses(there)), "4.3,1 10,0 10,0.4");
});
