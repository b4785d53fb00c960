import assert from "node:assert/strict";
import { test } from "node:test";
import { colorAt, press } from "./maps.js";
import { PHONE, until, useBrowser } from "./support.js";
import { Game, answer } from "./table.js";

const install = useBrowser();

const node = "crypt";
const PLAN = [
  "###################",
  "#.....#.....#.....#",
  "#.....+.....+..^..#",
  "#.....#.....#.....#",
  "#.....#.....#.....#",
  "#########+#########",
  "#######.....#######",
  "###################",
];
const FLOOR = "interior-floor-1";
const TILES = { "#": "interior-wall-h", ".": FLOOR, "+": "interior-door-v", "^": [FLOOR, "trap"] };
const [PLAIN, LOCKED, SECRET] = [
  { x: 6, y: 2 },
  { x: 12, y: 2 },
  { x: 9, y: 5 },
];
const [KEY, TRAP] = [
  { x: 8, y: 4 },
  { x: 15, y: 2 },
];
const TEXT = "Urns line the walls. <b>Something</b> breathes.";

const feature = (id, kind, fields) => ({ op: "feature.set", node, id, kind, ...fields });
const room = (number, name, x, more) =>
  feature(`room-${number}`, "room", { number, name, rects: [[x, 1, 5, 4]], ...more });
const marker = (id, kind, name, more) => ({ op: "marker.set", id, kind, name, ...more });

/** Three dark rooms in a row, and a fourth behind a secret door. The first door and the trap are only tiles. */
const crypt = () => [
  {
    op: "node.create",
    id: node,
    name: "Crypt",
    kind: "interior",
    environ: "dungeon",
    width: 19,
    height: 8,
  },
  { op: "stamp", node, x: 0, y: 0, rows: PLAN.map((row) => [...row].map((sign) => TILES[sign])) },
  room(1, "Porch", 1),
  room(2, "Hall of urns", 7, { text: TEXT, note: "SECRET note" }),
  room(3, "Vault", 13),
  feature("brass", "key", { ...KEY, name: "Brass key" }),
  feature("locked", "door", { ...LOCKED, state: "locked", key: "brass" }),
  feature("secret", "door", { ...SECRET, secret: true }),
  marker("ada", "character", "Ada"),
  marker("bo", "character", "Bo"),
  marker("rat", "creature", "Rat", { at: { node, x: 1, y: 4 } }),
  marker("ghoul", "creature", "Ghoul", { at: { node, x: 11, y: 4 }, hidden: true }),
];

async function openCrypt(t) {
  const mw = await install(t);
  const game = new Game(mw, await mw.campaign("Barrow", { ops: crypt() }));
  await game.call("party.teleport", { node, x: 3, y: 2 });
  return game;
}

const brightness = ({ red, green, blue }) => red + green + blue;
const notices = (tab) => tab.getByRole("log", { name: "Notices" });
const choose = (tab, name) => tab.getByRole("menuitem", { name, exact: true }).click();

/** The feature of a kind on a cell, as the daemon has it. */
async function featureAt(game, kind, { x, y }) {
  const { features } = await game.call("node.get", { node });
  return features.find((each) => each.kind === kind && each.x === x && each.y === y);
}

/** What a tab has of a cell, and the colour that it draws there. */
async function seen(game, tab, cell) {
  await game.aim(tab, cell);
  const known = await tab.evaluate((at) => {
    const { node } = window.mapwright.view;
    const tiles = node.stack(at).map(({ name }) => name);
    return {
      revealed: !!node.revealed.get(at.x, at.y),
      inSight: !!node.sight.get(at.x, at.y),
      tiles,
    };
  }, cell);
  return { ...known, color: await colorAt(tab, cell.x, cell.y) };
}

async function creatures(game, tab) {
  await game.rest(tab);
  const markers = await tab.evaluate(() => [...window.mapwright.replica.markers.values()]);
  return markers.filter(({ kind }) => kind === "creature").map(({ name }) => name);
}

test("a GM and two players on phones go through a dungeon", async (t) => {
  const game = await openCrypt(t);
  const [gm, ada, bo] = await Promise.all([
    game.gm(),
    game.guest("ada", PHONE),
    game.guest("bo", PHONE),
  ]);
  const both = (check) => Promise.all([ada, bo].map(check));
  const walk = async (tab, character, to, end = to) => {
    await game.click(tab, to);
    await game.arrives(end, character);
  };

  // Sight stops at the closed door.
  const corner = { x: 5, y: 4 };
  const bright = await both(async (tab) => {
    assert.ok((await seen(game, tab, PLAIN)).inSight);
    const beyond = await seen(game, tab, { x: 8, y: 2 });
    assert.deepEqual(beyond, {
      revealed: false,
      inSight: false,
      tiles: [],
      color: { red: 17, green: 21, blue: 29 },
    });
    assert.deepEqual(await creatures(game, tab), ["Rat"]);
    return (await seen(game, tab, corner)).color;
  });

  // It opens as the party walks through, and the room behind is only remembered.
  await walk(gm, undefined, { x: 9, y: 2 });
  assert.equal((await featureAt(game, "door", PLAIN)).state, "open");
  await both(async (tab, i) => {
    const { revealed, inSight, color } = await seen(game, tab, corner);
    assert.deepEqual([revealed, inSight], [true, false]);
    const [before, after] = [bright[i], color];
    assert.ok(
      brightness(after) < 0.75 * brightness(before) && brightness(after) > 90,
      JSON.stringify([before, after]),
    );
    assert.ok(after.blue / after.red > before.blue / before.red);
    assert.deepEqual(await creatures(game, tab), []);
  });

  // The GM is offered the room's text and its hidden creature.
  const hall = notices(gm).getByRole("article", { name: "2. Hall of urns" });
  await hall.getByText("SECRET note").waitFor();
  await press(hall, "Show to players");
  await both(async (tab) => {
    const card = tab.getByRole("region").filter({ hasText: TEXT });
    await press(card, "Close");
    await card.waitFor({ state: "hidden" });
  });
  await press(hall, "Show Ghoul");
  await both((tab) => until(async () => (await creatures(game, tab)).includes("Ghoul")));

  // The secret door is wall until the GM reveals it, with a click that moves nobody.
  const wall = await seen(game, ada, SECRET);
  assert.match(wall.tiles.join(), /wall/);
  assert.doesNotMatch(wall.tiles.join(), /door/);
  await game.click(gm, SECRET);
  await choose(gm, "Reveal the secret door");
  await until(async () => /door/.test((await seen(game, ada, SECRET)).tiles.join()));
  assert.notDeepEqual((await seen(game, ada, SECRET)).color, wall.color);
  assert.deepEqual(await game.place(), { node, x: 9, y: 2 });

  // The locked door stops Ada until Bo has found its key.
  await gm.getByRole("switch", { name: "Split the party" }).click();
  await ada.getByText("Tap the map to walk").waitFor();
  await walk(ada, "ada", LOCKED, { x: 11, y: 2 });
  await ada.getByText("The door is locked.").waitFor();
  await notices(gm).getByRole("button", { name: "Unlock" }).waitFor();
  await walk(bo, "bo", KEY);
  await notices(gm).getByText("Brass key").waitFor();
  await walk(ada, "ada", LOCKED);

  // The trap is floor, until it has stopped her and the GM reveals it.
  assert.deepEqual((await seen(game, ada, TRAP)).tiles, [FLOOR]);
  await walk(ada, "ada", { x: 17, y: 2 }, TRAP);
  await press(notices(gm), "Reveal the trap");
  await until(async () => (await seen(game, ada, TRAP)).tiles.includes("trap"));

  // The GM takes back Bo's move, having been told whose it is. Build's undo would not.
  await walk(bo, "bo", { x: 7, y: 1 });
  await press(gm, "Undo: move Bo");
  await game.arrives(KEY, "bo");
  await walk(bo, "bo", { x: 10, y: 1 });
  assert.ok((await notices(gm).getByRole("article").count()) <= 5);
  await gm.getByRole("radio", { name: "Build" }).click();
  await gm.locator(".play-hud").waitFor({ state: "detached" });
  await press(gm, "Undo");
  await gm.getByText("Undid: reveal Trap").waitFor();
  assert.deepEqual(await game.place("bo"), { node, x: 10, y: 1 });

  for (const tab of [ada, bo]) assert.doesNotMatch(tab.received.join(), /SECRET|"notices"/);
});

test("the GM works doors with a click, is asked at a locked one, and sets scale and light", async (t) => {
  const game = await openCrypt(t);
  await game.apply(
    feature("line", "door", {
      points: [
        [2, 4],
        [3, 4],
      ],
    }),
    marker("letter", "handout", "Letter", {
      at: { node, x: 4, y: 1 },
      text: "Flee.",
      hidden: true,
    }),
  );
  const gm = await game.gm();
  const start = await game.place();

  // A click beside an open menu only closes it.
  await game.click(gm, LOCKED);
  await gm.getByRole("menu").getByText("Brass key, in 2. Hall of urns").waitFor();
  await game.click(gm, { x: 4, y: 3 });
  await gm.getByRole("menu").waitFor({ state: "detached" });

  const [x, y] = await game.aim(gm, { x: 2, y: 4 });
  await gm.mouse.click(x, y - 0.45 * (await gm.evaluate(() => window.mapwright.view.scale)));
  await choose(gm, "Open");
  const lineDoor = async () =>
    (await game.call("node.get", { node })).features.find(({ id }) => id === "line");
  await until(async () => (await lineDoor()).state === "open");
  for (const [cell, kind, item, field, value] of [
    [PLAIN, "door", "Lock", "state", "locked"],
    [KEY, "key", "Mark as found", "found", true],
    [TRAP, "trap", "Reveal the trap", "found", true],
  ]) {
    await game.click(gm, cell);
    await choose(gm, item);
    await until(async () => (await featureAt(game, kind, cell))?.[field] === value);
  }
  assert.deepEqual(await game.place(), start);

  await game.click(gm, { x: 4, y: 1 });
  const letter = notices(gm).getByRole("article", { name: "Found here: Letter" });
  await press(letter, "Show to players");
  await letter.waitFor({ state: "detached" });

  await game.click(gm, { x: 8, y: 2 });
  await answer(gm, "A door is in the way", /^(Open|Unlock)/);
  await game.arrives({ x: 8, y: 2 });

  await gm.getByRole("button", { name: "Scale and light: 5 ft a cell · Dark" }).click();
  const scale = gm.getByLabel("Scale of a cell");
  assert.equal(await scale.getAttribute("placeholder"), "5 ft (guessed)");
  await scale.fill("wide");
  await scale.press("Enter");
  await gm
    .getByRole("alert")
    .getByText(/expected a cell's width/)
    .waitFor();
  await gm.getByRole("dialog").getByLabel("Light", { exact: true }).selectOption("Lit");
  await scale.fill("2 m");
  await scale.press("Enter");
  await gm.getByRole("dialog").waitFor({ state: "detached" });
  await gm.getByRole("button", { name: "Scale and light: 2 m a cell · Lit" }).waitFor();

  // Outdoors the hour decides, and only at a scale to fight on is anything dimmed.
  await game.apply({ op: "node.update", node, kind: "region", scale: "1 mi", lit: null });
  await gm.getByRole("button", { name: "Scale and light: 1 mi a cell · Lit" }).waitFor();
  await game.apply({ op: "clock.set", watch: 5 });
  await gm.getByRole("button", { name: "Scale and light: 1 mi a cell · Dark" }).waitFor();
  const overland = await seen(game, gm, { x: 1, y: 2 });
  assert.deepEqual([overland.revealed, overland.inSight], [true, false]);
  await game.apply({ op: "node.update", node, scale: "5 ft" });
  await gm.getByRole("button", { name: /^Scale and light: 5 ft/ }).waitFor();
  const { revealed, inSight, color } = await seen(game, gm, { x: 1, y: 2 });
  assert.deepEqual([revealed, inSight], [true, false]);
  assert.ok(color.red < overland.color.red, JSON.stringify([color, overland.color]));
});
