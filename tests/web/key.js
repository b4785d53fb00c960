/* A crypt with a key of every kind, and the key as a test reads it. */
import { reaches } from "./maps.js";
import { settled } from "./support.js";

const node = "crypt";
const set = (id, kind, fields, at = node) => ({ op: "feature.set", node: at, id, kind, ...fields });
const paint = (x, y, tile) => ({ op: "paint", node, x, y, tile, join: true });
const rect = (x, y, width, height, tile) => ({
  op: "rect",
  node,
  x,
  y,
  width,
  height,
  tile,
  join: true,
});

/** Three rooms in a row, with a passage from the last to a fourth, and a cellar. Nothing is keyed. */
export const bareCrypt = () => [
  {
    op: "node.create",
    id: node,
    name: "The Drowned Crypt",
    kind: "interior",
    width: 22,
    height: 14,
  },
  rect(0, 0, 22, 14, "interior-cave-wall"),
  rect(0, 0, 22, 7, "interior-wall"),
  ...[1, 8, 15].map((x) => rect(x, 1, 6, 5, "interior-floor-1")),
  rect(17, 6, 1, 3, "interior-floor-1"),
  rect(13, 9, 8, 4, "interior-floor-1"),
  paint(7, 3, "interior-door"),
  paint(14, 3, "interior-door"),
  {
    op: "node.create",
    id: "cellar",
    name: "Cellar",
    kind: "interior",
    parent: node,
    width: 6,
    height: 6,
  },
  { op: "rect", node: "cellar", x: 0, y: 0, width: 6, height: 6, tile: "interior-floor-1" },
  set("id-iron", "key", { x: 2, y: 2, name: "Iron key" }, "cellar"),
];

/** Every id begins with "id-", so that one on the screen is found. */
export const keyedCrypt = () => [
  ...bareCrypt(),
  { op: "node.update", node, story: "The abbots sleep here, and the river wants them back." },
  set("id-hall", "room", {
    number: 1,
    name: "Hall of Urns",
    rects: [[1, 1, 6, 5]],
    text: "Green water laps at a hundred urns. Something has licked the nearest clean.",
    note: "The third urn holds the abbot's ring.",
  }),
  set("id-shrine", "room", {
    number: 2,
    type: "shrine",
    rects: [[8, 1, 6, 5]],
    text: "A façade of <b>bones</b> hides the altar.",
  }),
  set("id-vault", "room", { number: 10, name: "Vault", rects: [[15, 1, 6, 5]] }),
  set("id-locked", "door", { x: 7, y: 3, state: "locked", key: "id-brass" }),
  set("id-secret", "door", { x: 14, y: 3, secret: true }),
  set("id-brass", "key", { x: 2, y: 5, name: "Brass key" }),
  set("id-gold", "treasure", { x: 20, y: 1, name: "Reliquary", found: true }),
  set("id-pit", "trap", { x: 9, y: 2, name: "Flooded pit", note: "Ten feet deep.", depth: 10 }),
  set("id-lamp", "light", { x: 12, y: 1, radius: 3, color: "#88ccff" }),
  set("id-screen", "wall", {
    points: [
      [15, 9],
      [15, 13],
    ],
  }),
  set("id-lever", "rusty-lever", {
    x: 16,
    y: 5,
    opens: "id-secret",
    pulls: { left: 2, tags: ["stiff"] },
  }),
  {
    op: "marker.set",
    id: "id-ghoul",
    kind: "creature",
    name: "Ghoul",
    hidden: true,
    at: { node, x: 5, y: 2 },
  },
  { op: "party.place", node, x: 1, y: 1 },
  { op: "reveal", node },
];

/** Turns a tab to its Key page, and returns that. */
export async function openKey(tab) {
  await settled(tab);
  await tab.getByRole("tab", { name: "Key" }).click();
  return tab.locator(".key-page");
}

/** The daemon's features of the crypt, once a tab has nothing more to send. */
export async function storedFeatures(mw, campaign, tab) {
  await reaches(tab, 0);
  return (await mw.call("node.get", { campaign, node })).features;
}
