/* Asks the daemon for the display lists of one node, one request at a time. */
import { report } from "../ui/toast.js";
import { readList } from "./display-list.js";
/** @import { Rect } from "../sync/plane.js" */
/** @import { Replica } from "../sync/replica.js" */
/** @import { DisplayList } from "./display-list.js" */

/** These mean that the node or the link has gone, which the page says elsewhere, or that the node is
 * too large for lists. It is then shown in plain tiles. */
const QUIET = new Set(["not-found", "forbidden", "unavailable", "cancelled", "limit"]);

/** @param {any} error */
export function reportUnlessQuiet(error) {
  if (!QUIET.has(error.kind)) report(error);
}

export class ListSource {
  busy = false;
  /** Set by a refusal, so that it is not asked again until something changes. */
  failed = false;

  /** @param {Replica | undefined} replica @param {string} node @param {() => void} onAnswer */
  constructor(replica, node, onAnswer) {
    this.replica = replica;
    this.node = node;
    this.onAnswer = onAnswer;
  }

  /** Whether lists may be expected. */
  get reachable() {
    return this.replica?.link.state === "open" && !this.failed;
  }

  /**
   * Fetches a list for each area, unless the one that it has is still right.
   * @param {{area: Rect, list?: DisplayList}[]} wanted
   * @param {{scale: number} & Record<string, unknown>} params
   * @param {(lists: DisplayList[], answer: {margin: number, current: boolean}) => void} take
   */
  async fetch(wanted, params, take) {
    const { replica, node } = this;
    if (!replica || this.busy || !this.reachable) return;
    this.busy = true;
    try {
      const areas = wanted.map(({ area: { x, y, width, height }, list }) => ({
        ...{ x, y, width, height },
        tag: list?.scale === params.scale ? list.tag : undefined,
      }));
      const { lists, margin, revision } = await replica.call("node.draw", {
        node,
        areas,
        ...params,
      });
      take(
        wanted.map(({ list }, i) =>
          lists[i].layers || !list ? readList(lists[i], params.scale) : list,
        ),
        { margin, current: revision >= replica.revision },
      );
    } catch (error) {
      this.failed = true;
      reportUnlessQuiet(error);
    } finally {
      this.busy = false;
      this.onAnswer();
    }
  }
}
