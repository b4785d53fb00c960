/* A small picture of the map above the traveller's, with its block and its place there. */
import { drawOutline } from "../map/ink.js";
import { MapView } from "../map/view.js";
import { remember, remembered } from "../shell/settings.js";
import { grow, union } from "../sync/plane.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { layFog } from "./fog.js";
import { framing } from "./follow.js";
import { PLAY_INK } from "./ink.js";
import { oneAtATime } from "./table.js";
import { PARTY_MARKER, drawToken } from "./tokens.js";
/** @import { Table } from "./table.js" */

const TOKEN_SIZE = 18;
/** There it begins folded. As in phone.css. */
const PHONE = "(max-width: 640px), (max-height: 480px)";

/** @param {Table} table @param {AbortSignal} signal */
function smallView(table, signal) {
  const view = new MapView(table.view.catalog);
  view.element.inert = true;
  view.configure({ names: false, points: false, regions: false });
  view.fitArea = () => {
    const block = table.status?.miniMap?.block;
    return view.node && union(block && view.projection.bounds(block), framing(view.node));
  };
  layFog(view, table, signal);
  view.addOverlay((context) => {
    const at = table.status?.miniMap;
    if (!at || at.node !== view.node?.id) return;
    const token = grow(view.tokenBox(at), (TOKEN_SIZE - view.cellSize) / 2);
    drawOutline(context, view.outline(at.block), PLAY_INK.mover, 1.5);
    drawToken(context, view.catalog, table.character ?? PARTY_MARKER, token);
  }, signal);
  const restyle = () => view.configure({ theme: table.view.options.theme });
  table.view.on("art", restyle, signal);
  restyle();
  signal.addEventListener("abort", () => view.show(undefined));
  return view;
}

/** @param {Table} table @param {AbortSignal} signal */
export function miniMap(table, signal) {
  const view = smallView(table, signal);
  const name = h("span", { class: "truncate grow" });
  const look = () => table.app.goTo(view.node?.id);
  const picture = h("button", { class: "picture", onclick: look }, view.element);
  /** @param {boolean} open */
  const unfold = (open) => {
    picture.hidden = !open;
    fold.ariaExpanded = String(open);
    remember("miniMap", open);
    table.view.redraw();
  };
  const fold = iconButton("up", "Mini-map", () => unfold(Boolean(picture.hidden)));
  const element = h(
    "section",
    { class: "floating play-mini", "aria-label": "Mini-map", hidden: true },
    h("header", null, name, fold),
    picture,
  );
  const update = oneAtATime(async () => {
    const { status } = table;
    const above = status?.node === table.view.node?.id ? status?.miniMap?.node : undefined;
    const node = above ? await table.replica.load(above) : undefined;
    if (signal.aborted) return;
    if (node !== view.node) table.display(view, node);
    element.hidden = !node;
    name.textContent = table.nameOf(above);
    picture.title = picture.ariaLabel = `Look at ${name.textContent}`;
    view.fit();
    table.view.redraw();
  }, signal);
  unfold(remembered("miniMap") ?? !matchMedia(PHONE).matches);
  table.watch(["status", "node"], update, signal);
  return element;
}
