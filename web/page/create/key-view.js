/* Shows what the `key` renderer writes. It knows only that much Markdown, and makes no HTML of text. */
import { h } from "../ui/dom.js";

const HEADINGS = /** @type {const} */ (["h3", "h4", "h5"]);

/** @param {string} text */
const plain = (text) => text.replace(/\s*\n\s*/g, " ").replace(/\\(.)/g, "$1");

/** @param {string} text */
function listItem(text) {
  const [, label, rest] = text.match(/^\*\*(.*?)\*\*(.*)/s) ?? [];
  return h("li", null, label ? [h("b", null, plain(label)), plain(rest)] : plain(text));
}

/** @param {string} block */
function blockElement(block) {
  const [, marks, heading] = block.match(/^(#{1,6}) (.*)/) ?? [];
  if (marks) return h(HEADINGS[Math.min(marks.length, HEADINGS.length) - 1], null, plain(heading));
  if (block.startsWith("- ")) return h("ul", null, block.slice(2).split("\n- ").map(listItem));
  if (block.startsWith(">")) return h("blockquote", null, plain(block.replace(/^>/gm, "")).trim());
  return h("p", null, plain(block));
}

/** The key's elements, and its title and story as text. @param {string} markdown */
export function readKey(markdown) {
  const [heading, ...elements] = markdown.trimEnd().split("\n\n").map(blockElement);
  const end = elements.findIndex(({ localName }) => localName !== "p");
  const story = elements.slice(0, end < 0 ? undefined : end).map(({ textContent }) => textContent);
  return { title: heading.textContent, story: story.join(" "), elements, hasEntries: end >= 0 };
}
