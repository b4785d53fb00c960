import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fieldAndCave, notesOf, writeNote } from "./notes.js";
import { Relay } from "./relay.js";
import { BUILD, settled, until, useBrowser } from "./support.js";

const install = useBrowser();
const BEAT = 4000;
/** More than a link may be silent for. */
const BEATS = 6;

async function table(t) {
  const mw = await install(t);
  const relay = await Relay.start(t, mw);
  const campaign = await mw.campaign("Table", { ops: fieldAndCave() });
  const tab = await mw.open();
  await tab.clock.install();
  await tab.addInitScript(() => {
    window.frameCount = 0;
    window.WebSocket = class extends WebSocket {
      constructor(...given) {
        super(...given);
        this.addEventListener("message", () => window.frameCount++);
      }
    };
  });
  await tab.reload();
  await settled(tab);
  return { mw, relay, campaign, tab };
}

const shownState = (tab) => tab.locator(".link-state").textContent();

/** Turns the clock on, a beat at a time, until something holds. It must within a few beats. */
async function beatUntil(tab, condition) {
  for (let beats = 0; !(await condition()); beats++) {
    assert.ok(beats <= BEATS + 2, `it never happened: ${condition}`);
    await tab.clock.fastForward(BEAT);
  }
}

/** Does something, and waits until the tab has received a frame. */
async function hearing(tab, act) {
  const frames = () => tab.evaluate(() => window.frameCount);
  const before = await frames();
  await act();
  await until(async () => (await frames()) > before);
}

test("a link that hangs says so and mends, as does a connect or a daemon that hangs", async (t) => {
  const { mw, relay, campaign, tab } = await table(t);
  const isLost = async () => (await shownState(tab)) === "Reconnecting";
  const hung = relay.latest;
  relay.stall();
  await writeNote(tab, 2, 2, "through the hang");
  await beatUntil(tab, isLost);
  await tab.getByText("Connection lost. Reconnecting… 1 edit will be sent").waitFor();

  await until(() => relay.latest !== hung);
  const connecting = relay.latest;
  relay.mend();
  await beatUntil(tab, () => connecting.up.closed);
  await until(async () => (await notesOf(mw, campaign))["2,2"] === "through the hang");
  assert.equal(await shownState(tab), "Live");

  const pid = await mw.killDaemon("SIGSTOP");
  try {
    await writeNote(tab, 3, 3, "through the stop");
    const before = relay.sockets.length;
    await beatUntil(tab, isLost);
    // The gateway is now waiting for the daemon, and must still serve the page.
    await until(() => relay.sockets.length > before);
    await tab.reload();
    await beatUntil(tab, () => tab.getByText("Waiting for Mapwright").isVisible());
  } finally {
    process.kill(pid, "SIGCONT");
  }
  await tab.getByText("Saved 1 edit that had been waiting").waitFor();
  assert.equal((await notesOf(mw, campaign))["3,3"], "through the stop");
});

test("a long job, a slow transfer or a throttled tab is not taken for a hang", async (t) => {
  const { mw, relay, campaign, tab } = await table(t);
  const socket = relay.latest;
  const begin = (method, params) =>
    tab.evaluate(
      ([method, params]) => void (window.answer = window.mapwright.link.call(method, params)),
      [method, params],
    );

  const value = "ü€".repeat(150_000);
  const ops = [{ op: "data.set", namespace: "t", key: "k", value }];
  for (const [lane, method, params] of [
    [socket.up, "campaign.apply", { ops }],
    [socket.down, "data.get", { namespace: "t" }],
  ]) {
    lane.stalled = true;
    await begin(method, { campaign, ...params });
    await until(() => lane.held.length > 700_000);
    for (let i = 0; i < BEATS; i++) {
      await hearing(tab, () => lane.pass(70_000));
      await tab.clock.fastForward(BEAT);
    }
    lane.resume();
    await tab.evaluate(() => window.answer);
  }
  assert.ok(JSON.stringify(await tab.evaluate(() => window.answer)).includes(value));

  // A background tab's timers run once a minute. The job holds up the campaign's later requests.
  copyFileSync(join(BUILD, "tests/plugins/puppet-1.so"), join(mw.plugins, "puppet.so"));
  await begin("node.generate", {
    campaign,
    archetype: "puppet-generator",
    options: { act: "spin" },
  });
  for (let i = 0; i < BEATS; i++)
    await hearing(tab, async () => {
      await tab.clock.fastForward(60_000);
      await tab.clock.fastForward(60_000);
    });
  assert.equal(await shownState(tab), "Live");
  assert.equal(relay.latest, socket);
});
