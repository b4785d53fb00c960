/* What each kind of notice says, and what it offers the GM. */
import { rectsOf } from "../../key/geometry.js";
import { kindOf, lookOf, titleOf } from "../../key/kinds.js";
import { contains } from "../../sync/plane.js";
import { capitalize } from "../../ui/dom.js";
import { PLAY_INK } from "../ink.js";
import { featureActions } from "./feature-actions.js";
/** @import { MapNode } from "../../sync/node.js" */
/** @import { Point } from "../../sync/plane.js" */
/** @import { Replica } from "../../sync/replica.js" */
/** @import { Table } from "../table.js" */

/**
 * @typedef {Point & {kind: string, message?: string, traveller?: string, node: string, feature?: string,
 *   marker?: string}} MoveNotice One of a move's `notices`, or of kind "handout" one of its `cues`.
 * @typedef {{label: string, icon: string, run?: () => unknown}} Offer Without `run` it has been done.
 * @typedef {object} Card
 * @property {{icon: string, color: string}} look
 * @property {string} title
 * @property {string} [detail]
 * @property {string} [text] Words to read aloud.
 * @property {string} [note]
 * @property {Offer[]} offers
 */

/** The most hidden creatures of a room that get a button each. More share one. */
const MOST_CREATURES = 3;

/** @param {Replica} replica @param {MapNode} node @param {(cell: Point) => unknown} inRoom @returns {Offer[]} */
function creatureOffers(replica, node, inRoom) {
  const hidden = [...replica.markers.values()].filter(
    ({ kind, hidden, at }) => kind === "creature" && hidden && at?.node === node.id && inRoom(at),
  );
  const groups = hidden.length > MOST_CREATURES ? [hidden] : hidden.map((each) => [each]);
  return groups.map((group) => {
    const name = group.length > 1 ? `${group.length} creatures` : titleOf(group[0]);
    const ops = group.map(({ id }) => ({ op: "marker.set", id, hidden: false }));
    return { label: `Show ${name}`, icon: "claws", run: () => replica.apply(ops, `show ${name}`) };
  });
}

/** @param {Table} table @param {MoveNotice} notice @param {MapNode} node @returns {Card | undefined} */
function roomCard({ replica }, { feature: id = "", traveller }, node) {
  const room = node.features.get(id);
  if (!room) return undefined;
  const { text, note } = room;
  const title = titleOf(room);
  const shown = [...replica.markers.values()].some(
    (marker) => marker.kind === "handout" && !marker.hidden && marker.text === text,
  );
  const run = () => replica.apply([{ op: "feature.show", node: node.id, id }], `show ${title}`);
  const show = shown
    ? { label: "Players have it", icon: "check" }
    : { label: "Show to players", icon: "eye", run };
  const rects = rectsOf(room);
  const creatures = creatureOffers(replica, node, (at) => rects.some((rect) => contains(rect, at)));
  const who = replica.markers.get(traveller ?? "")?.name;
  const offers = text ? [show, ...creatures] : creatures;
  const detail = [who && `${who} entered`, !text && "It has no text"].filter(Boolean).join(" · ");
  return { look: kindOf("room"), title, detail, text, note, offers };
}

/** @param {Table} table @param {MoveNotice} notice @returns {Card | undefined} */
function handoutCard(table, { marker: id = "" }) {
  const marker = table.replica.markers.get(id);
  if (!marker?.hidden) return undefined;
  const { name, text, note } = marker;
  const offers = [
    { label: "Show to players", icon: "eye", run: () => table.setHidden(marker, false) },
  ];
  return {
    look: { icon: "book", color: PLAY_INK.handout },
    title: `Found here: ${name}`,
    text,
    note,
    offers,
  };
}

/** A trap's card goes once it is found. @param {Table} table @param {MoveNotice} notice @param {MapNode} node @returns {Card | undefined} */
function featureCard({ replica }, { kind, message = "", feature: given, x, y }, node) {
  // A tile has no feature until somebody acts on it.
  const [id, record] =
    [...node.features].find(([id, each]) =>
      given ? id === given : each.kind === kind && each.x === x && each.y === y,
    ) ?? [];
  if ((given && !record) || (kind === "trap" && record?.found)) return undefined;
  const feature = record && id ? { ...record, id } : { id: "", kind, x, y };
  const actions = featureActions(replica, node.id, feature);
  const offers =
    kind === "door"
      ? actions.slice(0, record?.state === "locked" ? 2 : 0)
      : actions.slice(0, record?.found ? 0 : 1);
  return { look: lookOf(feature), title: capitalize(message), note: record?.note, offers };
}

/** A notice as things stand now, or nothing if it has been dealt with. @param {Table} table @param {MoveNotice} notice @param {MapNode | undefined} node */
export function cardOf(table, notice, node) {
  if (notice.kind === "handout") return handoutCard(table, notice);
  return node && (notice.kind === "room" ? roomCard : featureCard)(table, notice, node);
}
