import assert from "node:assert/strict";
import { test } from "node:test";
import { settled, useBrowser } from "./support.js";

const install = useBrowser();

test("the editor letters a world in the gateway's typeface, with a true scale bar", async (t) => {
  const mw = await install(t);
  await mw.campaign("Table", { archetype: "world", size: "small" });
  const tab = await mw.open();
  await settled(tab);
  const faces = await tab.evaluate(async () => {
    // The page prefers an installed typeface. A phone gets these files.
    for (const file of ["roman", "italic", "bold"])
      await new FontFace(file, `url(/fonts/lettering-${file}.otf)`).load();
    return [...document.fonts].map(({ weight, style, status }) => `${weight} ${style} ${status}`);
  });
  assert.deepEqual(faces.sort(), ["600 italic loaded", "600 normal loaded", "700 normal loaded"]);

  const bar = tab.locator(".scale-bar .bar");
  for (const factor of [1, 0.3]) {
    const scale = await tab.evaluate((factor) => {
      window.mapwright.view.zoomBy(factor);
      return window.mapwright.view.scale;
    }, factor);
    const [, miles] = (await bar.textContent()).match(/^([125]0*) mi$/);
    assert.ok(Math.abs((await bar.boundingBox()).width - (miles / 12) * scale) < 0.1);
  }
});
