/* A real daemon and gateway of a test's own, Chromium tabs on them, and a client of the socket. */
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { createConnection } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = resolve(process.env.MAPWRIGHT_BUILD ?? join(ROOT, "build"));
const CLI = join(BUILD, "cli/mapwright");
const PATIENCE = Number(process.env.MAPWRIGHT_PATIENCE ?? 60_000);

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/** Returns the first truthy result of `condition`. */
export async function until(condition) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(20)) {
    const outcome = await condition();
    if (outcome) return outcome;
    assert.ok(Date.now() < deadline, `it never happened: ${condition}`);
  }
}

/** Runs in each page, so that the seeds which it offers are the same in every run. */
function repeatChance() {
  let state = 20_000;
  Math.random = () => (state = (state * 48_271) % 0x7fffffff) / 0x7fffffff;
}

/** The catalog's sheet is the same for all, and its megabytes of base64 spell any short word. */
const withoutCatalogArt = (message) =>
  message.includes('"families":') ? message.replace(/"sheet":"[^"]*"/, '"sheet":""') : message;

/** The path of the first of some programs that is installed. */
export function findProgram(...names) {
  const path = [...process.env.PATH.split(delimiter), "/usr/sbin"]
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
  assert.ok(path, `there is no ${names[0]} on PATH`);
  return path;
}

export function launchBrowser() {
  const executablePath = findProgram("chromium-headless-shell", "chromium", "chromium-browser");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export class Installation {
  #errors = [];
  #contexts = [];
  /** Matches the console errors that a test brings about on purpose. */
  expectedErrors;

  /** Starts a gateway with a command's words, which starts the daemon. */
  static async start(browser, words = ["web", "--port", "0"]) {
    const self = new Installation();
    self.browser = browser;
    // A socket's path must be short.
    self.home = mkdtempSync(join(tmpdir(), "mw-"));
    self.plugins = join(self.home, "plugins");
    mkdirSync(self.plugins);
    self.env = {
      ...process.env,
      MAPWRIGHT_SOCKET: join(self.home, "socket"),
      MAPWRIGHT_DATA_DIR: join(self.home, "data"),
      MAPWRIGHT_PLUGIN_PATH: self.plugins,
      G_DEBUG: "fatal-criticals",
    };
    const stdio = ["ignore", "pipe", "inherit"];
    self.gateway = spawn(CLI, words, { env: self.env, stdio });
    for await (const line of createInterface(self.gateway.stdout)) {
      self.url = line;
      break;
    }
    assert.ok(self.url, "the gateway printed no address");
    self.origin = new URL(self.url).origin;
    self.token = new URLSearchParams(new URL(self.url).hash.slice(1)).get("token");
    return self;
  }

  /** Runs the command line in the installation's folder, and returns what it prints. */
  async cli(...words) {
    const options = { env: this.env, cwd: this.home, maxBuffer: 1 << 26 };
    return (await promisify(execFile)(CLI, words.map(String), options)).stdout;
  }

  /** Calls a method as the GM, over the daemon's own socket. */
  async call(method, params = {}) {
    const socket = createConnection(this.env.MAPWRIGHT_SOCKET);
    try {
      await once(socket, "connect");
      socket.write(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }) + "\n");
      for await (const line of createInterface(socket)) {
        const { id, result, error } = JSON.parse(line);
        if (error) throw Object.assign(new Error(error.message), error.data);
        if (id) return result;
      }
      throw new Error("the daemon closed the connection");
    } finally {
      socket.destroy();
    }
  }

  /** Makes a campaign with a generated map, or else with some ops. Returns its id. */
  async campaign(name, { ops, ...generation } = {}) {
    const { campaign } = await this.call("campaign.create", { name });
    if (generation.archetype)
      await this.call("node.generate", { campaign, seed: 1, ...generation });
    if (ops) await this.call("campaign.apply", { campaign, ops });
    return campaign;
  }

  /** Sends the daemon a signal; by default it dies with no chance to tidy up. */
  async killDaemon(signal = "SIGKILL") {
    const { pid } = await this.call("daemon.status");
    process.kill(pid, signal);
    return pid;
  }

  /**
   * Opens a tab with storage of its own. `address` has the page's token (by default the GM's),
   * campaign, mode and node, and `options` are Playwright's for a context. `tab.received` gathers all
   * that the tab's sockets receive.
   */
  async open(address = {}, options = {}) {
    const viewport = { width: 1280, height: 800 };
    const context = await this.browser.newContext({
      viewport,
      reducedMotion: "reduce",
      ...options,
    });
    this.#contexts.push(context);
    context.setDefaultTimeout(PATIENCE);
    await context.addInitScript(repeatChance);
    return this.#load(context, address);
  }

  /** Opens a tab in the same browser as another, so that they share storage. */
  openBeside(other, address = {}) {
    return this.#load(other.context(), address);
  }

  /** Opens a tab at another's address with a copy of its sessionStorage, as "Duplicate tab" does. */
  async duplicate(other) {
    const [tab] = await Promise.all([
      other.context().waitForEvent("page"),
      other.evaluate(() => void window.open(location.href)),
    ]);
    return this.#watch(tab);
  }

  async #load(context, address) {
    const tab = this.#watch(await context.newPage());
    await tab.goto(`${this.origin}/#${new URLSearchParams({ token: this.token, ...address })}`);
    return tab;
  }

  #watch(tab) {
    tab.received = [];
    tab.on("websocket", (socket) => {
      // A long message comes in binary parts, and a text ends it.
      const parts = [];
      socket.on("framereceived", ({ payload }) => {
        if (typeof payload !== "string") parts.push(payload);
        else tab.received.push(withoutCatalogArt(Buffer.concat(parts.splice(0)) + payload));
      });
    });
    tab.on("pageerror", (error) => this.#errors.push(error.stack));
    tab.on("console", (message) => message.type() === "error" && this.#errors.push(message.text()));
    tab.on("dialog", (dialog) => {
      if (dialog.type() !== "beforeunload") this.#errors.push(`the page opened a ${dialog.type()}`);
      dialog.accept();
    });
    return tab;
  }

  /** Closes the tabs, and fails if any of them logged an error. */
  async closeTabs() {
    await Promise.all(this.#contexts.splice(0).map((context) => context.close()));
    const errors = this.#errors.splice(0).filter((text) => !this.expectedErrors?.test(text));
    assert.deepEqual(errors, []);
  }

  async stop() {
    try {
      await this.closeTabs();
    } finally {
      if (this.gateway.kill()) await once(this.gateway, "exit");
      await this.cli("stop").catch(() => {});
      rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
    }
  }
}

/**
 * Gives a test file one browser, and returns `install(t, words)`: a fresh installation that ends with the
 * test, and fails it on any console error.
 */
export function useBrowser(launch = launchBrowser) {
  let browser;
  after(async () => (await browser)?.close());
  return async (t, words) => {
    const installation = await Installation.start(await (browser ??= launch()), words);
    t.after(() => installation.stop());
    return installation;
  };
}

/** Waits until a tab's map is drawn in full, with its mode mounted. */
export function settled(tab) {
  return tab.waitForFunction(() => window.mapwright?.mounted && window.mapwright.view.settled);
}

/** The middle of a cell, as arguments for `tab.mouse`. */
export async function pointOf(tab, x, y) {
  await settled(tab);
  const point = await tab.evaluate((cell) => window.mapwright.view.toWindow(cell), { x, y });
  return [point.x, point.y];
}

export async function clickCell(tab, x, y, options) {
  await tab.mouse.click(...(await pointOf(tab, x, y)), options);
}
