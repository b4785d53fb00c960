import assert from "node:assert/strict";
import { test } from "node:test";
import { field, press } from "./maps.js";
import { fieldAndCave, noteBox, setMode } from "./notes.js";
import { settled, until, useBrowser } from "./support.js";
import { Game } from "./table.js";

const install = useBrowser();

const titled = (tab, title) => until(async () => (await tab.title()) === `${title} · Mapwright`);
const entries = (tab) => tab.evaluate(() => history.length);
const pickMap = (tab, name) => tab.getByRole("tree").getByText(name, { exact: true }).click();

test("Back and Forward retrace the user's own moves", async (t) => {
  const mw = await install(t);
  const game = new Game(mw, await mw.campaign("Vale", { ops: fieldAndCave() }));
  const other = await mw.campaign("Moor", { ops: field("Heath") });
  const tab = await mw.open({ campaign: game.campaign });
  const go = async (way, title, mode) => {
    await tab[way]();
    await titled(tab, title);
    await tab.locator(`.app[data-mode=${mode}]`).waitFor();
    await settled(tab);
    assert.doesNotMatch(tab.url(), /token/);
  };
  await titled(tab, "Field · Vale");
  const first = await entries(tab);
  await pickMap(tab, "Cave");
  await titled(tab, "Cave · Vale");
  await setMode(tab, "Play");
  await tab.evaluate((id) => window.mapwright.openCampaign(id), other);
  await titled(tab, "Heath · Moor");
  assert.equal(await entries(tab), first + 3);

  await go("goBack", "Cave · Vale", "play");
  await go("goBack", "Cave · Vale", "build");
  await go("goBack", "Field · Vale", "build");
  await go("goForward", "Cave · Vale", "build");
  await tab.reload();
  await go("goForward", "Cave · Vale", "play");

  await mw.call("campaign.delete", { campaign: other });
  await tab.goForward();
  await tab.getByText("“Moor” is no longer there").waitFor();
  await titled(tab, "Cave · Vale");

  // Following somebody else's move, or a new name, makes no entry.
  await press(tab, "Back to the party");
  await titled(tab, "Field · Vale");
  const before = await entries(tab);
  await game.call("party.teleport", { node: "cave" });
  await titled(tab, "Cave · Vale");
  await game.apply({ op: "node.rename", node: "cave", name: "Grotto" });
  await titled(tab, "Grotto · Vale");
  assert.equal(await entries(tab), before);

  await press(tab.getByRole("navigation"), "Field");
  await titled(tab, "Field · Vale");
  await game.apply({ op: "node.delete", node: "cave" });
  await game.rest(tab);
  await go("goBack", "Field · Vale", "play");
  await tab.getByText("“Grotto” is no longer there").waitFor();
});

test("a map or campaign that is deleted elsewhere is named and left, and no id shows", async (t) => {
  const mw = await install(t);
  const ada = { op: "marker.set", id: "m1a2b3c", kind: "character", name: "Ada" };
  const split = { op: "campaign.update", splitParty: true };
  const game = new Game(
    mw,
    await mw.campaign("Salt Vale", { ops: [...fieldAndCave(), ada, split] }),
  );
  const other = await mw.campaign("Moor", { ops: field("Heath") });
  await game.call("party.teleport", { node: "cave" });
  const tab = await mw.open({ campaign: game.campaign, node: "cave" });
  const player = await game.guest(ada.id);
  const deleteCave = () => game.apply({ op: "node.delete", node: "cave" });

  await (await noteBox(tab, 2, 2)).fill("half a thought");
  const { revision } = await deleteCave();
  await tab.getByText("“Cave” was deleted").waitFor();
  await player.getByText("“Cave” is no longer on your map").waitFor();
  for (const each of [tab, player]) await titled(each, "Field · Salt Vale");
  await tab.getByText("That map is no longer there").waitFor();
  assert.equal(await tab.getByLabel("Note on cell 2, 2").inputValue(), "half a thought");
  await press(tab, "Discard");

  await game.call("campaign.undo", { revision });
  await pickMap(tab, "Cave");
  await titled(tab, "Cave · Salt Vale");
  await tab.getByRole("treeitem", { name: "Cave" }).press("Shift+F10");
  await tab.getByRole("menuitem", { name: "Rename" }).click();
  await tab.getByRole("dialog").waitFor();
  await deleteCave();
  await tab.getByRole("dialog").waitFor({ state: "detached" });

  await setMode(tab, "Play");
  await tab.getByRole("button", { name: /^Ada/ }).click();
  await game.click(tab, { x: 5, y: 5 });
  await game.arrives({ x: 5, y: 5 }, ada.id);
  await press(tab, "Undo");
  await tab.getByText("Undid: move Ada").waitFor();
  await game.apply({ op: "marker.remove", id: ada.id });
  await game.rest(tab);
  await tab.getByRole("button", { name: /Who is here/ }).click();
  assert.doesNotMatch(await tab.locator("body").innerText(), /m1a2b3c|browser-|salt-vale/);
  await tab.keyboard.press("Escape");

  await press(tab, "Invite players…");
  await tab.getByRole("dialog").waitFor();
  await mw.call("campaign.delete", { campaign: game.campaign });
  await tab.getByText("The campaign “Salt Vale” was deleted").waitFor();
  await titled(tab, "Heath · Moor");
  assert.equal(await tab.getByRole("dialog").count(), 0);
  await player.getByRole("heading", { name: "This link no longer opens “Salt Vale”" }).waitFor();
  assert.doesNotMatch(player.received.join(), /Moor/);
  await mw.call("campaign.delete", { campaign: other });
  await tab.getByRole("heading", { name: "Where does your story begin?" }).waitFor();
});
