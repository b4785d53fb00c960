/* The preferences that a browser remembers. */

/** @param {string} name */
export const remembered = (name) => JSON.parse(localStorage.getItem(name) ?? "null") ?? undefined;

/** @param {string} name @param {unknown} value */
export const remember = (name, value) => localStorage.setItem(name, JSON.stringify(value));

/** @param {string} [theme] "light" or "dark"; "system" follows the device. */
export function applyTheme(theme = remembered("theme") ?? "system") {
  remember("theme", theme);
  document.documentElement.dataset.theme = theme;
}
