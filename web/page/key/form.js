/* The form of the selected feature. It is never rebuilt, so that no edit can take away what is being typed. */
import { button, field, iconButton } from "../ui/controls.js";
import { capitalize, h, refill } from "../ui/dom.js";
import { moveFeature, removeFeature, wallUp, wallBeside } from "./edits.js";
import { addedControl, addedType, control } from "./fields.js";
import { Floors } from "./floors.js";
import { placeOf } from "./geometry.js";
import { addedFields, isName, kindOf, nameOf, titleOf } from "./kinds.js";
import { addButton } from "./list.js";
import { PagedList, badge, thingRow, whereabouts } from "./parts.js";
/** @import { Control, Form } from "./fields.js" */
/** @import { Placed } from "./floors.js" */
/** @import { Key } from "./key.js" */
/** @import { Feature } from "./kinds.js" */

/** Goes to the room or place before or after the selected one, or the one that the selection lies in. @param {Key} key @param {number} by */
export function stepRooms(key, by) {
  const { feature, contents } = key;
  const rooms = contents.chapters;
  const from = feature ? rooms.indexOf(contents.homesOf(feature)[0]?.room ?? feature) : -1;
  const room = rooms.at(from < 0 ? Math.min(by, 0) : (from + by) % rooms.length);
  return room && key.goTo(room.id);
}

/** @param {Form} form */
function bar({ key, current }) {
  const { kind } = current();
  const all = isName(current()) ? "All places" : "All rooms";
  const show = () => (key.app.showPanel(undefined), key.goTo(current().id));
  return h(
    "div",
    { class: "key-bar" },
    button(all, () => key.select(""), { icon: "left", kind: "quiet", class: "key-back" }),
    h("span", { class: "grow" }),
    (kind === "room" || kind === "place") && [
      iconButton("up", `Previous ${kind}`, () => stepRooms(key, -1), {
        keys: "[",
        repeats: true,
        "data-key": "previous",
      }),
      iconButton("down", `Next ${kind}`, () => stepRooms(key, 1), {
        keys: "]",
        repeats: true,
        "data-key": "next",
      }),
    ],
    iconButton("pin", "Show on the map", show),
    addButton(key),
  );
}

/** @param {Form} form @returns {Control} */
function heading({ key, current }) {
  const element = h("header", { class: "key-subject" });
  const draw = () => {
    const feature = current();
    const homes = key.contents
      .homesOf(feature)
      .map(({ room: { id }, room }) =>
        h(
          "button",
          { class: "key-link", "data-key": `go-${id}`, onclick: () => key.goTo(id) },
          titleOf(room),
        ),
      );
    const { label } = kindOf(feature.kind);
    const lead = [feature.name && label, homes.length > 1 ? "between" : homes.length && "in"];
    const where = homes.flatMap((home, i) => [i ? " and " : " ", home]);
    const title = h("h2", null, nameOf(feature));
    const about = h("small", null, capitalize(lead.filter(Boolean).join(" ")), where);
    refill(element, badge(feature), h("div", null, title, about));
  };
  return { element, draw };
}

/** The fields of a plugin. Those that come or go leave the others as they are. @param {Form} form @returns {Control} */
function addedControls(form) {
  const element = h("div", { class: "stack" });
  /** @type {Map<string, Control>} */
  const made = new Map();
  const draw = () => {
    const wanted = new Map(
      addedFields(form.current()).map((name) => [`${addedType(form, name)} ${name}`, name]),
    );
    for (const [id, name] of wanted) {
      if (made.has(id)) continue;
      const added = addedControl(form, name);
      made.set(id, added);
      element.append(added.element);
    }
    for (const [id, added] of made) {
      added.element.hidden = !wanted.has(id) && !added.element.contains(document.activeElement);
      if (!added.element.hidden) added.draw();
    }
    element.hidden = !made.size;
  };
  return { element, draw };
}

/** @param {Form} form @returns {Control} */
function cellControls({ key, current }) {
  const axes = /** @type {const} */ ([
    ["x", "Column", "width"],
    ["y", "Row", "height"],
  ]);
  const inputs = axes.map(([axis]) => {
    const onchange = () => {
      const by = { x: 0, y: 0, [axis]: input.valueAsNumber - (current()[axis] ?? 0) };
      if (input.reportValidity()) moveFeature(key, current().id, by);
    };
    const input = h("input", { type: "number", required: true, onchange, onblur: () => draw() });
    return input;
  });
  const element = h(
    "div",
    { class: "columns" },
    axes.map(([, label], i) => field(label, inputs[i])),
  );
  function draw() {
    const { record } = key.node;
    element.hidden = !placeOf(current());
    axes.forEach(([axis, , side], i) => {
      Object.assign(inputs[i], { min: record[axis], max: record[axis] + record[side] - 1 });
      if (inputs[i] !== document.activeElement) inputs[i].value = String(current()[axis] ?? "");
    });
  }
  return { element, draw };
}

/** What lies in a room, or the doors that a key opens. @param {Form} form @returns {Control} */
function related({ key, floors, current }) {
  const { kind, id } = current();
  /** @type {PagedList<Placed>} */
  const list = new PagedList();
  const title = h("h3", { class: "eyebrow" }, kind === "room" ? "In this room" : "It opens");
  const element = h("div", { class: "key-related" }, title, list.element);
  const items = () =>
    kind === "room"
      ? key.contents.inside(current()).map((feature) => ({ feature, node: key.node }))
      : floors.doorsOf(id);
  /** @param {Placed} placed */
  const row = ({ feature, node }) => {
    const room = kind === "room" ? current() : undefined;
    const where = node === key.node ? whereabouts(key, feature, room) : `in ${node.record.name}`;
    return thingRow(key, feature, { where, node: node.id });
  };
  const draw = () => {
    const shown = kind === "room" || kind === "key" ? items() : [];
    element.hidden = !shown.length;
    list.show(shown, row);
  };
  return { element, draw };
}

/** @param {Form} form @returns {Control} */
function actions({ key, floors, current }) {
  const element = h("div", { class: "row key-actions" });
  const draw = () =>
    refill(
      element,
      current().kind === "room" &&
        button("Change floor", () => key.begin({ kind: "floor" }), { icon: "floor" }),
      wallBeside(key, current()) &&
        button("Wall it up", () => wallUp(key, current()), { icon: "wall" }),
      button("Delete", () => removeFeature(key, floors, current()), {
        icon: "trash",
        class: "key-delete",
      }),
    );
  return { element, draw };
}

/** @param {Key} key @param {Feature} feature @param {AbortSignal} signal */
export function formView(key, feature, signal) {
  const { node } = key;
  // The last that was known of it, once it is deleted or the map is another.
  const current = () =>
    (feature = (key.app.node === node && key.contents.features.get(feature.id)) || feature);
  const floors = new Floors(key, signal, () => draw());
  /** @type {Form} */
  const form = { key, floors, signal, current };
  const added = addedFields(feature);
  const rows = kindOf(feature.kind)
    .fields.map((row) => [row].flat().filter(({ name }) => !added.includes(name)))
    .filter((row) => row.length)
    .map((row) => row.map((spec) => control(form, spec)));
  const top = heading(form);
  const rest = [addedControls, cellControls, related, actions].map((make) => make(form));
  const body = h(
    "div",
    { class: "key-scroll key-form" },
    top.element,
    rows.map((row) =>
      row.length > 1
        ? h(
            "div",
            { class: "key-pair" },
            row.map(({ element }) => element),
          )
        : row[0].element,
    ),
    rest.map(({ element }) => element),
  );
  const element = h("div", { class: "key-view" }, bar(form), body);
  // Leaving a box saves it, and the next Escape closes the form.
  body.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !(event.target instanceof Element)) return;
    if (event.target.matches("input, textarea, select")) element.querySelector("button")?.focus();
  });
  function draw() {
    for (const part of [top, ...rows.flat(), ...rest]) part.draw();
  }
  return { element, draw, id: feature.id };
}
