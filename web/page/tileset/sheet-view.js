/* The sheet, and beside it the pages that say what its tiles are for. */
import { tabs } from "../ui/controls.js";
import { fill, h, shortcuts } from "../ui/dom.js";
import { animationsPage } from "./animations.js";
import { Board } from "./board.js";
import { Elements } from "./elements.js";
import { boundsOf } from "./sheet.js";
import { rolesPage } from "./slots.js";
import { spotsPage } from "./spots.js";
/** @import { Page } from "./parts.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Bench } from "./tileset.js" */
/** @import { Work } from "./work.js" */

/** @param {Bench} bench */
export function sheetView({ work, signal }) {
  const board = new Board("The sheet");
  const prompt = h("div", { class: "prompt", role: "status" });
  const elements = new Elements(work);
  /** @type {{id: string, label: string, make: (work: Work, sheet: Sheet) => Page}[]} */
  const kinds = [
    { id: "elements", label: "Elements", make: (_, sheet) => elements.page(sheet) },
    { id: "roles", label: "Roles", make: rolesPage },
    { id: "spots", label: "Spots", make: spotsPage },
    { id: "animations", label: "Animations", make: animationsPage },
  ];
  const pages = kinds.map((page) => ({ ...page, content: h("div", { class: `${page.id}-page` }) }));
  const panel = tabs(
    "Tileset",
    pages,
    (page) => page !== work.place.page && work.go({ page, item: undefined }),
  );
  const element = h(
    "div",
    { class: "tileset-view" },
    h("div", { class: "tileset-table" }, prompt, board.element),
    h("div", { class: "tileset-panel" }, panel),
  );
  /** How far each page was scrolled, with each item open. @type {Map<string, number>} */
  const scrolls = new Map();
  let shown = "";
  /** @type {Page | undefined} */
  let current;
  const highlight = () => board.highlight(current?.highlights?.() ?? []);

  function render() {
    const { sheet, place } = work;
    const chosen = pages.find(({ id }) => id === place.page);
    const scroller = chosen?.content.parentElement;
    if (!sheet || !chosen || !scroller) return;
    const focused = element.contains(document.activeElement);
    const page = (current = chosen.make(work, sheet));
    if (shown.startsWith(place.page)) scrolls.set(shown, scroller.scrollTop);
    shown = `${place.page} ${place.sheet} ${place.item}`;
    panel.show(place.page);
    // Content that lasts is left in place, with its focus and any scrolling under way.
    if (chosen.content.firstChild !== page.content)
      for (const other of pages) fill(other.content, other === chosen && page.content);
    page.shown?.();
    scroller.scrollTop = scrolls.get(shown) ?? 0;
    const said = [page.prompt].flat(2);
    fill(prompt, place.armed ? said : h("span", null, said));
    prompt.classList.toggle("armed", Boolean(place.armed));
    board.tool = {
      stroke: (from, to, manner) => page.pick(boundsOf([from, to]), manner),
      open: page.open,
      grabs: page.grabs,
      describe: (cell) =>
        [
          `Row ${cell.y}, column ${cell.x}, tile ${sheet.indexOf(cell)}`,
          ...page.namesAt(cell),
        ].join(" · "),
    };
    board.show(sheet.image, sheet.record, page.marks);
    highlight();
    if (focused && !element.contains(document.activeElement))
      (page.home ?? chosen.content.querySelector("button"))?.focus({ preventScroll: true });
  }

  /** Moves the focus to the control with a key, or else to the sheet. @param {string} [key] */
  function seek(key) {
    const control = key && panel.querySelector(`[data-key="${CSS.escape(key)}"]`);
    (control instanceof HTMLElement ? control : board.surface).focus();
  }

  /** The slot that was armed last, to which Escape leads back. @type {string | undefined} */
  let origin;
  work.on(
    "render",
    () => {
      const { armed } = work.place;
      if (armed) origin = `slot ${armed.group} ${armed.slot}`;
      render();
    },
    signal,
  );
  work.on("seek", seek, signal);
  const back = () => {
    if (current?.keys) return current.keys.cancel();
    const slot = origin;
    origin = undefined;
    work.go(slot ? {} : { item: undefined });
    if (slot) seek(slot);
  };
  const remove = () => current?.keys?.remove();
  shortcuts(
    { Escape: back, "mod+a": () => current?.keys?.all(), Delete: remove, Backspace: remove },
    signal,
  );
  elements.selection.on("change", highlight, signal);
  return { element, start: render };
}
