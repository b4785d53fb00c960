import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, pointOf, settled, useBrowser } from "./support.js";
import { smallGame } from "./table.js";

const install = useBrowser();

/** Waits until a tab's copy has Ada at a place, or with null lacks her. */
const hasAda = (tab, place) =>
  tab.waitForFunction((place) => {
    const ada = window.mapwright.replica.markers.get("ada");
    return place ? ada?.at?.node === place.node && ada.at.x === place.x : !ada;
  }, place);

test("a hidden character's own tab alone has it, and moves it", async (t) => {
  const mw = await install(t);
  const game = await smallGame(mw);
  await game.call("party.split");
  await game.call("party.teleport", { character: "ada", x: 3, y: 2 });
  const open = async (character) => {
    const { token } = await game.call("access.create", { role: "player", character });
    const tab = await mw.open({ token }, PHONE);
    await settled(tab);
    return tab;
  };
  const [ada, bo] = await Promise.all([open("ada"), open("bo")]);
  await hasAda(bo, { node: "field", x: 3 });

  await game.apply({ op: "marker.set", id: "ada", hidden: true });
  await hasAda(bo, null);
  await hasAda(ada, { node: "field", x: 3 });
  await ada.reload();
  await ada.getByText("Tap the map to walk").waitFor();
  await settled(ada);
  await ada.touchscreen.tap(...(await pointOf(ada, 4, 3)));
  await hasAda(ada, { node: "field", x: 4 });

  await game.call("party.teleport", {
    character: "ada",
    node: "hut",
    x: 1,
    y: 1,
    answers: { lock: "open" },
  });
  await ada.waitForFunction(() => window.mapwright.view.node?.id === "hut");
  assert.equal(await bo.evaluate(() => window.mapwright.replica.nodes.has("hut")), false);

  await game.apply({ op: "marker.set", id: "ada", hidden: false });
  await hasAda(bo, { node: "hut", x: 1 });
  await ada.waitForFunction(
    () => window.mapwright.replica.markers.get("ada")?.hidden === undefined,
  );
  await hasAda(ada, { node: "hut", x: 1 });
});
