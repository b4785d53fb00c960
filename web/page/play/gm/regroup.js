/* Asks the GM before a split party is gathered, and says who would go where. */
import { outlastMap } from "../../shell/dialogs.js";
import { field, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { capitalize, h } from "../../ui/dom.js";
import { sameCell } from "../motion.js";
import { PARTY } from "../table.js";
/** @import { Table } from "../table.js" */

/** The party, and each character who is apart from it. @param {Table} table */
const travellers = (table) => [
  { id: PARTY, name: "the party" },
  ...table.markers("character").filter(({ at }) => at),
];

/** @param {Table} table @param {string} id Whom they gather round. */
function outcome(table, id) {
  const place = table.placeOf(id);
  const all = travellers(table);
  const movers = all.filter((each) => {
    const from = table.placeOf(each.id);
    return from && place && (from.node !== place.node || !sameCell(from, place));
  });
  const names = new Intl.ListFormat("en").format(movers.map(({ name }) => name ?? ""));
  const host = all.find((each) => each.id === id)?.name;
  const where = `${host} in ${table.nameOf(place?.node)}`;
  return capitalize(`${names || "everyone"} will join ${where}.`);
}

/** @param {Table} table @param {string} [around] The traveller who is offered first. */
export function askRegroup(table, around = PARTY) {
  const words = h("p", { "aria-live": "polite" }, outcome(table, around));
  const who = select(
    travellers(table).map(({ id, name = "" }) => [id, id === PARTY ? "The party" : name]),
    around,
    (id) => (words.textContent = outcome(table, id)),
  );
  const run = () =>
    table.travel("regroup", { character: who.value === PARTY ? undefined : who.value });
  outlastMap(
    openDialog({
      title: "Regroup?",
      body: [field("Gather round", who), words],
      actions: [{ label: "Regroup", kind: "primary", run }],
    }),
  );
}
