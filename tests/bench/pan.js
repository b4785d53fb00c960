/* Script time a frame while a map is dragged about: `node tests/bench/pan.js [world|picture|projected] [SCALE...]`.
 * The CPU time is all of the page's thread, with its painting and what arrives between frames. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Installation, ROOT, launchBrowser, settled } from "../web/support.js";

const FRAMES = 240;
const PIXELS_A_FRAME = 24;
const WORDS = process.argv.slice(2);
const ASKED = WORDS.map(Number).filter(Boolean);
const VIEWPORT = { viewport: { width: 1920, height: 1080 } };

/** Runs in the page. Times all that the page does in answer to each frame and each pan. */
async function pan({ frames, step }) {
  const { view } = window.mapwright;
  const request = window.requestAnimationFrame;
  const times = [];
  let spent = 0;
  let unfinished = 0;
  const timed = (work) => {
    const start = performance.now();
    work();
    spent += performance.now() - start;
  };
  window.requestAnimationFrame = (callback) => request((now) => timed(() => callback(now)));
  for (let i = 0; i < frames; i++) {
    // One wide turn, so that the ground is new all the way.
    const angle = (2 * Math.PI * i) / frames;
    timed(() => view.panBy(step * Math.cos(angle), step * Math.sin(angle)));
    await new Promise(request);
    times.push(spent);
    spent = 0;
    unfinished += Number(!view.settled);
  }
  window.requestAnimationFrame = request;
  return { times: times.sort((a, b) => a - b), unfinished };
}

/** Prints a row for each scale. */
async function measure(tab, middle, scales) {
  const devtools = await tab.context().newCDPSession(tab);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuTime = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  };
  console.log(
    "pixels a cell   mean ms   median ms   95% ms   worst ms   CPU ms   sharp ms   frames with a coarse patch",
  );
  for (const scale of ASKED.length ? ASKED : scales) {
    const zoom = ([x, scale]) => {
      const { view } = window.mapwright;
      view.centerOn(view.projection.toPlane({ x, y: x }), scale, true);
    };
    const sharp = await timed(() => tab.evaluate(zoom, [middle, scale]).then(() => settled(tab)));
    const before = await cpuTime();
    const { times, unfinished } = await tab.evaluate(pan, { frames: FRAMES, step: PIXELS_A_FRAME });
    const mean = times.reduce((sum, time) => sum + time) / FRAMES;
    const figures = [mean, times[FRAMES / 2], times[Math.floor(FRAMES * 0.95)], times.at(-1)];
    figures.push(((await cpuTime()) - before) / FRAMES, sharp);
    const columns = figures.map((figure) => figure.toFixed(1).padStart(10));
    console.log(String(scale).padStart(13), ...columns, `   ${unfinished} of ${FRAMES}`);
  }
}

async function timed(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

async function world(installation) {
  await installation.campaign("Bench", { archetype: "world", size: "512x512" });
  const tab = await installation.open({}, VIEWPORT);
  await settled(tab);
  console.log("A 512x512 world");
  await measure(tab, 256, [1.5, 3, 5, 8, 12, 20, 32, 64, 128]);
}

/** Squares of forest and water on grass, in the GM's Play, with stripes of fog. */
async function projected(installation) {
  for (const projection of ["isometric", "hexagonal"]) {
    const size = { width: 256, height: 256 };
    const ops = [
      { op: "node.create", id: "land", name: "Land", kind: "region", projection, ...size },
      { op: "rect", node: "land", x: 0, y: 0, ...size, tile: "grass-1" },
    ];
    for (let i = 0; i < 256; i++) {
      const area = { node: "land", x: (i % 16) * 16, y: (i >> 4) * 16, width: 9, height: 9 };
      ops.push({ op: "rect", ...area, tile: i % 3 ? "forest-1" : "water-1" });
      if (i % 16 === 0) ops.push({ op: "reveal", ...area, width: 256 });
    }
    const campaign = await installation.campaign(projection, { ops });
    const tab = await installation.open({ campaign, mode: "play" }, VIEWPORT);
    await settled(tab);
    console.log(`A 256x256 ${projection} map in play`);
    await measure(tab, 128, [6, 16, 32, 64, 128]);
    await tab.close();
  }
}

/** Eight-sided rooms that lie off the grid, each open to the east. */
function wallsOf(node) {
  return Array.from({ length: 100 }, (_, room) => {
    const [x, y] = [(room % 10) * 10 + 5.2, Math.floor(room / 10) * 10 + 5.3];
    const points = Array.from({ length: 8 }, (_, i) => ((i + 0.5) * Math.PI) / 4).map((angle) => [
      x + 4.6 * Math.cos(angle),
      y + 4.6 * Math.sin(angle),
    ]);
    return { op: "feature.set", node, kind: "wall", points };
  });
}

async function picture(installation) {
  const path = join(installation.home, "hall [100x100].jpg");
  execFileSync("/usr/bin/python3", [join(ROOT, "tests/bench/large_picture.py"), path]);
  const campaign = await installation.campaign("Picture");
  const call = (method, params) => installation.call(method, { campaign, ...params });
  let node, tab;
  const imported = await timed(
    async () => ({ node } = await call("node.import", { input: { path } })),
  );
  await call("campaign.apply", {
    ops: [...wallsOf(node), { op: "reveal", node, x: 50, y: 50, radius: 42 }],
  });
  await call("party.teleport", { node, x: 55, y: 55 });
  const { token } = await call("access.create", { role: "spectator" });
  console.log(`A JPEG of 10,000x10,000 pixels, imported in ${imported} ms`);
  for (const [who, address] of Object.entries({ GM: { campaign }, player: { token } })) {
    const shown = await timed(async () =>
      settled((tab = await installation.open(address, VIEWPORT))),
    );
    console.log(`The ${who}'s page shows it in ${shown} ms`);
    await measure(tab, 50, [9, 16, 32, 64, 100]);
    if (who === "GM") await tab.close();
  }
  const blocks = () => tab.received.filter((text) => text.includes('"sheet"')).length;
  await tab.evaluate(() => window.mapwright.view.centerOn({ x: 75, y: 75 }, 32, true));
  await settled(tab);
  const before = blocks();
  await call("party.teleport", { node, x: 85, y: 85 });
  await tab.waitForFunction(() => window.mapwright.view.node.revealed.get(85, 85));
  await settled(tab);
  console.log(`Entering a room fetches ${blocks() - before} blocks`);
}

const browser = await launchBrowser();
try {
  const named = [world, picture, projected].filter(({ name }) => WORDS.includes(name));
  for (const bench of named.length ? named : [world, picture, projected]) {
    const installation = await Installation.start(browser);
    await bench(installation).finally(() => installation.stop());
  }
} finally {
  await browser.close();
}
