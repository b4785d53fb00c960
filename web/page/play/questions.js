/* Puts the daemon's questions about a move to the GM. */
import { checkbox } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { arrowKeys, h } from "../ui/dom.js";
import { destinationOf, whereIs } from "./words.js";
/** @import { Action } from "../ui/dialog.js" */
/** @import { Table } from "./table.js" */

/** @typedef {{id: string, text: string, choices: {answer: string, label: string}[]}} Question */

/** @type {Record<string, string>} */
const TITLES = {
  force: "No way there",
  fogged: "Into the fog",
  lock: "The way is locked",
  door: "A door is in the way",
  night: "Night is coming",
  exit: "Which way out?",
  regroup: "Regroup",
};
/** Their choices are places or people, and show as a list. */
const LISTED = new Set(["exit", "regroup"]);

/** What the GM has said for every move until the page is loaded again. @type {Record<string, string>} */
export const standingAnswers = {};

/** @param {Question} question @param {Table} table @param {(answer: string) => void} choose */
function choiceList({ id, choices }, table, choose) {
  const rows = choices.map(({ answer, label }, i) => {
    const exit = id === "exit" && table.exits.find((each) => each.exit === answer);
    const hint = id === "regroup" && table.nameOf(table.placeOf(answer)?.node);
    return h(
      "button",
      { type: "button", autofocus: !i, onclick: () => choose(answer) },
      h("strong", null, exit ? whereIs(exit) : label),
      h("small", null, exit ? destinationOf(exit) : hint),
    );
  });
  const list = h("div", { class: "play-choices" }, rows);
  arrowKeys(list, "button");
  return list;
}

/**
 * Asks one question that has a choice, along with all that only want a yes. An answer can change the
 * other questions, so those wait for the daemon to ask again. Gives nothing if the GM cancels.
 * @param {Question[]} questions @param {Table} table
 * @returns {Promise<Record<string, string> | undefined>}
 */
export async function askQuestions(questions, table) {
  const main = questions.find(({ choices }) => choices.length > 1) ?? questions[0];
  const asked = questions.filter((each) => each === main || each.choices.length === 1);
  const listed = LISTED.has(main.id);
  let muted = false;
  /** @type {Action[]} */
  const actions = main.choices.map(({ answer, label }, i) => ({
    label,
    value: answer,
    kind: i ? undefined : "primary",
  }));
  const dialog = openDialog({
    title: TITLES[asked[0].id] ?? "Go on?",
    actions: listed ? [] : actions.reverse(),
    body: [
      ...asked.map(({ text }) => h("p", null, text)),
      listed && choiceList(main, table, (answer) => dialog.close(answer)),
      asked.some(({ id }) => id === "night") &&
        checkbox("From now on, walk into the night without asking", false, (on) => (muted = on)),
    ],
  });
  /** @type {HTMLElement | null} */ (dialog.element.querySelector("[type=submit]"))?.focus();
  table.signal.addEventListener("abort", () => dialog.close(), { signal: dialog.signal });
  const answer = await dialog.closed;
  if (!answer) return undefined;
  if (muted) standingAnswers.night = "go";
  return Object.fromEntries(
    asked.map((each) => [each.id, each === main ? answer : each.choices[0].answer]),
  );
}
