/* What the key's list and forms are made of: badges, rows, and lists that come a page at a time. */
import { iconButton } from "../ui/controls.js";
import { h, refill } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { isName, isNumbered, lookOf, nameOf, sortOf, titleOf } from "./kinds.js";
/** @import { Child } from "../ui/dom.js" */
/** @import { Key } from "./key.js" */
/** @import { Feature } from "./kinds.js" */

const PAGE = 60;

/** The same badge as on the map, or a place's number. @param {Feature} feature */
export function badge(feature) {
  const props = { class: "key-badge", "data-kind": feature.kind };
  if (isNumbered(feature))
    return h("span", { ...props, class: "key-badge key-number" }, feature.number ?? "–");
  const look = lookOf(feature);
  return h("span", { ...props, style: { "--color": look.color } }, icon(look.icon));
}

/** Where a feature is, in words. From a room, a door is told by its wall and where it leads. @param {Key} key @param {Feature} feature @param {Feature} [room] */
export function whereabouts({ contents }, feature, room) {
  const homes = contents.homesOf(feature);
  const others = homes
    .filter((home) => home.room.id !== room?.id)
    .map((home) => titleOf(home.room));
  const side = homes.find((home) => home.room.id === room?.id)?.side;
  if (room) return [side, others.length && `to ${others.join(" and ")}`].filter(Boolean).join(", ");
  if (others.length > 1) return `between ${others.join(" and ")}`;
  if (others.length) return `in ${others[0]}`;
  const at = contents.marks.get(feature.id)?.at;
  return at ? `at ${Math.floor(at.x)}, ${Math.floor(at.y)}` : "";
}

/**
 * A feature that is no room, as a button that goes to it.
 * @param {Key} key @param {Feature} feature
 * @param {{where: string, node?: string, mark?: (text: string) => Child}} options
 */
export function thingRow(key, feature, { where, node, mark = (text) => text }) {
  const { id, found, note } = feature;
  const about = [found === true && "found", isName(feature) && sortOf(feature), where]
    .filter(Boolean)
    .join(" · ");
  return h(
    "button",
    { class: "key-thing", "data-key": `go-${id}`, onclick: () => key.goTo(id, node) },
    badge(feature),
    h(
      "span",
      null,
      h("strong", null, mark(nameOf(feature))),
      about && [" ", h("small", null, about)],
      note && h("small", { class: "key-aside" }, mark(note)),
    ),
  );
}

/** A list of any length, of which one page is in the document. @template Item */
export class PagedList {
  /** The index of the first item that shows. */
  first = 0;
  #rows = h("ul");
  #pager = h("div", { class: "row key-pager" });
  element = h("div", { class: "key-list" }, this.#rows, this.#pager);
  #draw = () => {};

  /** Turns to the page with an item. @param {number} index */
  turnTo(index) {
    this.first = Math.max(0, index - (index % PAGE));
  }

  /** @param {Item[]} items @param {(item: Item, above?: Item) => Child} row */
  show(items, row) {
    const { length } = items;
    this.#draw = () => this.show(items, row);
    if (this.first >= length) this.turnTo(length - 1);
    const page = items.slice(this.first, this.first + PAGE);
    /** @param {string} name @param {string} label @param {number} by @param {boolean} disabled */
    const turner = (name, label, by, disabled) =>
      iconButton(name, label, () => this.#turn(by), { disabled, repeats: true, "data-key": name });
    const [from, to, all] = [this.first + 1, this.first + page.length, length].map((number) =>
      number.toLocaleString("en"),
    );
    refill(
      this.#rows,
      page.map((item, i) => h("li", null, row(item, page[i - 1]))),
    );
    refill(
      this.#pager,
      length > PAGE && [
        turner("left", "Previous page", -PAGE, !this.first),
        h("small", null, `${from} to ${to} of ${all}`),
        turner("right", "Next page", PAGE, this.first + PAGE >= length),
      ],
    );
  }

  /** @param {number} by */
  #turn(by) {
    this.first += by;
    this.#draw();
    this.#rows.scrollIntoView({ block: "start" });
  }
}
