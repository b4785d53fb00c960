/* The Animations page. An animation plays wherever its first frame lies. */
import { iconButton, section } from "../ui/controls.js";
import { count, fill, h } from "../ui/dom.js";
import { explained, flag, itemHead, itemList, settingsForm, whole } from "./parts.js";
import { cellsIn } from "./sheet.js";
/** @import { Point } from "../sync/plane.js" */
/** @import { Page } from "./parts.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {{tile: number, duration?: number | null}} Frame
 * @typedef {{name?: string, baseTile: number | null, defaultDuration?: number | null,
 *   frames: Frame[]}} Animation
 */

const USUAL_MS = 200;
const MOST_MS = 3_600_000;

/** @param {Sheet} sheet */
const usualDuration = ({ record }) => record.animationsDefaultDuration || USUAL_MS;

/** It plays for as long as it is on the page. @param {Sheet} sheet @param {Animation} animation */
function player(sheet, animation) {
  const element = h("span", { class: "player" });
  /** @param {number} at */
  const show = (at) => {
    const { frames, defaultDuration } = animation;
    fill(element, sheet.tile(frames[at]?.tile));
    if (frames.length < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const next = () => element.isConnected && show((at + 1) % frames.length);
    setTimeout(next, frames[at]?.duration || defaultDuration || usualDuration(sheet));
  };
  show(0);
  return element;
}

/** @param {Work} work @param {Animation} animation @param {(frames: Frame[]) => unknown} alter */
const changeFrames = (work, animation, alter) =>
  work.change(() => {
    alter(animation.frames);
    animation.baseTile = animation.frames[0]?.tile ?? null;
  });

/** @param {Work} work @param {Sheet} sheet @param {Animation} animation @param {number} at */
function frameRow(work, sheet, animation, at) {
  const frame = animation.frames[at];
  const name = `frame ${at + 1}`;
  const oninput = () =>
    duration.validity.valid &&
    work.type(duration, () => (frame.duration = duration.valueAsNumber || null));
  /** @type {HTMLInputElement} */
  const duration = h("input", {
    ...{ type: "number", min: 1, max: MOST_MS, value: frame.duration || undefined, oninput },
    placeholder: "ms",
    "aria-label": `Milliseconds of ${name}`,
    "data-key": `duration ${at}`,
  });
  /** @param {string} way @param {string} label @param {number} to */
  const mover = (way, label, to) => {
    const move = () => {
      changeFrames(work, animation, (frames) => frames.splice(to, 0, ...frames.splice(at, 1)));
      work.emit("seek", `duration ${to}`);
    };
    return iconButton(way, label, move, { disabled: !animation.frames[to] });
  };
  const remove = () => changeFrames(work, animation, (frames) => frames.splice(at, 1));
  return h(
    "li",
    null,
    sheet.tile(frame.tile),
    h("span", { class: "grow truncate" }, `Tile ${frame.tile}`),
    duration,
    mover("up", `Play ${name} earlier`, at - 1),
    mover("down", `Play ${name} later`, at + 1),
    iconButton("close", `Remove ${name}`, remove, { "data-key": `remove ${at}` }),
  );
}

/** @param {Work} work @param {Sheet} sheet @returns {Page} */
export function animationsPage(work, sheet) {
  /** @type {Animation[]} */
  const animations = (sheet.record.tileAnimations ??= []);
  const open = animations[work.place.item ?? -1];
  const cells = (/** @type {Animation} */ { frames }) =>
    frames.map(({ tile }) => sheet.cellOf(tile));
  /** @param {number} usual */
  const pace = (usual) => whole(usual, MOST_MS, undefined, 1);
  if (open) {
    const settings = settingsForm(work, open, {
      defaultDuration: ["Milliseconds for each frame", pace(usualDuration(sheet))],
    });
    const rows = open.frames.map((_, at) => frameRow(work, sheet, open, at));
    return {
      content: [
        itemHead(
          work,
          animations,
          "animation",
          h("div", { class: "row pace" }, settings, player(sheet, open)),
        ),
        explained(
          "Frames",
          "It plays wherever the map has its first frame.",
          h("ol", { class: "frames" }, rows),
        ),
      ],
      marks: [{ kind: "tint chosen", cells: cells(open) }],
      prompt: "Click tiles in the order that they play, or drag along a row.",
      pick: (rect) =>
        changeFrames(work, open, (frames) =>
          cellsIn(rect).forEach((cell) => frames.push({ tile: sheet.indexOf(cell) })),
        ),
      namesAt: (cell) =>
        open.frames.flatMap(({ tile }, at) =>
          tile === sheet.indexOf(cell) ? `frame ${at + 1}` : [],
        ),
    };
  }
  const at = (/** @type {Point} */ cell) =>
    animations.filter(({ frames }) => frames.some(({ tile }) => tile === sheet.indexOf(cell)));
  return {
    content: [
      itemList(work, animations, {
        list: "tileAnimations",
        noun: "animation",
        hint: "Tiles that take turns, such as ripples or flames. They play in Tiled and in the game.",
        fresh: () => ({ baseTile: null, frames: [] }),
        row: (animation) => ({
          picture: player(sheet, animation),
          note: count(animation.frames.length, "frame"),
        }),
      }),
      section(
        "All animations of this sheet",
        settingsForm(work, sheet.record, {
          animationsDefaultDuration: ["Milliseconds for each frame", pace(USUAL_MS)],
          skipTileAnimations: ["Leave animations out of maps", flag(false)],
        }),
      ),
    ],
    marks: [{ kind: "taken", cells: animations.flatMap(cells) }],
    prompt: animations.length
      ? "Click a frame to open its animation."
      : "Add an animation, then choose its frames.",
    pick: (rect) => at(rect).length && work.go({ item: animations.indexOf(at(rect)[0]) }),
    namesAt: (cell) => at(cell).map(({ name }) => name ?? ""),
  };
}
