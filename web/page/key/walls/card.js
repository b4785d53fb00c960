/* The part of the Key page that counts a map's free walls, and leads a newcomer through drawing them. */
import { lineUpAgain, pictureLayerOf } from "../../create/picture-map.js";
import { button, checkbox } from "../../ui/controls.js";
import { count, h } from "../../ui/dom.js";
import { linesOf, ofKind } from "./lines.js";
/** @import { Key } from "../key.js" */

/** @param {Key} key */
function steps({ app, replica, node }) {
  const darken = (/** @type {boolean} */ dark) =>
    replica.apply([{ op: "node.update", node: node.id, lit: !dark }], "change the light");
  const items = [
    ["Trace the walls.", "They stop sight and walking."],
    ["Put in the doors.", "Where a passage meets a room, cut a gap."],
    ["Place the party.", "Players get only the part of the picture that it has seen."],
  ].map(([head, text]) => h("li", null, h("b", null, head), " ", text));
  const panning = matchMedia("(pointer: coarse)").matches
    ? "Two fingers pan and zoom."
    : "The wheel zooms, and the right button pans. Hold Shift to leave the grid, and drag to follow a curve.";
  return [
    h("ol", null, items),
    h("small", null, `${panning} A red ring marks a wall that just misses another.`),
    checkbox("It is dark: only lights show far", app.node?.rules?.lit === false, darken, {
      "data-key": "dark",
      // `refill` compares attributes, and `checked` is none.
      "data-dark": String(app.node?.rules?.lit === false),
    }),
  ];
}

/** Nothing for a map of tiles that has no free walls. @param {Key} key */
export function wallsCard(key) {
  const lines = linesOf(key.contents);
  const [walls, doors] = ["wall", "door"].map((kind) => ofKind(lines, kind).length);
  const drawing = key.task?.kind === "walls";
  const picture = pictureLayerOf(key.node);
  if (!picture && !walls && !drawing) return undefined;
  const tally = walls
    ? `${count(walls, "wall")}, ${count(doors, "door")}`
    : "It has no walls yet, so the party would see all of it.";
  return h(
    "section",
    { class: "walls-card stack" },
    h("h3", { class: "eyebrow" }, "Walls and doors"),
    (walls > 0 || (picture && !drawing)) && h("p", null, tally),
    drawing
      ? picture && steps(key)
      : button(walls ? "Edit the walls" : "Draw the walls", () => key.drawWalls(), {
          icon: "wall",
          kind: walls ? undefined : "primary",
          "data-key": "walls",
        }),
    picture &&
      button("Line up the grid…", () => lineUpAgain(key.app), { icon: "grid", "data-key": "grid" }),
  );
}
