/* The world as an ARIA tree. Below the node in view are also its sites that have no map yet. */
import { searchBox } from "../ui/controls.js";
import { count, fill, h, humanize } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { deleteNode, expandSite, openNodeMenu, renameNode } from "./actions.js";
import { follow } from "./state.js";
/** @import { NodeRecord } from "../sync/node.js" */
/** @import { Workbench } from "./state.js" */

/**
 * @typedef {object} Branch
 * @property {string} id
 * @property {string} name
 * @property {NodeRecord} [record] A site has none.
 * @property {Branch} [parent]
 * @property {Branch[]} children
 * @property {number} warnings Those below it.
 * @property {boolean} matches
 */

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

export class WorldTree {
  /** @type {Set<string>} */
  #open = new Set();
  /** The rows that show, from the top. @type {{branch: Branch, item: HTMLElement}[]} */
  #rows = [];
  #query = "";
  /** The row that Tab stops at. */
  #stop = "";
  #list = h("ul", { class: "tree", role: "tree", "aria-label": "World" });
  #nothing = h("p", { class: "empty" }, "No map has that name.");
  #bench;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.#bench = bench;
    const search = searchBox("Find a map", (text) => {
      this.#query = text;
      this.#draw();
    });
    this.element = h(
      "div",
      { class: "world" },
      search,
      h("div", { class: "tree-scroll" }, this.#list, this.#nothing),
    );
    this.#list.addEventListener("keydown", (event) => this.#key(event) && event.preventDefault());
    follow(bench, ["warnings"], ["nodes", "sites", "party"], () => this.#draw());
    follow(bench, ["node"], [], () => this.#showCurrent());
  }

  #showCurrent() {
    const { app, replica } = this.#bench;
    const trail = replica.trail(app.node?.id);
    for (const { id } of trail) this.#open.add(id);
    this.#stop = app.node?.id ?? "";
    this.#draw();
    this.#list.querySelector('[aria-selected="true"] > div')?.scrollIntoView({ block: "nearest" });
  }

  /** The roots, with only the branches that lead to a match while there is a search. */
  #grow() {
    const { app, replica, state } = this.#bench;
    /** @type {Map<string, {id: string, name: string, record?: NodeRecord}[]>} */
    const children = new Map();
    /** @param {string} parent @param {{id: string, name: string, record?: NodeRecord}} child */
    const add = (parent, child) =>
      children.get(parent)?.push(child) ?? children.set(parent, [child]);
    for (const record of replica.nodes.values())
      add(record.parent ?? "", { id: record.id, name: record.name, record });
    for (const [id, { title, archetype }] of app.node?.sites ?? [])
      if (!replica.nodes.has(id))
        add(app.node?.id ?? "", { id, name: title ?? humanize(archetype) });
    /** @param {Branch} [parent] @returns {Branch[]} */
    const below = (parent) =>
      (children.get(parent?.id ?? "") ?? [])
        .sort((a, b) => Number(!a.record) - Number(!b.record) || byName(a.name, b.name))
        .map((child) => {
          const matches = child.name.toLowerCase().includes(this.#query);
          /** @type {Branch} */
          const branch = { ...child, parent, children: [], warnings: 0, matches };
          branch.children = below(branch);
          for (const each of branch.children)
            branch.warnings += each.warnings + Number(state.warnings.has(each.id));
          return branch;
        })
        .filter((branch) => branch.matches || branch.children.length);
    return below();
  }

  #draw() {
    const focused = this.#list.contains(document.activeElement);
    const before = this.#rows.find(({ branch }) => branch.id === this.#stop)?.branch;
    this.#rows = [];
    fill(
      this.#list,
      this.#grow().map((branch) => this.#item(branch, 0)),
    );
    this.#nothing.hidden = this.#rows.length > 0;
    // The stop may have been deleted, or closed away: its nearest ancestor takes over.
    let row = this.#rowOf(this.#stop);
    for (let above = before?.parent; above && !row; above = above.parent)
      row = this.#rowOf(above.id);
    this.#moveStop(row ?? this.#rows[0], focused);
  }

  /** @param {string | undefined} id */
  #rowOf(id) {
    return this.#rows.find(({ branch }) => branch.id === id);
  }

  /** @param {{branch: Branch, item: HTMLElement} | undefined} row */
  #moveStop(row, focus = true) {
    if (!row) return;
    for (const { item } of this.#rows) item.tabIndex = item === row.item ? 0 : -1;
    this.#stop = row.branch.id;
    if (!focus) return;
    row.item.focus({ preventScroll: true });
    if (row.item.matches(":focus-visible"))
      row.item.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Branch} branch */
  #isOpen({ id, children }) {
    return children.length > 0 && (Boolean(this.#query) || this.#open.has(id));
  }

  /** @param {Branch} branch */
  #toggle({ id }) {
    if (!this.#open.delete(id)) this.#open.add(id);
    this.#draw();
  }

  /** @param {Branch} branch */
  async #choose({ id, record }) {
    const { app } = this.#bench;
    if (!record) return expandSite(this.#bench, id);
    await app.goTo(id);
    app.showPanel(undefined);
  }

  /** @param {Branch} branch @param {number} depth @returns {HTMLElement} */
  #item(branch, depth) {
    const { app, replica, state } = this.#bench;
    const { id, name, record, children } = branch;
    const open = this.#isOpen(branch);
    const warning = state.warnings.get(id)?.message;
    const hidden =
      !open && branch.warnings ? `${count(branch.warnings, "warning")} inside` : undefined;
    const party = replica.party?.node === id ? "The party is here" : undefined;
    const unmade = record ? undefined : "Not made yet; choose it to generate its map";
    const item = h("li", {
      role: "treeitem",
      "aria-label": name,
      "aria-description": [warning, hidden, party, unmade].filter(Boolean).join(". ") || undefined,
      "aria-selected": id === app.node?.id,
      "aria-expanded": children.length ? open : undefined,
      "aria-keyshortcuts": record && "Shift+F10 F2 Delete",
    });
    const row = { branch, item };
    /** @param {(event: MouseEvent) => unknown} action @returns {(event: MouseEvent) => void} */
    const only = (action) => (event) => {
      event.stopPropagation();
      event.preventDefault();
      this.#moveStop(row);
      action(event);
    };
    /** @type {HTMLElement} */
    const more = h(
      "span",
      {
        class: "more",
        title: "Actions",
        onclick: only(() => record && openNodeMenu(this.#bench, record, more)),
      },
      icon("more"),
    );
    const props = {
      "aria-hidden": true,
      class: record ? "" : "site",
      title: unmade,
      style: { "--depth": String(depth) },
    };
    // The menu waits for the release, which would otherwise dismiss it.
    const onauxclick = only(
      ({ button, x, y }) => button === 2 && record && openNodeMenu(this.#bench, record, { x, y }),
    );
    item.append(
      h(
        "div",
        {
          ...props,
          onclick: only(() => this.#choose(branch)),
          oncontextmenu: only(() => {}),
          onauxclick,
        },
        h(
          "span",
          { class: "twist", onclick: only(() => this.#toggle(branch)) },
          children.length > 0 && icon(open ? "down" : "right"),
        ),
        icon(
          !record ? "spark" : record.kind === "interior" ? "door" : branch.parent ? "map" : "globe",
        ),
        h(
          "span",
          { class: "truncate grow", title: record && name },
          name,
          this.#query &&
            branch.matches &&
            branch.parent &&
            h("small", null, `, ${branch.parent.name}`),
        ),
        party && h("span", { class: "party", title: party }, icon("flag")),
        warning && h("span", { class: "badge warning", title: warning }, icon("warning")),
        hidden && h("span", { class: "badge warning", title: hidden }, branch.warnings),
        record && more,
      ),
    );
    this.#rows.push(row);
    if (open)
      item.append(
        h(
          "ul",
          { role: "group" },
          children.map((child) => this.#item(child, depth + 1)),
        ),
      );
    return item;
  }

  /** Returns whether the key was the tree's. @param {KeyboardEvent} event */
  #key({ key, shiftKey }) {
    const index = this.#rows.findIndex(({ branch }) => branch.id === this.#stop);
    if (index < 0) return false;
    const { branch, item } = this.#rows[index];
    const { record } = branch;
    const open = this.#isOpen(branch);
    const go = (/** @type {number} */ to) => this.#moveStop(this.#rows[to]);
    const menu = () => record && openNodeMenu(this.#bench, record, item.firstElementChild);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ArrowDown: () => go(index + 1),
      ArrowUp: () => go(index - 1),
      Home: () => go(0),
      End: () => go(this.#rows.length - 1),
      ArrowRight: () => (open ? go(index + 1) : branch.children.length && this.#toggle(branch)),
      ArrowLeft: () =>
        open && !this.#query
          ? this.#toggle(branch)
          : this.#moveStop(this.#rowOf(branch.parent?.id)),
      Enter: () => this.#choose(branch),
      " ": () => this.#choose(branch),
      F2: () => record && renameNode(this.#bench, record),
      Delete: () => record && deleteNode(this.#bench, record),
      ContextMenu: menu,
      ...(shiftKey && { F10: menu }),
    };
    actions[key]?.();
    return key in actions;
  }
}
