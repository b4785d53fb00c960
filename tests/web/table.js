/* Play mode as a test drives it: tabs at rest, clicks that walk, and what the daemon says of them. */
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { cellsOf, field, press, reaches } from "./maps.js";
import { pointOf, settled, until } from "./support.js";

/** Longer than a double click, whose second half the page ignores. */
const BETWEEN_CLICKS = 420;

/** One campaign of an installation, and the tabs at its table. */
export class Game {
  constructor(mw, campaign) {
    this.mw = mw;
    this.campaign = campaign;
  }

  call(method, params) {
    return this.mw.call(method, { campaign: this.campaign, ...params });
  }

  apply(...ops) {
    return this.call("campaign.apply", { ops });
  }

  async gm(options) {
    return this.rest(await this.mw.open({ campaign: this.campaign, mode: "play" }, options));
  }

  /** The tab of a character's player, or without one a spectator's. */
  async guest(character, options) {
    const role = character ? "player" : "spectator";
    const { token } = await this.call("access.create", { role, character });
    return this.rest(await this.mw.open({ token }, options));
  }

  /** Where the party or a character is. */
  async place(character) {
    const { node, x, y } = await this.call("party.get", { character });
    return { node, x, y };
  }

  /** Waits until the daemon has a traveller at a place, or at some fields of one. */
  arrives(wanted, character) {
    return until(async () => {
      const place = await this.place(character);
      return Object.entries(wanted).every(([key, value]) => place[key] === value) && place;
    });
  }

  /** Waits until a tab has the latest revision, shows a node if one is named, and is still. */
  async rest(tab, node) {
    await settled(tab);
    // Players have revisions of their own, so the tab's own connection is asked.
    const latest = () =>
      window.mapwright.replica.call("campaign.get").then(({ revision }) => revision);
    await reaches(tab, await tab.evaluate(latest));
    await tab.waitForFunction((node) => {
      const { view } = window.mapwright;
      const still = document.querySelector(".play-hud")?.ariaBusy === "false";
      return still && view.settled && (!node || view.node?.id === node);
    }, node);
    return tab;
  }

  /** The point of a cell, which is first brought into view if it is not. */
  async aim(tab, { x, y }) {
    await this.rest(tab);
    await tab.evaluate(
      (cell) => {
        const { view } = window.mapwright;
        const point = view.toWindow(cell);
        if (document.elementFromPoint(point.x, point.y) !== view.canvas)
          view.centerOn({ x: cell.x + 0.5, y: cell.y + 0.5 }, view.scale, true);
      },
      { x, y },
    );
    return pointOf(tab, x, y);
  }

  async click(tab, cell, options) {
    const point = await this.aim(tab, cell);
    const target = await tab.evaluate((at) => document.elementFromPoint(...at)?.outerHTML, point);
    assert.match(target, /^<canvas/, `cell ${cell.x},${cell.y} is under ${target}`);
    const last = tab.lastClick;
    if (last && Math.hypot(point[0] - last[0], point[1] - last[1]) < 10)
      await sleep(BETWEEN_CLICKS);
    await tab.mouse.click(...(tab.lastClick = point), options);
  }

  /** Clicks the nearest cell that leads to a node or site, and says yes to whatever is asked. */
  async enter(tab, target) {
    const { node } = await this.place();
    const walks = [];
    for (const [x, y, link] of cellsOf((await this.call("node.get", { node })).links))
      if (link === target && walks.length < 8)
        walks.push({ ...(await this.call("party.move", { x, y, preview: true })), x, y });
    const [walk] = walks.sort((a, b) => a.path.length - b.path.length);
    await this.click(tab, walk);
    if (walk.questions) await tab.locator("dialog [type=submit]").click();
    await this.arrives({ node: target });
  }

  /** Checks that a tab shows the daemon's fog of the node in view. Returns the revealed cells. */
  async sameFog(tab, node) {
    await this.rest(tab, node);
    const { revealed } = await this.call("node.get", { node });
    const shown = await tab.evaluate(() => {
      const cells = [];
      window.mapwright.view.node.revealed.each((x, y) => cells.push(`${x},${y}`));
      return cells;
    });
    const expected = cellsOf(revealed).map(([x, y]) => `${x},${y}`);
    assert.deepEqual(shown.sort(), expected.sort());
    return new Set(shown);
  }
}

export const MARKUP = "<img src=x onerror=alert(1)>";

/** A field inside a land, with a moated island, a locked hut, and two characters at 2,2. */
export async function smallGame(mw, name = "Field") {
  const square = (node, x, y, side, tile) => ({
    op: "rect",
    node,
    x,
    y,
    width: side,
    height: side,
    tile,
  });
  const ops = [
    { op: "node.create", id: "land", name: "Land", kind: "region", width: 5, height: 5 },
    square("land", 0, 0, 5, "grass-1"),
    ...field(name),
    { op: "node.move", node: "field", parent: "land" },
    { op: "link", node: "land", x: 2, y: 2, to: "field" },
    square("field", 3, 7, 3, "deep-water-1"),
    square("field", 4, 8, 1, "grass-1"),
    {
      op: "node.create",
      id: "hut",
      name: "Hut",
      kind: "interior",
      parent: "field",
      width: 4,
      height: 4,
    },
    square("hut", 0, 0, 4, "interior-floor-1"),
    { op: "node.update", node: "hut", lock: { requires: "the iron key" } },
    { op: "link", node: "field", x: 13, y: 8, to: "hut" },
    { op: "marker.set", id: "ada", kind: "character", name: "Ada" },
    { op: "marker.set", id: "bo", kind: "character", name: "Bo" },
  ];
  const game = new Game(mw, await mw.campaign(name, { ops }));
  await game.call("party.teleport", { node: "field", x: 2, y: 2 });
  return game;
}

/** Takes an action of the dialog that has a title, and waits until that has gone. */
export async function answer(tab, title, action) {
  const dialog = tab.getByRole("dialog", { name: title });
  await press(dialog, action);
  await dialog.waitFor({ state: "detached" });
}
