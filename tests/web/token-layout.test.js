import assert from "node:assert/strict";
import { test } from "node:test";
import { middleOf, placeNames, spreadTokens } from "../../web/page/play/token-layout.js";
import { overlap } from "../../web/page/sync/plane.js";

const VIEW = { x: 0, y: 0, width: 600, height: 600 };

test("tokens of one cell stay apart, and each has a name clear of all else", () => {
  for (const width of [1, 8, 24, 60, 160])
    for (let length = 1; length <= 8; length++) {
      const cell = { x: 250, y: 250, width, height: width };
      const boxes = spreadTokens(Array.from({ length }, (_, i) => ({ cell, travels: i < 3 })));
      const names = placeNames(boxes, Array(length).fill({ width: 70, height: 18 }), VIEW, []);
      for (const [i, box] of boxes.entries()) {
        for (const other of boxes.slice(0, i).map(middleOf))
          assert.ok(
            Math.hypot(middleOf(box).x - other.x, middleOf(box).y - other.y) > box.width - 0.01,
          );
        assert.ok(names[i], `name ${i} of ${length}, at ${width} pixels to a cell`);
        assert.ok(![...boxes, ...names.slice(0, i)].some((other) => overlap(names[i], other)));
      }
    }
});

test("tokens on neighbouring cells make room for each other when the cells are small", () => {
  for (const width of [1, 6, 24]) {
    const cell = (i) => ({
      x: 300 + (i % 3) * width,
      y: 300 + (i % 2) * width,
      width,
      height: width,
    });
    const boxes = spreadTokens(
      Array.from({ length: 8 }, (_, i) => ({ cell: cell(i), travels: true })),
    );
    for (const [i, a] of boxes.entries())
      for (const b of boxes.slice(0, i)) {
        const distance = Math.hypot(middleOf(a).x - middleOf(b).x, middleOf(a).y - middleOf(b).y);
        assert.ok(distance > (0.9 * (a.width + b.width)) / 2, `${distance} apart at ${width}`);
      }
  }
});
