/* A double click counts as one click, wherever its second half lands. */

/** These take every click: text is selected by them, and undo and zoom are meant to be repeated. */
const REPEATS = "input, textarea, select, label, [data-repeats]";
/** A finger has no count of clicks. A second tap this soon and this near is half of a double one. */
const DOUBLE_TAP = { milliseconds: 400, pixels: 12 };

/** @type {PointerEvent | undefined} */
let lastTap;
let repeated = false;

/** Whether the press under way, or the last one, is the second of a double click. */
export const isSecondPress = () => repeated;

/** @param {PointerEvent} event */
function notePress(event) {
  const last = lastTap;
  lastTap = event.pointerType === "touch" ? event : undefined;
  repeated = Boolean(
    last &&
    lastTap?.isPrimary &&
    event.timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds &&
    Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_TAP.pixels,
  );
}

/** @param {MouseEvent} event */
function dropSecondClick(event) {
  if (event.detail < 2 || (event.target instanceof Element && event.target.closest(REPEATS)))
    return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("pointerdown", notePress, true);
addEventListener("mousedown", ({ detail }) => (repeated ||= detail > 1), true);
addEventListener("click", dropSecondClick, true);

/**
 * Returns a handler that ignores further events until the promise that `handler` gave has settled.
 * @template {Event} E
 * @param {(event: E) => unknown} handler @returns {(event: E) => Promise<void>}
 */
export function ignoreWhileBusy(handler) {
  let busy = false;
  return async (event) => {
    if (busy) return;
    busy = true;
    try {
      await handler(event);
    } finally {
      busy = false;
    }
  };
}
