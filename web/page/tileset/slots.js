/* Gives tiles their roles: choose a slot, then a tile. The Roles page, and each spot's. */
import { button } from "../ui/controls.js";
import { arrowKeys, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { MAP_ROLES } from "./roles.js";
import { cellsIn } from "./sheet.js";
/** @import { Rect } from "../sync/plane.js" */
/** @import { Page } from "./parts.js" */
/** @import { Group, Slot } from "./roles.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Work } from "./work.js" */

/** @param {Group} group @param {Slot} [slot] */
const nameOf = ({ title }, slot) => (slot?.label ? `${title}, ${slot.label}` : title);

/** @param {Group} group */
const slotsOf = ({ rows = [] }) => rows.flat();

/** @implements {Page} */
export class Slots {
  #work;
  #sheet;
  #owner;
  #groups;
  /** The group that the next tile goes to. */
  #armed;

  /** @param {Work} work @param {Sheet} sheet @param {Record<string, any>} owner @param {Group[]} groups */
  constructor(work, sheet, owner, groups) {
    this.#work = work;
    this.#sheet = sheet;
    this.#owner = owner;
    this.#groups = groups.filter(({ when }) => !when || when.some((flag) => owner[flag]));
    this.#armed = this.#groups.find(({ title }) => title === work.place.armed?.group);
  }

  get content() {
    return this.#groups.map((group) => {
      const columns = group.rows?.[0].length;
      const tiles = h(
        "div",
        { class: group.list ? "slots list" : "slots", style: { "--columns": String(columns) } },
        group.list ? this.#listButtons(group) : this.#slotButtons(group),
      );
      arrowKeys(tiles, "button");
      const words = h("div", null, h("h3", null, group.title), h("small", null, group.hint));
      return h("div", { class: "role", role: "group", "aria-label": group.title }, words, tiles);
    });
  }

  get marks() {
    /** @param {Group[]} groups */
    const cells = (groups) =>
      groups.flatMap((group) => this.#uses(group)).map(({ tile }) => this.#sheet.cellOf(tile));
    return [
      { kind: "taken", cells: cells(this.#groups) },
      { kind: "tint chosen", cells: cells(this.#armed ? [this.#armed] : []) },
    ];
  }

  get prompt() {
    const group = this.#armed;
    if (!group) return "Click a square in the panel, then the tile for it here.";
    const slot = this.#slot(group);
    const name = h("b", null, nameOf(group, slot));
    const how = slotsOf(group).length > 1 ? ", or drag over the whole block." : ".";
    const clear = () => slot && this.#work.change(() => this.#set(slot, undefined));
    const small = { kind: /** @type {const} */ ("quiet") };
    return [
      h(
        "span",
        null,
        slot ? ["Click the tile for ", name, how] : ["Click tiles to add to ", name, "."],
      ),
      slot && this.#get(slot) !== undefined && button("Clear", clear, small),
      button("Done", () => this.#work.go({}), small),
    ];
  }

  /** @type {Page["namesAt"]} */
  namesAt(cell) {
    const uses = this.#groups.flatMap((group) => this.#uses(group));
    return uses.filter(({ tile }) => tile === this.#sheet.indexOf(cell)).map(({ name }) => name);
  }

  /** @param {Rect} rect */
  pick(rect) {
    const group = this.#armed;
    if (!group) return;
    const tiles = cellsIn(rect).map((cell) => this.#sheet.indexOf(cell));
    if (group.list) return this.#toggle(group.list, tiles);
    const slots = slotsOf(group);
    const rows = group.rows ?? [];
    const at = this.#work.place.armed?.slot ?? 0;
    // A block starts at the armed slot, or as near before it as lets it fit.
    const top = Math.max(0, Math.min(Math.floor(at / rows[0].length), rows.length - rect.height));
    const left = Math.max(0, Math.min(at % rows[0].length, rows[0].length - rect.width));
    const filled = tiles.map(
      (_, i) => rows[top + Math.floor(i / rect.width)]?.[left + (i % rect.width)],
    );
    const last = slots.findLastIndex((slot) => slot && filled.includes(slot));
    const next = slots.findIndex((slot, i) => slot && i > last);
    this.#work.change(() => filled.forEach((slot, i) => slot && this.#set(slot, tiles[i])), {
      armed: next < 0 ? undefined : { group: group.title, slot: next },
    });
  }

  /** @param {Group} group */
  #slot(group) {
    return slotsOf(group)[this.#work.place.armed?.slot ?? 0];
  }

  /** @param {Slot} slot @returns {number | undefined} */
  #get({ member, key }) {
    return (key ? this.#owner[member]?.[key] : this.#owner[member]) ?? undefined;
  }

  /** @param {Slot} slot @param {number | undefined} tile */
  #set({ member, key, shadow }, tile) {
    const holder = key ? (this.#owner[member] ??= {}) : this.#owner;
    if (tile === undefined) delete holder[key ?? member];
    else holder[key ?? member] = tile;
    if (shadow) delete this.#owner[shadow]?.["0,0"];
  }

  /** @param {string} member @returns {number[]} */
  #list(member) {
    return (this.#owner[member] ?? []).filter(Number.isInteger);
  }

  /** Adds tiles to a list, or takes them out if all are in it. @param {string} member @param {number[]} tiles */
  #toggle(member, tiles) {
    const list = new Set(this.#list(member));
    const known = tiles.every((tile) => list.has(tile));
    for (const tile of tiles) list[known ? "delete" : "add"](tile);
    this.#work.change(() => (this.#owner[member] = [...list]));
  }

  /** @param {Group} group */
  #uses(group) {
    if (group.list) return this.#list(group.list).map((tile) => ({ tile, name: group.title }));
    return slotsOf(group).flatMap((slot) => {
      const tile = slot && this.#get(slot);
      return tile === undefined ? [] : [{ tile, name: nameOf(group, slot) }];
    });
  }

  /** @param {Group} group @param {number} slot @param {string} label @param {boolean} stop Whether Tab stops at it. */
  #arming(group, slot, label, stop) {
    const pressed = group === this.#armed && this.#work.place.armed?.slot === slot;
    /** @param {MouseEvent} event */
    const onclick = ({ detail }) => {
      this.#work.go({ armed: pressed ? undefined : { group: group.title, slot } });
      if (!pressed && !detail) this.#work.emit("seek");
    };
    return {
      class: "slot",
      title: label,
      "aria-label": label,
      "aria-pressed": pressed,
      "data-key": `slot ${group.title} ${slot}`,
      tabIndex: stop ? 0 : -1,
      onclick,
    };
  }

  /** @param {Group} group */
  #slotButtons(group) {
    return slotsOf(group).map((slot, at) => {
      if (!slot) return h("span");
      const tile = this.#get(slot);
      const label = `${nameOf(group, slot)}: ${tile === undefined ? "empty" : `tile ${tile}`}`;
      const onkeydown = (/** @type {KeyboardEvent} */ { key }) =>
        ["Delete", "Backspace"].includes(key) &&
        this.#work.change(() => this.#set(slot, undefined));
      const props = { ...this.#arming(group, at, label, at === 0), onkeydown };
      return h("button", props, tile !== undefined && this.#sheet.tile(tile));
    });
  }

  /** @param {Group} group */
  #listButtons(group) {
    const member = group.list ?? "";
    const tiles = this.#list(member).map((tile, at) => {
      const label = `Remove tile ${tile} from ${group.title}`;
      const props = { class: "slot", title: label, "aria-label": label, tabIndex: -1 };
      const onclick = () => this.#toggle(member, [tile]);
      return h(
        "button",
        { ...props, "data-key": `${member} ${at}`, onclick },
        this.#sheet.tile(tile),
      );
    });
    return [
      ...tiles,
      h("button", this.#arming(group, 0, `Add to ${group.title}`, true), icon("plus")),
    ];
  }
}

/** @param {Work} work @param {Sheet} sheet @returns {Page} */
export const rolesPage = (work, sheet) =>
  new Slots(work, sheet, (sheet.record.tileOptions ??= {}), MAP_ROLES);
