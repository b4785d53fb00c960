/* The daemon's messages name things by id, for programs. People get these words instead. */

/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [/^ops\[\d+\]: /, ""],
  [/^line 1, column \d+: a string/, "a text"],
  [/^a marker needs a name, and a kind.*/, "that marker is no longer there"],
  [/^feature "[^"]*": kind is missing.*/s, "that is no longer on the map"],
  [/^".*" has no feature ".*/s, "that is no longer on the map"],
  [/^feature "[^"]*": /, ""],
  [/^there is no node ".*/s, "that map is no longer there"],
  [/^there is no (campaign|marker|character|layer|site) ".*/s, "that $1 is no longer there"],
  [/^revision \d+ has been taken back already/, "that has been undone already"],
  [/^revision \d+ is not in the log/, "that is too long ago to undo"],
  [/^a node cannot/, "a map cannot"],
  [
    /^that would destroy another client's later work on the \w+ of (".*"); force .*/s,
    "that would destroy later work on $1, done in another tab or by someone else",
  ],
  [
    /^that would destroy another client's later work .*/s,
    "that would destroy later work, done in another tab or by someone else",
  ],
];

/** @param {string} message */
export const inPlainWords = (message) =>
  REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
