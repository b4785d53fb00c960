/* The colours of what play lays on the map. */

export const PLAY_INK = {
  /** Red, green and blue. */
  fog: [17, 21, 29],
  frontier: "rgb(190 205 235 / 0.13)",
  path: "#fff3cf",
  forced: "#ff8f7d",
  mover: "#ffd257",
  ruler: "#5fd8ff",
  ping: "#c2410c",
  nameplate: "rgb(30 34 42)",
  foe: "#ffb4a8",
  reveal: "#ffe9a8",
  hide: "#9db8ff",
  handout: "#8a5a2b",
  rim: "#fff8e6",
  shadow: "rgb(12 10 8 / 0.55)",
};

/** A character's colour follows from its id, and so is the same on every screen. @param {string} id */
export function colorOf(id) {
  const hash = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 65521, 7);
  return `oklch(0.52 0.15 ${(hash * 137.5) % 360})`;
}

export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
