/* The state of play as one connection knows it, and the moves that it can make. */
import { factsAt } from "../shell/tile-traits.js";
import { Emitter } from "../sync/emitter.js";
import { isRefusal } from "../sync/link.js";
import { shortLabel } from "../sync/replica.js";
import { report } from "../ui/toast.js";
import { askQuestions, standingAnswers } from "./questions.js";
/** @import { MapView } from "../map/view.js" */
/** @import { App } from "../shell/app.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Point, Rect } from "../sync/plane.js" */
/** @import { Marker, Place, Replica } from "../sync/replica.js" */

/**
 * @typedef {{exit: string, kind: "edge" | "tile" | "fallback", label: string, inReach: boolean,
 *   via?: string, name?: string, crosses?: boolean} & Point} Exit Its cell is given while in reach.
 * @typedef {Place & {traveller: string, miniMap?: Place & {block: Rect},
 *   cues: {id: string, name: string}[]}} Status A result of `party.get`.
 */

export const PARTY = "party";
/** What the history calls a move, where its verb will not do. @type {Record<string, string>} */
const LABELS = { leave: "move", split: "split or join", regroup: "regroup round" };

/**
 * Returns a function that starts `work`, or has it run once more if it is under way.
 * @param {() => Promise<unknown>} work @param {AbortSignal} signal
 */
export function oneAtATime(work, signal) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted && !signal.aborted) {
      wanted = false;
      // What it asked about has gone, and the change that says so will start it again.
      await work().catch((error) => isRefusal(error, "not-found") || report(error));
    }
    running = false;
  };
}

/**
 * Emits the replica's `change`; `status` when the daemon has said more of it; `mover`; `node` when
 * the map shows another; `aid`; `busy`; `travelled` with the result of this tab's own move; and
 * `stopped` with the reason why that ended early.
 */
export class Table extends Emitter {
  /** @type {Status | undefined} */
  status;
  /** @type {Exit[]} */
  exits = [];
  /** Whether a move of this tab's is waiting for the daemon. */
  busy = false;
  /** "ruler" or "ping" while one of them has the pointer. */
  aid = "";
  /** @type {string | undefined} */
  #chosen;
  #refresh;

  /** @param {App} app @param {Replica} replica @param {AbortSignal} signal */
  constructor(app, replica, signal) {
    super();
    this.app = app;
    this.view = app.view;
    this.replica = replica;
    this.signal = signal;
    this.isGm = replica.link.identity.role === "gm";
    this.#chosen = replica.link.identity.character;
    this.#refresh = oneAtATime(() => this.#fetchStatus(), signal);
    /** @param {import("../sync/replica.js").Change} change */
    const follow = (change) => {
      if (!change.tables.size) return;
      this.emit("change", change);
      this.#refresh();
    };
    replica.on("change", follow, signal);
    this.#refresh();
  }

  get split() {
    return Boolean(this.replica.campaign.splitParty);
  }

  /** The character whom this tab moves and follows; none means the party. */
  get character() {
    const marker = this.replica.markers.get(this.#chosen ?? "");
    return this.split && marker?.kind === "character" ? marker : undefined;
  }

  /** The id of that traveller. */
  get mover() {
    return this.character?.id ?? PARTY;
  }

  /** Its name, for the middle of a sentence. */
  get moverName() {
    return this.character?.name ?? "the party";
  }

  get place() {
    return this.placeOf(this.mover);
  }

  /** Whether the map shows the traveller's node. */
  get here() {
    return Boolean(this.view.node) && this.view.node?.id === this.place?.node;
  }

  get canMove() {
    return Boolean(this.place && (this.isGm || this.character));
  }

  get canPing() {
    return this.replica.link.identity.role !== "spectator";
  }

  /** The exits that this tab may take. */
  get usableExits() {
    const fresh = this.canMove && this.status?.node === this.place?.node;
    return fresh ? this.exits.filter((exit) => this.isGm || exit.inReach) : [];
  }

  /** @param {string} id The party's, or a marker's. @returns {Place | undefined} */
  placeOf(id) {
    const marker = this.replica.markers.get(id);
    if (marker && marker.kind !== "character") return marker.at;
    return (this.split && marker?.at) || this.replica.party || undefined;
  }

  /** @param {string | undefined} node */
  nameOf(node) {
    return this.replica.nodes.get(node ?? "")?.name ?? "";
  }

  /** By name. @param {string} kind */
  markers(kind) {
    return [...this.replica.markers.values()]
      .filter((marker) => marker.kind === kind)
      .sort((a, b) => (a.name ?? "").localeCompare(b.name ?? "", undefined, { numeric: true }));
  }

  /** The markers that stand by themselves on a cell of the map in view. @param {Point} cell */
  markersAt({ x, y }) {
    return [...this.replica.markers.values()].filter(({ kind, at }) => {
      const there = at && at.node === this.view.node?.id && at.x === x && at.y === y;
      return there && (kind !== "character" || this.split);
    });
  }

  /** Players see stairs before they know where those lead. @param {Point} cell */
  hasStairs(cell) {
    const { catalog, node } = this.view;
    return Boolean(
      node && factsAt(catalog, node, cell).some(({ meaning }) => meaning?.startsWith("stairs")),
    );
  }

  /** Has the GM's clicks move a character, or the party. @param {string} id */
  choose(id) {
    this.#chosen = id;
    this.emit("mover");
    this.#refresh();
  }

  /** @param {{id: string, name?: string}} marker @param {boolean} hidden */
  setHidden({ id, name }, hidden) {
    const label = `${hidden ? "hide" : "show"} ${name}`;
    return this.replica.apply([{ op: "marker.set", id, hidden }], label);
  }

  /** @param {string} aid */
  useAid(aid) {
    if (aid === this.aid) return;
    this.aid = aid;
    this.emit("aid");
  }

  /** Runs `draw` now, and after each of some events. @param {string[]} events @param {() => void} draw */
  watch(events, draw, signal = this.signal) {
    for (const event of events) this.on(event, draw, signal);
    draw();
  }

  /** Shows a node of this connection's in a view. @param {MapView} view @param {MapNode | undefined} node */
  display(view, node) {
    const wantsArt = () => node && (node.record.tilesets || (!this.isGm && view.lacksArt));
    view.show(node, {
      replica: this.replica,
      titleOf: (id) => this.replica.nodes.get(id)?.name,
      fetchArt: async () => wantsArt() && this.replica.call("node.art", { node: node?.id }),
    });
  }

  /**
   * Calls a `party` method for the traveller, with the GM's answers to whatever it asks, and returns
   * its last result.
   * @param {string} verb @param {Record<string, unknown>} [params]
   */
  async travel(verb, params) {
    const request = { character: this.character?.id, ...params };
    const name = this.replica.markers.get(request.character ?? "")?.name ?? "the party";
    // The daemon's own label has the traveller's id.
    const label = shortLabel(`${LABELS[verb] ?? verb} ${name}`);
    /** @type {Record<string, string>} */
    const answers = { ...standingAnswers };
    for (;;) {
      const result = await this.#send(`party.${verb}`, { ...request, label, answers });
      const more = result?.questions && (await askQuestions(result.questions, this));
      if (result?.stopped && !result.questions) this.emit("stopped", result.stopped);
      if (!more) return result;
      Object.assign(answers, more);
    }
  }

  /** A move made while another waits would start from a place that the user has not seen. @param {string} method @param {Record<string, unknown>} params */
  async #send(method, params) {
    if (this.busy) return undefined;
    let result;
    this.busy = true;
    this.emit("busy");
    try {
      return (result = await this.replica.edit(method, params));
    } finally {
      this.busy = false;
      this.emit("travelled", result?.moved ? result : undefined);
      this.emit("busy");
    }
  }

  async #fetchStatus() {
    const params = { character: this.character?.id };
    const ask = (/** @type {string} */ method) => this.replica.call(method, params);
    const [status, ways] = this.replica.party
      ? await Promise.all([ask("party.get"), ask("party.exits")])
      : [];
    this.status = status;
    this.exits = ways?.exits ?? [];
    this.emit("status");
  }
}
