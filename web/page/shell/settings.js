/* What a browser remembers: its preferences, and in the address, where it is. */

/** @typedef {{token?: string, campaign?: string, mode?: string, node?: string}} Address */

/** @param {string} name */
export const remembered = (name) => JSON.parse(localStorage.getItem(name) ?? "null") ?? undefined;

/** @param {string} name @param {unknown} value */
export const remember = (name, value) => localStorage.setItem(name, JSON.stringify(value));

/** @returns {Address} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** The token is left out, so that a shared screen does not show it. @param {Address} address */
export function writeAddress(address) {
  const known = Object.entries(address).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(known)}`);
}

/** @param {string} [theme] "light" or "dark"; "system" follows the device. */
export function applyTheme(theme = remembered("theme") ?? "system") {
  remember("theme", theme);
  document.documentElement.dataset.theme = theme;
}
