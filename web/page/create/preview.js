/* The picture and the key of what a generator would make. Only the latest request counts. */
import { isRefusal } from "../sync/link.js";
import { segmented } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { checkUpload, decode } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { messageOf } from "../ui/toast.js";
import { readKey } from "./key-view.js";
/** @import { App } from "../shell/app.js" */

/**
 * What was made of a description.
 * @param {{met: string[], unused: string[], unmet: string[], added: string[]}} report
 */
function readingOf({ met, unused, unmet, added }) {
  /** @param {string} heading @param {string[]} list */
  const line = (heading, list) =>
    list.length ? [`${heading}: ${list.map((words) => `“${words}”`).join(", ")}`] : [];
  return {
    summary: [...line("Met", met), ...(added.length ? [`Added: ${added.join("; ")}`] : [])],
    misses: [...unmet.map((why) => `Not met: ${why}`), ...line("Not used", unused)],
  };
}

/** The line that names a flag is for the terminal. @param {string} line */
const isForEditor = (line) => !line.includes("--match");

export class Preview {
  #image = h("img", { alt: "Preview of the map", hidden: true });
  #message = h("div", { class: "preview-message", role: "status" });
  #caption = h("figcaption");
  #key = h("article", { class: "preview-key", "aria-label": "Key", tabIndex: 0, hidden: true });
  #pages = segmented(
    "Preview",
    [
      { value: "map", label: "Map" },
      { value: "key", label: "Key" },
    ],
    "map",
    (page) => this.#turnTo(page),
  );
  #title = h("h3", { class: "truncate grow" });
  #head = h("header", { class: "row", hidden: true }, this.#title, this.#pages);
  #running = new AbortController();
  #app;
  #onReport;

  /** @param {App} app @param {(report: any) => void} [onReport] */
  constructor(app, onReport) {
    const picture = h(
      "div",
      { class: "preview-picture" },
      this.#image,
      this.#key,
      this.#message,
      h("span", { class: "spinner" }),
    );
    this.#app = app;
    this.#onReport = onReport;
    this.element = h("figure", { class: "preview" }, this.#head, picture, this.#caption);
  }

  /** @param {string} page */
  #turnTo(page) {
    this.#pages.set(page);
    this.#key.hidden = page !== "key";
  }

  /** @param {Record<string, any>} params Those of `node.generate`. */
  async show({ skin, match, ...params }) {
    const { link, replica } = this.#app;
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    const outputs = [{ format: "png", alone: true }, { format: "key" }];
    const job = { ...params, depth: 0, outputs, outputOptions: skin && { skin, match } };
    this.element.ariaBusy = "true";
    try {
      checkUpload(params.files ?? []);
      this.#present(
        await (replica
          ? replica.call("node.preview", job, { signal })
          : link.call("map.generate", { ...job, name: undefined }, { signal })),
      );
    } catch (error) {
      if (!isRefusal(error, "cancelled")) this.say("warning", messageOf(error));
    }
  }

  /** Shows words in place of a picture. @param {string} name An icon. @param {string} text */
  say(name, text) {
    this.stop();
    this.#image.hidden = this.#head.hidden = true;
    this.#turnTo("map");
    fill(this.#message, icon(name), h("p", null, text));
    fill(this.#caption);
  }

  stop() {
    this.#running.abort();
    this.element.ariaBusy = null;
    URL.revokeObjectURL(this.#image.src);
  }

  /** @param {any} result */
  #present({ files, maps: [map], summary = [], warnings, report = {} }) {
    /** @param {string} kind @returns {(line: string) => HTMLElement} */
    const item = (kind) => (line) => h("li", { class: kind }, line);
    this.stop();
    this.#image.src = URL.createObjectURL(new Blob([decode(files[0].data)], { type: "image/png" }));
    this.#image.hidden = this.#head.hidden = false;
    const key = readKey(new TextDecoder().decode(decode(files[1].data)));
    this.#title.textContent = key.title;
    this.#pages.hidden = !key.hasEntries;
    if (!key.hasEntries) this.#turnTo("map");
    fill(this.#key, key.elements);
    fill(this.#message);
    this.#onReport?.(report);
    const told = report.understood ? readingOf(report) : { summary, misses: [] };
    const misses = [...told.misses, ...warnings].map(item("warning"));
    const lines = h("ul", null, misses, told.summary.filter(isForEditor).map(item("")));
    const story = key.story && h("p", { class: "preview-story" }, key.story);
    fill(this.#caption, story, h("strong", null, `${map.width} × ${map.height} cells`), lines);
  }
}
