/* The GM's panel: the party, the ways out, creatures and handouts. */
import { button, checkbox, iconButton, section } from "../../ui/controls.js";
import { openMenu } from "../../ui/dialog.js";
import { fill, h, humanize } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { iconOf, takeExit } from "../exits.js";
import { listSection, lookAtMarker, markerRow, whereabouts } from "../journal.js";
import { PARTY } from "../table.js";
import { PARTY_MARKER } from "../tokens.js";
import { destinationOf, whereIs } from "../words.js";
import { openInvitations } from "./invitations.js";
import { beginPlacing, editMarker, markerItems } from "./markers.js";
import { askRegroup } from "./regroup.js";
/** @import { Marker } from "../../sync/replica.js" */
/** @import { Table } from "../table.js" */
/** @import { Desk } from "./desk.js" */

/** Stocked dungeons have thousands. */
const MOST_CREATURES = 200;

/** @param {Desk} desk @param {string} kind */
const addButton = (desk, kind) =>
  iconButton("plus", `Add a ${kind}`, () => editMarker(desk, { kind }), {
    "data-key": `add-${kind}`,
  });

/** @param {Desk} desk @param {Marker} marker */
function menuButton(desk, marker) {
  const label = `Actions for ${marker.name}`;
  const props = { "aria-haspopup": "menu", "data-key": `menu-${marker.id}` };
  return iconButton(
    "more",
    label,
    (event) => openMenu(event.currentTarget, label, markerItems(desk, marker)),
    props,
  );
}

/** @param {Table} table @param {Marker} marker */
function eyeButton(table, marker) {
  const { id, name, hidden } = marker;
  const label = hidden ? `Show ${name} to players` : `Hide ${name} from players`;
  const props = { "data-key": `eye-${id}` };
  return iconButton(
    hidden ? "eye-off" : "eye",
    label,
    () => table.setHidden(marker, !hidden),
    props,
  );
}

/** @param {Desk} desk @param {() => void} redraw */
function partySection(desk, redraw) {
  const { table } = desk;
  const { split, replica } = table;
  const characters = table.markers("character");
  /** @param {Marker} marker */
  const choice = (marker) => ({
    "aria-pressed": split ? marker.id === table.mover : undefined,
    onclick: () => {
      if (!split && marker.id !== PARTY) return editMarker(desk, marker);
      table.app.showPanel(undefined);
      table.choose(marker.id);
    },
  });
  const rows = [
    markerRow(table, PARTY_MARKER, table.nameOf(replica.party?.node), choice(PARTY_MARKER)),
    ...characters.map((marker) =>
      markerRow(
        table,
        marker,
        whereabouts(table, marker),
        choice(marker),
        menuButton(desk, marker),
      ),
    ),
  ];
  // A cancelled question leaves the switch as it was.
  const toggle = () =>
    table.travel("split", { split: !split, character: undefined }).finally(redraw);
  const apart = split && characters.some(({ at }) => at);
  return section(
    ["Party", addButton(desk, "character")],
    h("ul", { class: "play-list" }, rows),
    !characters.length &&
      h("small", null, "Add characters to split the party, and to give each player their own."),
    (split || characters.length > 0) &&
      h(
        "div",
        { class: "row play-split" },
        checkbox("Split the party", split, toggle, { role: "switch", "data-key": "split" }),
        apart &&
          button("Regroup…", () => askRegroup(table), { icon: "users", "data-key": "regroup" }),
      ),
  );
}

/** @param {Table} table */
function exitsSection(table) {
  const rows = table.usableExits.map((exit) => {
    const onclick = () => (table.app.showPanel(undefined), takeExit(table, exit));
    const words = h(
      "span",
      null,
      h("strong", null, whereIs(exit)),
      h("small", null, destinationOf(exit)),
    );
    const props = { class: "subject", "data-key": `exit-${exit.exit}`, onclick };
    return h("li", null, h("button", props, icon(iconOf(exit)), words));
  });
  return rows.length > 0 && listSection("Ways out", rows, "");
}

/** Those on the map in view come first. @param {Desk} desk @param {string} kind @param {string} lack */
function markerSection(desk, kind, lack) {
  const { table } = desk;
  const away = (/** @type {Marker} */ { at }) => Number(at?.node !== table.app.node?.id);
  const markers = table.markers(kind).sort((a, b) => away(a) - away(b));
  const listed = kind === "creature" ? markers.slice(0, MOST_CREATURES) : markers;
  const rest = markers.length - listed.length;
  const rows = listed.map((marker) => {
    const { id, at, hidden, disposition } = marker;
    const found = table.status?.cues.some((cue) => cue.id === id);
    const state = found ? "Found" : hidden ? "Hidden" : humanize(disposition ?? "");
    const hint = [state, at ? table.nameOf(at.node) : "Not on a map"].filter(Boolean).join(" · ");
    const unplaced = () => (kind === "handout" ? editMarker(desk, marker) : beginPlacing(desk, id));
    const onclick = () => (at ? lookAtMarker(table, id) : unplaced());
    const row = markerRow(
      table,
      marker,
      hint,
      { onclick },
      eyeButton(table, marker),
      menuButton(desk, marker),
    );
    row.classList.toggle("cued", Boolean(found));
    return row;
  });
  if (rest) rows.push(h("li", null, h("small", null, `And ${rest} more, in the key of each map.`)));
  return listSection([`${humanize(kind)}s`, addButton(desk, kind)], rows, lack);
}

/** @param {Desk} desk */
export function panel(desk) {
  const { table } = desk;
  const element = h("div", { class: "play-panel" });
  const draw = () =>
    fill(
      element,
      partySection(desk, draw),
      markerSection(desk, "creature", "Players see one while it is in sight."),
      markerSection(
        desk,
        "handout",
        "Letters, clues and lore. Lay one on the map, and you are told when it is found.",
      ),
      exitsSection(table),
    );
  table.watch(["status", "node", "mover"], draw);
  const invite = button("Invite players…", () => openInvitations(table), {
    icon: "link",
    kind: "primary",
  });
  return [element, h("div", { class: "section play-invite" }, invite)];
}
