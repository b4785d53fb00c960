import assert from "node:assert/strict";
import { test } from "node:test";
import { press } from "./maps.js";
import { fieldAndCave, noteBox, notesOf, setMode, writeNote } from "./notes.js";
import { Relay } from "./relay.js";
import { clickCell, settled, until, useBrowser } from "./support.js";

const install = useBrowser();

async function table(t) {
  const mw = await install(t);
  const relay = await Relay.start(t, mw);
  const campaign = await mw.campaign("Table", { ops: fieldAndCave() });
  const tab = await mw.open();
  await settled(tab);
  const revision = async () => (await mw.call("campaign.get", { campaign })).revision;
  return { mw, relay, campaign, tab, revision, notes: () => notesOf(mw, campaign) };
}

/** How many entries the browser holds, of all tokens. */
const stored = (tab) =>
  tab.evaluate(async () => {
    const done = (request) => new Promise((end) => (request.onsuccess = () => end(request.result)));
    const database = await done(indexedDB.open("mapwright-outbox"));
    return done(database.transaction("entries").objectStore("entries").count());
  });

test("waiting edits and a half-typed note outlast a reload, and apply once, in order", async (t) => {
  const { mw, relay, campaign, tab, revision, notes } = await table(t);
  const first = await revision();

  // The daemon gets this one, but its answer is lost.
  relay.latest.down.stalled = true;
  await writeNote(tab, 2, 2, "unanswered");
  await until(async () => (await notes())["2,2"]);
  relay.drop();
  await writeNote(tab, 3, 3, "first");
  await writeNote(tab, 4, 4, "elsewhere");
  assert.equal(await (await noteBox(tab, 3, 3)).inputValue(), "first");
  await writeNote(tab, 3, 3, "second");
  await tab.evaluate(() => {
    const { replica } = window.mapwright;
    const set = (i) => ({ op: "data.set", namespace: "t", key: `${i}`, value: "x".repeat(8e5) });
    replica.apply([...Array(8).keys()].map(set));
  });
  await tab.getByText("5 edits will be sent").waitFor();
  await (await noteBox(tab, 5, 5)).fill("still typing");
  await until(async () => (await stored(tab)) === 6);
  await tab.reload();
  await tab.getByText("What you have not saved is kept").waitFor();
  relay.mend();

  await tab.getByText("Saved 6 edits that had been waiting").waitFor();
  const expected = { "2,2": "unanswered", "3,3": "second", "4,4": "elsewhere" };
  assert.deepEqual(await notes(), { ...expected, "5,5": "still typing" });
  assert.match(JSON.stringify(await mw.call("data.get", { campaign, namespace: "t" })), /"7"/);
  assert.equal(await revision(), first + 6);
  assert.equal(await stored(tab), 0);

  await settled(tab);
  await press(tab, "Undo");
  await tab.getByText("Undid: write a note").waitFor();
  assert.deepEqual(await notes(), expected);

  // The daemon cannot parse this, so its refusal names no request. It must not wait for ever.
  await (
    await noteBox(tab, 6, 6)
  ).evaluate((box) => {
    box.value = "a\0b";
    for (const type of ["input", "blur"]) box.dispatchEvent(new Event(type));
  });
  await tab.getByRole("dialog").getByText("A text holds the NUL character").waitFor();
});

test("a closed tab's edits go from the GM's next tab, and a refused text is shown", async (t) => {
  const { mw, relay, campaign, tab, notes } = await table(t);
  const { token } = await mw.call("access.create", { role: "spectator", campaign });
  relay.drop();
  await writeNote(tab, 2, 2, "SECRET kept");
  await (await noteBox(tab, 14, 2)).fill("SECRET <b>refused</b>");
  await until(async () => (await stored(tab)) === 2);
  await tab.close();
  const ops = [{ op: "resize", node: "field", width: 13, height: 12 }];
  await mw.call("campaign.apply", { campaign, ops });
  relay.mend();

  const player = await mw.openBeside(tab, { token });
  await settled(player);
  assert.deepEqual(await player.evaluate(() => window.mapwright.link.outbox.abandoned()), []);
  assert.deepEqual(await notes(), {});

  const next = await mw.openBeside(tab);
  const dialog = next.getByRole("dialog", { name: "This could not be saved" });
  const refused = () => dialog.getByLabel("Note on cell 14, 2").inputValue();
  assert.equal(await refused(), "SECRET <b>refused</b>");
  assert.deepEqual(await notes(), { "2,2": "SECRET kept" });
  await next.reload();
  assert.equal(await refused(), "SECRET <b>refused</b>");
  await press(dialog, "Discard");
  await until(async () => (await stored(next)) === 0);
  assert.doesNotMatch((await player.content()) + player.received, /SECRET/);
});

test("a duplicated tab has its own undo, and leaves the other's waiting edits", async (t) => {
  const { mw, relay, tab, notes } = await table(t);
  await writeNote(tab, 2, 2, "saved");
  await until(async () => (await notes())["2,2"]);
  // Stalled any sooner, the tab could wait for a drawing until it gave the socket up.
  const box = await noteBox(tab, 3, 3);
  await box.fill("waiting");
  const { up } = relay.latest;
  up.stalled = true;
  await box.blur();

  const copy = await mw.duplicate(tab);
  await settled(copy);
  assert.deepEqual(await copy.evaluate(() => window.mapwright.link.outbox.abandoned()), []);
  await press(copy, "Undo");
  await copy.getByText("Nothing to undo").waitFor();
  assert.deepEqual(await notes(), { "2,2": "saved" });

  up.resume();
  await writeNote(copy, 4, 4, "the copy's");
  await until(async () => Object.keys(await notes()).length === 3);
  for (const each of [tab, copy]) {
    await each.reload();
    await settled(each);
    await press(each, "Undo");
    await each.getByText("Undid: write a note").waitFor();
  }
  assert.deepEqual(await notes(), { "2,2": "saved" });
});

test("a marker's form opens again after a reload, and a stale move is not made", async (t) => {
  const { mw, relay, campaign, tab } = await table(t);
  const state = () => mw.call("campaign.get", { campaign });
  await setMode(tab, "Play");
  relay.drop();
  await clickCell(tab, 4, 4);
  await press(tab, "Add a handout");
  await tab.getByLabel("Name").fill("Letter");
  await tab.getByLabel("Text").fill("Dear Ada, I");
  await tab.getByLabel("GM's note").fill("A forgery");
  await until(async () => (await stored(tab)) === 2);
  await tab.clock.setSystemTime(Date.now() + 120_000);
  await tab.reload();
  relay.mend();

  await tab.getByText("A move waited over a minute to be sent, and was not made").waitFor();
  assert.equal(await tab.getByLabel("Text").inputValue(), "Dear Ada, I");
  assert.deepEqual((await state()).party, { node: "field", x: 1, y: 1 });
  assert.deepEqual((await state()).markers, []);

  // Once it is saved it is a waiting edit, and a fresh move is made.
  relay.drop();
  await press(tab.getByRole("dialog"), "Add");
  await press(tab.getByRole("dialog"), "Cancel");
  await clickCell(tab, 3, 1);
  await tab.getByText("2 edits will be sent").waitFor();
  await tab.reload();
  relay.mend();
  await tab.getByText("Saved 2 edits that had been waiting").waitFor();
  const { markers, party } = await state();
  const told = markers.map(({ name, text, note, hidden }) => [name, text, note, hidden]);
  assert.deepEqual(told, [["Letter", "Dear Ada, I", "A forgery", true]]);
  assert.deepEqual(party, { node: "field", x: 3, y: 1 });
  assert.equal(await stored(tab), 0);
});

test("two tabs that edit one text keep both, also across a reload", async (t) => {
  const { mw, relay, campaign, tab, notes } = await table(t);
  const other = await mw.open();
  const box = await noteBox(tab, 2, 2);
  await box.fill("mine");
  await writeNote(other, 2, 2, "theirs");
  await until(async () => (await notes())["2,2"]);
  await box.blur();
  await tab.getByText('The note of cell 2,2 of "Field" was also changed elsewhere').waitFor();
  await until(async () => (await box.inputValue()) === "theirs\n\nmine");
  await box.fill("tidied");
  await box.blur();
  await until(async () => (await notes())["2,2"] === "tidied");

  const set = (fields) =>
    mw.call("campaign.apply", { campaign, ops: [{ op: "marker.set", id: "m", ...fields }] });
  await set({ kind: "handout", name: "Letter", text: "Dear Ada", note: "old" });
  await setMode(tab, "Play");
  await tab.getByRole("button", { name: /^Letter/ }).click();
  await tab.getByLabel("Text").fill("Dear Bo");
  relay.drop();
  await press(tab.getByRole("dialog"), "Save");
  await tab.reload();
  await set({ text: "Dear Cy", note: "new" });
  relay.mend();
  await tab.getByText('The text of "Letter" was also changed elsewhere').waitFor();
  const [{ text, note }] = (await mw.call("campaign.get", { campaign })).markers;
  assert.deepEqual([text, note], ["Dear Cy\n\nDear Bo", "new"]);
});
