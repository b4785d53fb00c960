/* Pings: rings on a cell that everyone sees for a moment, and the way to those that are out of view. */
import { contains } from "../sync/plane.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";
import { occluders } from "./follow.js";
import { PLAY_INK, colorOf } from "./ink.js";
/** @import { Point } from "../sync/plane.js" */
/** @import { Place } from "../sync/replica.js" */
/** @import { Table } from "./table.js" */

/** @typedef {Place & {role: string, client?: string, character?: string}} Ping */

const LIFE_MS = 4000;

export class Pings {
  element = h("div", { role: "status" });
  /** Each sender's latest. @type {Map<string, {ping: Ping, mark: HTMLElement}>} */
  #shown = new Map();
  #table;

  /** @param {Table} table @param {AbortSignal} signal */
  constructor(table, signal) {
    const { replica, view } = table;
    this.#table = table;
    replica.on("ping", (ping) => this.#receive(ping), signal);
    view.addOverlay(() => this.#position(), signal);
  }

  /** @param {Point} cell */
  async send({ x, y }) {
    const { view, replica, canPing } = this.#table;
    // A ping that waited for the link to come back would point at something long past.
    if (
      canPing &&
      view.node &&
      contains(view.node.record, { x, y }) &&
      replica.link.state === "open"
    )
      await replica.ping({ node: view.node.id, x, y });
  }

  /** @param {Ping} ping */
  #senderOf({ role, character }) {
    if (role === "gm") return "The GM";
    return this.#table.replica.markers.get(character ?? "")?.name ?? "A player";
  }

  /** @param {Ping} ping */
  #receive(ping) {
    const table = this.#table;
    this.#show(ping);
    if (this.#inView(ping) || !table.replica.nodes.has(ping.node)) return;
    const where =
      ping.node === table.view.node?.id ? "a place out of view" : `in ${table.nameOf(ping.node)}`;
    toast(`${this.#senderOf(ping)} pinged ${where}`, {
      topic: "ping",
      action: { label: "Show", run: () => this.#goTo(ping) },
    });
  }

  /** Whether its cell is on the screen, and under no control or drawer. @param {Ping} ping */
  #inView(ping) {
    const { view, app } = this.#table;
    const middle = view.middleOf(ping);
    const drawer = app.element.querySelector(".scrim")?.clientWidth;
    return (
      ping.node === view.node?.id &&
      !drawer &&
      contains({ x: 0, y: 0, width: view.width, height: view.height }, middle) &&
      !occluders(view).some((box) => contains(box, middle))
    );
  }

  /** @param {Ping} ping */
  async #goTo(ping) {
    const { app, view, replica } = this.#table;
    if (!replica.nodes.has(ping.node)) return;
    app.showPanel(undefined);
    await app.goTo(ping.node);
    view.lookAt(ping);
    this.#show(ping);
  }

  /** @param {Ping} ping */
  #show(ping) {
    const sender = ping.character ?? ping.client ?? ping.role;
    const color = ping.character ? colorOf(ping.character) : PLAY_INK.ping;
    const mark = h(
      "div",
      { class: "play-ping", hidden: true, style: { "--color": color } },
      h("i"),
      h("i"),
      h("span", null, icon("ping"), this.#senderOf(ping)),
    );
    this.#shown.get(sender)?.mark.remove();
    this.#shown.set(sender, { ping, mark });
    this.element.append(mark);
    setTimeout(() => {
      mark.remove();
      if (this.#shown.get(sender)?.mark === mark) this.#shown.delete(sender);
    }, LIFE_MS);
    this.#table.view.redraw();
  }

  #position() {
    const { view } = this.#table;
    for (const { ping, mark } of this.#shown.values()) {
      const { x, y } = view.middleOf(ping);
      mark.hidden = ping.node !== view.node?.id;
      mark.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    }
  }
}
