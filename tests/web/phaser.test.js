/* Real engines on our files: Phaser plays examples/phaser, and Excalibur's strict reader opens each
 * kind of output. The page gets its files from the test, and the game is stepped, not timed. */
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, useBrowser } from "./support.js";

const install = useBrowser();
const ORIGIN = "http://localhost";
const SAMPLES = process.env.MAPWRIGHT_SAMPLES;
const DESERT =
  SAMPLES &&
  readdirSync(SAMPLES, { recursive: true })
    .map((name) => join(SAMPLES, name))
    .find((path) => path.endsWith("/desert.tsx"));
const KEYS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowUp: [0, -1] };

/** Opens a page of the repository, in which /maps is the installation's folder. */
async function open(t, mapwright, path) {
  const tab = await mapwright.browser.newPage({ viewport: { width: 320, height: 240 } });
  const faults = [];
  t.after(() => tab.close().then(() => assert.deepEqual(faults, [])));
  tab.on("pageerror", (error) => faults.push(error.stack));
  tab.on("console", (message) => {
    // The browser's own remarks on its graphics are not the engine's.
    if (
      ["error", "warning"].includes(message.type()) &&
      !/WebGL|GL Driver|404/.test(message.text())
    )
      faults.push(message.text());
  });
  await tab.route("**", (route) => {
    const name = decodeURIComponent(new URL(route.request().url()).pathname);
    const file = name.startsWith("/maps/") ? join(mapwright.home, name.slice(6)) : join(ROOT, name);
    if (name === "/") return route.fulfill({ contentType: "text/html", body: "" });
    return route.fulfill(existsSync(file) ? { path: file } : { status: 404 });
  });
  await tab.goto(ORIGIN + path);
  return tab;
}

/** Runs in the page. */
async function takeControl() {
  const { game } = await import("./game.js");
  let time = 0;
  while (!game.isRunning) await new Promise(setTimeout);
  game.loop.stop();
  window.step = () => game.headlessStep((time += 1000 / 60), 1000 / 60);
  window.level = () => game.scene.getScene("level");
  window.player = () => window.level().children.list.find(({ texture }) => texture?.key === "hero");
}

/** A player of the example, who knows the map from its file. */
class Player {
  static async start(t, mapwright, name) {
    const self = new Player();
    self.home = mapwright.home;
    self.tab = await open(t, mapwright, `/examples/phaser/index.html?map=/maps/${name}`);
    await self.tab.evaluate(takeControl);
    await self.arrive(name);
    return self;
  }

  async arrive(name) {
    await this.tab.evaluate(async (name) => {
      do {
        window.step();
        await new Promise(setTimeout);
      } while (!window.level()?.url.endsWith(`/${name}`) || !window.player());
    }, name);
    this.map = JSON.parse(readFileSync(join(this.home, name)));
    this.side = this.map.tilewidth;
    const locked = this.objects("door").filter(({ state }) => state === "locked");
    this.solids = [...this.objects("collision"), ...locked];
  }

  objects(type) {
    return this.map.layers
      .flatMap(({ objects }) => objects ?? [])
      .filter((each) => each.type === type)
      .map((each) => ({
        ...each,
        ...Object.fromEntries((each.properties ?? []).map(({ name, value }) => [name, value])),
        cell: [each.x, each.y].map((pixels) => Math.floor(pixels / this.side)),
      }));
  }

  /** In cells, with fractions. */
  async place() {
    const pixels = await this.tab.evaluate(() => [window.player().x, window.player().y]);
    return pixels.map((value) => value / this.side);
  }

  async cell() {
    return (await this.place()).map(Math.floor);
  }

  blocked([column, row]) {
    const [x, y] = [column + 0.5, row + 0.5].map((cells) => cells * this.side);
    return (
      !(column >= 0 && row >= 0 && column < this.map.width && row < this.map.height) ||
      this.solids.some((r) => x > r.x && y > r.y && x < r.x + r.width && y < r.y + r.height)
    );
  }

  /** Holds a key until the player is in the middle of a cell, or else for a second and a half. */
  async hold(key, cell) {
    await this.tab.keyboard.down(key);
    await this.tab.evaluate(
      ([[dx, dy], [x, y]]) => {
        const short = () => !((window.player().x - x) * dx + (window.player().y - y) * dy > -6);
        for (let i = 0; i < (Number.isNaN(x) ? 90 : 3000) && short(); i++) window.step();
      },
      [KEYS[key], (cell ?? [NaN, NaN]).map((cells) => (cells + 0.5) * this.side)],
    );
    await this.tab.keyboard.up(key);
    await this.tab.evaluate(() => window.step());
  }

  /** Walks to the nearest cell that `wanted` takes, given that cell and the one before it. */
  async walk(wanted) {
    const queue = [{ cell: await this.cell(), legs: [] }];
    const seen = new Set([String(queue[0].cell)]);
    for (const { cell, before, legs } of queue) {
      if (wanted(cell, before)) {
        for (const leg of legs) await this.hold(...leg);
        return assert.deepEqual(await this.cell(), cell);
      }
      for (const [key, [dx, dy]] of Object.entries(KEYS)) {
        const next = [cell[0] + dx, cell[1] + dy];
        if (seen.has(String(next)) || this.blocked(next)) continue;
        const earlier = legs.at(-1)?.[0] === key ? legs.slice(0, -1) : legs;
        seen.add(String(next));
        queue.push({ cell: next, before: cell, legs: [...earlier, [key, next]] });
      }
    }
    assert.fail("there is no way to such a cell");
  }

  /** Walks to a link or an exit, and takes it. */
  async take(way, name) {
    await this.walk((cell) => String(cell) === String(way.cell));
    await this.tab.keyboard.press("Space");
    await this.arrive(name);
  }

  /** Checks that Phaser's tiles, by their property alone, block the cells that the shapes do. */
  async checkCollidingTiles() {
    const colliding = await this.tab.evaluate(() =>
      window
        .level()
        .children.list.filter(({ layer }) => layer)
        .flatMap((layer) =>
          layer.setCollisionByProperty({ collides: true }).filterTiles(({ collides }) => collides),
        )
        .map(({ x, y }) => `${x},${y}`),
    );
    for (let y = 0; y < this.map.height; y++)
      for (let x = 0; x < this.map.width; x++)
        assert.equal(
          colliding.includes(`${x},${y}`),
          this.blocked([x, y]),
          `the tile at ${x},${y}`,
        );
  }
}

test("Phaser: a sprite starts at the spawn, is stopped by a wall and passes a door", async (t) => {
  const mapwright = await install(t);
  await mapwright.cli(..."generate town --size small --seed 1 --depth 2 -o town.json".split(" "));
  const player = await Player.start(t, mapwright, "town.json");
  assert.deepEqual(await player.cell(), player.objects("spawn")[0].cell);

  await player.checkCollidingTiles();

  const [inn] = player.objects("link");
  await player.take(inn, inn.map);
  assert.deepEqual(await player.cell(), player.objects("spawn")[0].cell);
  assert.equal(await player.tab.textContent("#title"), inn.title);

  const ground = player.map.layers[0].data;
  const walls = player.map.tilesets[0].tiles
    .filter(({ properties }) => properties.some(({ value }) => value === "wall"))
    .map(({ id }) => id + 1);
  await player.walk(([x, y]) => walls.includes(ground[y * player.map.width + x + 1]));
  const [column] = await player.cell();
  await player.hold("ArrowRight");
  assert.equal((await player.place())[0], column + 1 - 17 / 64, "its body touches the wall");
  await player.hold("ArrowLeft", await player.cell());

  const shut = player.objects("door").filter(({ state }) => state === "closed");
  await player.walk((_, before) => shut.some(({ cell }) => String(cell) === String(before)));

  const stairs = player.objects("link").find(({ way }) => way === "up");
  await player.take(stairs, stairs.map);
  await player.take(player.objects("link")[0], inn.map);
  assert.deepEqual(await player.cell(), stairs.cell);
  await player.take(player.objects("exit")[0], "town.json");
  assert.deepEqual(await player.cell(), inn.cell);
});

test(
  "Phaser plays a map in a stock tileset",
  { skip: !DESERT && "it needs samples" },
  async (t) => {
    const mapwright = await install(t);
    await mapwright.cli(
      ..."generate town --size small --seed 1 -o town.json --skin".split(" "),
      DESERT,
    );
    const player = await Player.start(t, mapwright, "town.json");
    assert.deepEqual([player.side, await player.cell()], [32, player.objects("spawn")[0].cell]);
    await player.checkCollidingTiles();
    await player.walk(([x, y]) => x + 1 < player.map.width && player.blocked([x + 1, y]));
    const before = await player.cell();
    await player.hold("ArrowRight");
    assert.deepEqual(await player.cell(), before);
  },
);

/** Runs in the page. Returns each tile layer's cells, and the classes of all objects. */
async function readWithExcalibur(url) {
  const { TiledResource } = window.ex.Plugin.Tiled;
  const mapFormatOverride = url.endsWith(".tmx") ? "TMX" : "TMJ";
  const resource = new TiledResource(url, { strict: true, headless: true, mapFormatOverride });
  await resource.load();
  // It reads a hex map, but builds no layers of it.
  const hexes = resource.map.orientation === "hexagonal";
  const layers = hexes ? resource.map.layers.filter(({ data }) => data) : resource.getTileLayers();
  return {
    cells: layers.map(({ data }) => data.join()),
    tilesets: resource.tilesets.length,
    spawns: resource.getObjectsByClassName("spawn").length,
  };
}

test("Excalibur's strict reader opens every kind of output", async (t) => {
  const mapwright = await install(t);
  const tab = await open(t, mapwright, "/");
  for (const script of [
    "excalibur/build/dist/excalibur.min.js",
    "@excaliburjs/plugin-tiled/build/umd/excalibur-tiled.min.js",
  ])
    await tab.addScriptTag({ url: `/node_modules/${script}` });

  const examples = join(ROOT, "data/examples");
  const archetypes = ["dungeon", "building", "town", "scene", "world"];
  if (process.env.MAPWRIGHT_SWEEP)
    archetypes.push(
      ..."cave cellar castle upper-floor wilderness highlands frontier desert wetlands island".split(
        " ",
      ),
    );
  const requests = [
    ...archetypes.map((archetype) => ["generate", archetype, "--seed", 1, "--size", "20x16"]),
    ["generate", "composite", "--options", join(examples, "village/village.json"), "--seed", 1],
    ...["base64", "zlib", "gzip", "zstd"].map((name) => [
      "convert",
      "0.tmx",
      "--set",
      `encoding=${name}`,
    ]),
    ["convert", "2.tmx", "--set", "external=true"],
    ["convert", "0.tmx", "--view", "players"],
    ["convert", "4.tmx", "--hex"],
    ["convert", "2.tmx", "--skin", DESERT ?? "mapwright-tiles.tsx"],
    ["generate", "building", "--seed", 1, "--size", "6x6", "--painted"],
    ["optimize", "1.tmx", "--extrude", 1],
    ["convert", join(ROOT, "docs/hamlet.png"), "--cell", 32],
  ];
  for (const [i, words] of requests.entries()) {
    await mapwright.cli(...words, "-o", `${i}.tmx`, "-o", `${i}.json`);
    const { layers, tilesets } = JSON.parse(readFileSync(join(mapwright.home, `${i}.json`)));
    const plain = words.join().includes("encoding")
      ? JSON.parse(readFileSync(join(mapwright.home, "0.json"))).layers
      : layers;
    const expected = {
      cells: plain.filter(({ data }) => data).map(({ data }) => data.join()),
      tilesets: tilesets.length,
      spawns: layers.filter(({ name }) => name === "Objects").length,
    };
    for (const name of [`${i}.tmx`, `${i}.json`])
      assert.deepEqual(
        await tab.evaluate(readWithExcalibur, `/maps/${name}`),
        expected,
        words.join(" "),
      );
  }
});
