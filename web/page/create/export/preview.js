/* Shows what Export would save. Only the latest request counts. */
import { isRefusal } from "../../sync/link.js";
import { iconButton } from "../../ui/controls.js";
import { capitalize, fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { messageOf } from "../../ui/toast.js";
import { samplerOf } from "./samples.js";
/** @import { Choices, Source } from "./choices.js" */
/** @import { Write } from "./samples.js" */

/** A click enlarges the picture this many times. */
const ENLARGEMENT = 2.5;

export class ExportPreview {
  #sheet = h("div", { class: "export-sheet" });
  #caption = h("figcaption", { role: "status" });
  #page = 1;
  #pages = 1;
  #number = h("input", {
    type: "number",
    min: 1,
    "aria-label": "Page",
    onchange: () => this.#turnTo(this.#number.valueAsNumber || 1),
    // Enter would download the file.
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && (event.preventDefault(), this.#number.blur()),
  });
  #total = h("span");
  #back = iconButton("left", "Previous page", () => this.#turnTo(this.#page - 1), {
    repeats: true,
  });
  #forward = iconButton("right", "Next page", () => this.#turnTo(this.#page + 1), {
    repeats: true,
  });
  #pager = h(
    "div",
    { class: "row pager", hidden: true },
    ...[this.#back, this.#number, this.#total, this.#forward],
  );
  #running = new AbortController();
  #choices;
  #write;

  /** @param {Choices} choices @param {Source["write"]} write */
  constructor(choices, write) {
    const picture = h(
      "div",
      { class: "preview-picture" },
      this.#sheet,
      h("span", { class: "spinner" }),
    );
    this.#choices = choices;
    this.#write = write;
    this.#sheet.addEventListener("click", (event) => this.#enlarge(event));
    this.element = h("figure", { class: "preview" }, picture, this.#pager, this.#caption);
  }

  /** Drops the request under way, and marks what shows as out of date. */
  expire() {
    this.#running.abort();
    this.element.ariaBusy = "true";
  }

  /** Takes away what shows, which is of another row. */
  clear() {
    this.#page = 1;
    this.#showPages(1);
    this.#sheet.classList.remove("enlarged");
    fill(this.#sheet);
    fill(this.#caption);
  }

  async refresh() {
    this.expire();
    const { signal } = (this.#running = new AbortController());
    /** @type {string[]} */
    let warnings = [];
    /** @type {Write} */
    const write = async (job) => {
      const result = await this.#write(job, signal);
      warnings = result.warnings;
      this.#choices.matches.show(result.report?.skin);
      return result;
    };
    try {
      const job = this.#choices.job({ sample: true });
      const sample = await samplerOf(this.#choices.row)(job, write, this.#page);
      if (signal.aborted) return;
      const items = warnings.map((text) => h("li", { class: "warning" }, capitalize(text)));
      fill(this.#sheet, sample.element);
      fill(this.#caption, sample.caption, h("ul", null, items));
      this.#showPages(sample.pages ?? 1);
    } catch (error) {
      if (signal.aborted || isRefusal(error, "cancelled")) return;
      this.clear();
      const words = h("p", null, messageOf(error));
      fill(
        this.#sheet,
        h("div", { class: "preview-message", role: "alert" }, icon("warning"), words),
      );
    }
    this.element.ariaBusy = null;
  }

  /** @param {number} pages */
  #showPages(pages) {
    this.#pages = pages;
    this.#page = Math.max(1, Math.min(pages, Math.round(this.#page)));
    this.#pager.hidden = pages < 2;
    this.#number.value = String(this.#page);
    this.#total.textContent = `of ${pages}`;
    // A disabled button would lose the focus.
    this.#back.ariaDisabled = String(this.#page === 1);
    this.#forward.ariaDisabled = String(this.#page === pages);
  }

  /** @param {number} page */
  #turnTo(page) {
    const before = this.#page;
    this.#page = page;
    this.#showPages(this.#pages);
    if (this.#page !== before) this.refresh();
  }

  /** Keeps the point that was clicked where it is. @param {MouseEvent} event */
  #enlarge({ target, clientX, clientY }) {
    if (!(target instanceof Element) || !target.matches("img, canvas")) return;
    const sheet = this.#sheet;
    const before = target.getBoundingClientRect();
    sheet.style.setProperty("--enlarged", `${before.width * ENLARGEMENT}px`);
    sheet.classList.toggle("enlarged");
    const after = target.getBoundingClientRect();
    sheet.scrollBy(
      after.left + (clientX - before.left) * ENLARGEMENT - clientX,
      after.top + (clientY - before.top) * ENLARGEMENT - clientY,
    );
  }
}
