/* The Cell page: what is on the selected cell, where it leads, and what the GM knows of it. */
import { tileLabel } from "../map/tile-names.js";
import { factsAt } from "../shell/tile-traits.js";
import {
  button,
  checkbox,
  emptyState,
  field,
  iconButton,
  section,
  select,
} from "../ui/controls.js";
import { fill, h, humanize } from "../ui/dom.js";
import { cellItems, copyCells, eraseCells, openLink } from "./actions.js";
import { noteBox } from "./note.js";
import { linkChoices } from "./palette.js";
import { follow } from "./state.js";
import { openTileDialog, traitsInWords } from "./tile-facts.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Rect } from "../sync/plane.js" */
/** @import { Workbench } from "./state.js" */

/**
 * @typedef {object} Subject
 * @property {Workbench} bench
 * @property {MapNode} node
 * @property {Rect} area
 * @property {(op: string, keys: object, label: string) => unknown} apply Makes an op on its first cell.
 */

const POINTS = ["settlement", "landmark", "dungeon", "shop", "quest", "custom"];

/** @param {Subject} subject */
function stackList({ bench, node, area, apply }) {
  const { app } = bench;
  const rows = factsAt(app.catalog, node, area).map(({ layer, name, meaning, traits }) => {
    const label = tileLabel(app.catalog, name);
    const about = [
      `Layer “${layer.record.name}”`,
      meaning !== "none" && humanize(meaning).toLowerCase(),
    ]
      .filter(Boolean)
      .join(" · ");
    const define = () => openTileDialog(bench, node, name);
    const words = h(
      "div",
      { class: "chosen grow" },
      h("strong", { class: "truncate" }, label),
      h("small", { class: "truncate" }, about),
    );
    const remove = () => apply("erase", { layer: layer.id }, "erase");
    const head = h(
      "div",
      { class: "row" },
      app.view.art.swatch(name, 32),
      words,
      !app.catalog.tiles.has(name) &&
        !layer.record.meaning &&
        iconButton("edit", `Set what ${label} does`, define),
      iconButton("close", `Remove ${label}`, remove, { disabled: layer.locked }),
    );
    return h("li", null, head, h("p", { class: "tile-traits" }, traitsInWords(traits)));
  });
  return rows.length
    ? h("ul", { class: "stack" }, rows.reverse())
    : h("p", { class: "muted" }, "No tiles.");
}

/** @param {Subject} subject */
function linkField({ bench, node, area, apply }) {
  const target = node.linkAt(area);
  const title = bench.app.view.titleOf(target);
  const choices = linkChoices(bench);
  if (title && !choices.some(([id]) => id === target)) choices.unshift([target, title]);
  /** @param {string} to */
  const link = (to) =>
    apply(
      to ? "link" : "unlink",
      { ...area, to: to || undefined },
      to ? "link cells" : "unlink cells",
    );
  const control = select([["", "Nowhere"], ...choices], target, link, {
    "data-key": "link",
    "data-labelled": "",
  });
  const unmade = node.sites.has(target) && !bench.replica.nodes.has(target);
  const open =
    target && button(unmade ? "Expand" : "Open", () => openLink(bench, area), { class: "fixed" });
  return field(
    "Leads to",
    h("div", { class: "row" }, control, open),
    unmade ? "Its map is not made yet." : undefined,
  );
}

/** @param {Subject} subject */
function pointFields({ node, area, apply }) {
  const {
    poi = "",
    span = 1,
    discoverable = false,
    discovered = false,
  } = node.cells.get(`${area.x},${area.y}`) ?? {};
  const set = (/** @type {object} */ keys) => apply("cell", keys, "change a cell");
  /** @type {[string, string][]} */
  const kinds = POINTS.map((kind) => [kind, humanize(kind)]);
  /** @type {[string, string][]} */
  const spans = [...new Set([1, 2, 3, 4, span])].map((side) => [String(side), `${side}×`]);
  return [
    h(
      "div",
      { class: "columns" },
      field(
        "Point of interest",
        select([["", "None"], ...kinds], poi, (kind) => set({ poi: kind || null }), {
          "data-key": "poi",
        }),
      ),
      !node.record.projection &&
        field(
          "Span",
          select(spans, String(span), (side) => set({ span: side === "1" ? null : Number(side) }), {
            "data-key": "span",
          }),
        ),
    ),
    poi &&
      checkbox(
        "Secret until the party finds it",
        discoverable,
        (on) => set({ discoverable: on || null }),
        { "data-key": "secret" },
      ),
    poi &&
      discoverable &&
      checkbox("Found", discovered, (on) => set({ discovered: on || null }), {
        "data-key": "found",
      }),
  ];
}

/** @param {Subject} subject */
function details(subject) {
  const { bench, node, area, apply } = subject;
  const single = area.width * area.height === 1;
  const title = single
    ? `Cell ${area.x}, ${area.y}`
    : `${area.width} × ${area.height} cells at ${area.x}, ${area.y}`;
  const tools = [
    iconButton("copy", "Copy", () => copyCells(bench, area)),
    iconButton("eraser", "Erase", () => eraseCells(bench, area)),
  ];
  const reveal = (/** @type {boolean} */ on) =>
    apply(on ? "reveal" : "hide", area, on ? "reveal cells" : "hide cells");
  return [
    section([title, ...tools], single && stackList(subject)),
    h(
      "div",
      { class: "section" },
      linkField(subject),
      single && pointFields(subject),
      checkbox("Revealed to players", node.revealed.get(area.x, area.y) > 0, reveal, {
        "data-key": "revealed",
      }),
    ),
  ];
}

/** @param {Workbench} bench */
export function cellPage(bench) {
  const { app, replica, state } = bench;
  const upper = h("div");
  const actions = h("div", { class: "stack" });
  const note = noteBox(bench);
  let shown = "";
  const lower = h("div", { class: "section ruled" }, field("GM's note", note.element), actions);
  const draw = () => {
    const { node } = app;
    const area = state.selection;
    note.show(node && area && { node, x: area.x, y: area.y });
    lower.hidden = !node || !area;
    if (!node || !area) {
      shown = "";
      return fill(
        upper,
        emptyState(
          "cursor",
          h(
            "p",
            null,
            "Click a cell with the Select tool to inspect it. Shift and drag selects several.",
          ),
        ),
      );
    }
    /** @type {Subject["apply"]} */
    const apply = (op, keys, label) =>
      replica.apply([{ op, node: node.id, x: area.x, y: area.y, ...keys }], label);
    const record = { ...node.cells.get(`${area.x},${area.y}`), note: undefined };
    // Rebuilding for nothing would close an open list, or swallow a click.
    const tiles = node
      .stack(area)
      .map(({ layer, name }) => [layer.record, name, node.tiles.get(name)]);
    const facts = JSON.stringify([
      node.id,
      area,
      record,
      tiles,
      node.linkAt(area),
      node.revealed.get(area.x, area.y),
      linkChoices(bench),
    ]);
    if (facts === shown) return;
    shown = facts;
    fill(upper, details({ bench, node, area, apply }));
    fill(
      actions,
      cellItems(bench, area).map(({ label, icon, run }) =>
        button(label, run, { icon, "data-key": label }),
      ),
    );
  };
  follow(
    bench,
    ["node", "selection"],
    ["paint", "links", "cells", "revealed", "nodes", "layers", "tiles"],
    draw,
  );
  return h("div", null, upper, lower);
}
