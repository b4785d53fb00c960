/* A live copy of a campaign. The tree is always whole; a node's cells are fetched when first asked for. */
import { Emitter } from "./emitter.js";
import { Refusal, isRefusal } from "./link.js";
import { MapNode } from "./node.js";
/** @import { CallOptions, Link } from "./link.js" */
/** @import { Item, NodeRecord } from "./node.js" */
/** @import { Plane, Point } from "./plane.js" */

/**
 * @typedef {Point & {node: string}} Place
 * @typedef {{id: string, kind: string, name?: string, at?: Place, hidden?: boolean, text?: string,
 *   note?: string, disposition?: string, data?: any}} Marker
 * @typedef {Marker & {map?: NodeRecord}} OwnCharacter
 * @typedef {Place & {role: string, client?: string, character?: string}} Ping
 * @typedef {{id: number, role: string, client?: string, character?: string, node?: string}} Visitor
 * @typedef {{revision: number, snapshot?: boolean, client?: string, action?: string,
 *   label?: string, player?: boolean, target?: number, cues?: {id: string, name: string}[],
 *   notices?: any[], changes: Item[]}} Notice
 * @typedef {Notice & {tables: Set<string>}} Change
 * @typedef {{op: string} & Record<string, unknown>} Op
 * @typedef {object} Held
 * @property {MapNode} node
 * @property {Promise<MapNode>} ready
 * @property {number} fetched The revision that `node.get` answered at.
 * @property {Notice[] | undefined} missed What has come while `node.get` is under way.
 */

const DELETED = "the campaign was deleted";
const NODE_TABLES = new Set(
  "layers tiles cells sites entries features paint links revealed sight".split(" "),
);

/** A label that the history has room for. @param {string} label */
export const shortLabel = (label) => [...label].slice(0, 120).join("");

/** Edits that show at once, and go to the daemon later as one batch. */
class Draft {
  /** @type {Op[]} */
  ops = [];
  /** @type {Set<Plane>} */
  #planes = new Set();
  #replica;

  /** @param {Replica} replica */
  constructor(replica) {
    this.#replica = replica;
  }

  /** @param {Plane} plane @param {Point} at @param {number} cell */
  guess(plane, at, cell) {
    this.#planes.add(plane);
    plane.guess(at, cell, this);
  }

  /** Whether it applies or fails, the guesses then give way to the daemon's cells. @param {string} [label] */
  async send(label) {
    try {
      if (this.ops.length) await this.#replica.apply(this.ops, label);
    } finally {
      this.discard();
    }
  }

  discard() {
    for (const plane of this.#planes) plane.settle(this);
  }
}

/**
 * Emits `change` with a {@link Change} for each revision, and for each change to a player's own hidden
 * character; `presence`; `ping` with a {@link Ping}; `closed` with a Refusal; and `waiting` when
 * `waitingOps` may differ.
 */
export class Replica extends Emitter {
  revision = 0;
  /** @type {{name: string, splitParty?: boolean}} */
  campaign = { name: "" };
  /** @type {Place | null} */
  party = null;
  /** @type {{day: number, watch: number, minutes: number} | null} */
  clock = null;
  /** @type {Map<string, NodeRecord>} */
  nodes = new Map();
  /** @type {Map<string, Marker>} */
  markers = new Map();
  /** @type {Visitor[]} */
  visitors = [];
  /** @type {Map<string, Held>} */
  #held = new Map();
  /** The parts so far of a revision that comes in several. @type {Notice | undefined} */
  #partial;
  /** @type {{revision: number, resolve: (value?: unknown) => void}[]} */
  #waiting = [];
  /** The batches that were sent through this copy, until it shows them. @type {Set<Op[]>} */
  #unshown = new Set();
  /** @type {string | undefined} */
  #lookingAt;
  /** This player's character while it is hidden from the others. @type {OwnCharacter | null} */
  #own = null;
  #life = new AbortController();

  /** @param {Link} link @param {string} id */
  static async open(link, id) {
    return new Replica(link, id, await link.call("campaign.get", { campaign: id }));
  }

  /** @param {Link} link @param {string} id @param {any} start A result of `campaign.get`. */
  constructor(link, id, start) {
    super();
    this.link = link;
    this.id = id;
    this.revision = start.revision;
    this.campaign = { name: start.name, splitParty: start.splitParty };
    this.party = start.party;
    this.clock = start.clock;
    for (const record of start.nodes) this.nodes.set(record.id, record);
    for (const marker of start.markers) this.markers.set(marker.id, marker);
    this.#own = start.character ?? null;
    this.#addOwn();

    /** @param {string} method @param {(params: any) => void} listener */
    const hear = (method, listener) =>
      link.on(method, (params) => params.campaign === id && listener(params), this.#life.signal);
    hear("campaign.changed", (notice) => this.#gather(notice));
    hear("campaign.closed", ({ reason }) =>
      this.emit("closed", new Refusal(reason === DELETED ? "not-found" : "failed", reason)),
    );
    hear("character.changed", ({ character }) => this.#takeOwn(character));
    hear("campaign.pinged", (ping) => this.emit("ping", ping));
    hear("presence.changed", ({ clients }) => {
      this.visitors = clients;
      this.emit("presence");
    });
    link.on("answered", () => this.emit("waiting"), this.#life.signal);
    link.on("open", () => this.#subscribe(), this.#life.signal);
    if (link.state === "open") this.#subscribe();
  }

  close() {
    this.#life.abort();
    for (const { resolve } of this.#waiting.splice(0)) resolve();
    // It fails only if the campaign is gone, and the subscription with it.
    this.call("campaign.unsubscribe").catch(() => {});
  }

  /** Calls a method of this campaign that changes nothing. @type {Link["call"]} */
  call(method, params, options) {
    return this.link.call(method, { campaign: this.id, ...params }, options);
  }

  /** Calls one that makes a revision, and returns once this copy shows it. @type {Link["call"]} */
  async edit(method, params, options) {
    const ops = /** @type {Op[]} */ (params?.ops ?? []);
    const answer = this.link.edit(method, { campaign: this.id, ...params }, options);
    this.#unshown.add(ops);
    this.emit("waiting");
    try {
      const result = await answer;
      if (result.revision > this.revision && !this.#life.signal.aborted)
        await new Promise((resolve) => this.#waiting.push({ revision: result.revision, resolve }));
      return result;
    } finally {
      this.#unshown.delete(ops);
      this.emit("waiting");
    }
  }

  /** This tab's ops that this copy may not show yet, oldest first. @returns {Op[]} */
  get waitingOps() {
    const recovered = this.link.waiting
      .map(({ params }) => params.campaign === this.id && params.ops)
      .filter((ops) => ops && !this.#unshown.has(ops));
    return [...recovered, ...this.#unshown].flat();
  }

  /** @param {Op[]} ops @param {string} [label] */
  apply(ops, label) {
    return this.edit("campaign.apply", { ops, label: label && shortLabel(label) });
  }

  draft() {
    return new Draft(this);
  }

  /** A node with its cells, which is kept up to date from then on. @param {string} id */
  load(id) {
    const known = this.#held.get(id);
    if (known) return known.ready;
    const record = this.nodes.get(id) ?? { id, name: "", x: 0, y: 0, width: 1, height: 1 };
    const ready = this.call("node.get", { node: id }).then(
      (result) => {
        const missed = held.missed ?? [];
        Object.assign(held, { fetched: result.revision, missed: undefined });
        held.node.fill(result);
        for (const notice of missed) this.#feed(held, notice);
        return held.node;
      },
      (error) => {
        this.#held.delete(id);
        throw error;
      },
    );
    /** @type {Held} */
    const held = { node: new MapNode(record), ready, fetched: 0, missed: [] };
    this.#held.set(id, held);
    return ready;
  }

  /** The nodes from the root down to one. @param {string | undefined} id */
  trail(id) {
    const records = [];
    for (let at = this.nodes.get(id ?? ""); at; at = this.nodes.get(at.parent ?? ""))
      records.unshift(at);
    return records;
  }

  /** Tells the others which node this tab shows. @param {string | undefined} node */
  lookAt(node) {
    this.#lookingAt = node;
    // Presence is a courtesy: the node may have gone meanwhile, and a new link tells it again.
    if (this.link.state === "open") this.call("presence.set", { node }).catch(() => {});
  }

  /** Points at a cell for everyone, this tab included. @param {Place} place */
  async ping({ node, x, y }) {
    // One that waited for the link, or that is one too many, would be of no use later.
    if (this.link.state !== "open") return;
    await this.call("campaign.ping", { node, x, y }).catch((error) => {
      if (!isRefusal(error, "limit")) throw error;
    });
  }

  async #subscribe() {
    this.#partial = undefined;
    const signal = AbortSignal.any([this.#life.signal, this.#untilLost()]);
    try {
      const params = { since: this.revision, presence: true };
      const { character } = await this.call("campaign.subscribe", params, { signal });
      this.#takeOwn(character ?? null);
      if (this.#lookingAt) this.lookAt(this.#lookingAt);
    } catch (error) {
      if (!isRefusal(error, "cancelled")) this.emit("closed", error);
    }
  }

  #untilLost() {
    const lost = new AbortController();
    this.link.on("state", () => this.link.state !== "open" && lost.abort(), lost.signal);
    return lost.signal;
  }

  /** @param {Notice & {more?: boolean}} part */
  #gather(part) {
    const first = this.#partial;
    const notice = first
      ? { ...first, ...part, changes: first.changes.concat(part.changes) }
      : part;
    this.#partial = part.more ? notice : undefined;
    if (!part.more && (notice.snapshot || notice.revision > this.revision)) this.#take(notice);
  }

  /** @param {Notice} notice */
  #take(notice) {
    const tables = new Set(notice.changes.map((item) => item.path[0]));
    if (notice.snapshot) {
      for (const table of ["campaign", "party", "clock", "nodes", "markers"]) tables.add(table);
      this.party = this.clock = null;
      this.nodes.clear();
      this.markers.clear();
    }
    this.revision = notice.revision;
    for (const item of notice.changes) this.#takeRecord(item);
    this.#addOwn();
    for (const held of this.#held.values()) {
      this.#updateRecord(held);
      this.#feed(held, notice);
    }
    this.emit("change", { ...notice, tables });
    const waiting = this.#waiting;
    this.#waiting = waiting.filter(({ revision }) => revision > this.revision);
    for (const { revision, resolve } of waiting) if (revision <= this.revision) resolve();
  }

  /** @param {Held} held */
  #updateRecord({ node }) {
    const record = this.nodes.get(node.id);
    if (!record || record === node.record) return;
    node.record = record;
    node.emit("change", { table: "nodes" });
  }

  /** The revisions that all players share lack a hidden character, and perhaps its map. */
  #addOwn() {
    const own = this.#own;
    if (own && !this.markers.has(own.id)) this.markers.set(own.id, own);
    if (own?.map && !this.nodes.has(own.map.id)) this.nodes.set(own.map.id, own.map);
  }

  /** @param {OwnCharacter | null} own */
  #takeOwn(own) {
    const old = this.#own;
    if (JSON.stringify(own) === JSON.stringify(old)) return;
    if (old && this.markers.get(old.id) === old) this.markers.delete(old.id);
    if (old?.map && this.nodes.get(old.map.id) === old.map) this.nodes.delete(old.map.id);
    this.#own = own;
    this.#addOwn();
    for (const held of this.#held.values()) this.#updateRecord(held);

    /** @param {"markers" | "nodes"} table @param {(string | undefined)[]} ids */
    const items = (table, ids) =>
      [...new Set(ids)].flatMap((id) =>
        id ? [{ path: [table, id], value: this[table].get(id) ?? null }] : [],
      );
    const changes = [
      ...items("markers", [old?.id, own?.id]),
      ...items("nodes", [old?.map?.id, own?.map?.id]),
    ];
    const tables = new Set(changes.map((item) => item.path[0]));
    this.emit("change", { revision: this.revision, changes, tables });
  }

  /** @param {Item} item */
  #takeRecord({ path: [table, id], value }) {
    if (table === "campaign") this.campaign = value ?? { name: "" };
    else if (table === "party" || table === "clock") this[table] = value;
    else if (table !== "nodes" && table !== "markers") return;
    else if (value) this[table].set(id, { ...value, id });
    else this[table].delete(id);
  }

  /** @param {Held} held @param {Notice} notice */
  #feed(held, notice) {
    if (held.missed) return void held.missed.push(notice);
    if (notice.revision <= held.fetched && !notice.snapshot) return;
    const own = notice.changes.filter(
      ({ path }) => path[1] === held.node.id && NODE_TABLES.has(path[0]),
    );
    held.fetched = notice.revision;
    if (own.length || notice.snapshot) held.node.take(own, Boolean(notice.snapshot));
  }
}
