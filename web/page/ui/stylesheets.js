/* Stylesheets that come with the part of the page that needs them. */
import { h } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** Adds one, once. @param {string} href */
export function loadStylesheet(href) {
  const add = (/** @type {(event: Event) => void} */ done) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  if (!stylesheets.has(href)) stylesheets.set(href, new Promise(add));
  return stylesheets.get(href);
}
