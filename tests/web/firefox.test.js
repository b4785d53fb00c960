/* The main screens in Firefox. */
import assert from "node:assert/strict";
import { test } from "node:test";
// An older Playwright: later ones need a BiDi command that Firefox ESR does not have.
import { firefox } from "playwright-for-firefox";
import { drawn, hamletKit } from "./kits.js";
import { chooseTile, colorAt, daemonCells, finish, press, stroke } from "./maps.js";
import { fieldAndCave, notesOf, setMode, writeNote } from "./notes.js";
import { Relay } from "./relay.js";
import { findProgram, settled, until, useBrowser } from "./support.js";
import { Game } from "./table.js";

const install = useBrowser(() =>
  firefox.launch({
    channel: "moz-firefox",
    executablePath: findProgram("firefox-esr", "firefox"),
    firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
  }),
);

async function checkFits(tab, name) {
  const overflow = await tab.evaluate(() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - innerHeight];
  });
  assert.deepEqual(overflow, [0, 0], name);
}

test("the main screens work in Firefox", async (t) => {
  const mw = await install(t);
  const relay = await Relay.start(t, mw);
  const tab = await mw.open();
  const describe = tab.getByRole("button", { name: /Describe a map/ });
  await describe.waitFor();
  await checkFits(tab, "welcome");
  await describe.click();
  await tab.getByLabel("Description").fill("a crypt with a vault");
  await tab.getByAltText("Preview of the map").waitFor();
  await checkFits(tab, "generate");
  await finish(tab, "Generate");
  await checkFits(tab, "build");

  const game = new Game(mw, await mw.campaign("Table", { ops: fieldAndCave() }));
  await tab.getByTitle("Campaigns").click();
  await tab.getByRole("menu").getByText("Table").click();
  await tab.getByRole("navigation").getByText("Field").waitFor();
  await chooseTile(tab, "Deep water");
  await stroke(tab, [2, 8], [8, 8]);
  await until(async () => /^deep-water/.test((await daemonCells(mw, game.campaign))["5,8"]));
  const { red, blue } = await colorAt(tab, 5, 8);
  assert.ok(blue > red, "the canvas shows the water");

  relay.drop();
  await writeNote(tab, 3, 3, "typed offline");
  await tab.getByText("1 edit will be sent").waitFor();
  await checkFits(tab, "offline");
  await tab.evaluate(() => void setTimeout(() => location.reload()));
  await tab.getByText("Waiting for Mapwright").waitFor();
  relay.mend();
  await tab.getByText("Saved 1 edit that had been waiting").waitFor();
  assert.deepEqual(await notesOf(mw, game.campaign), { "3,3": "typed offline" });
  await settled(tab);
  await press(tab, "Undo");
  await tab.getByText("Undid: write a note").waitFor();

  await setMode(tab, "Play");
  const player = await game.guest(undefined, { viewport: { width: 390, height: 780 } });
  await game.click(tab, { x: 3, y: 1 });
  await game.arrives({ x: 3, y: 1 });
  await player.waitForFunction(() => window.mapwright.replica.party.x === 3);
  await checkFits(tab, "play");
  await checkFits(player, "player");

  await hamletKit(mw);
  await tab.getByRole("radio", { name: "Tileset" }).click();
  await tab.getByRole("grid", { name: "Elements" }).getByRole("row").first().click();
  await checkFits(tab, "sheet");
  await tab.getByRole("radio", { name: "Map" }).click();
  assert.ok((await drawn(tab)).count > 0);
  await checkFits(tab, "kit-map");
  await tab.evaluate(() => history.back());
  await game.rest(tab, "field");
});
