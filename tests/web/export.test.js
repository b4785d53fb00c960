import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { keyedCrypt } from "./key.js";
import { finish, press } from "./maps.js";
import { useBrowser } from "./support.js";

const install = useBrowser();

test("Export previews what it saves, for the GM and for players, and remembers the choices", async (t) => {
  const mw = await install(t);
  await mw.campaign("Table", { ops: keyedCrypt() });
  const tab = await mw.open({}, { locale: "en-US" });
  const preview = tab.locator(".export .preview:not([aria-busy])");
  const choose = (name) => tab.getByRole("radio", { name }).click();
  const save = async () => {
    const [download] = await Promise.all([tab.waitForEvent("download"), finish(tab, "Download")]);
    return { name: download.suggestedFilename(), path: await download.path() };
  };

  await press(tab, "Export…");
  await choose(/^Universal VTT/);
  await tab.getByLabel("Pixels to a cell").fill("20");
  await preview.getByText("22 × 14 cells of 20 pixels").waitFor();
  const legend = await preview.getByRole("listitem").allTextContents();
  const file = JSON.parse(readFileSync((await save()).path));
  assert.ok(
    legend.includes(`${file.line_of_sight.length} walls`) && legend.includes("1 door"),
    legend,
  );

  await press(tab, "Export…");
  assert.equal(await tab.getByLabel("Pixels to a cell").inputValue(), "20");
  await choose(/^Key as text/);
  await preview.getByText("The third urn holds").waitFor();
  await choose("Players' handout");
  await choose(/^Battle mat/);
  assert.equal(await tab.getByLabel("Paper", { exact: true }).inputValue(), "letter");
  await tab.getByLabel("Paper", { exact: true }).selectOption("a3");
  await press(preview, "Next page");
  await preview.getByAltText("Page 2").waitFor();
  const pages = parseInt(await preview.locator("strong").textContent());
  const mat = await save();
  assert.equal(mat.name, "the-drowned-crypt-mat-handout.pdf");
  const facts = execFileSync("pdfinfo", [mat.path], { encoding: "utf8" });
  assert.match(facts, new RegExp(`Pages: +${pages}\\n.*\\(A3\\)`, "s"));
});

test("Export offers a world as a hex map, with the size and tops that are chosen", async (t) => {
  const mw = await install(t);
  await mw.campaign("Table", { archetype: "world", size: "small" });
  const tab = await mw.open();

  await press(tab, "Export…");
  await tab.getByRole("radio", { name: /^Hex map for Tiled/ }).click();
  await tab.getByLabel("Across a hex").fill("36 mi");
  await tab.getByRole("radio", { name: "Pointy" }).click();
  const [download] = await Promise.all([tab.waitForEvent("download"), finish(tab, "Download")]);
  // The ZIP stores its files as they are.
  const map = readFileSync(await download.path(), "latin1");
  assert.match(map, /orientation="hexagonal"/);
  assert.match(map, /staggeraxis="y"/);
  assert.match(map, /36 mi/);
});
