/* The shell: which campaign, node and mode are open, and the frame around them. */
import { showWelcome } from "../create/welcome.js";
import { MapView } from "../map/view.js";
import { MODES } from "../modes.js";
import { Emitter } from "../sync/emitter.js";
import { isRefusal } from "../sync/link.js";
import { Replica } from "../sync/replica.js";
import { emptyState } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { loadStylesheet } from "../ui/stylesheets.js";
import { report, toast } from "../ui/toast.js";
import { readAddress, readLandmarks, writeAddress } from "./address.js";
import { closeDialogs } from "./dialogs.js";
import { BlockedCells } from "./blocked-cells.js";
import { mapControls } from "./map-controls.js";
import { remember, remembered } from "./settings.js";
import { linkBanner, topBar } from "./top-bar.js";
/** @import { Catalog } from "../map/art.js" */
/** @import { Mode } from "../modes.js" */
/** @import { Link } from "../sync/link.js" */
/** @import { MapNode } from "../sync/node.js" */
/** @import { Change } from "../sync/replica.js" */
/** @import { Address } from "./address.js" */

/** @typedef {{replace?: boolean}} Move With `replace`, the browser's history gets no new entry. */

/** @param {string | undefined} name @param {string} kind */
function sayGone(name, kind) {
  toast(`${name ? `“${name}”` : `That ${kind}`} is no longer there`, { kind: "warning" });
}

/**
 * Emits `campaign`, `node`, the node's `rules` and `mode` when they change, and the replica's `change` and
 * `presence`. On `draw-walls`, the mode's key takes up its wall tools.
 */
export class App extends Emitter {
  /** @type {Replica | undefined} */
  replica;
  /** The node in view. @type {MapNode | undefined} */
  node;
  /** @type {Mode | undefined} */
  mode;
  /** Whether the mode has finished mounting. */
  mounted = false;
  /** Whether Back or Forward is being followed, so that a mode should stay on the node in view. */
  retracing = false;
  /** What the mode adds to the menu of view options. @type {Set<() => import("../ui/dialog.js").MenuItem>} */
  viewItems = new Set();
  #left = h("aside", { class: "panel left", "aria-label": "Left panel" });
  #right = h("aside", { class: "panel right", "aria-label": "Right panel" });
  #stage = h("div", { class: "stage" });
  #life = new AbortController();
  /** What is mounted, so that it is not mounted again. */
  #screen = "";
  /** The node last asked for, which may still be on its way. @type {string | undefined} */
  #wanted;
  /** The ids from the root to that node, for when it is deleted. @type {string[]} */
  #trail = [];
  #openings = 0;

  /** @param {Link} link @param {Catalog} catalog */
  constructor(link, catalog) {
    super();
    this.link = link;
    this.catalog = catalog;
    this.role = link.identity.role;
    this.isGm = this.role === "gm";
    /** The marker that this player moves, if any. */
    this.character = link.identity.character;
    this.modes = MODES.filter((mode) => this.isGm || mode.players);
    this.view = new MapView(catalog);
    /** @type {BlockedCells} */
    this.blocked = new BlockedCells(this);
    const scrim = h("div", { class: "scrim", onclick: () => this.showPanel(undefined) });
    const middle = h(
      "main",
      null,
      this.view.element,
      this.#stage,
      mapControls(this),
      linkBanner(link),
    );
    /** @type {HTMLElement} */
    this.element = h(
      "div",
      { class: "app", "data-role": this.role },
      topBar(this),
      this.#left,
      middle,
      this.#right,
      scrim,
    );
    this.element.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.showPanel(undefined),
    );
  }

  async start() {
    addEventListener("popstate", () => this.#retrace());
    await this.#visit(readAddress());
  }

  /** Opens a campaign, or none. @param {string | undefined} id @param {string} [node] @param {Move} [move] */
  async openCampaign(id, node, move) {
    if (await this.#switchTo(id))
      await this.goTo(node && this.replica?.nodes.has(node) ? node : this.#home(), move);
  }

  /** Shows a node. @param {string | undefined} id @param {Move} [move] */
  async goTo(id, move) {
    const { replica } = this;
    this.#wanted = id;
    this.#trail = replica?.trail(id).map((record) => record.id) ?? [];
    const node = id ? await replica?.load(id) : undefined;
    if (this.#wanted !== id || this.replica !== replica) return;
    if (node !== this.node) {
      this.node = node;
      this.showNode();
      replica?.lookAt(id);
      this.emit("node", node);
      this.#updateRules();
    }
    await this.#mount(move);
  }

  /** Puts the app's node on the map, as after a mode has shown another. */
  showNode() {
    const { node, replica } = this;
    this.view.show(node, {
      replica,
      titleOf: (id) => replica?.nodes.get(id)?.name,
      // Players' records do not say whether a node has sheets, but its tiles' names do.
      fetchArt: async () =>
        node && this.#hasSheets(node) ? replica?.call("node.art", { node: node.id }) : undefined,
    });
  }

  /** @param {string} id */
  async setMode(id) {
    this.mode = this.modes.find((mode) => mode.id === id) ?? this.mode;
    await this.#mount();
  }

  /** Opens a side panel where panels are drawers, or closes it. @param {"left" | "right" | undefined} side */
  showPanel(side) {
    if (side) this.element.dataset.drawer = side;
    else delete this.element.dataset.drawer;
    this.emit("panel", side);
  }

  async #updateRules() {
    if (this.replica && (await this.node?.updateRules(this.replica))) this.emit("rules");
  }

  /** @param {MapNode} node */
  #hasSheets(node) {
    return Boolean(node.record.tilesets) || (!this.isGm && this.view.lacksArt);
  }

  /** The first of some campaigns that can be opened, or else any. @param {(string | undefined)[]} wishes @param {string} [shunned] */
  async #chooseCampaign(wishes, shunned) {
    if (!this.isGm) return this.link.identity.campaign;
    /** @type {{campaigns: {campaign: string, problem?: string}[]}} */
    const { campaigns } = await this.link.call("campaign.list");
    const ids = campaigns.filter(({ problem }) => !problem).map(({ campaign }) => campaign);
    return [...wishes, ...ids].find((id) => id && id !== shunned && ids.includes(id));
  }

  /** Returns false if a later call has overtaken it. @param {string | undefined} id */
  async #switchTo(id) {
    const opening = ++this.#openings;
    if (id === this.replica?.id) return true;
    const replica = id ? await Replica.open(this.link, id).catch(report) : undefined;
    if (opening === this.#openings) this.#adopt(replica ?? undefined);
    else replica?.close();
    return opening === this.#openings;
  }

  /** Goes to an address, or as near as what has been deleted allows. @param {Address} address */
  async #visit({ campaign, mode, node = "" }) {
    const { campaignName, nodeName, trail = [] } = readLandmarks();
    const open = this.replica?.id;
    const wishes = [campaign, open, remembered("campaign")];
    const id = open && open === campaign ? open : await this.#chooseCampaign(wishes);
    if (!(await this.#switchTo(id))) return;
    const { replica } = this;
    const elsewhere = campaign && campaign !== id;
    if (elsewhere && this.isGm) sayGone(campaignName, "campaign");
    else if (!elsewhere && node && replica && !replica.nodes.has(node)) sayGone(nodeName, "map");
    this.mode = this.modes.find((each) => each.id === mode) ?? this.modes[0];
    const near = elsewhere ? undefined : [...trail, node].findLast((at) => replica?.nodes.has(at));
    await this.goTo(near ?? this.#home(), { replace: true });
  }

  async #retrace() {
    const address = readAddress();
    // The page loads anew for another token.
    if (address.token) return;
    closeDialogs(address.campaign === this.replica?.id ? "map" : "campaign");
    this.retracing = true;
    await this.#visit(address).finally(() => (this.retracing = false));
  }

  /** The node in view has been deleted, or for players hidden. @param {Change} change */
  #leaveNode({ client }) {
    const { node } = this;
    if (node && client !== this.link.client && !this.mode?.ownStage) {
      const fate = this.isGm ? "was deleted" : "is no longer on your map";
      closeDialogs("map");
      toast(`“${node.record.name}” ${fate}`, { kind: "warning" });
    }
    return this.goTo(this.#home(), { replace: true });
  }

  /** @param {Replica} replica @param {Error} reason */
  async #leaveCampaign({ id, campaign }, reason) {
    const fate = isRefusal(reason, "not-found") ? "was deleted" : `was closed: ${reason.message}`;
    if (!this.mode?.ownStage) closeDialogs("campaign");
    toast(`The campaign “${campaign.name}” ${fate}`, { kind: "warning" });
    const next = this.isGm ? await this.#chooseCampaign([], id) : undefined;
    if (this.replica?.id === id) await this.openCampaign(next, undefined, { replace: true });
  }

  /** Puts the place in the address and the title. @param {Move} move */
  #record({ replace = false }) {
    const { mode, node, replica } = this;
    const [campaignName, nodeName] = [replica?.campaign.name, node?.record.name];
    const address = { campaign: replica?.id, mode: mode?.id, node: node?.id };
    writeAddress(address, { campaignName, nodeName, trail: this.#trail }, replace);
    const subject = mode?.ownStage ? [mode.label] : [nodeName, campaignName];
    document.title = [...subject, "Mapwright"].filter(Boolean).join(" · ");
  }

  /** The node to show when none is asked for: what is left of the last one's trail, or a start. */
  #home() {
    const { replica } = this;
    if (!replica) return undefined;
    const party = replica.party?.node;
    const start = this.isGm && !this.mode?.players ? replica.trail(party)[0]?.id : party;
    const first = replica.trail([...replica.nodes.keys()][0])[0]?.id;
    return this.#trail.findLast((id) => replica.nodes.has(id)) ?? start ?? first;
  }

  /** @param {Replica | undefined} replica */
  #adopt(replica) {
    this.#unmount();
    this.replica?.close();
    this.replica = replica;
    this.node = undefined;
    this.#trail = [];
    this.view.show(undefined);
    if (replica && this.isGm) remember("campaign", replica.id);
    replica?.on("presence", () => this.emit("presence"));
    replica?.on(
      "closed",
      (reason) => replica === this.replica && this.#leaveCampaign(replica, reason),
    );
    replica?.on("change", (change) => {
      const { tables } = change;
      if (tables.has("nodes")) this.view.relabel();
      if (!replica.nodes.has(this.#wanted ?? "")) this.#leaveNode(change);
      else if (
        this.node &&
        this.node.id === this.#wanted &&
        (tables.has("nodes") || tables.has("campaign"))
      ) {
        this.#trail = replica.trail(this.#wanted).map((record) => record.id);
        this.#record({ replace: true });
      }
      if (tables.has("nodes") || tables.has("clock")) this.#updateRules();
      this.emit("change", change);
    });
    this.emit("campaign", replica);
  }

  #unmount() {
    this.#life.abort();
    this.#life = new AbortController();
    this.#screen = "";
    this.mounted = false;
    for (const slot of [this.#left, this.#right, this.#stage]) slot.replaceChildren();
    this.showPanel(undefined);
  }

  /** Mounts the mode, or what stands in for it while there is no map. @param {Move} [move] */
  async #mount(move = {}) {
    const { mode, node } = this;
    const ready = mode && (mode.ownStage || node);
    const screen = ready ? mode.id : "none";
    this.#record(move);
    this.emit("mode", mode);
    if (screen === this.#screen) return;
    this.#unmount();
    this.#screen = screen;
    const { signal } = this.#life;
    const slots = { app: this, left: this.#left, right: this.#right, stage: this.#stage, signal };
    this.element.dataset.mode = screen;
    this.element.classList.toggle("mapless", !ready || Boolean(mode.ownStage));
    if (ready) {
      const [{ mount }] = await Promise.all([
        mode.load(),
        loadStylesheet(`${mode.id}/${mode.id}.css`),
      ]);
      if (!signal.aborted) await mount(slots);
    } else if (this.isGm) showWelcome(slots);
    else fill(this.#stage, emptyState("fog", h("p", null, "The GM has not shown you a map yet.")));
    if (!signal.aborted) this.mounted = true;
  }
}
