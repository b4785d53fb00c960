/* What a GM sees while there is no map. */
import { Art } from "../map/art.js";
import { surface } from "../map/ink.js";
import { chooseAndRestore } from "../shell/backups.js";
import { listCampaigns } from "../shell/campaign-list.js";
import { openDeletedDialog } from "../shell/deleted-campaigns.js";
import { button } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { createAndShow } from "./blank.js";
import { openGenerateDialog } from "./generate.js";
import { chooseAndImport, importDrops } from "./import.js";
/** @import { Catalog } from "../map/art.js" */
/** @import { Slots } from "../modes.js" */

const SIDE = 48;
/** Each card's picture: rows of letters, and the stack of tiles that each stands for. */
const SCENES = {
  world: {
    rows: ["~cfFvfM", "~cgCj-h", "~cagvgf"],
    tiles: {
      "~": "water-1",
      c: "grass-1 coast-w",
      f: "forest-1",
      F: "forest-2",
      M: "mountain-1",
      h: "hills-1 road-h",
      g: "grass-2",
      a: "farmland-1",
      v: "grass-1 road-v",
      j: "grass-1 road-cross",
      "-": "grass-3 road-h",
      C: "grass-1 road-end-e city",
    },
    prefix: "",
  },
  dungeon: {
    rows: ["r--T--7", "|t.d.c|", "L-D^--J"],
    tiles: {
      r: "wall-corner-se",
      7: "wall-corner-sw",
      L: "wall-corner-ne",
      J: "wall-corner-nw",
      "-": "wall-h",
      "|": "wall-v",
      T: "wall-tee-s",
      "^": "wall-tee-n",
      ".": "floor-2",
      d: "door-v",
      D: "door-h",
      t: "floor-1 throne",
      c: "floor-3 chest",
    },
    prefix: "interior-",
  },
  glyphs: {
    rows: ["####TT~", "#.$+,T~", "#>.#,,~"],
    tiles: {
      "#": "wall",
      ".": "floor",
      $: "treasure",
      "+": "door",
      ",": "grass",
      T: "tree",
      "~": "water",
      ">": "stairsDown",
    },
    prefix: "",
  },
};

/** @param {Catalog} catalog @param {{rows: string[], tiles: Record<string, string>, prefix: string}} scene @param {string} [theme] */
function drawScene(catalog, { rows, tiles, prefix }, theme) {
  const side = Math.ceil(SIDE * devicePixelRatio);
  const context = surface(rows[0].length * side, rows.length * side);
  const art = new Art(catalog, { theme });
  rows.forEach((row, y) =>
    [...row].forEach((letter, x) => {
      for (const name of tiles[letter].split(" "))
        art.draw(context, prefix + name, { x: x * side, y: y * side, width: side, height: side });
    }),
  );
  return context.canvas;
}

/** @param {HTMLElement} picture @param {string} name @param {string} title @param {string} text @param {() => unknown} onclick */
const card = (picture, name, title, text, onclick) =>
  h(
    "button",
    { class: "card", onclick },
    picture,
    h("strong", null, icon(name), title),
    h("span", null, text),
  );

/** @param {Slots} slots */
export function showWelcome({ app, stage, signal }) {
  const { catalog, replica } = app;
  const cards = [
    card(
      drawScene(catalog, SCENES.world),
      "globe",
      "Generate a world",
      "A continent of regions, towns and dungeons, linked and ready to explore.",
      () => openGenerateDialog(app, { archetype: "world" }),
    ),
    card(
      drawScene(catalog, SCENES.dungeon),
      "quill",
      "Describe a map",
      "Say what you need in plain words, and watch it take shape.",
      () => openGenerateDialog(app, { archetype: "describe" }),
    ),
    card(
      drawScene(catalog, SCENES.glyphs, "cogmind"),
      "upload",
      "Import a file",
      "A picture of a map, Universal VTT, One Page Dungeon, Tiled and more. Or drop it on this page.",
      () => chooseAndImport(app),
    ),
  ];
  const others = h(
    "div",
    { class: "row wrap" },
    button("Start with a blank map", () => createAndShow(app), { kind: "quiet", icon: "brush" }),
    button("Restore a backup…", () => chooseAndRestore(app), { kind: "quiet", icon: "upload" }),
  );
  const offerDeleted = () =>
    others.append(
      button("Deleted campaigns…", () => openDeletedDialog(app), { kind: "quiet", icon: "undo" }),
    );
  const title = replica
    ? `${replica.campaign.name} has no maps yet`
    : "Where does your story begin?";
  fill(
    stage,
    h(
      "div",
      { class: "welcome" },
      h("h1", null, title),
      h("p", { class: "muted" }, "Make a first map. You can change every cell of it afterwards."),
      h("div", { class: "cards" }, cards),
      others,
    ),
  );
  importDrops(app, signal);
  if (!replica) listCampaigns(app, { deleted: true }).then((all) => all.length && offerDeleted());
}
