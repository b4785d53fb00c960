/* Tells a screen reader what the map has just shown. */
import { capitalize } from "../ui/dom.js";
import { timeOf } from "./words.js";
/** @import { Motion } from "./motion.js" */
/** @import { Table } from "./table.js" */

/** Each thing worth saying, of which only what is new is said. @param {Table} table */
function facts(table) {
  const { place, replica } = table;
  const near = table.isGm ? [] : table.markers("creature");
  return [
    place &&
      `${capitalize(table.moverName)} is in ${table.nameOf(place.node)}, at ${place.x}, ${place.y}.`,
    replica.clock && `${timeOf(replica.clock)}.`,
    table.split ? "The party is split." : "The party is together.",
    ...near.map(({ name }) => `${name} is near.`),
  ];
}

/** @param {Table} table @param {Motion} motion @param {(text: string) => void} say @param {AbortSignal} signal */
export function narrate(table, motion, say, signal) {
  let known = facts(table);
  const tell = () => {
    const now = facts(table);
    const news = now.filter((fact) => fact && !known.includes(fact));
    known = now;
    if (news.length) say(news.join(" "));
  };
  motion.on("rest", tell, signal);
  table.on("mover", tell, signal);
}
