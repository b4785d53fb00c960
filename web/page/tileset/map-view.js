/* The generated map, on which placed elements are moved and deleted. The daemon does both. */
import { isRefusal } from "../sync/link.js";
import { contains } from "../sync/plane.js";
import { button, emptyState, field, iconButton, section, select } from "../ui/controls.js";
import { capitalize, count, debounce, fill, h, shortcuts } from "../ui/dom.js";
import { messageOf, toast } from "../ui/toast.js";
import { Board } from "./board.js";
import { editsSection, labelOf, titleOf } from "./hand-edits.js";
import { Maker } from "./maker.js";
import { optionsForm, seedSection } from "./map-settings.js";
import { addToCampaign, downloadMap } from "./output.js";
/** @import { Plugin } from "../create/placement.js" */
/** @import { Point } from "../sync/plane.js" */
/** @import { Placed } from "./jobs.js" */
/** @import { Made } from "./maker.js" */
/** @import { Bench } from "./tileset.js" */

const DELAY_MS = 150;

/** @param {Placed} placed */
const idOf = ({ element, number }) => `${element} #${number}`;

/** Where what is drawn of an element lies on the map. @param {Placed} placed */
const areaOf = ({ x, y, frame }) => ({ ...frame, x: x + frame.x, y: y + frame.y });

export class MapView {
  #board = new Board("The map");
  #prompt = h("div", { class: "prompt", role: "status" });
  #trouble = h("div", { class: "trouble", role: "alert" });
  #seed = h("div");
  #placed = h("div");
  #edits = h("div");
  #advice = h("div");
  #options = h("div");
  #running = new AbortController();
  /** Edits wait for each other, since each builds on the last. */
  #queue = Promise.resolve();
  #jobs = 0;
  /** @type {Made | undefined} */
  #made;
  /** The elements of which some map has more than one. @type {Set<string>} */
  #several = new Set();
  #mapName = "";
  /** The id of the chosen element. */
  #chosen = "";
  /** @type {Plugin | undefined} */
  #generator;
  #bench;
  #maker;
  #outputs;

  /** @param {Bench} bench */
  constructor(bench) {
    const { app, work, signal } = bench;
    this.#bench = bench;
    this.#maker = new Maker(app.link);
    /** @param {(bench: Bench, made: Made) => unknown} use */
    const withMap = (use) => async () => {
      await this.#queue;
      await work.saved();
      await this.#refresh();
      if (this.#made) await use(bench, this.#made);
    };
    this.#outputs = [
      button("Download…", withMap(downloadMap), { icon: "download", disabled: true }),
      button("Add to campaign…", withMap(addToCampaign), { kind: "primary", disabled: true }),
    ];
    this.element = h(
      "div",
      { class: "tileset-view map-view" },
      h("div", { class: "tileset-table" }, this.#prompt, this.#board.element, this.#trouble),
      h(
        "div",
        { class: "tileset-panel" },
        h(
          "div",
          { class: "map-settings" },
          this.#seed,
          this.#placed,
          this.#edits,
          this.#advice,
          this.#options,
        ),
        h("footer", null, this.#outputs),
      ),
    );
    this.#board.tool = {
      describe: (cell) =>
        [
          `x ${cell.x}, y ${cell.y}`,
          ...this.#at(cell)
            .slice(0, 1)
            .map((each) => this.#labelOf(each)),
        ].join(" · "),
      grabs: (cell) => this.#at(cell).some((each) => idOf(each) === this.#chosen),
      trace: (from, to) => this.#dragged(from, to),
      stroke: (from, to) => this.#stroke(from, to),
    };
    const soon = debounce(() => this.#refresh(), DELAY_MS, signal);
    work.on("change", () => (this.#markBusy(true), soon()), signal);
    work.on("render", () => (this.#showSettings(), this.#markBusy(true), soon()), signal);
    signal.addEventListener("abort", () => this.#running.abort());
    const remove = () => this.#remove();
    shortcuts({ Delete: remove, Backspace: remove, Escape: () => this.#choose("") }, signal);
  }

  async start() {
    this.#showSettings();
    this.#markBusy(true);
    const { plugins } = await this.#bench.app.link.call("plugins.list");
    this.#generator = plugins.find((/** @type {Plugin} */ { id }) => id === "composite");
    await this.#refresh();
  }

  get #map() {
    return this.#made?.maps.find(({ name }) => name === this.#mapName) ?? this.#made?.maps[0];
  }

  get #selection() {
    return this.#map?.placed.find((each) => idOf(each) === this.#chosen);
  }

  /** @param {Placed} placed */
  #labelOf(placed) {
    return labelOf(placed, this.#several.has(placed.element));
  }

  /** The smallest first, since a zone may lie under anything. @param {Point} cell */
  #at(cell) {
    const here = this.#map?.placed.filter((each) => contains(areaOf(each), cell)) ?? [];
    return here.sort((a, b) => a.width * a.height - b.width * b.height);
  }

  /** Where a drag would put the element that it began on. @param {Point} from @param {Point} to */
  #dragged(from, to) {
    const [map, [placed]] = [this.#map, this.#at(from)];
    if (!map || !placed) return undefined;
    const x = Math.max(0, Math.min(placed.x + to.x - from.x, map.width - placed.width));
    const y = Math.max(0, Math.min(placed.y + to.y - from.y, map.height - placed.height));
    return { ...placed, x, y };
  }

  /** @param {Point} from @param {Point} to */
  #stroke(from, to) {
    const moved = this.#dragged(from, to);
    this.#choose(moved ? idOf(moved) : "");
    if (moved && (from.x !== to.x || from.y !== to.y))
      this.#edit(moved, { x: moved.x, y: moved.y });
  }

  /** @param {string} id */
  #choose(id) {
    this.#chosen = id;
    this.#showMap();
  }

  #remove() {
    if (this.#selection) this.#edit(this.#selection, { remove: true });
  }

  /** An edit is kept only if the generator can make it. @param {Placed} placed @param {Point | {remove: true}} what */
  #edit(placed, what) {
    const { app, work, signal } = this.#bench;
    const map = placed.map === this.#made?.maps[0].name ? undefined : placed.map;
    const edit = { map, element: placed.element, number: placed.number, ...what };
    // Waiting for the generator would lose the edit at a reload. A misfit is listed later.
    if (app.link.state !== "open") {
      work.change((project) => project.edits.push(edit));
      return toast("The edit is kept, and shows once the link is back.", { topic: "edit" });
    }
    const attempt = async () => {
      const { edits } = work.project;
      const index = edits.length;
      const made = await this.#maker.make({ ...work.project, edits: [...edits, edit] }, signal);
      const reason = made.skipped.find((each) => each.index === index)?.reason;
      if (reason) throw new Error(`${this.#labelOf(placed)} stays where it is: ${reason}`);
      work.change((project) => project.edits.push(edit));
      this.#present(made);
      const now = this.#map?.placed.find((each) => idOf(each) === idOf(placed));
      if (now && "x" in what && (now.x !== what.x || now.y !== what.y))
        toast(`There is no room there. The nearest place is ${now.x}, ${now.y}.`, {
          topic: "edit",
        });
    };
    this.#queue = this.#busy(this.#queue.then(attempt)).catch((error) => {
      if (!isRefusal(error, "cancelled")) toast(messageOf(error), { kind: "error", topic: "edit" });
    });
  }

  /** @param {boolean} busy */
  #markBusy(busy) {
    this.element.ariaBusy = busy ? "true" : null;
  }

  /** @template T @param {Promise<T>} job */
  #busy(job) {
    this.#markBusy(++this.#jobs > 0);
    return job.finally(() => this.#markBusy(--this.#jobs > 0));
  }

  async #refresh() {
    const { work } = this.#bench;
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    if (!work.sheet || this.#bench.signal.aborted) return;
    try {
      const made = await this.#busy(this.#maker.make(work.project, signal));
      if (!signal.aborted && made !== this.#made) this.#present(made);
    } catch (error) {
      if (!signal.aborted) this.#present(undefined, error);
    }
  }

  /** @param {Made | undefined} made @param {unknown} [error] */
  #present(made, error) {
    const warnings = made?.warnings ?? [];
    const copies = made?.maps.flatMap(({ placed }) => placed.filter(({ number }) => number > 0));
    this.#made = made;
    this.#several = new Set(copies?.map(({ element }) => element));
    fill(this.#edits, editsSection(this.#bench.work, made?.skipped ?? [], this.#several));
    for (const control of this.#outputs) control.disabled = !made;
    fill(this.#trouble, !made && this.#explain(error));
    const lines = warnings.map((text) => h("p", { class: "advice" }, capitalize(text)));
    fill(this.#advice, lines.length > 0 && section("Advice", lines));
    if (!this.#options.firstChild) this.#showSettings();
    this.#showMap();
  }

  /** @param {unknown} error */
  #explain(error) {
    const { work } = this.#bench;
    const roles = this.#maker.build?.options.tileOptions;
    if (roles && !roles.groundTile && !roles.groundTiles) {
      const armed = { group: "Ground", slot: 0 };
      const choose = () => work.go({ view: "sheet", page: "roles", item: undefined, armed });
      return emptyState(
        "map",
        h("p", null, "A map needs a tile for its ground."),
        button("Choose the ground", choose, { kind: "primary" }),
      );
    }
    return emptyState("warning", h("p", null, messageOf(error)));
  }

  #showSettings() {
    const { work } = this.#bench;
    const { build } = this.#maker;
    const open = this.#options.querySelector("details")?.open ?? false;
    fill(this.#seed, seedSection(work));
    fill(
      this.#options,
      build && this.#generator && optionsForm(work, this.#generator, build, open),
    );
  }

  #showMap() {
    const map = this.#map;
    const chosen = this.#selection;
    const hint = "Drag an element to move it, or click it and press Delete.";
    fill(this.#prompt, h("span", null, map && hint), h("span", { class: "spinner" }));
    fill(this.#placed, map && this.#placedSection());
    if (!map) return this.#board.clear();
    const { image, width, height } = map;
    const grid = {
      ...{ margin: 0, spacing: 0, tilesetColumns: width, tileRows: height },
      tileWidth: image.naturalWidth / width,
      tileHeight: image.naturalHeight / height,
    };
    this.#board.show(image, grid, [{ kind: "selection", cells: chosen ? [chosen] : [] }]);
  }

  #placedSection() {
    const { name = "", width, height, placed = [] } = this.#map ?? {};
    /** @type {[string, string][]} */
    const names = this.#made?.maps.map((map) => [map.name, titleOf(map.name)]) ?? [];
    const chosen = this.#selection;
    const showMap = (/** @type {string} */ other) => ((this.#mapName = other), this.#choose(""));
    const choose = (/** @type {string} */ id) => {
      this.#choose(id);
      if (this.#selection) this.#board.reveal(this.#selection);
    };
    /** @type {[string, string][]} */
    const choices = placed.map((each) => [idOf(each), this.#labelOf(each)]);
    const choice = select([["", "None"], ...choices], chosen ? this.#chosen : "", choose, {
      "data-key": "chosen",
    });
    return section(
      "On the map",
      h("small", null, `${width} × ${height} cells, with ${count(placed.length, "element")}.`),
      names.length > 1 && field("Map", select(names, name, showMap, { "data-key": "map" })),
      field("Chosen element", choice),
      chosen && this.#positionForm(chosen),
    );
  }

  /** @param {Placed} placed */
  #positionForm(placed) {
    const { width = 1, height = 1 } = this.#map ?? {};
    /** @param {"x" | "y"} key @param {number} side */
    const input = (key, side) =>
      h("input", {
        type: "number",
        required: true,
        min: 0,
        max: side - 1,
        value: placed[key],
        "data-key": key,
      });
    const [x, y] = [input("x", width), input("y", height)];
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      this.#edit(placed, { x: x.valueAsNumber, y: y.valueAsNumber });
    };
    return h(
      "form",
      { class: "row position", onsubmit },
      field("X", x),
      field("Y", y),
      button("Move", null, { type: "submit", "data-key": "move" }),
      iconButton("trash", "Delete the element", () => this.#remove(), { keys: "Delete" }),
    );
  }
}
