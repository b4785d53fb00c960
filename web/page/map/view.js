/* A canvas that shows one node, with a camera, a cell cursor, and hooks for modes. */
import { Emitter } from "../sync/emitter.js";
import { cellOf, cellRect, contains, intersect, roundOut } from "../sync/plane.js";
import { h } from "../ui/dom.js";
import { report } from "../ui/toast.js";
import { Art, readSheet } from "./art.js";
import { CanvasPen } from "./canvas-pen.js";
import { borderOf, shapeOf, tileItem, withOverhang } from "./cell-shapes.js";
import { DrawnFeatures } from "./drawn-features.js";
import { drawNotes, drawRulers, notedCells } from "./guides.js";
import { INK, drawOutline } from "./ink.js";
import { MapInput } from "./input.js";
import { ListSource } from "./list-source.js";
import { NameList } from "./name-list.js";
import { Pictures } from "./pictures.js";
import { extentOf, projectionOf } from "./projection.js";
import { LEAST_EXACT, Terrain, sideFor } from "./terrain.js";
import { TileLists } from "./tile-lists.js";
import { tileLabel } from "./tile-names.js";
/** @import { MapNode } from "../sync/node.js" */
/** @import { Entry, Point, Rect } from "../sync/plane.js" */
/** @import { Replica } from "../sync/replica.js" */
/** @import { Catalog, Sheet } from "./art.js" */
/** @import { Tool } from "./input.js" */

/**
 * @typedef {(context: CanvasRenderingContext2D, view: MapView) => void} Overlay Draws in CSS pixels.
 * @typedef {object} Source Where a node's surroundings come from.
 * @property {(id: string) => string | undefined} [titleOf] The name of a node that cells lead to.
 * @property {() => Promise<any>} [fetchArt] Calls `node.art`.
 * @property {Replica} [replica] Gives its display lists. Without one, tiles are plain.
 */

const SCALES = { least: 0.5, most: 160, mostFitted: 72 };
/** How long a frame may spend on new chunks, and while it pans on new names, in milliseconds. */
const BUDGET = { panning: 2.5, resting: 10, names: 1 };
/** The view is at rest this long after it last moved. */
const REST_MS = 120;
const FIT_MARGIN = 28;
/** A pan leaves at least this many pixels of the map in view. */
const KEPT_IN_VIEW = 60;
/** The tables of a node that its drawing follows from. */
const DRAWN_TABLES = new Set("nodes layers tiles cells sites paint links".split(" "));

/** Emits `cursor` when the cell cursor moves, `camera` with whether the user moved it, and `art`. */
export class MapView extends Emitter {
  /** @type {MapNode | undefined} */
  node;
  /** @type {Tool | undefined} */
  tool;
  /** The cell under the pointer, or where the arrow keys are. @type {Point | undefined} */
  cursor;
  /** Whether the keys put the cursor there. */
  keyboard = false;
  /** Whether the user has panned or zoomed since the last fit. */
  moved = false;
  /** How the node's cells lie on the plane. */
  projection = projectionOf(undefined);
  /** The part of the plane where the node is drawn. @type {Rect} */
  extent = { x: 0, y: 0, width: 0, height: 0 };
  width = 0;
  height = 0;
  /** The point of the plane that is in the middle of the canvas. */
  center = { x: 0, y: 0 };
  /** Change them with `configure`. `theme` turns tiles into glyphs; `highlight` is a link's target. */
  options = {
    theme: "",
    regions: true,
    names: true,
    points: true,
    grid: false,
    coordinates: false,
    backdrop: INK.backdrop,
    highlight: "",
  };
  /** Pixels along each side that floating controls cover, and a fit leaves free. */
  insets = { top: 0, right: 0, bottom: 0, left: 0 };
  /** The part of the plane that `fit` frames, if not the whole node. @type {(() => Rect | undefined) | undefined} */
  fitArea;
  /** Where the keys' cursor begins, if not in the middle of the view. @type {(() => Point | undefined) | undefined} */
  home;
  /** Whether the last frame showed everything at its best. */
  settled = false;
  #zoom = 32;
  /** @type {Source} */
  #source = {};
  /** @type {Sheet | undefined} */
  #sheet;
  /** @type {Set<string>} */
  #missing = new Set();
  #fetchingArt = false;
  /** @type {{tiles: TileLists, names: NameList, pictures: Pictures} | undefined} */
  #lists;
  /** The cells that have notes, once they have been looked for. @type {Point[] | undefined} */
  #notes;
  /** @type {Point[]} */
  #occupied = [];
  /** @type {{draw: Overlay, above: boolean}[]} */
  #overlays = [];
  #terrain = new Terrain();
  #showing = new AbortController();
  #frame = 0;
  #idle = 0;
  #pannedAt = -Infinity;
  #zoomedAt = -Infinity;
  #announcer = h("p", { class: "visually-hidden", "aria-live": "polite" });
  #input;

  /** @param {Catalog} catalog */
  constructor(catalog) {
    super();
    this.catalog = catalog;
    this.art = new Art(catalog);
    this.canvas = h("canvas", { tabIndex: 0, role: "application", "aria-label": "Map" });
    this.canvas.setAttribute(
      "aria-description",
      "Arrow keys move the cursor, and Enter acts on its cell",
    );
    this.element = h("div", { class: "map" }, this.canvas, this.#announcer);
    this.#input = new MapInput(this);
    new ResizeObserver(() => this.#resize()).observe(this.element);
  }

  /** CSS pixels across a cell, which is the plane's unit. */
  get scale() {
    const side = this.#zoom * devicePixelRatio;
    return (side >= LEAST_EXACT ? Math.floor(side + 1e-6) : side) / devicePixelRatio;
  }

  /** The CSS pixels across a token, which is less than `scale` on a diamond. */
  get cellSize() {
    return this.scale * this.projection.girth;
  }

  /** The box around the node's cells, on the plane. */
  get bounds() {
    return this.node && this.projection.bounds(this.node.record);
  }

  /** Whether a tile has been met that is not built in. */
  get lacksArt() {
    return this.#missing.size > 0;
  }

  /** Shows a node, and follows its changes. The camera stays if its id is the same. @param {MapNode | undefined} node @param {Source} [source] */
  show(node, source = {}) {
    const same = node?.id === this.node?.id;
    this.#input.cancelStroke();
    this.#showing.abort();
    this.#showing = new AbortController();
    this.node = node;
    this.#source = source;
    this.#sheet = this.#notes = undefined;
    this.setCursor(undefined);
    this.#missing.clear();
    this.#terrain.clear();
    this.#forgetLists();
    if (!node) return;
    this.#follow(node, source.replica);
    this.#fetchArt();
    if (!same) this.fit();
  }

  /** @param {Partial<MapView["options"]>} options */
  configure(options) {
    const before = this.options;
    const after = (this.options = { ...before, ...options });
    if (after.theme !== before.theme) this.#forgetLists();
    const baked = /** @type {const} */ (["regions", "grid", "backdrop", "highlight"]);
    if (baked.some((key) => after[key] !== before[key])) this.#terrain.spoil();
    this.redraw();
  }

  /** Gives the pointer and keys to a tool until the signal. @param {Tool} tool @param {AbortSignal} signal */
  useTool(tool, signal) {
    this.tool = tool;
    signal.addEventListener("abort", () => {
      this.#input.cancelStroke();
      if (this.tool === tool) this.tool = undefined;
    });
  }

  /** Draws on every frame until the signal: over the terrain, or `above` the names too. @param {Overlay} draw @param {AbortSignal} signal */
  addOverlay(draw, signal, { above = true } = {}) {
    this.#overlays.push({ draw, above });
    signal.addEventListener("abort", () => {
      this.#overlays = this.#overlays.filter((overlay) => overlay.draw !== draw);
      this.redraw();
    });
    this.redraw();
  }

  /** Asks for a frame. */
  redraw() {
    this.settled = false;
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  /** Lays the names out again, after one has changed. */
  relabel() {
    this.#lists?.names.expire();
    this.redraw();
  }

  /** Keeps the names off some cells, such as those of tokens. @param {Point[]} cells */
  occupy(cells) {
    if (JSON.stringify(cells) === JSON.stringify(this.#occupied)) return;
    this.#occupied = cells;
    this.redraw();
  }

  /** The name of a node or site that cells lead to. @param {string} id @returns {string | undefined} */
  titleOf(id) {
    return this.#source.titleOf?.(id) ?? this.node?.sites.get(id)?.title;
  }

  /** Where part of the plane is on the canvas, in CSS pixels. @param {Rect} area @returns {Rect} */
  place({ x, y, width, height }) {
    const { scale } = this;
    const origin = this.#origin();
    return {
      x: origin.x + x * scale,
      y: origin.y + y * scale,
      width: width * scale,
      height: height * scale,
    };
  }

  /** The same for a point of the plane. @param {Point} point @returns {Point} */
  pixelOf(point) {
    const { x, y, scale } = this.#origin();
    return { x: x + point.x * scale, y: y + point.y * scale };
  }

  /** The point of the plane at a point of the canvas. @param {Point} pixel @returns {Point} */
  pointAt(pixel) {
    const { x, y, scale } = this.#origin();
    return { x: (pixel.x - x) / scale, y: (pixel.y - y) / scale };
  }

  /** The box around some cells on the canvas. @param {Rect} cells */
  toScreen(cells) {
    return this.place(this.projection.bounds(cells));
  }

  /** The middle of a cell on the canvas. @param {Point} cell */
  middleOf(cell) {
    return this.pixelOf(this.projection.middle(cell));
  }

  /** The square that a token on a cell fills. @param {Point} cell @returns {Rect} */
  tokenBox(cell) {
    const { x, y, width, height } = this.toScreen(cellRect(cell));
    const side = this.cellSize;
    return { x: x + (width - side) / 2, y: y + (height - side) / 2, width: side, height: side };
  }

  /** Rectangles of cells in their true shapes, to fill. @param {Rect[]} areas */
  shapeOf(areas) {
    return shapeOf(this.projection, areas, this.#origin());
  }

  /** What goes round them, for `drawOutline`. @param {...Rect} areas */
  outline(...areas) {
    if (this.projection.square && areas.length === 1) return this.toScreen(areas[0]);
    return borderOf(this.projection, areas, this.#origin());
  }

  /** Draws a tile as it would lie on a cell. @param {CanvasRenderingContext2D} context @param {Entry} tile @param {Rect} cell */
  drawTile(context, tile, cell) {
    const { art, projection } = this;
    if (projection.square) return art.draw(context, tile, this.toScreen(cell));
    const item = tileItem(projection, art, cellOf(tile), cell);
    const { x, y, width, height } = this.place(item);
    const [across, down] = [width, height].map((side) => Math.ceil(side * devicePixelRatio));
    context.drawImage(art.bitmap(item.cells[0], across, down, item), x, y, width, height);
  }

  /** The middle of a cell, as a point of the window. @param {Point} cell */
  toWindow(cell) {
    const { x, y } = this.middleOf(cell);
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: left + x, y: top + y };
  }

  /** @param {Point} pixel Of the canvas. */
  cellAt(pixel) {
    return this.projection.cellAt(this.pointAt(pixel));
  }

  /** The whole units of the plane that are in view and drawn on. */
  visibleArea() {
    const { scale } = this;
    const corner = this.pointAt({ x: 0, y: 0 });
    const seen = roundOut({ ...corner, width: this.width / scale, height: this.height / scale });
    return this.node ? intersect(seen, this.extent) : seen;
  }

  /** A rectangle of the node's cells that has all those in view. */
  visibleCells() {
    const seen = this.projection.cellsIn(this.visibleArea());
    return intersect(seen, this.node?.record ?? seen);
  }

  /** Whether the middle of a cell is on the canvas. @param {Point} cell */
  shows(cell) {
    return contains(this.visibleArea(), this.projection.middle(cell));
  }

  /** @param {Point | undefined} cell */
  setCursor(cell, keyboard = false) {
    if (cell && !(this.node && contains(this.node.record, cell))) cell = undefined;
    if (cell?.x === this.cursor?.x && cell?.y === this.cursor?.y && keyboard === this.keyboard)
      return;
    this.cursor = cell;
    this.keyboard = keyboard;
    if (cell && keyboard) this.#announcer.textContent = this.describe(cell);
    this.emit("cursor", cell);
    this.redraw();
  }

  /** A cell in words. @param {Point} cell */
  describe(cell) {
    const top = this.node?.stack(cell).at(-1)?.name;
    const title = this.titleOf(this.node?.linkAt(cell) ?? "");
    const tile = top && tileLabel(this.art.catalog, top);
    return [`${cell.x}, ${cell.y}`, tile, title].filter(Boolean).join(" · ");
  }

  /** Frames part of the plane, by default `fitArea` or the whole node. @param {Rect} [area] */
  fit(area = this.fitArea?.() ?? this.bounds) {
    if (!area) return;
    const { top, right, bottom, left } = this.insets;
    const margin = Math.min(FIT_MARGIN, this.width / 40);
    const across = (this.width - left - right - 2 * margin) / area.width;
    const down = (this.height - top - bottom - 2 * margin) / area.height;
    this.#zoom = this.#allowed(Math.min(across, down, SCALES.mostFitted / this.projection.girth));
    this.moved = false;
    this.centerOn({
      x: area.x + area.width / 2 + (right - left) / 2 / this.scale,
      y: area.y + area.height / 2 + (bottom - top) / 2 / this.scale,
    });
  }

  /** @param {number} zoom */
  #allowed(zoom) {
    return Math.max(SCALES.least, Math.min(SCALES.most / this.projection.girth, zoom));
  }

  /** Moves the camera, not as the user's doing. @param {Point} point Of the plane. @param {number} [scale] */
  centerOn(point, scale = this.#zoom, byUser = false) {
    const { projection } = this;
    this.#zoom = this.#allowed(scale);
    const place = projection.fromPlane(point);
    const { x, y, width, height } = this.node?.record ?? cellRect(place);
    const nearest = projection.toPlane({
      x: Math.max(x, Math.min(x + width, place.x)),
      y: Math.max(y, Math.min(y + height, place.y)),
    });
    /** @param {"x" | "y"} axis @param {number} pixels */
    const hold = (axis, pixels) => {
      const slack = Math.max(0, pixels / 2 - KEPT_IN_VIEW) / this.scale;
      return Math.max(nearest[axis] - slack, Math.min(nearest[axis] + slack, point[axis]));
    };
    this.center = { x: hold("x", this.width), y: hold("y", this.height) };
    this.moved ||= byUser;
    this.emit("camera", byUser);
    this.redraw();
  }

  /** Puts a cell in the middle, as the user's doing. @param {Point} cell */
  lookAt(cell) {
    this.centerOn(this.projection.middle(cell), this.scale, true);
  }

  /** Moves the map by some pixels. @param {number} x @param {number} y */
  panBy(x, y) {
    const { center, scale } = this;
    this.#pannedAt = performance.now();
    this.centerOn({ x: center.x - x / scale, y: center.y - y / scale }, this.#zoom, true);
  }

  /** @param {number} factor @param {Point} [anchor] The point of the canvas that stays put. */
  zoomBy(factor, anchor = { x: this.width / 2, y: this.height / 2 }) {
    const before = this.scale;
    this.#zoom = this.#allowed(this.#zoom * factor);
    this.#zoomedAt = performance.now();
    const shift = 1 / before - 1 / this.scale;
    const x = this.center.x + (anchor.x - this.width / 2) * shift;
    this.centerOn({ x, y: this.center.y + (anchor.y - this.height / 2) * shift }, this.#zoom, true);
  }

  /** Pans as little as keeps a cell `margin` pixels from the edges. @param {Point} cell */
  keepInView(cell, margin = 64) {
    /** @param {number} middle @param {number} at @param {number} pixels */
    const follow = (middle, at, pixels) => {
      const reach = Math.max(0, (pixels / 2 - margin) / this.scale - 0.5);
      return Math.max(at - reach, Math.min(at + reach, middle));
    };
    const { x, y } = this.center;
    const at = this.projection.middle(cell);
    this.centerOn({ x: follow(x, at.x, this.width), y: follow(y, at.y, this.height) });
  }

  /** Where the plane's 0,0 is, on a whole pixel of the screen, and the scale. */
  #origin() {
    const { scale } = this;
    /** @param {number} pixels @param {number} cells */
    const snap = (pixels, cells) =>
      Math.round((pixels / 2 - cells * scale) * devicePixelRatio) / devicePixelRatio;
    return { x: snap(this.width, this.center.x), y: snap(this.height, this.center.y), scale };
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height) return;
    Object.assign(this, { width, height });
    if (!this.moved) this.fit();
    this.#draw();
  }

  /** @param {MapNode["record"]} before @param {MapNode["record"]} after */
  #reshape(before, after) {
    const keys = /** @type {const} */ (["x", "y", "width", "height"]);
    if (keys.some((key) => before[key] !== after[key]) || projectionOf(after) !== this.projection) {
      this.#terrain.clear();
      this.#forgetLists();
      if (!this.moved) this.fit();
    }
    if (before.details !== after.details || before.aligned !== after.aligned)
      this.#lists?.pictures.expire();
    if (String(before.tilesets) !== String(after.tilesets)) this.#fetchArt();
  }

  /** Redraws what each change touches, until another node is shown. @param {MapNode} node @param {Replica} [replica] */
  #follow(node, replica) {
    const { signal } = this.#showing;
    let { record } = node;
    const features = new DrawnFeatures(node);
    // A change that comes between two revisions is a guess, which the daemon cannot draw yet.
    let announced = replica?.revision;
    /** @param {{table?: string, area?: Rect}} change */
    const follow = ({ table, area }) => {
      this.redraw();
      if (table === "features" || !table)
        for (const changed of features.changes()) {
          this.#expireTiles(changed);
          if (this.#blind) this.#lists?.pictures.expire(changed);
        }
      if (table === "features" || (table === "revealed" && this.#blind))
        this.#lists?.names.expire();
      if (table === "revealed" && this.#blind) {
        this.#expireTiles(area);
        this.#lists?.pictures.expire(area);
      }
      if (table && !DRAWN_TABLES.has(table)) return;
      if (table === "nodes") this.#reshape(record, (record = node.record));
      if (table === "tiles" || !table) this.#lists?.tiles.sprites.clear();
      if (table === "tiles" || !table) this.#restyle();
      if (table === "cells" || !table) this.#notes = undefined;
      if (!area && (table === "layers" || !table)) this.#lists?.pictures.expire();
      if (area || table === "layers" || !table) {
        this.#lists?.tiles.touch(area);
        const { projection, art } = this;
        this.#terrain.spoil(area && withOverhang(projection, art, projection.bounds(area)));
      }
      if (!area || replica?.revision !== announced)
        this.#expire(table === "paint" ? area : undefined);
    };
    node.on("change", follow, signal);
    replica?.on("change", () => (announced = replica.revision), signal);
    let state = replica?.link.state;
    const reconnect = () => {
      if (state === replica?.link.state) return;
      state = replica?.link.state;
      this.#expire();
      this.#lists?.pictures.expire();
      this.redraw();
    };
    replica?.link.on("state", reconnect, signal);
  }

  /** @param {Rect} [area] The cells whose tiles have changed, if that is all. */
  #expire(area) {
    this.#expireTiles(area);
    if (!this.#lists) return;
    this.#lists.names.source.failed = false;
    this.#lists.names.expire(area && this.projection.bounds(area));
  }

  /** @param {Rect} [area] */
  #expireTiles(area) {
    if (!this.#lists) return;
    this.#lists.tiles.source.failed = false;
    this.#lists.tiles.expire(area);
  }

  /** Whether the node is as players know it. */
  get #blind() {
    return (this.#source.replica?.link.identity.role ?? "gm") !== "gm";
  }

  /** Starts again without lists, for a node, bounds or theme that the old ones do not show. */
  #forgetLists() {
    const { node } = this;
    this.projection = projectionOf(node?.record);
    if (node) this.extent = extentOf(node.record);
    const source = () => new ListSource(this.#source.replica, node?.id ?? "", () => this.redraw());
    /** @param {Rect} area */
    const spoil = (area) => this.#terrain.spoil(area);
    this.#lists = node && {
      tiles: new TileLists(node, source(), this.options.theme, spoil),
      names: new NameList(source()),
      pictures: new Pictures(
        this.#source.replica,
        node,
        this.#blind,
        (area) => (spoil(area), this.redraw()),
      ),
    };
    this.#restyle();
  }

  #restyle() {
    /** A player's sheet has only the tiles that they had seen. @param {string} name */
    const onMissing = (name) => {
      if (this.#missing.has(name)) return;
      this.#missing.add(name);
      this.#fetchArt();
    };
    const { node, options } = this;
    const look = { sheet: this.#sheet, theme: options.theme, sprites: this.#lists?.tiles.sprites };
    this.art = new Art(this.catalog, { node, ...look, pictures: this.#lists?.pictures, onMissing });
    this.#terrain.spoil();
    this.redraw();
    this.emit("art");
  }

  /** Fetches the node's sheet, and again if the node or its tiles have changed meanwhile. */
  async #fetchArt() {
    if (this.#fetchingArt) return;
    this.#fetchingArt = true;
    await Promise.resolve();
    const { signal } = this.#showing;
    const wanted = () => `${this.node?.record.tilesets} ${this.#missing.size}`;
    const [asked, had] = [wanted(), this.#sheet];
    const result = await this.#source.fetchArt?.().catch(report);
    const sheet = result && (await readSheet(result));
    this.#fetchingArt = false;
    if (signal.aborted || asked !== wanted()) this.#fetchArt();
    if (signal.aborted) return;
    this.#sheet = sheet;
    if (sheet || had) this.#restyle();
    else this.redraw();
  }

  #draw() {
    const { canvas, node, options } = this;
    const lists = this.#lists;
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const ratio = devicePixelRatio;
    const [width, height] = [Math.round(this.width * ratio), Math.round(this.height * ratio)];
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#idle);
    this.#frame = 0;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.reset();
    // Without its sheet, a node of the user's own tiles would flash as question marks.
    if (!node || !lists || !width || (this.#fetchingArt && !this.#sheet && node.record.tilesets))
      return;

    const zooming = performance.now() - this.#zoomedAt < REST_MS;
    lists.pictures.look(this.visibleCells(), this.scale * ratio, zooming);
    const drawn = this.#drawTerrain(context, node, lists.tiles, zooming);
    const named =
      !(options.names || options.points) || lists.names.want(this, this.#occupied, zooming);
    this.settled = drawn && named && !this.#fetchingArt && !lists.pictures.busy;
    context.scale(ratio, ratio);
    if (options.points) this.#drawNames(context, lists.names, "points");
    this.#drawOverlays(context, false);
    this.#drawLines(context, lists.tiles);
    if (options.points) drawNotes(context, this, (this.#notes ??= notedCells(node)));
    if (options.names) this.#drawNames(context, lists.names, "names");
    this.#drawOverlays(context, true);
    if (this.cursor && (!this.keyboard || document.activeElement === canvas))
      drawOutline(
        context,
        this.outline(cellRect(this.cursor)),
        INK.cursor,
        this.keyboard ? 2.5 : 1,
      );
    if (options.coordinates) drawRulers(context, this);
  }

  get #panning() {
    return performance.now() - this.#pannedAt < REST_MS;
  }

  /** @param {CanvasRenderingContext2D} context @param {NameList} names @param {"points" | "names"} layer */
  #drawNames(context, names, layer) {
    if (names.draw(context, this, layer, this.#panning ? BUDGET.names : Infinity)) return;
    this.settled = false;
    this.redraw();
  }

  /** Free walls and line doors lie above the fog, which would hide half of each. @param {CanvasRenderingContext2D} context @param {TileLists} lists */
  #drawLines(context, lists) {
    const ratio = devicePixelRatio;
    const side = this.scale * ratio;
    for (const { list } of lists.over(this.visibleArea(), side)) {
      if (!list.layers.lines) continue;
      const { x, y, width, height } = this.place(list);
      context.save();
      context.beginPath();
      context.rect(x, y, width, height);
      context.clip();
      const origin = { x: x * ratio, y: y * ratio };
      new CanvasPen(context, this.art).play(list.layers.lines, origin, side / list.scale);
      context.restore();
    }
  }

  /** @param {CanvasRenderingContext2D} context @param {boolean} above */
  #drawOverlays(context, above) {
    for (const overlay of this.#overlays) {
      if (overlay.above !== above) continue;
      context.save();
      overlay.draw(context, this);
      context.restore();
    }
  }

  /** Returns whether it is done. @param {CanvasRenderingContext2D} context @param {MapNode} node @param {TileLists} lists @param {boolean} zooming */
  #drawTerrain(context, node, lists, zooming) {
    const ratio = devicePixelRatio;
    const origin = this.#origin();
    const { art, projection, extent, options } = this;
    const scene = { node, projection, extent, art, lists, blind: this.#blind, options };
    const frame = {
      side: this.scale * ratio,
      left: Math.round(origin.x * ratio),
      top: Math.round(origin.y * ratio),
      seen: this.visibleArea(),
      zooming,
      milliseconds: this.#panning ? BUDGET.panning : BUDGET.resting,
    };
    const listed = lists.want(frame.seen, sideFor(frame), this.options.highlight);
    const complete = this.#terrain.draw(context, scene, frame);
    const prepare = () => {
      if (!this.#frame && this.#terrain.prepare(scene, frame)) this.#idle = setTimeout(prepare, 4);
    };
    if (!complete) this.redraw();
    else this.#idle = setTimeout(frame.zooming ? () => this.redraw() : prepare, REST_MS);
    return complete && listed && !frame.zooming;
  }
}
