/* The ruler, pings and the names on tokens. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Projection } from "../../web/page/map/projection.js";
import { measure } from "../../web/page/play/measure.js";
import { press, stroke } from "./maps.js";
import { PHONE, pointOf, until, useBrowser } from "./support.js";
import { MARKUP, smallGame } from "./table.js";

const install = useBrowser();

/** Puts a finger on the first cell, slides it over the rest, and lifts it that many seconds later. */
async function touch(tab, cells, seconds = 0) {
  const session = await tab.context().newCDPSession(tab);
  const timestamp = Date.now() / 1000;
  for (const [i, cell] of cells.entries()) {
    const [x, y] = await pointOf(tab, ...cell);
    const type = i ? "touchMove" : "touchStart";
    await session.send("Input.dispatchTouchEvent", { type, timestamp, touchPoints: [{ x, y }] });
  }
  const end = { type: "touchEnd", timestamp: timestamp + seconds, touchPoints: [] };
  await session.send("Input.dispatchTouchEvent", end);
}

/** Runs in the page. Returns each name that the next frame draws, with its plate and its font. */
async function drawnNames(scale) {
  const { view } = window.mapwright;
  const context = view.canvas.getContext("2d");
  const { roundRect, fillText } = CanvasRenderingContext2D.prototype;
  const names = new Map();
  let plate;
  context.roundRect = (...box) => roundRect.apply(context, (plate = box));
  context.fillText = (text, x, y) => {
    const [left, top, width, height] = plate ?? [];
    if (x === left + width / 2 && y > top && y < top + height)
      names.set(text, { left, top, width, height, font: context.font });
    fillText.call(context, text, x, y);
  };
  view.centerOn({ x: 3, y: 3 }, scale, true);
  await new Promise(requestAnimationFrame);
  delete context.roundRect;
  delete context.fillText;
  return Object.fromEntries(names);
}

test("a measure is in the scale's own unit", () => {
  const read = (scale, feet, stepMinutes, x, y) =>
    Object.values(
      measure(
        { scale, feet, stepSeconds: 60 * stepMinutes },
        new Projection(),
        { x: 0, y: 0 },
        { x, y },
      ),
    ).join("|");
  assert.equal(read("5 ft", 5, 0, 3, -4), "25 ft|5 cells|");
  assert.equal(read("5'", 5, 0, 1, 1), "7.1 ft|1.4 cells|");
  assert.equal(read("1.5 Metres", 1.5 / 0.3048, 0, 0, 1), "1.5 m|1 cell|");
  assert.equal(read("20yd.", 60, 1, 10, 0), "200 yd|10 cells|10 min on foot");
  assert.equal(read("10 kilometers", 10000 / 0.3048, 124, 2, 0), "20 km|2 cells|4 h 8 min on foot");
  assert.equal(read("12 mi", 63360, 240, 3, 4), "60 mi|5 cells|1 day 4 h on foot");
});

test("every role measures, and all see a ping and who sent it", async (t) => {
  const game = await smallGame(await install(t));
  await game.apply({ op: "marker.set", id: "ada", name: MARKUP });
  await game.call("party.split", { split: true });
  const [gm, ada, guest] = await Promise.all([game.gm(), game.guest("ada", PHONE), game.guest()]);
  const start = await game.place();
  const reads = (tab, text) => tab.locator(".play-measure").getByText(text).waitFor();

  await gm.keyboard.press("m");
  await stroke(gm, [2, 2], [5, 6]);
  await reads(gm, "7.5 mi · 5 cells");
  const { minutes } = await game.call("party.move", { x: 5, y: 6, preview: true });
  assert.equal(minutes, 210);
  await reads(gm, "3 h 30 min on foot");
  await ada.getByRole("button", { name: "Ruler" }).tap();
  await touch(ada, [
    [1, 1],
    [2, 1],
    [3, 1],
  ]);
  await reads(ada, "3 mi · 2 cells");
  await game.apply({ op: "node.update", node: "field", scale: "2 m" });
  await reads(ada, "4 m · 2 cells");
  await reads(gm, "10 m · 5 cells");
  assert.doesNotMatch(await gm.locator(".play-measure").textContent(), /on foot/);
  await press(guest, "Ruler");
  await game.click(guest, { x: 2, y: 5 });
  await reads(guest, "6 m · 3 cells");
  assert.equal(await guest.getByRole("button", { name: "Ping" }).count(), 0);
  await ada.getByRole("button", { name: "Ruler" }).tap();
  await gm.keyboard.press("Escape");
  await gm.locator(".play-measure").waitFor({ state: "hidden" });

  /** Waits until a tab shows someone's ping on a cell. */
  const rings = (tab, sender, cell) =>
    tab.waitForFunction(
      ([sender, cell]) => {
        const { x, y } = window.mapwright.view.toWindow(cell);
        return [...document.querySelectorAll(".play-ping:not([hidden])")].some((mark) => {
          const box = mark.getBoundingClientRect();
          return mark.textContent === sender && Math.hypot(box.x - x, box.y - y) < 2;
        });
      },
      [sender, cell],
    );
  const allSee = (sender, cell, action) =>
    Promise.all([...[gm, ada, guest].map((tab) => rings(tab, sender, cell)), action()]);
  await allSee(MARKUP, { x: 3, y: 3 }, () => touch(ada, [[3, 3]], 1));
  await ada.getByRole("button", { name: "Ping" }).tap();
  await allSee(MARKUP, { x: 1, y: 3 }, () => touch(ada, [[1, 3]]));
  await gm.keyboard.down("Control");
  await allSee("The GM", { x: 4, y: 2 }, () => game.click(gm, { x: 4, y: 2 }));
  await gm.keyboard.up("Control");
  assert.deepEqual([await game.place(), await game.place("ada")], [start, start]);
  assert.equal(
    await ada.getByRole("button", { name: "Ping" }).getAttribute("aria-pressed"),
    "false",
  );

  await game.call("campaign.ping", { node: "land", x: 2, y: 2 });
  await press(guest.locator(".toast", { hasText: "The GM pinged in Land" }), "Show");
  await rings(guest, "The GM", { x: 2, y: 2 });
  await ada.evaluate(() => window.mapwright.view.zoomBy(3));
  await game.call("campaign.ping", { node: "field", x: 15, y: 11 });
  await ada.getByText("The GM pinged a place out of view").waitFor();
});

test("tokens have names at any zoom, and none lies on another", async (t) => {
  const game = await smallGame(await install(t));
  const at = (x, y) => ({ node: "field", x, y });
  await game.call("party.split", { split: true });
  await game.apply(
    { op: "marker.set", id: "ada", at: at(2, 2) },
    { op: "marker.set", id: "bo", at: at(3, 2), hidden: true },
    { op: "marker.set", id: "rats", kind: "creature", name: "Rats", count: 6, at: at(2, 2) },
    { op: "marker.set", id: "imp", kind: "creature", name: "<b>Imp</b>", at: at(2, 3) },
  );
  const [gm, bo] = await Promise.all([game.gm(), game.guest("bo", PHONE)]);
  for (const [tab, rats] of [
    [gm, "Rats ×6"],
    [bo, "Rats"],
  ])
    for (const scale of [2, 10, 24, 64]) {
      const names = await tab.evaluate(drawnNames, scale);
      const plates = Object.values(names);
      assert.deepEqual(Object.keys(names).sort(), ["<b>Imp</b>", "Ada", "Bo", rats, "The party"]);
      for (const [i, a] of plates.entries()) {
        assert.match(a.font, /12px/);
        for (const b of plates.slice(i + 1))
          assert.ok(
            Math.max(a.left - b.left - b.width, b.left - a.left - a.width) >= 0 ||
              Math.max(a.top - b.top - b.height, b.top - a.top - a.height) >= 0,
          );
      }
    }

  // Hidden, he still plays.
  await bo.getByRole("region", { name: "You" }).getByText("Bo (hidden)").waitFor();
  await bo.touchscreen.tap(...(await game.aim(bo, { x: 4, y: 2 })));
  await game.arrives({ x: 4, y: 2 }, "bo");
  await until(() => bo.evaluate(() => window.mapwright.replica.markers.get("bo").at.x === 4));
});
