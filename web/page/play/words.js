/* Times and exits, in words. */
import { capitalize, count } from "../ui/dom.js";
/** @import { Exit } from "./table.js" */

export const WATCHES = ["Dawn", "Morning", "Midday", "Afternoon", "Dusk", "Night"];

/** "1 day 4 h", "2 h 30 min". @param {number} minutes */
export function duration(minutes) {
  const [days, hours] = [Math.floor(minutes / 1440), Math.floor(minutes / 60) % 24];
  const parts = [days && count(days, "day"), hours && `${hours} h`];
  return [...parts, minutes % 60 && `${minutes % 60} min`].filter(Boolean).join(" ");
}

/** @param {{day: number, watch: number}} clock */
export const timeOf = ({ day, watch }) => `Day ${day}, ${WATCHES[watch]}`;

/** Where an exit leads. @param {Exit} exit */
export function destinationOf({ name, crosses, kind, exit }) {
  if (name) return `${crosses ? "Cross into" : "Leave to"} ${name}`;
  return kind === "edge" ? `Go ${exit}` : "Leave";
}

/** Which exit it is. @param {Exit} exit */
export const whereIs = ({ kind, label, exit }) =>
  kind === "tile" ? `${label} at ${exit.replace(",", ", ")}` : capitalize(label);
