/* Measures the boxes of Play's controls on phones, for every role. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, useBrowser } from "./support.js";
import { smallGame } from "./table.js";

const install = useBrowser();

const SCREENS = [
  [320, 568],
  [360, 640],
  [390, 844],
  [844, 390],
  [640, 360],
];
const TABLET = [1180, 820];
const LONG_NAME = "The Long Meadows beyond the Whispering Marsh";

/** Runs in the page. Returns what is wrong with its layout, and the part of the screen that is bare map. */
function inspect() {
  const { view, replica } = window.mapwright;
  const shown = (selector) =>
    [...document.querySelectorAll(selector)]
      .filter((each) => each.checkVisibility({ visibilityProperty: true }))
      .map((element) => ({ element, box: element.getBoundingClientRect() }))
      .filter(({ box }) => box.width && box.height);
  const nameOf = ({ element }) => element.ariaLabel || element.className || element.textContent;
  const shared = (a, b) =>
    Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left) - 0.5) *
    Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) - 0.5);
  const panels = shown(".top-bar, main .floating, .play-exits > *, .toast");
  const targets = shown(":is(.top-bar, main, .toasts) :is(button, select):not(.skip)");
  const faults = [];
  for (const group of [panels, targets])
    for (const [i, a] of group.entries())
      for (const b of group.slice(i + 1))
        if (shared(a.box, b.box)) faults.push(`${nameOf(a)} overlaps ${nameOf(b)}`);
  for (const each of [...panels, ...targets]) {
    const { left, top, right, bottom } = each.box;
    if (left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5)
      faults.push(`${nameOf(each)} is off the screen`);
  }
  for (const each of targets)
    if (Math.min(each.box.width, each.box.height) < 43.5)
      faults.push(`${nameOf(each)} is ${each.box.width} by ${each.box.height}`);
  for (const each of shown("html, .top-bar, main .floating"))
    if (each.element.scrollWidth > each.element.clientWidth + 1)
      faults.push(`${nameOf(each)} scrolls sideways`);

  const map = view.canvas.getBoundingClientRect();
  if (replica.party.node === view.node.id) {
    const { x, y } = view.toWindow(replica.party);
    const token = new DOMRect(x - 12, y - 12, 24, 24);
    if (shared(token, map) < 500) faults.push("the party is out of view");
    for (const each of panels)
      if (shared(token, each.box)) faults.push(`the party is under ${nameOf(each)}`);
  }
  const covered = panels.reduce((sum, { box }) => sum + shared(box, map), 0);
  return { faults, bare: (map.width * map.height - covered) / (innerWidth * innerHeight) };
}

test("on a phone no control covers another or the party, and each is a finger wide", async (t) => {
  const game = await smallGame(await install(t), LONG_NAME);
  await game.apply({ op: "marker.set", id: "ada", name: "Adalberta of the Seven Towers" });
  await game.call("party.split", { split: true });
  const [gm, ada, guest] = await Promise.all([
    game.gm(PHONE),
    game.guest("ada", PHONE),
    game.guest(undefined, PHONE),
  ]);
  const problems = [];
  /** `least` is the part of the screen that must be bare map. */
  const check = async (state, tabs, least, screens = SCREENS) => {
    for (const [width, height] of screens)
      await Promise.all(
        Object.entries(tabs).map(async ([role, tab]) => {
          await tab.setViewportSize({ width, height });
          await tab.evaluate(
            () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
          );
          await game.rest(tab);
          const { faults, bare } = await tab.evaluate(inspect);
          if (bare < least) faults.push(`the map has ${bare.toFixed(2)} of the screen`);
          problems.push(
            ...faults.map((fault) => `${role}, ${state}, ${width}x${height}: ${fault}`),
          );
        }),
      );
  };

  await check("split in a corner", { gm, ada, guest }, 0.5);
  await game.call("party.split", { split: false });
  await game.call("party.teleport", { node: "field", x: 15, y: 11 });
  await check("together", { gm, ada }, 0.55);
  await game.call("party.teleport", { node: "hut", x: 1, y: 3, answers: { lock: "open" } });
  await game.rest(gm, "hut");
  await gm.getByRole("radio", { name: "Reveal" }).tap();
  await ada.getByRole("button", { name: "Mini-map" }).tap();
  await check("with a tool open", { gm, ada }, 0.5, [...SCREENS, TABLET]);

  await gm.getByRole("radio", { name: "Walk" }).tap();
  await ada.getByRole("button", { name: "Mini-map" }).tap();
  const letter = {
    id: "letter",
    kind: "handout",
    name: LONG_NAME,
    text: `${LONG_NAME}. `.repeat(20),
  };
  await game.apply(
    { op: "marker.set", ...letter, hidden: false },
    { op: "marker.set", ...letter, id: "clue", hidden: true, at: { node: "hut", x: 1, y: 2 } },
  );
  await game.call("party.move", { x: 1, y: 2 });
  await gm.getByRole("button", { name: "Show to players" }).waitFor();
  await check("with a text to read", { gm, ada }, 0.3);
  for (const tab of [gm, ada]) await tab.evaluate(() => window.mapwright.goTo("field"));
  await gm.getByRole("button", { name: "Show to players" }).tap();
  await ada.getByRole("button", { name: "Close", exact: true }).tap();
  for (const screen of SCREENS) {
    await game.call("campaign.ping", { node: "hut", x: 1, y: 1 });
    await check("away with a toast", { gm, ada }, 0.4, [screen]);
  }
  assert.deepEqual(problems, []);
});
