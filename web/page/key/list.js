/* The key as it is read: the map's title and story, its rooms with what lies in them, and its places and labels. */
import { pictureLayerOf } from "../create/picture-map.js";
import { draftBox } from "../shell/draft-box.js";
import { button, emptyState, iconButton, searchBox } from "../ui/controls.js";
import { openMenu } from "../ui/dialog.js";
import { arrowKeys, count, h, refill } from "../ui/dom.js";
import { findRooms } from "./find-rooms.js";
import { KINDS, nameOf, sectionOf, sortOf } from "./kinds.js";
import { PagedList, badge, thingRow, whereabouts } from "./parts.js";
import { Search } from "./search.js";
import { wallsCard } from "./walls/card.js";
/** @import { Child } from "../ui/dom.js" */
/** @import { Key } from "./key.js" */
/** @import { Feature } from "./kinds.js" */

/** A room's card lists this many things, and its form all of them. */
const MOST_LISTED = 8;

/** @param {Key} key @param {string} kind */
export function beginAdding(key, kind) {
  if (kind === "wall" || (kind === "door" && pictureLayerOf(key.node))) key.drawWalls(kind);
  else key.begin({ kind, corners: kind === "label" ? [] : undefined });
}

/** @param {Key} key */
export function addButton(key) {
  const items = [...KINDS].map(([kind, { label, icon }]) => ({
    label,
    icon,
    run: () => beginAdding(key, kind),
  }));
  return iconButton(
    "plus",
    "Add to the key",
    (event) => openMenu(event.currentTarget, "Add", items),
    {
      keys: "N",
      class: "key-add",
      "aria-haspopup": "menu",
    },
  );
}

/** The map's title and story, which are typed in place. @param {Key} key @param {AbortSignal} signal */
function heading(key, signal) {
  const { replica, node } = key;
  const title = h("input", {
    class: "key-title",
    "aria-label": "Title",
    maxLength: 200,
    required: true,
    pattern: ".*\\S.*",
  });
  const story = h("textarea", {
    class: "key-prose",
    "aria-label": "Story",
    placeholder: "What is this place, and what goes on here?",
  });
  const [showTitle, showStory] = [title, story].map((box) => draftBox({ replica, signal }, box));
  /** @param {string} op @param {"name" | "story"} name */
  const read = (op, name) => {
    const waiting = replica.waitingOps.findLast(
      (each) => each.op === op && each.node === node.id && name in each,
    );
    return String((waiting ?? node.record)[name] ?? "");
  };
  const draw = () => {
    showTitle({
      id: node.id,
      label: `rename ${node.record.name}`,
      read: () => read("node.rename", "name"),
      write: (name) => ({ op: "node.rename", node: node.id, name: name.trim() }),
    });
    showStory({
      id: node.id,
      label: "write the story",
      read: () => read("node.update", "story"),
      write: (text, baseStory) => ({
        op: "node.update",
        node: node.id,
        story: text || null,
        baseStory,
      }),
    });
  };
  return { element: h("header", { class: "key-heading" }, title, story), story, draw };
}

/** The room that the party stands in. @param {Key} key */
function partyRoom({ replica: { party }, node, contents }) {
  return party?.node === node.id ? contents.roomAt(party) : undefined;
}

/** A room's or a place's name, text and note. @param {Key} key @param {Feature} feature @param {Search} search @param {Child} tag @param {Child} rest */
function card(key, feature, search, tag, rest) {
  const { id, text, note } = feature;
  const head = h(
    "button",
    { class: "key-room", "data-key": `go-${id}`, onclick: () => key.goTo(id) },
    badge(feature),
    " ",
    h("strong", { class: "grow" }, search.mark(nameOf(feature))),
    tag,
  );
  return h(
    "article",
    { class: "key-card" },
    h("h3", null, head),
    text && h("p", { class: "key-prose" }, search.mark(text)),
    note && h("p", { class: "key-note" }, search.mark(note)),
    rest,
  );
}

/** @param {Key} key @param {Feature} room @param {Search} search */
function roomCard(key, room, search) {
  const things = search.query ? [] : key.contents.inside(room);
  const tag = partyRoom(key) === room && h("span", { class: "badge accent" }, "Party");
  const rows = things
    .slice(0, MOST_LISTED)
    .map((thing) => thingRow(key, thing, { where: whereabouts(key, thing, room) }));
  const more = things.length - rows.length;
  const rest = more > 0 && button(`And ${more} more`, () => key.goTo(room.id), { kind: "quiet" });
  return card(key, room, search, tag, [...rows, rest]);
}

/** @param {Key} key @param {Feature} place @param {Search} search */
function placeCard(key, place, search) {
  /** @param {string} label @param {string} text */
  const fact = (label, text) =>
    text && h("p", { class: "key-fact" }, h("b", null, `${label}: `), search.mark(text));
  return card(key, place, search, h("small", null, sortOf(place)), [
    fact("Keeper", [place.keeper, place.trait].filter(Boolean).join(". ")),
    (place.rumours ?? []).map((/** @type {string} */ rumour) => fact("Rumour", rumour)),
  ]);
}

/** The heading that a feature is listed under; "" for a room. @param {Key} key @param {Feature} feature */
function headingOver({ contents }, feature) {
  if (feature.kind === "room") return "";
  if (feature.kind === "label") return "Names on the map";
  if (feature.kind !== "place") return "In no room";
  return sectionOf(feature) || (sectionOf(contents.places[0]) ? "Elsewhere" : "Places");
}

/** @param {Key} key */
const noRooms = (key) =>
  emptyState(
    "floor",
    h(
      "p",
      null,
      "This map has no rooms yet. Number them here, with the words to read aloud and what lies in each.",
    ),
    button("Find rooms", () => findRooms(key), { icon: "spark", kind: "primary" }),
    button("Mark a room", () => beginAdding(key, "room"), { icon: "plus" }),
  );

/** The list of one map. It keeps its search and its place while a form is open. @param {Key} key @param {AbortSignal} signal */
export function listView(key, signal) {
  let search = new Search("");
  /** @type {PagedList<Feature>} */
  const list = new PagedList();
  const top = heading(key, signal);
  const status = h("div", { class: "key-status", role: "status" });
  const walls = h("div");
  const eye = h("span");
  const box = searchBox("Search the key", (query) => {
    search = new Search(query);
    list.first = 0;
    draw();
  });
  const items = () => {
    const { rooms, places, labels, loose } = key.contents;
    return search.query ? search.filter(key.contents) : [rooms, places, labels, loose].flat();
  };
  /** @param {Feature} feature */
  const entry = (feature) => {
    if (feature.kind === "room") return roomCard(key, feature, search);
    if (feature.kind === "place") return placeCard(key, feature, search);
    return thingRow(key, feature, {
      where: whereabouts(key, feature),
      mark: (text) => search.mark(text),
    });
  };
  /** @param {Feature} feature @param {Feature} [above] */
  const row = (feature, above) => {
    const title = search.query ? "" : headingOver(key, feature);
    const begins = title && (!above || title !== headingOver(key, above));
    return [begins && h("h3", { class: "eyebrow" }, title), entry(feature)];
  };
  function draw() {
    const shown = items();
    const [name, label] = key.badges ? ["eye", "Hide the badges"] : ["eye-off", "Show the badges"];
    top.draw();
    top.element.hidden = !search.matches(top.story.value) && document.activeElement !== top.story;
    refill(
      eye,
      iconButton(name, label, () => key.toggleBadges(), { "data-key": "badges" }),
    );
    const found = shown.length
      ? `Found ${count(shown.length, "thing")}`
      : "Nothing here has those words";
    if (search.query)
      refill(status, (shown.length > 0 || top.element.hidden) && h("small", null, found));
    else
      refill(status, !key.contents.chapters.length && key.task?.kind !== "walls" && noRooms(key));
    refill(walls, !search.query && wallsCard(key));
    list.show(shown, row);
  }
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && search.query && items().length) key.goTo(items()[0].id);
    else if (event.key === "ArrowDown") list.element.querySelector("button")?.focus();
    else return;
    event.preventDefault();
  });
  arrowKeys(list.element, "li button");
  const bar = h("div", { class: "key-bar" }, box, eye, addButton(key));
  const scroller = h("div", { class: "key-scroll" }, top.element, walls, status, list.element);
  /** Brings back the row of a feature whose form has closed. @param {string} id */
  const reveal = (id) => {
    const feature = key.contents.features.get(id);
    const room = feature && key.contents.homesOf(feature)[0]?.room;
    const index = items().findIndex((each) => each === feature || (!search.query && each === room));
    if (index >= 0) list.turnTo(index);
    draw();
    const target = list.element.querySelector(`[data-key="${CSS.escape(`go-${id}`)}"]`);
    target?.scrollIntoView({ block: "nearest" });
    return target;
  };
  return { element: h("div", { class: "key-view" }, bar, scroller), scroller, draw, reveal };
}
