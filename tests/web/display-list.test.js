import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chooseTile, reaches, stroke } from "./maps.js";
import { Relay } from "./relay.js";
import { BUILD, settled, useBrowser } from "./support.js";

const install = useBrowser();

/** Runs in the page. Returns the pixels of one list as each of the three pens has drawn it. */
async function playSample({ png, svg, json }) {
  const { CanvasPen } = await import("/map/canvas-pen.js");
  const { readList } = await import("/map/display-list.js");
  const { surface } = await import("/map/ink.js");
  const { decodeImage } = await import("/ui/files.js");
  const vectors = Object.assign(new Image(), { src: `data:image/svg+xml;base64,${svg}` });
  await vectors.decode();
  const contexts = [0, 1, 2].map(() => surface(400, 300, { willReadFrequently: true }));
  contexts[0].drawImage(await decodeImage(png), 0, 0);
  contexts[1].drawImage(vectors, 0, 0);
  contexts[2].fillRect(0, 0, 400, 300);
  const pen = new CanvasPen(contexts[2], window.mapwright.view.art);
  for (const items of Object.values(readList(JSON.parse(atob(json)), 64).layers))
    pen.play(items, { x: 0, y: 0 }, 1);
  return contexts.map((context) => context.getImageData(0, 0, 400, 300).data.join());
}

/** The mean colour of a square of RGBA pixels. */
function meanOf(pixels, width, left, top, side) {
  const sums = [0, 0, 0];
  for (let y = top; y < top + side; y++)
    for (let x = left; x < left + side; x++)
      for (let i = 0; i < 3; i++) sums[i] += pixels[(y * width + x) * 4 + i] / side ** 2;
  return sums;
}

/** The squares in which two pictures' mean colours are over `most` apart. */
function differences(a, b, width, side, most) {
  const found = [];
  for (let y = 0; y + side <= a.length / 4 / width; y += side)
    for (let x = 0; x + side <= width; x += side) {
      const other = meanOf(b, width, x, y, side);
      if (meanOf(a, width, x, y, side).some((mean, i) => Math.abs(mean - other[i]) > most))
        found.push(`${x},${y}`);
    }
  return found;
}

test("the three pens draw turned images, curves and text alike", async (t) => {
  const mw = await install(t);
  const plugin = join(mw.plugins, "sample-list.so");
  copyFileSync(join(BUILD, "tests/plugins/sample-list.so"), plugin);
  await mw.call("plugins.load", { path: plugin });
  const campaign = await mw.campaign("Table", { archetype: "dungeon", size: "small" });
  const node = (await mw.call("campaign.get", { campaign })).nodes[0].id;
  const drawn = {};
  for (const pen of ["png", "svg", "json"]) {
    const outputs = [{ format: "sample-list", options: { pen } }];
    drawn[pen] = (await mw.call("node.export", { campaign, node, outputs })).files[0].data;
  }
  const tab = await mw.open();
  await settled(tab);
  const pictures = (await tab.evaluate(playSample, drawn)).map((text) =>
    text.split(",").map(Number),
  );

  for (const pixels of pictures) {
    const color = (x, y) => meanOf(pixels, 400, x, y, 1);
    const inked = (x, y, side) => Math.max(...meanOf(pixels, 400, x, y, side)) > 20;
    // A beam of 120 by 20 about 70,60 has turned 30 degrees clockwise.
    assert.deepEqual(
      [inked(113, 85, 2), inked(120, 60, 2), inked(113, 35, 2)],
      [true, false, false],
    );
    // The top of the arch's curve, its inside, and the open curve with nothing inside it.
    assert.deepEqual(color(70, 140), [255, 0, 0]);
    assert.deepEqual(color(70, 170), [0, 255, 0]);
    assert.deepEqual(color(210, 200), [0, 0, 255]);
    assert.deepEqual(color(210, 160), [0, 0, 0]);
    // One text starts at x 100, with a blue halo, one ends there, and one runs upwards.
    assert.deepEqual([inked(74, 220, 20), inked(102, 222, 20)], [false, true]);
    assert.ok(meanOf(pixels, 400, 110, 222, 20)[2] > 200);
    assert.deepEqual([inked(78, 262, 20), inked(104, 262, 20)], [true, false]);
    assert.deepEqual([inked(320, 170, 20), inked(360, 200, 20)], [true, false]);
  }
  assert.deepEqual(differences(pictures[0], pictures[1], 400, 10, 32), []);
  assert.deepEqual(differences(pictures[0], pictures[2], 400, 10, 32), []);
});

/** The canvas's pixels on some cells. */
async function pixelsOn(tab, cells) {
  await settled(tab);
  const text = await tab.evaluate((cells) => {
    const { view } = window.mapwright;
    const { x, y, width, height } = view.toScreen(cells);
    return view.canvas.getContext("2d").getImageData(x, y, width, height).data.join();
  }, cells);
  return text.split(",").map(Number);
}

/** Runs in the page. */
async function decodePixels(png) {
  const image = await (await import("/ui/files.js")).decodeImage(png);
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data.join();
}

test("the editor shows what a PNG does, and a stroke at once, without a link too", async (t) => {
  const mw = await install(t);
  const relay = await Relay.start(t, mw);
  const ops = [
    { op: "node.create", id: "vale", name: "Vale", kind: "region", width: 96, height: 24 },
    { op: "node.create", id: "wood", name: "Wood", parent: "vale", width: 4, height: 4 },
    ...[
      { op: "rect", x: 0, y: 0, width: 96, height: 24, tile: "grass-1" },
      { op: "rect", x: 26, y: 4, width: 9, height: 8, tile: "forest-1" },
      { op: "link", x: 24, y: 2, width: 14, height: 12, to: "wood" },
      { op: "paint", x: 30, y: 14, tile: "castle", overlay: true, span: 4 },
      { op: "party.place", x: 90, y: 20 },
    ].map((op) => ({ ...op, node: "vale" })),
  ];
  const campaign = await mw.campaign("Table", { ops });
  const tab = await mw.open({ node: "vale" });
  await settled(tab);
  await tab.evaluate(() => {
    const { view, link } = window.mapwright;
    const call = link.call.bind(link);
    window.asked = [];
    link.call = (method, params, options) => {
      if (params.layers?.includes("tiles")) window.asked.push(...params.areas.map(({ x }) => x));
      return call(method, params, options);
    };
    view.configure({ names: false });
    view.centerOn({ x: 34, y: 12 }, 16);
  });
  const cells = { x: 20, y: 0, width: 24, height: 24 };
  const exported = async () => {
    const outputs = [{ format: "png", options: { scale: 16, names: false } }];
    const { files } = await mw.call("node.export", { campaign, node: "vale", outputs });
    const all = (await tab.evaluate(decodePixels, files[0].data)).split(",").map(Number);
    return all.filter((_, i) => (i >> 6) % 96 >= cells.x && (i >> 6) % 96 < cells.x + cells.width);
  };
  const before = await pixelsOn(tab, cells);
  assert.deepEqual(differences(before, await exported(), 24 * 16, 4, 24), []);

  // Without a link, a stroke's cells are plain at once, and no pixel of any other changes.
  await chooseTile(tab, "Desert");
  relay.drop();
  await tab.waitForFunction(() => window.mapwright.link.state === "lost");
  await stroke(tab, [26, 4], [27, 4]);
  await tab.mouse.move(0, 0);
  const guessed = await pixelsOn(tab, cells);
  assert.deepEqual(differences(before, guessed, 24 * 16, 16, 0), ["96,64", "112,64"]);

  relay.mend();
  await reaches(tab, 2);
  const answered = await pixelsOn(tab, cells);
  assert.deepEqual(differences(answered, await exported(), 24 * 16, 4, 24), []);
  assert.notDeepEqual(differences(answered, guessed, 24 * 16, 4, 24), []);

  // Only the squares of 32 cells within the margin of a change are asked for again.
  await tab.evaluate(() => (window.asked.length = 0));
  await stroke(tab, [42, 20]);
  await reaches(tab, 3);
  await settled(tab);
  assert.deepEqual(await tab.evaluate(() => window.asked.sort()), [0, 32]);
});
