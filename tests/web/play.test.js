import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, colorAt, daemonCells, press } from "./maps.js";
import { PHONE, until, useBrowser } from "./support.js";
import { Game } from "./table.js";

const install = useBrowser();

const brightness = ({ red, green, blue }) => red + green + blue;

test("an empty install is playable within three clicks", async (t) => {
  const mw = await install(t);
  const tab = await mw.open();
  await tab.getByRole("button", { name: /Generate a world/ }).click();
  await press(tab.getByRole("dialog"), "Generate");
  await tab.getByRole("dialog").waitFor({ state: "detached" });
  await tab.getByRole("radio", { name: "Play" }).click();

  const game = new Game(mw, await tab.evaluate(() => window.mapwright.replica.id));
  const start = await game.place();
  await game.rest(tab, start.node);
  // The page chose the seed, so the daemon says which way is open. A blank cell beyond a region's
  // outline is open to a GM too, but the button that leaves the region lies over it.
  const painted = await daemonCells(mw, game.campaign, start.node);
  const ways = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ]
    .map(([x, y]) => ({ x: start.x + x, y: start.y + y }))
    .filter(({ x, y }) => painted[`${x},${y}`]);
  const preview = (cell) =>
    game.call("party.move", { ...cell, preview: true }).catch(() => undefined);
  const walks = await Promise.all(ways.map(preview));
  const open = walks.findIndex((walk) => walk && !walk.questions && !walk.site);
  await game.click(tab, ways[open]);
  await game.arrives({ node: walks[open].node, x: walks[open].x, y: walks[open].y });
  assert.notDeepEqual(await game.place(), start);
});

test("the party walks from the world into an inn and back, and players get no secret", async (t) => {
  const mw = await install(t);
  const game = new Game(
    mw,
    await mw.campaign("Realm", { archetype: "world", depth: 2, size: "small" }),
  );
  const { nodes, party } = await game.call("campaign.get");
  const [world, region] = [nodes.find(({ parent }) => !parent).id, party.node];
  const town = nodes.find((node) => node.parent === region && node.origin.archetype === "town").id;
  const { sites } = await game.call("node.get", { node: town });
  const inn = Object.keys(sites).find((id) => sites[id].options.environ === "inn");
  const unseen = nodes.filter(({ origin }) => origin.archetype === "dungeon");
  await game.call("party.teleport", { node: world });
  const start = await game.place();
  const marker = { op: "marker.set", at: start, note: "SECRET note" };
  await game.apply(
    { op: "marker.set", id: "ada", kind: "character", name: "Ada", note: "SECRET of Ada's" },
    { ...marker, kind: "creature", name: "Town crier" },
    { ...marker, kind: "creature", name: "SECRET assassin", hidden: true },
    { ...marker, kind: "handout", name: "SECRET letter", text: "SECRET text", hidden: true },
    { op: "note", ...start, text: "SECRET under the party's feet" },
    ...unseen.map(({ id }) => ({ op: "node.rename", node: id, name: `SECRET ${id}` })),
  );
  const [ann, bo, ada] = await Promise.all([
    game.gm(),
    game.gm({ reducedMotion: "no-preference" }),
    game.guest("ada", PHONE),
  ]);
  const allAt = async (node) => {
    await game.arrives({ node });
    const [, , fog] = await Promise.all([ann, bo, ada].map((tab) => game.sameFog(tab, node)));
    return fog;
  };
  assert.equal(await ada.getByRole("radio", { name: "Build" }).count(), 0);

  await allAt(world);
  await game.enter(ann, region);
  await allAt(region);
  await game.enter(bo, town);
  const atTheGate = await allAt(town);
  await ada
    .getByRole("region", { name: "Mini-map" })
    .getByText(nodes.find(({ id }) => id === region).name)
    .waitFor();
  await game.enter(ann, inn);
  await allAt(inn);
  await ada.locator("[aria-current]").getByText(sites[inn].title).waitFor();

  // Every tab finds its way back to a new daemon, the player's by a snapshot.
  const heard = ada.received.length;
  await mw.killDaemon();
  await until(() => ada.received.slice(heard).join().includes('"role":"player"'));

  // A step inside, and then out by the door's menu.
  const door = await game.place();
  const inward = (at, side) => at + (at === 0) - (at === side - 1);
  const inside = { x: inward(door.x, sites[inn].width), y: inward(door.y, sites[inn].height) };
  await game.click(bo, inside);
  await game.arrives(inside);
  await game.click(bo, door);
  await bo.getByRole("menuitem", { name: /^Leave to/ }).click();
  const fog = await allAt(town);
  assert.ok(fog.size > atTheGate.size && [...atTheGate].every((cell) => fog.has(cell)));

  // The player's fog is solid, and the GM sees the land through it.
  const { width, height, layers } = await game.call("node.get", { node: town });
  const dark = cellsOf(layers[0].paint).filter(([x, y]) => !fog.has(`${x},${y}`));
  assert.equal(dark.length, width * height - fog.size);
  const [x, y] = dark[0];
  await Promise.all([ann, ada].map((tab) => game.aim(tab, { x, y })));
  const [theirs, ours] = [await colorAt(ada, x, y), await colorAt(ann, x, y)];
  assert.ok(brightness(theirs) < 80 && brightness(ours) > 110, JSON.stringify([theirs, ours]));

  for (const [tab, node] of [
    [ann, region],
    [bo, world],
  ]) {
    const name = nodes.find(({ id }) => id === node).name;
    await tab
      .getByRole("complementary")
      .getByRole("button", { name: `Leave to ${name}` })
      .first()
      .click();
    // Night may fall on the way to the edge.
    const walkOn = tab.locator("dialog [type=submit]");
    await until(async () => (await walkOn.isVisible()) || (await game.place()).node === node);
    if (await walkOn.isVisible()) await walkOn.click();
    await allAt(node);
  }

  await until(() => /SECRET assassin/.test(ann.received.join()));
  const traffic = ada.received.join("\n");
  assert.match(traffic, /Town crier/);
  assert.doesNotMatch(traffic, /SECRET|"seed"/);
  // They know the names of the notable places that they have passed, and of no home.
  const { features, revealed } = await game.call("node.get", { node: town });
  const passed = new Set(cellsOf(revealed).map(([x, y]) => `${x},${y}`));
  const places = features.filter(({ kind }) => kind === "place");
  const known = places.filter(({ x, y }) => passed.has(`${x},${y}`)).map(({ name }) => name);
  for (const { title } of Object.values(sites))
    assert.equal(traffic.includes(title), known.includes(title), title);
  assert.ok(places.length && !places.some(({ text }) => traffic.includes(text)));
  assert.ok(unseen.length && !unseen.some(({ id }) => traffic.includes(id)));
});
