/* The editor behind nginx, with the command and the configuration that the manual shows. */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { press } from "./maps.js";
import { fieldAndCave, notesOf, setMode, writeNote } from "./notes.js";
import { ROOT, findProgram, settled, until, useBrowser } from "./support.js";
import { Game } from "./table.js";

const install = useBrowser();
/** Browsers take it for loopback, and the gateway answers to it only with `--host`. */
const NAME = "maps.localhost";
/** In place of nginx's 60, and still above the gateway's pings. */
const IDLE_SECONDS = 13;
const TRUSTING = { ignoreHTTPSErrors: true };

function fromManual(language) {
  const manual = readFileSync(join(ROOT, "docs/web.md"), "utf8");
  const section = manual.slice(manual.indexOf("## Behind an HTTPS proxy"));
  const [, block] = section.match(new RegExp("```" + language + "\n([^`]*)\n```"));
  return block.replaceAll("maps.example.org", NAME);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts nginx in front of a gateway's port, and returns its origin. */
async function startProxy(t, gatewayPort) {
  const folder = mkdtempSync(join(tmpdir(), "mw-nginx-"));
  const port = await freePort();
  const certify = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${NAME} -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", certify.split(" "), { cwd: folder, stdio: "pipe" });
  const server = fromManual("nginx")
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(":7411", `:${gatewayPort}`)
    .replaceAll("/etc/ssl/mapwright", folder);
  const temporaries = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${kind};`)
    .join(" ");
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; ${temporaries} proxy_read_timeout ${IDLE_SECONDS}s; ${server} }`,
  );
  const words = ["-p", folder, "-c", "nginx.conf", "-e", "stderr"];
  const nginx = spawn(findProgram("nginx"), words, { stdio: "inherit" });
  t.after(async () => {
    if (nginx.kill()) await once(nginx, "exit");
    rmSync(folder, { recursive: true });
  });
  // It writes this file once it listens.
  await until(() => existsSync(join(folder, "nginx.pid")));
  return `https://${NAME}:${port}`;
}

test("the editor and a player's link work through nginx, set up as the manual says", async (t) => {
  const mw = await install(t, fromManual("sh").replace("7411", "0").split(" ").slice(1));
  mw.origin = await startProxy(t, new URL(mw.origin).port);
  const game = new Game(mw, await mw.campaign("Table", { ops: fieldAndCave() }));

  // With its timers held, as in a background tab, only the gateway's pings keep this one's socket.
  await mw.campaign("Quiet", { ops: fieldAndCave() });
  const idle = await mw.open({ campaign: "quiet" }, TRUSTING);
  await idle.addInitScript(() => (window.setInterval = () => 0));
  await idle.reload();
  await settled(idle);
  await idle.evaluate(() => window.mapwright.link.on("state", () => (window.dropped = true)));
  const timeout = sleep((IDLE_SECONDS + 2) * 1000);

  const gm = await mw.open({ campaign: game.campaign }, TRUSTING);
  await writeNote(gm, 2, 2, "SECRET");
  await until(async () => (await notesOf(mw, game.campaign))["2,2"] === "SECRET");
  await setMode(gm, "Play");
  await press(gm, "Invite players…");
  await press(gm, "Create link");
  const link = await gm.getByLabel("Link for Spectator", { exact: true }).inputValue();
  const [origin, token] = link.split("/#token=");
  assert.equal(origin, mw.origin);
  await press(gm, "Close");
  const player = await game.rest(await mw.open({ token }, TRUSTING));
  await game.click(gm, { x: 3, y: 1 });
  await game.arrives({ x: 3, y: 1 });
  await player.waitForFunction(() => window.mapwright.replica.party.x === 3);
  assert.doesNotMatch(player.received.join(), /SECRET/);

  const layers = [{ type: "tilelayer", name: "floor", width: 2, height: 2, data: [0, 0, 0, 0] }];
  const size = { width: 2, height: 2, tilewidth: 16, tileheight: 16 };
  const map = JSON.stringify({
    type: "map",
    orientation: "orthogonal",
    ...size,
    layers,
    tilesets: [],
  });
  const upload = (megabytes) =>
    gm.evaluate(
      ([map, megabytes]) => {
        const data = btoa(map.padEnd(3000)) + btoa("   ").repeat((megabytes << 20) / 3);
        const params = { input: { data }, name: "Crypt" };
        return window.mapwright.replica.edit("node.import", params);
      },
      [map, megabytes],
    );
  assert.equal((await upload(21)).name, "Crypt");
  await assert.rejects(upload(51), /too large to send/);
  assert.equal((await game.call("campaign.get")).nodes.length, 3);

  await timeout;
  assert.equal(await idle.evaluate(() => window.dropped), undefined);
  await writeNote(idle, 3, 3, "after a while");
  await until(async () => (await notesOf(mw, "quiet"))["3,3"]);
});
