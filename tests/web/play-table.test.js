import assert from "node:assert/strict";
import { test } from "node:test";
import { press, stroke } from "./maps.js";
import { PHONE, pointOf, until, useBrowser } from "./support.js";
import { MARKUP, answer, smallGame } from "./table.js";

const install = useBrowser();

test("the GM is asked before a forced walk, the fog, a lock and the night", async (t) => {
  const game = await smallGame(await install(t));
  const gm = await game.gm();

  await game.click(gm, { x: 4, y: 8 });
  await answer(gm, "No way there", "Cancel");
  assert.deepEqual(await game.place(), { node: "field", x: 2, y: 2 });
  await game.click(gm, { x: 4, y: 8 });
  await gm.getByRole("dialog", { name: "No way there" }).waitFor();
  await gm.keyboard.press("Enter");
  await game.arrives({ x: 4, y: 8 });
  await game.rest(gm);
  await gm.keyboard.press("Control+z");
  await game.arrives({ x: 2, y: 2 });

  // An hour before Night, at half an hour a step, leaves time for one.
  await gm.getByRole("button", { name: "Day 1, Dawn" }).click();
  await gm.getByLabel("Watch", { exact: true }).selectOption("Dusk");
  await gm.getByLabel("Minutes in").fill("180");
  await answer(gm, "Set the clock", "Set");
  await game.aim(gm, { x: 8, y: 2 }).then((point) => gm.mouse.move(...point));
  await gm.getByText("6 steps · 3 h · into the night").waitFor();
  await game.click(gm, { x: 8, y: 2 });
  await gm
    .getByRole("dialog", { name: "Night is coming" })
    .getByRole("button", { name: /^Stop/ })
    .click();
  await game.arrives({ x: 3, y: 2 });
  await gm.getByRole("button", { name: "Day 1, Dusk, 3 h 30 min in" }).waitFor();
  for (const time of ["Day 1, Night", "Day 2, Dawn"]) {
    await press(gm, "Next watch");
    await gm.getByRole("button", { name: time, exact: true }).waitFor();
  }

  await game.click(gm, { x: 13, y: 8 });
  const dialog = gm.getByRole("dialog");
  await dialog.getByText("Under the fog, 13,8 leads into Hut.").waitFor();
  await dialog.getByText(/the iron key/).waitFor();
  await dialog.locator("[type=submit]").click();
  await game.rest(gm, "hut");
  await press(gm.getByRole("group", { name: "Travel" }), "Leave to Field");
  await game.rest(gm, "field");
});

test("a split party's player moves their own character and no other", async (t) => {
  const game = await smallGame(await install(t));
  const [gm, ada] = await Promise.all([game.gm(), game.guest("ada", PHONE)]);
  const tap = async (cell) => ada.touchscreen.tap(...(await game.aim(ada, cell)));
  const start = await game.place();
  await ada.getByText("The GM leads the party").waitFor();
  await tap({ x: 3, y: 3 });

  await gm.getByRole("switch", { name: "Split the party" }).click();
  await ada.getByText("Tap the map to walk").waitFor();
  assert.deepEqual(await game.place("ada"), start);
  await tap({ x: 4, y: 2 });
  await game.arrives({ x: 4, y: 2 }, "ada");
  await tap({ x: 8, y: 6 });
  await ada.locator(".toast").waitFor();
  for (const character of ["bo", undefined]) {
    const move = (params) =>
      window.mapwright.replica.edit("party.move", params).catch(({ kind }) => kind);
    const outcome = await ada.evaluate(move, { character, x: 4, y: 2 });
    assert.ok(outcome === "forbidden" || !character, JSON.stringify(outcome));
  }
  assert.deepEqual([await game.place(), await game.place("bo")], [start, start]);

  await gm.getByRole("button", { name: "Bo With the party" }).click();
  await game.click(gm, { x: 2, y: 4 });
  await game.arrives({ x: 2, y: 4 }, "bo");
  assert.deepEqual(await game.place("ada"), { ...start, x: 4 });

  // She leaves by an edge alone, and only her tab goes along.
  await ada.getByRole("group", { name: "Edges in reach" }).getByRole("button").first().tap();
  await game.rest(ada, "land");
  await game.rest(gm, "field");
  assert.ok(await ada.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  await gm.getByRole("switch", { name: "Split the party" }).click();
  await gm.getByRole("dialog", { name: "Regroup" }).getByRole("button", { name: /Bo/ }).click();
  await game.arrives({ node: "field", x: 2, y: 4 });
  await game.rest(ada, "field");
  await ada.getByText("The GM leads the party").waitFor();
});

test("the GM lifts fog, lays markers and previews, with names that stay text", async (t) => {
  const game = await smallGame(await install(t), MARKUP);
  const [gm, guest] = await Promise.all([game.gm(), game.guest()]);
  const fogBecomes = (cell, revealed) =>
    until(async () => (await game.sameFog(guest, "field")).has(cell) === revealed);
  await guest.locator("[aria-current]").getByText(MARKUP).waitFor();

  await gm.getByRole("radio", { name: "Reveal" }).click();
  await stroke(gm, [8, 5], [11, 5]);
  await fogBecomes("12,6", true);
  await gm.keyboard.press("h");
  await gm.getByRole("radio", { name: "Rectangle" }).click();
  await stroke(gm, [11, 4], [12, 6]);
  await fogBecomes("12,6", false);
  await fogBecomes("10,6", true);
  await gm.keyboard.press("Escape");

  await press(gm, "Add a creature");
  await gm.getByLabel("Name").fill(MARKUP);
  await answer(gm, "New creature", "Add");
  await gm.getByText(`Choose a cell for ${MARKUP}`).waitFor();
  await game.click(gm, { x: 4, y: 3 });
  const near = guest.getByRole("button", { name: `${MARKUP} Hostile` });
  await near.waitFor();
  await game.rest(gm);
  await stroke(gm, [4, 3], [10, 5]);
  await near.waitFor({ state: "detached" });

  await game.click(gm, { x: 3, y: 2 }, { button: "right" });
  await gm.getByRole("menuitem", { name: "Add a handout here…" }).click();
  await gm.getByLabel("Name").fill("Letter");
  await gm.getByLabel("Text").fill(`Dear ${MARKUP}`);
  await answer(gm, "New handout", "Add");

  // The preview holds what a spectator holds.
  const held = (tab) =>
    tab.evaluate(() => {
      const cells = [];
      for (const { paint } of window.mapwright.view.node.layers)
        paint.each((x, y) => cells.push(`${x},${y}`));
      return cells.sort().join(" ");
    });
  const [all, known] = [await held(gm), await held(guest)];
  assert.ok(known.length < all.length / 2);
  await press(gm, "Player view");
  await until(async () => (await held(gm)) === known);
  await gm.getByText("This is what players see").waitFor();
  await press(gm, "Player view");
  await until(async () => (await held(gm)) === all);

  assert.doesNotMatch(guest.received.join(), /Letter|Dear/);
  await game.click(gm, { x: 3, y: 2 });
  await press(gm.locator(".toast"), "Show to players");
  await press(guest.locator(".toast"), "Read");
  await guest.getByRole("dialog", { name: "Letter" }).getByText(`Dear ${MARKUP}`).waitFor();
  for (const tab of [gm, guest]) assert.equal(await tab.locator('img[src="x"]').count(), 0);
});

test("the keys alone walk, leave by an edge, and go to another map", async (t) => {
  const game = await smallGame(await install(t));
  const gm = await game.gm();
  const type = async (...keys) => {
    for (const key of keys) await (await game.rest(gm)).keyboard.press(key);
  };
  await type("d");
  await game.arrives({ x: 3, y: 2 });
  await gm.getByRole("status").getByText("The party is in Field, at 3, 2.").waitFor();

  await gm.getByRole("button", { name: "Skip to the map" }).press("Enter");
  await type("ArrowDown", "ArrowLeft", "Enter");
  await game.arrives({ x: 2, y: 3 });
  await gm.locator(".play-exits > .west").waitFor();
  await type("ArrowLeft", "ArrowLeft", "ArrowLeft");
  await gm.getByText("Press again to take this exit. Leave to Land.").waitFor();
  await type("ArrowLeft");
  await game.arrives({ node: "land", x: 1, y: 2 });
  await game.rest(gm, "land");

  await type("g");
  await gm.keyboard.type("hut\n");
  await game.rest(gm, "hut");
  await type("c");
  await game.rest(gm, "land");
  await gm.mouse.move(...(await pointOf(gm, 2, 2)));
  await gm.locator(".play-tip").getByText("Field").waitFor();
});

test("the GM makes, copies and revokes a link", async (t) => {
  const game = await smallGame(await install(t));
  const gm = await game.gm({ permissions: ["clipboard-read"] });
  await press(gm, "Invite players…");
  await gm.getByLabel("For", { exact: true }).selectOption("Bo's player");
  await gm.getByLabel("Label").fill(MARKUP);
  await press(gm, "Create link");
  await press(gm, `Copy the link for ${MARKUP}`);
  const address = new URL(await gm.evaluate(() => navigator.clipboard.readText()));
  assert.equal(address.origin, game.mw.origin);

  const bo = await game.mw.open(Object.fromEntries(new URLSearchParams(address.hash.slice(1))));
  await bo.getByRole("region", { name: "You" }).getByText("Bo", { exact: true }).waitFor();
  await press(gm, `Revoke the link for ${MARKUP}`);
  await answer(gm, "Revoke this link?", "Revoke");
  await bo.getByRole("heading", { name: "This link no longer opens" }).waitFor();
  assert.equal(await bo.locator("canvas").count(), 0);
  await gm.getByRole("listitem").getByText(MARKUP).waitFor({ state: "detached" });
});
