/* Short messages that go away by themselves. */
import { isRefusal } from "../sync/link.js";
import { button, iconButton } from "./controls.js";
import { capitalize, h } from "./dom.js";
import { icon } from "./icons.js";

const KINDS = {
  info: { icon: "info", milliseconds: 4000 },
  success: { icon: "check", milliseconds: 4000 },
  warning: { icon: "warning", milliseconds: 9000 },
  error: { icon: "warning", milliseconds: 12000 },
};
const MOST = 3;

/** A first word such as a file's name keeps its case. @param {string} text */
const sentence = (text) => (/^[a-z]+(,? |$)/.test(text) ? capitalize(text) : text);

// A popover, so that it shows above dialogs.
const shelf = h("div", { class: "toasts", popover: "manual", "aria-live": "polite" });

/**
 * @param {string} text
 * @param {{kind?: keyof typeof KINDS, action?: {label: string, run: () => unknown},
 *   topic?: string}} [options] A toast takes the place of another on its `topic`.
 */
export function toast(text, { kind = "info", action, topic = text } = {}) {
  const close = () => element.remove();
  /** @type {HTMLElement} */
  const element = h(
    "div",
    { class: `toast ${kind}`, "data-topic": topic, role: kind === "error" ? "alert" : "status" },
    icon(KINDS[kind].icon),
    h("p", null, sentence(text)),
    action && button(action.label, () => (close(), action.run()), { kind: "quiet" }),
    iconButton("close", "Dismiss", close),
  );
  for (const old of [...shelf.children]) if (old.getAttribute("data-topic") === topic) old.remove();
  if (shelf.children.length >= MOST) shelf.firstElementChild?.remove();
  if (!shelf.isConnected) document.body.append(shelf);
  shelf.append(element);
  shelf.togglePopover(false);
  shelf.showPopover();
  setTimeout(close, KINDS[kind].milliseconds * (action ? 2 : 1));
}

/** @param {unknown} error */
export const messageOf = (error) =>
  sentence(error instanceof Error ? error.message : String(error));

/** Shows a failure, unless it is a cancellation. @param {unknown} error */
export function report(error) {
  if (!isRefusal(error, "cancelled")) toast(messageOf(error), { kind: "error" });
}

/** Shows the `warnings` of a job's result. @param {{warnings?: string[]}} result */
export function reportWarnings({ warnings = [] }) {
  if (warnings.length) toast(warnings.map(sentence).join("\n"), { kind: "warning" });
}
