/* The typeface of maps. The gateway serves it to a browser that lacks it. */

const FAMILY = "Linux Libertine O";
const FACES = [
  { file: "roman", name: "Semibold", weight: "600", style: "normal" },
  { file: "italic", name: "Semibold Italic", weight: "600", style: "italic" },
  { file: "bold", name: "Bold", weight: "700", style: "normal" },
];

/** @type {Promise<unknown> | undefined} */
let loading;

/** Resolves once each face has come or failed. Text is in another serif until then, and after a failure. */
export function loadLettering() {
  return (loading ??= Promise.allSettled(
    FACES.map(async ({ file, name, weight, style }) => {
      const address = new URL(`../fonts/lettering-${file}.otf`, import.meta.url);
      const source = `local("${FAMILY} ${name}"), url("${address}")`;
      document.fonts.add(await new FontFace(FAMILY, source, { weight, style }).load());
    }),
  ));
}
