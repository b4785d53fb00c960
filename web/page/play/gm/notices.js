/* Tells the GM what anyone's move has met: a short list, in which only the latest move's are unfolded. */
import { button, iconButton } from "../../ui/controls.js";
import { h, refill } from "../../ui/dom.js";
import { report } from "../../ui/toast.js";
import { emblem } from "./feature-picker.js";
import { cardOf } from "./notice-cards.js";
/** @import { MapNode } from "../../sync/node.js" */
/** @import { Change } from "../../sync/replica.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Card, MoveNotice } from "./notice-cards.js" */

/** @typedef {{id: string, notice: MoveNotice, revision: number, node?: MapNode, open: boolean}} Entry */

/** Where the right panel is a drawer, the list lies over the map, and is shorter. */
const NARROW = matchMedia("(max-width: 980px)");
const MOST = { docked: 5, floating: 3 };

/** @param {MoveNotice} notice */
const idOf = ({ kind, node, feature, marker, x, y }) =>
  marker ?? [kind, node, feature ?? [x, y]].join();

export class Notices {
  #element = h("div", { class: "play-notices", role: "log", "aria-label": "Notices" });
  /** The latest first. @type {Entry[]} */
  #entries = [];
  /** The hidden handouts that travellers stood on when last heard of. @type {string[]} */
  #cues = [];
  #desk;
  #table;

  /** @param {Desk} desk @param {HTMLElement} hud @param {HTMLElement} side */
  constructor(desk, hud, side) {
    const { table } = desk;
    this.#desk = desk;
    this.#table = table;
    const place = () => {
      this.#element.classList.toggle("floating", NARROW.matches);
      (NARROW.matches ? hud : side).append(this.#element);
      this.#draw();
    };
    NARROW.addEventListener("change", place, { signal: table.signal });
    // The replica's, since a move that a lock stops at once may change no table.
    table.replica.on("change", (change) => this.#take(change), table.signal);
    table.on("status", () => this.offer(this.#newCues(table.status?.cues ?? [])));
    desk.on("change", () => this.#draw());
    place();
  }

  /** Puts notices at the head of the list. @param {MoveNotice[]} notices In the order that they were met. */
  offer(notices, revision = this.#table.replica.revision) {
    if (!notices.length) return;
    const { replica } = this.#table;
    const room = notices.findLast(({ kind }) => kind === "room");
    /** @type {Entry[]} */
    const fresh = notices.toReversed().map((notice) => {
      const open = notice.kind !== "room" || notice === room;
      return { id: idOf(notice), notice, revision, open };
    });
    /** A traveller's new room takes the place of its last. @param {Entry} entry */
    const replaced = ({ id, notice }) =>
      fresh.some((each) => each.id === id) ||
      (notice.kind === "room" && room && [room.traveller, undefined].includes(notice.traveller));
    const old = this.#entries.filter((entry) => !replaced(entry));
    // The GM may be reading a room aloud while a player walks on.
    const reading = (/** @type {Entry} */ { notice }) =>
      notice.kind === "room" && !room && !NARROW.matches;
    for (const entry of old) entry.open &&= entry.revision === revision || reading(entry);
    const unique = fresh.filter(({ id }, i) => fresh.findIndex((each) => each.id === id) === i);
    this.#entries = [...unique.sort((a, b) => Number(b.open) - Number(a.open)), ...old].slice(
      0,
      MOST.docked,
    );
    for (const entry of unique.filter(({ notice }) => replica.nodes.has(notice.node)))
      replica.load(entry.notice.node).then((node) => ((entry.node = node), this.#draw()), report);
    this.#draw();
  }

  /** @param {Change} change */
  #take({ revision, action, target, notices = [], cues }) {
    const table = this.#table;
    const travellers = [
      table.replica.party,
      ...table.markers("character").map(({ id }) => table.placeOf(id)),
    ];
    /** A handout on stairs is met on the map that has just been left. @param {Entry} entry */
    const stands = (entry) =>
      !(action === "undo" && entry.revision === target) &&
      (entry.notice.kind === "handout" || travellers.some((at) => at?.node === entry.notice.node));
    this.#entries = this.#entries.filter(stands);
    this.offer([...notices, ...(cues ? this.#newCues(cues) : [])], revision);
    this.#draw();
  }

  /** @param {{id: string}[]} cues @returns {MoveNotice[]} */
  #newCues(cues) {
    const fresh = cues.filter(({ id }) => !this.#cues.includes(id));
    this.#cues = cues.map(({ id }) => id);
    return fresh.map(({ id }) => ({ kind: "handout", marker: id, node: "", x: 0, y: 0 }));
  }

  /** @param {MoveNotice} notice */
  async #lookAt({ node, x, y }) {
    const { app, view } = this.#table;
    await app.goTo(node);
    view.lookAt({ x, y });
  }

  #draw() {
    const cards = new Map(
      this.#entries.map((entry) => [entry, cardOf(this.#table, entry.notice, entry.node)]),
    );
    const loading = (/** @type {Entry} */ { node, notice }) => notice.node && !node;
    this.#entries = this.#entries.filter((entry) => cards.get(entry) || loading(entry));
    const rows = [...cards].flatMap(([entry, card]) => (card ? [this.#row(entry, card)] : []));
    const most = this.#desk.previewing ? 0 : NARROW.matches ? MOST.floating : MOST.docked;
    refill(this.#element, rows.slice(0, most));
  }

  /** The handlers look their entry up when they run, since `refill` may keep old ones. @param {Entry} entry @param {Card} card */
  #row({ id, open, notice }, { look, title, detail, text, note, offers }) {
    /** @param {(entry: Entry) => unknown} action */
    const withEntry = (action) => () => {
      const entry = this.#entries.find((each) => each.id === id);
      const outcome = entry && action(entry);
      this.#draw();
      return outcome;
    };
    const fold = withEntry((entry) => (entry.open = !entry.open));
    const dismiss = withEntry((entry) => this.#entries.splice(this.#entries.indexOf(entry), 1));
    // The view follows only the traveller whom the GM moves.
    const elsewhere = notice.traveller && notice.traveller !== this.#table.mover;
    const goThere = withEntry((entry) => this.#lookAt(entry.notice));
    const buttons = offers.map(({ label, icon, run }, i) =>
      button(
        label,
        withEntry(({ notice, node }) => cardOf(this.#table, notice, node)?.offers[i]?.run?.()),
        {
          icon,
          kind: run && !i ? "primary" : undefined,
          disabled: !run,
          "data-key": `${id} ${i}`,
        },
      ),
    );
    const body = [
      text && h("p", { class: "play-prose" }, text),
      note && h("p", { class: "note" }, note),
      buttons.length > 0 && h("div", { class: "row wrap" }, buttons),
    ];
    const words = [
      emblem(look),
      h("span", null, h("strong", null, title), detail && h("small", null, detail)),
    ];
    const subject = body.some(Boolean)
      ? h(
          "button",
          { class: "subject", "aria-expanded": open, "data-key": id, onclick: fold },
          words,
        )
      : h("div", { class: "subject" }, words);
    return h(
      "article",
      { "aria-label": title, style: { "--tint": look.color } },
      h(
        "header",
        null,
        subject,
        elsewhere && iconButton("target", "Show on the map", goThere),
        iconButton("close", "Dismiss", dismiss),
      ),
      open && body,
    );
  }
}
