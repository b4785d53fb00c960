import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { colorAt, finish, press, reaches } from "./maps.js";
import { pointOf, settled, useBrowser } from "./support.js";

const install = useBrowser();

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(data.length);
  // A gzip ends with the same checksum.
  return Buffer.concat([length, body, gzipSync(body).subarray(-8, -4).reverse()]);
}

/**
 * A grey PNG of 400 by 320 pixels, with a red top left corner. It is stored on its side, and is padded
 * so that it travels in pieces.
 */
function turnedPicture() {
  const rows = Array.from({ length: 400 }, (_, y) => [
    0,
    ...Array.from({ length: 320 }, (_, x) => (x < 80 && y >= 320 ? [220, 0, 0] : [150, 150, 150])),
  ]);
  const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
  return Buffer.concat([
    hex("89504e470d0a1a0a"),
    chunk("IHDR", hex("00000140 00000190 08 02 000000")),
    chunk("eXIf", hex("4d4d002a 00000008 0001 0112 0003 00000001 00060000 00000000")),
    chunk("paDd", Buffer.alloc(2 ** 20)),
    chunk("IDAT", deflateSync(Buffer.from(rows.flat(2)))),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

async function drop(tab, name, bytes) {
  const dataTransfer = await tab.evaluateHandle(
    async ([name, data]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([(await import("/ui/files.js")).decode(data)], name));
      return transfer;
    },
    [name, bytes.toString("base64")],
  );
  await tab.locator(".app > main").dispatchEvent("drop", { dataTransfer });
}

async function drag(tab, from, to) {
  await tab.mouse.move(...from);
  await tab.mouse.down();
  await tab.mouse.move(...to);
  await tab.mouse.up();
}

test("a dropped picture is lined up, gets walls and doors, and is played", async (t) => {
  const mw = await install(t);
  const tab = await mw.open({}, { viewport: { width: 1100, height: 620 } });
  await tab.locator(".welcome").waitFor();
  await drop(tab, "vault [5x4].png", turnedPicture());
  const cell = tab.getByLabel("Pixels to a cell");
  assert.equal(await cell.inputValue(), "80");
  const stage = tab.getByRole("application", { name: /The picture/ });
  const box = await stage.boundingBox();
  const zoom = (0.96 * box.height) / 320;
  const pixel = (x, y) => [box.width / 2 + (x - 200) * zoom, box.height / 2 + (y - 160) * zoom];
  const onPage = (x, y) => [box.x + pixel(x, y)[0], box.y + pixel(x, y)[1]];
  await tab.waitForFunction(
    ([canvas, [x, y]]) =>
      String(canvas.getContext("2d").getImageData(x, y, 1, 1).data) === "220,0,0,255",
    [await stage.elementHandle(), pixel(30, 30)],
  );
  await tab.getByRole("radio", { name: "Box" }).click();
  await drag(tab, onPage(100, 100), onPage(220, 220));
  assert.equal(Math.round(await cell.inputValue()), 40);
  await tab.getByLabel("Cells across").fill("10");
  await finish(tab, "Import");

  await tab.getByRole("radio", { name: "Wall", checked: true }).waitFor();
  const { red, green } = await colorAt(tab, 1, 1);
  assert.ok(red > 200 && green < 30);
  const corner = (x, y) => pointOf(tab, x - 0.5, y - 0.5);
  const click = async (x, y) => tab.mouse.click(...(await corner(x, y)));
  const use = (key) => tab.keyboard.press(key);
  for (const [x, y] of [
    [5, 2],
    [8.1, 1.9],
    [8, 4.5],
    [9, 6],
  ])
    await click(x, y);
  await use("Control+z");
  await tab.getByText("Undid").waitFor();
  await use("r");
  await drag(tab, await corner(1, 1), await corner(5, 5));
  await use("s");
  await click(5.1, 3.4);
  await use("v");
  await drag(tab, await corner(8, 2), await corner(7, 1));
  await use("w");
  await drag(tab, await corner(6, 6), await corner(9, 7));
  await use("e");
  await drag(tab, await corner(5.5, 5.5), await corner(9.5, 7.5));
  await use("a");
  await click(2.5, 5);
  await use("d");
  await click(2.5, 5);
  const stored = async () => {
    await reaches(tab, 0);
    const at = await tab.evaluate(() => ({
      campaign: window.mapwright.replica.id,
      node: window.mapwright.node.id,
    }));
    const { features, width } = await mw.call("node.get", at);
    const words = ({ kind, secret, points, rects }) =>
      `${secret ? "secret" : kind} ${(points ?? rects).join(" ")}`;
    return [width, ...features.map(words).sort()];
  };
  assert.deepEqual(await stored(), [
    10,
    "door 2,5 3,5",
    "room 1,1,4,4",
    "secret 5,3 5,4",
    "wall 2,5 1,5 1,1 5,1 5,5 3,5",
    "wall 5,2 7,1 8,4.5",
  ]);

  await press(tab, "Place the party");
  await click(3.5, 3.5);
  await tab.locator(".play-hud").waitFor();
  await settled(tab);
  const seen = (x, y) =>
    tab.evaluate(([x, y]) => window.mapwright.node.revealed.get(x, y) > 0, [x, y]);
  assert.deepEqual([await seen(1, 4), await seen(6, 3), await seen(2, 6)], [true, false, false]);

  await tab.getByRole("tab", { name: "Key" }).click();
  await press(tab, "Line up the grid…");
  assert.equal(await cell.inputValue(), "40");
  await cell.fill("20");
  await finish(tab, "Line up");
  assert.deepEqual((await stored()).slice(0, 2), [20, "door 4,10 6,10"]);

  const dungeon = { title: "Tomb", rects: [{ x: 0, y: 0, w: 4, h: 3 }], doors: [], notes: [] };
  await drop(tab, "tomb.json", Buffer.from(JSON.stringify(dungeon)));
  await tab.waitForFunction(() => window.mapwright.node.record.name === "Tomb");
});
