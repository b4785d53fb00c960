// A folder and a daemon of the test file's own.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const build = path.resolve(
  process.env.MAPWRIGHT_BUILD ?? fileURLToPath(new URL("../../build", import.meta.url)),
);
export const command = path.join(build, "cli/mapwright");
export const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "mw-")));
export const env = {
  ...process.env,
  MAPWRIGHT_SOCKET: path.join(cwd, "socket"),
  MAPWRIGHT_DATA_DIR: path.join(cwd, "data"),
  MAPWRIGHT_PLUGIN_PATH: path.join(cwd, "plugins"),
  G_DEBUG: "fatal-criticals",
};
fs.mkdirSync(env.MAPWRIGHT_PLUGIN_PATH);

export const cli = (words, input) =>
  execFileSync(command, words, { cwd, env, input, encoding: "utf8" });
export const daemonCall = (method) => JSON.parse(cli(["call", method]));

/** Gives these lines to a new server, and returns every message that it wrote before it left. */
export const exchange = (lines) =>
  cli(["mcp"], lines.join("\r\n")).trim().split("\n").map(JSON.parse);

export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 10));
}

export function cleanUp() {
  cli(["stop"]);
  fs.rmSync(cwd, { recursive: true, maxRetries: 5 });
}
