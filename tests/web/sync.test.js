import assert from "node:assert/strict";
import { test } from "node:test";
import {
  beginStroke,
  chooseTile,
  colorAt,
  daemonCells,
  field,
  press,
  reaches,
  stroke,
  tabCells,
} from "./maps.js";
import { pointOf, settled, until, useBrowser } from "./support.js";

const install = useBrowser();

async function twoGms(t) {
  const mw = await install(t);
  const campaign = await mw.campaign("Table", { ops: field() });
  const tabs = await Promise.all([mw.open(), mw.open()]);
  await Promise.all(tabs.map(settled));
  const { revision } = await mw.call("campaign.get", { campaign });
  /** Checks that so many edits were made, and that both tabs show the daemon's map. */
  const agree = async (edits) => {
    await Promise.all(tabs.map((tab) => reaches(tab, revision + edits)));
    assert.equal((await mw.call("campaign.get", { campaign })).revision, revision + edits);
    const cells = await daemonCells(mw, campaign);
    for (const tab of tabs) assert.deepEqual(await tabCells(tab), cells);
    return cells;
  };
  return { mw, campaign, tabs, agree };
}

test("two GMs paint at once and end with the same map", async (t) => {
  const { tabs, agree } = await twoGms(t);
  const [ann, bo] = tabs;
  await ann.getByRole("button", { name: "Who is here: 2" }).waitFor();
  await Promise.all([chooseTile(ann, "Deep water"), chooseTile(bo, "Desert")]);

  // Ann's stroke shows in her tab while Bo's crosses it, and hers is the later edit.
  await beginStroke(ann, [1, 5], [14, 5]);
  await stroke(bo, [7, 1], [7, 10]);
  await until(async () => /^desert/.test((await tabCells(ann))["7,10"]));
  assert.match(String((await tabCells(ann))["7,5"]), /^deep-water-\d$/);
  await ann.mouse.up();
  assert.match(String((await agree(2))["7,5"]), /^deep-water-\d$/);
  const { red, blue } = await colorAt(bo, 12, 5);
  assert.ok(blue > red, "Bo's canvas shows the water");

  await Promise.all([stroke(ann, [0, 0], [11, 11]), stroke(bo, [11, 11], [0, 0])]);
  await agree(4);

  // Each undoes their own.
  await press(bo, "Undo");
  await press(bo, "Undo");
  const cells = await agree(6);
  assert.deepEqual(cells["7,1"], ["grass-1"]);
  assert.match(cells["14,5"][0], /^deep-water/);
});

test("the daemon is killed mid-stroke, and no edit is lost or doubled", async (t) => {
  const { mw, tabs, agree } = await twoGms(t);
  const [ann, bo] = tabs;
  await Promise.all([chooseTile(ann, "Desert"), chooseTile(bo, "Snow")]);
  for (const tab of tabs)
    await tab.evaluate(() => {
      const banner = document.querySelector(".link-banner");
      window.said = [];
      new MutationObserver(() => window.said.push(banner.textContent)).observe(banner, {
        childList: true,
      });
    });

  // Bo's stroke is sent to a daemon that will never read it; Ann's is half drawn.
  await beginStroke(ann, [1, 2], [6, 2]);
  const pid = await mw.killDaemon("SIGSTOP");
  try {
    await stroke(bo, [1, 8], [9, 8]);
    assert.match((await tabCells(bo))["9,8"][0], /^snow/);
  } finally {
    process.kill(pid, "SIGKILL");
  }
  await ann.mouse.move(...(await pointOf(ann, 12, 2)));
  await ann.mouse.up();
  const cells = await agree(2);
  for (let x = 1; x <= 12; x++) assert.match(cells[`${x},2`][0], /^desert/);
  for (let x = 1; x <= 9; x++) assert.match(cells[`${x},8`][0], /^snow/);
  for (const tab of tabs) {
    assert.match((await tab.evaluate(() => window.said)).join(), /Connection lost/);
    assert.equal(await tab.locator(".link-banner").textContent(), "");
  }

  // This edit is applied, but the link drops before the tab hears of it.
  await bo.evaluate(() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (text) {
      if (text.includes("campaign.apply")) {
        WebSocket.prototype.send = send;
        this.onmessage = null;
      }
      send.call(this, text);
    };
  });
  await stroke(bo, [3, 10], [5, 10]);
  await until(async () => /^snow/.test((await tabCells(ann))["5,10"]));
  await mw.killDaemon();
  await agree(3);
});

test("a refused edit is taken off the map, and says why", async (t) => {
  const mw = await install(t);
  const campaign = await mw.campaign("Table", { ops: field() });
  const tab = await mw.open();
  await chooseTile(tab, "Desert");
  await beginStroke(tab, [2, 2], [14, 2]);
  await mw.call("campaign.apply", {
    campaign,
    ops: [{ op: "resize", node: "field", width: 8, height: 12 }],
  });
  await tab.mouse.up();
  await tab.locator(".toast.error").waitFor();
  assert.deepEqual(await tabCells(tab), await daemonCells(mw, campaign));
});

test("a wrong or revoked token is refused in plain words", async (t) => {
  const mw = await install(t);
  const campaign = await mw.campaign("Secret name");
  const wrong = await mw.open({ token: "0".repeat(32) });
  await wrong.getByRole("heading", { name: "This link is wrong, or has been revoked" }).waitFor();
  assert.doesNotMatch(wrong.received.join(), /Secret/);

  const { token } = await mw.call("access.create", { role: "player", campaign });
  const player = await mw.open({ token });
  await player.getByText("The GM has not shown you a map yet").waitFor();
  await mw.call("campaign.apply", { campaign, ops: field() });
  await player.getByRole("navigation").getByText("Field").waitFor();
  assert.doesNotMatch(player.url(), /token/);
  await mw.call("access.revoke", { token });
  await player.getByRole("heading", { name: "This link no longer opens “Secret name”" }).waitFor();
});
