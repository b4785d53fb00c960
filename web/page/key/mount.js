/* Puts the key into a mode: its page, its badges and tool, the prompt over the map, and its keys. */
import { button, segmented } from "../ui/controls.js";
import { fill, h, shortcuts } from "../ui/dom.js";
import { loadStylesheet } from "../ui/stylesheets.js";
import { stepRooms } from "./form.js";
import { Key } from "./key.js";
import { kindOf } from "./kinds.js";
import { KeyPage } from "./page.js";
import { KeyTool } from "./tool.js";
import { wallBar } from "./walls/bar.js";
import { WallTool } from "./walls/wall-tool.js";
/** @import { Tool } from "../map/input.js" */
/** @import { Host, Task } from "./key.js" */

await loadStylesheet("key/key.css");

export const KEY_HELP = [
  ["Search the map's key", "K"],
  ["Add to the key", "N"],
  ["Previous, next room", "[", "]"],
];

const FLOOR_WAYS = [
  { value: "add", label: "Add floor" },
  { value: "remove", label: "Take away" },
];

/** What the task in hand waits for. @param {Key} key @param {KeyTool} tool @param {Task} task */
function promptParts(key, tool, task) {
  if (task.kind === "walls") return undefined;
  const cancel = button("Cancel", () => key.rest(), { kind: "quiet" });
  if (task.kind !== "floor")
    return [
      h("p", null, kindOf(task.kind).prompt),
      task.corners && button("Done", () => (tool.finishLine(), key.rest()), { kind: "primary" }),
      cancel,
    ];
  const done = () => (key.rest(), task.added ? key.emit("added") : key.app.showPanel("right"));
  return [
    h("p", null, "Drag over the room's floor"),
    segmented("Dragging", FLOOR_WAYS, "add", (way) => (task.removes = way === "remove")),
    button("Done", done, { kind: "primary" }),
  ];
}

/** @param {Key} key @param {KeyTool} tool */
function promptBar(key, tool) {
  const element = h("div", { class: "floating key-prompt", "aria-live": "polite" });
  /** @type {Task | undefined} */
  let shown;
  key.on("change", () => {
    if (shown !== key.task) fill(element, (shown = key.task) && promptParts(key, tool, shown));
  });
  return element;
}

/** These come before the mode's own, which get Escape, Ctrl+Z and Delete while the key has no use for them. @param {Key} key @param {KeyPage} page */
function bindKeys(key, page) {
  /** @param {() => unknown} action */
  const opening = (action) => () => {
    if (key.concealed) return;
    key.host.showPage();
    key.app.showPanel("right");
    action();
  };
  const editing = () => key.open && key.feature;
  const bindings = {
    k: opening(() => (key.select(""), page.focus("[type=search]"))),
    n: opening(() => page.focus(".key-add")?.click()),
    "[": () => key.concealed || stepRooms(key, -1),
    "]": () => key.concealed || stepRooms(key, 1),
    get Escape() {
      return key.task ? () => key.rest() : editing() ? () => key.select("") : undefined;
    },
    get "mod+z"() {
      const corners = key.task?.corners;
      return corners?.length ? () => (corners.pop(), key.emit("change")) : undefined;
    },
    get Delete() {
      return editing() && (!key.task || key.task.tool)
        ? () => page.focus(".key-delete")?.click()
        : undefined;
    },
  };
  shortcuts(bindings, key.signal);
}

/**
 * The mode shows `page` and `prompts`, tells `key.setOpen` whether the page shows, and passes its tool
 * through `around`.
 * @param {ConstructorParameters<typeof Key>[0]} owner @param {Host} host
 */
export function mountKey(owner, host) {
  const { app, signal } = owner;
  const key = new Key(owner, host);
  const tool = new KeyTool(key);
  const page = new KeyPage(key);
  const item = () => ({
    label: "Room numbers and badges",
    checked: key.badges,
    run: () => key.toggleBadges(),
  });
  app.viewItems.add(item);
  signal.addEventListener("abort", () => app.viewItems.delete(item));
  key.on("added", () => {
    app.showPanel("right");
    // After the click, which would take the focus back to the map. A phone would cover the form with its keyboard.
    if (!matchMedia("(pointer: coarse)").matches)
      setTimeout(() => page.focus(".key-form [type=text]"));
  });
  const walls = new WallTool(key, () => tool.place);
  const bar = wallBar(key, walls);
  bindKeys(key, page);
  return {
    key,
    page: page.element,
    prompts: [promptBar(key, tool), bar],
    around: (/** @type {Tool} */ inner) => walls.around(tool.around(inner)),
  };
}
