/* Has the daemon write a sample of what Export would save, and turns that into something to look at. */
import { count, h } from "../../ui/dom.js";
import { decode } from "../../ui/files.js";
import { readKey } from "../key-view.js";
import { drawScene, readFoundry, readUniversal, sceneLegend } from "./scene.js";
/** @import { Child } from "../../ui/dom.js" */
/** @import { MadeFile } from "../../ui/files.js" */
/** @import { Row } from "./rows.js" */

/**
 * @typedef {{outputs: {options?: object}[]} & Record<string, unknown>} Job
 * @typedef {(job: Job) => Promise<{files: MadeFile[], report?: any}>} Write
 * @typedef {{element: HTMLElement, caption: Child, pages?: number}} Sample
 * @typedef {(job: Job, write: Write, page: number) => Promise<Sample>} Sampler
 */

const PAGE_PIXELS = 1300;
const MOST_LETTERS = 200_000;
const MOST_FILES_NAMED = 4;

/** @param {MadeFile} file */
const textOf = ({ bytes }) => new TextDecoder().decode(bytes);

/** @param {MadeFile[]} files */
function sizeInWords(files) {
  const kilobytes = files.reduce((sum, { bytes }) => sum + bytes.length, 0) / 1000;
  return kilobytes < 1000 ? `${Math.ceil(kilobytes)} kB` : `${(kilobytes / 1000).toFixed(1)} MB`;
}

/** @param {Child[]} parts */
const facts = (...parts) => h("strong", null, parts.filter(Boolean).join(" · "));

/** @param {MadeFile} file @param {string} alt */
async function imageOf({ bytes }, alt, type = "image/png") {
  const image = h("img", { alt, src: URL.createObjectURL(new Blob([bytes], { type })) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}

/** @type {Sampler} */
async function samplePage(job, write, page) {
  const [output] = job.outputs;
  const options = { ...output.options, preview: page, previewWidth: PAGE_PIXELS };
  const { files, report } = await write({ ...job, outputs: [{ ...output, options }] });
  const { pages } = report;
  const element = await imageOf(files[0], `Page ${Math.min(page, pages)}`);
  const mat = "layout" in options && options.layout === "mat";
  const advice =
    mat && h("p", null, "Print at 100%, not “fit to page”, so that a cell is an inch.");
  element.classList.add("paper");
  return { element, pages, caption: [facts(count(pages, "page")), advice] };
}

/** @param {string} type @returns {Sampler} */
const samplePicture = (type) => async (job, write) => {
  const { files } = await write(job);
  const element = await imageOf(files[0], "Preview of the picture", type);
  const pixels = `${element.naturalWidth} × ${element.naturalHeight} pixels`;
  return { element, caption: facts(pixels, sizeInWords(files)) };
};

/** @type {Sampler} */
async function sampleKey(job, write) {
  const { files } = await write(job);
  const { title, elements } = readKey(textOf(files[0]).slice(0, MOST_LETTERS));
  const props = { class: "preview-key", "aria-label": "Key", tabIndex: 0 };
  const element = h("article", props, h("h3", null, title), elements);
  return { element, caption: facts(sizeInWords(files)) };
}

/** @type {Sampler} */
async function sampleText(job, write) {
  const { files } = await write(job);
  const text = textOf(files[0]).slice(0, MOST_LETTERS);
  const element = h("pre", { class: "preview-key code", tabIndex: 0 }, text);
  return { element, caption: facts(sizeInWords(files)) };
}

/** @param {import("./scene.js").Scene} scene @param {MadeFile["bytes"]} picture @param {MadeFile[]} files @param {HTMLElement} [steps] */
async function sampleScene(scene, picture, files, steps) {
  const element = await drawScene(scene, picture);
  Object.assign(element, {
    role: "img",
    ariaLabel: "The picture, with its walls, doors and lights",
  });
  const cells = `${Math.round(scene.width)} × ${Math.round(scene.height)} cells`;
  const size = facts(`${cells} of ${scene.side} pixels`, sizeInWords(files));
  return { element, caption: [size, sceneLegend(scene), steps] };
}

/** @type {Sampler} */
async function sampleUniversal(job, write) {
  const { files } = await write(job);
  const file = JSON.parse(textOf(files[0]));
  return sampleScene(readUniversal(file), decode(file.image), files);
}

/** @type {Sampler} */
async function sampleFoundry(job, write) {
  const { files } = await write(job);
  const [scene, picture] = /\.json$/.test(files[0].path) ? files : files.toReversed();
  const file = JSON.parse(textOf(scene));
  const folder = decodeURIComponent(file.background.src).replace(/[^/]*$/, "");
  const code = (/** @type {string} */ text) => h("code", null, text);
  const steps = h(
    "ol",
    { class: "steps", "aria-label": "To load it" },
    h(
      "li",
      null,
      "Unzip, and put ",
      code(picture.path),
      " in Foundry's ",
      code(`Data/${folder}`),
      " folder",
    ),
    h(
      "li",
      null,
      ["Create a scene, right-click it, choose ", h("b", null, "Import Data"), " and pick "],
      code(scene.path),
    ),
  );
  return sampleScene(readFoundry(file), picture.bytes, files, steps);
}

/** A file that cannot be shown: its map, and the names of what comes with it. @type {Sampler} */
async function sampleMap(job, write) {
  const outputs = [...job.outputs, { format: "png", alone: true }];
  const { files } = await write({ ...job, outputs: /** @type {Job["outputs"]} */ (outputs) });
  const saved = files.filter(({ path }) => path);
  const element = await imageOf(files.find(({ path }) => !path) ?? files[0], "Preview of the map");
  const names = saved.slice(0, MOST_FILES_NAMED).map(({ path }) => path);
  const more = saved.length > names.length && `${saved.length - names.length} more`;
  return {
    element,
    caption: facts([...names, more].filter(Boolean).join(", "), sizeInWords(saved)),
  };
}

/** By plugin, or else by extension. */
const SAMPLERS = new Map([
  ["pdf", samplePage],
  ["key", sampleKey],
  ["uvtt", sampleUniversal],
  ["foundry", sampleFoundry],
  [".png", samplePicture("image/png")],
  [".svg", samplePicture("image/svg+xml")],
  [".txt", sampleText],
]);

/** @param {Row} row */
export const samplerOf = ({ plugin, extension }) =>
  SAMPLERS.get(plugin.id) ?? SAMPLERS.get(`.${extension}`) ?? sampleMap;
