/* The features on all the floors of a place, which are fetched when they are first asked for. */
import { report } from "../ui/toast.js";
import { featuresOf } from "./features.js";
/** @import { MapNode, NodeRecord } from "../sync/node.js" */
/** @import { Replica } from "../sync/replica.js" */
/** @import { Key } from "./key.js" */
/** @import { Feature } from "./kinds.js" */

/** @typedef {{feature: Feature, node: MapNode}} Placed */

/** An interior inside an interior is another floor of the same place. @param {Replica} replica @param {NodeRecord} record @returns {string} */
function placeOf(replica, { id, kind, parent }) {
  const above = replica.nodes.get(parent ?? "");
  return kind === "interior" && above?.kind === "interior" ? placeOf(replica, above) : id;
}

export class Floors {
  loading = false;
  /** @type {MapNode[]} */
  #others = [];
  /** @type {Promise<void> | undefined} */
  #loaded;
  #key;
  #signal;
  #onChange;

  /** @param {Key} key @param {AbortSignal} signal @param {() => void} onChange Told of a change on another floor. */
  constructor(key, signal, onChange) {
    this.#key = key;
    this.#signal = signal;
    this.#onChange = onChange;
  }

  load() {
    return (this.#loaded ??= this.#fetch().catch(report));
  }

  /** Those of the map in view come first. @returns {Placed[]} */
  all() {
    const { node, contents, replica } = this.#key;
    this.load();
    return [
      ...contents.sorted.map((feature) => ({ feature, node })),
      ...this.#others.flatMap((node) =>
        [...featuresOf(replica, node).values()].map((feature) => ({ feature, node })),
      ),
    ];
  }

  /** @param {string} id @returns {Placed | undefined} */
  find(id) {
    const { node, contents } = this.#key;
    const feature = contents.features.get(id);
    if (feature) return { feature, node };
    this.load();
    const other = this.#others.find(({ features }) => features.has(id));
    const record = other?.features.get(id);
    return other && record && { feature: { ...record, id }, node: other };
  }

  /** The doors that a key opens. @param {string} id */
  doorsOf(id) {
    return this.all().filter(({ feature }) => feature.kind === "door" && feature.key === id);
  }

  async #fetch() {
    const { replica, node } = this.#key;
    const place = placeOf(replica, node.record);
    const floors = [...replica.nodes.values()].filter(
      (record) => record.id !== node.id && placeOf(replica, record) === place,
    );
    if (!floors.length) return;
    this.loading = true;
    const loads = Promise.all(floors.map(({ id }) => replica.load(id)));
    this.#others = await loads.finally(() => (this.loading = false));
    /** @param {{table?: string}} change */
    const follow = ({ table = "features" }) => table === "features" && this.#onChange();
    for (const other of this.#others) other.on("change", follow, this.#signal);
    if (!this.#signal.aborted) this.#onChange();
  }
}
