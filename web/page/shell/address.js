/* Where the tab is, in its address and in the browser's history. */

/**
 * @typedef {{token?: string, campaign?: string, mode?: string, node?: string}} Address
 * @typedef {object} Landmarks What an entry of the history knows of its place, should that be deleted.
 * @property {string} [campaignName]
 * @property {string} [nodeName]
 * @property {string[]} [trail] The ids from the root to the node.
 */

/** @returns {Address} */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @returns {Landmarks} */
export const readLandmarks = () => history.state ?? {};

/** @param {Address} address */
const toFragment = (address) =>
  `#${new URLSearchParams(Object.entries(address).filter(([, value]) => value))}`;

/** So that neither a shared screen nor the Back button shows it. */
export function hideToken() {
  history.replaceState(history.state, "", toFragment({ ...readAddress(), token: undefined }));
}

/**
 * @param {Address} address @param {Landmarks} landmarks
 * @param {boolean} replace Whether it takes the place of the present entry.
 */
export function writeAddress(address, landmarks, replace) {
  const old = readAddress();
  const fragment = toFragment(address);
  // The screen that offered to make a first campaign or map is nothing to go back to.
  const empty = !old.campaign || (old.campaign === address.campaign && !old.node && address.node);
  if (replace || empty || !address.campaign || fragment === location.hash)
    history.replaceState(landmarks, "", fragment);
  else history.pushState(landmarks, "", fragment);
}
