/* The day and the watch, which the GM can set. */
import { outlastMap } from "../shell/dialogs.js";
import { field, iconButton, select } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { WATCHES, duration, timeOf } from "./words.js";
/** @import { Replica } from "../sync/replica.js" */
/** @import { Table } from "./table.js" */

const ICONS = ["sunrise", "sun", "sun", "sun", "sunset", "moon"];
const WATCH_MINUTES = 240;

/** @param {Replica} replica @param {{day: number, watch: number, minutes: number}} time */
const setClock = (replica, time) => replica.apply([{ op: "clock.set", ...time }], "set the clock");

/** @param {Replica} replica */
function nextWatch(replica) {
  if (!replica.clock) return;
  const watch = (replica.clock.watch + 1) % WATCHES.length;
  setClock(replica, { day: replica.clock.day + (watch ? 0 : 1), watch, minutes: 0 });
}

/** @param {Replica} replica */
function openClockDialog(replica) {
  const { clock } = replica;
  const number = { type: "number", required: true };
  const day = h("input", { ...number, min: 1, max: 1e9, value: clock?.day });
  const minutes = h("input", { ...number, min: 0, max: WATCH_MINUTES - 1, value: clock?.minutes });
  const watch = select(
    WATCHES.map((name, i) => [String(i), name]),
    String(clock?.watch),
  );
  const run = () =>
    setClock(replica, { day: +day.value, watch: +watch.value, minutes: +minutes.value });
  const dialog = openDialog({
    title: "Set the clock",
    body: h(
      "div",
      { class: "columns" },
      field("Day", day),
      field("Watch", watch),
      field("Minutes in", minutes),
    ),
    actions: [{ label: "Set", kind: "primary", run }],
  });
  outlastMap(dialog);
}

/** @param {Table} table @param {AbortSignal} signal */
export function clockFace(table, signal) {
  const { replica, isGm } = table;
  const face = isGm
    ? h("button", {
        class: "dial",
        title: "Set the clock",
        onclick: () => openClockDialog(replica),
      })
    : h("div", { class: "dial", role: "img" });
  const draw = () => {
    if (!replica.clock) return;
    const { day, watch, minutes } = replica.clock;
    const bars = WATCHES.map((_, i) => {
      const part = i === watch ? Math.max(0.15, minutes / WATCH_MINUTES) : Number(i < watch);
      return h("i", { style: { "--part": `${part * 100}%` } });
    });
    face.dataset.watch = WATCHES[watch].toLowerCase();
    face.ariaLabel = timeOf(replica.clock) + (minutes ? `, ${duration(minutes)} in` : "");
    fill(
      face,
      icon(ICONS[watch]),
      h("span", null, h("strong", null, WATCHES[watch]), h("small", null, `Day ${day}`)),
      h("span", { class: "bars" }, bars),
    );
  };
  table.watch(["change"], draw, signal);
  return h(
    "section",
    { class: "floating play-clock", "aria-label": "Clock" },
    face,
    isGm && iconButton("skip", "Next watch", () => nextWatch(replica)),
  );
}
