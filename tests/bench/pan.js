/* Script time a frame while a 512x512 node is dragged about: `node tests/bench/pan.js [SCALE...]`.
 * The CPU time is all of the page's thread, with its painting and the lists that arrive between frames. */
import { Installation, launchBrowser, settled } from "../web/support.js";

const FRAMES = 240;
const PIXELS_A_FRAME = 24;
const ASKED = process.argv.slice(2).map(Number);
const SCALES = ASKED.length ? ASKED : [1.5, 3, 5, 8, 12, 20, 32, 64, 128];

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

const browser = await launchBrowser();
const installation = await Installation.start(browser);
try {
  await installation.campaign("Bench", { archetype: "world", size: "512x512" });
  const tab = await installation.open({}, { viewport: { width: 1920, height: 1080 } });
  await settled(tab);
  const devtools = await tab.context().newCDPSession(tab);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const cpuTime = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  };
  console.log(
    "pixels a cell   mean ms   median ms   95% ms   worst ms   CPU ms   frames with a coarse patch",
  );
  for (const scale of SCALES) {
    await tab.evaluate((scale) => window.mapwright.view.centerOn({ x: 256, y: 256 }, scale), scale);
    await settled(tab);
    const before = await cpuTime();
    const { times, unfinished } = await tab.evaluate(pan, { frames: FRAMES, step: PIXELS_A_FRAME });
    const mean = times.reduce((sum, time) => sum + time) / FRAMES;
    const figures = [mean, times[FRAMES / 2], times[Math.floor(FRAMES * 0.95)], times.at(-1)];
    figures.push(((await cpuTime()) - before) / FRAMES);
    const columns = figures.map((figure) => figure.toFixed(1).padStart(10));
    console.log(String(scale).padStart(13), ...columns, `   ${unfinished} of ${FRAMES}`);
  }
} finally {
  await installation.stop();
  await browser.close();
}
