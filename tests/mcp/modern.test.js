// Revision 2026-07-28: the official SDK's client, and raw lines for what that client hides.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { cleanUp, cli, command, cwd, daemonCall, env, exchange, until } from "./support.js";

const MODERN = "2026-07-28";
const VERSIONS = [MODERN, "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const VERSION = "io.modelcontextprotocol/protocolVersion";
const CAPABILITIES = "io.modelcontextprotocol/clientCapabilities";
const SERVER = "io.modelcontextprotocol/serverInfo";
const SUBSCRIPTION = "io.modelcontextprotocol/subscriptionId";

const line = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const modern = (id, method, params) =>
  line(id, method, { _meta: { [VERSION]: MODERN, [CAPABILITIES]: {} }, ...params });
const byId = (replies) => Object.fromEntries(replies.map((reply) => [reply.id, reply]));
const codes = (replies) => replies.map(({ id, error }) => [id, error?.code]);

async function connect(t, mode = { pin: MODERN }) {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  const faults = [];
  client.onerror = (error) => faults.push(error.message);
  await client.connect(new StdioClientTransport({ command, args: ["mcp"], cwd, env }));
  t.after(async () => {
    await client.close();
    // Progress may cross a result or a cancellation on the way.
    assert.deepEqual(
      faults.filter((fault) => !fault.includes("progress notification")),
      [],
    );
  });
  return client;
}

after(cleanUp);

for (const [name, mode, version] of [
  ["insists on it", { pin: MODERN }, MODERN],
  ["probes", "auto", MODERN],
  ["shakes hands", "legacy", "2025-11-25"],
])
  test(`a client of ${MODERN} that ${name} gets ${version}, and a map`, async (t) => {
    const client = await connect(t, mode);
    assert.equal(client.getNegotiatedProtocolVersion(), version);
    assert.equal(client.getServerVersion().name, "mapwright");
    assert.match(client.getInstructions(), /plan/);
    assert.ok((await client.listTools()).tools.some((tool) => tool.name === "generate"));
    const generate = (archetype) => client.callTool({ name: "generate", arguments: { archetype } });
    assert.ok((await generate("cave")).content.some((block) => block.type === "image"));
    assert.equal((await generate("dungon")).isError, true);
    await assert.rejects(client.callTool({ name: "nonesuch" }), { code: -32602 });
  });

test("a modern result is the legacy one and the revision's fields, in one process", () => {
  const lookup = { name: "lookup", arguments: { name: "cave" } };
  const replies = byId(
    exchange([
      modern("list", "tools/list"),
      modern("discover", "server/discover"),
      line("initialize", "initialize", { protocolVersion: MODERN }),
      line("oldList", "tools/list"),
      line("oldCall", "tools/call", lookup),
      line("namedList", "tools/list", { _meta: { [VERSION]: "2025-06-18" } }),
      modern("call", "tools/call", lookup),
    ]),
  );
  const result = (id) => replies[id].result;
  const { serverInfo, protocolVersion, ...offer } = result("initialize");
  const always = { resultType: "complete", _meta: { [SERVER]: serverInfo } };
  const cacheable = { ...always, ttlMs: 0, cacheScope: "private" };
  assert.equal(protocolVersion, "2025-11-25");
  assert.deepEqual(Object.keys(offer), ["capabilities", "instructions"]);
  assert.deepEqual(Object.keys(result("oldList")), ["tools"]);
  assert.deepEqual(Object.keys(result("oldCall")), ["content"]);
  assert.deepEqual(result("namedList"), result("oldList"));
  assert.deepEqual(result("discover"), { ...offer, ...cacheable, supportedVersions: VERSIONS });
  assert.deepEqual(result("list"), { ...result("oldList"), ...cacheable });
  assert.deepEqual(result("call"), { ...result("oldCall"), ...always });
});

test("an unknown version is refused with the known ones, whatever the method", () => {
  const methods = ["server/discover", "tools/list", "tools/call", "subscriptions/listen", "other"];
  const _meta = { [VERSION]: "2099-01-01" };
  const replies = exchange(methods.map((method) => line(method, method, { _meta })));
  assert.deepEqual(
    codes(replies),
    methods.map((method) => [method, -32022]),
  );
  for (const { error } of replies)
    assert.deepEqual(error.data, { supported: VERSIONS, requested: "2099-01-01" });
});

test("malformed requests and removed methods get the revision's errors", () => {
  const replies = exchange([
    line(1, "server/discover"),
    line(2, "tools/list", { _meta: { [VERSION]: MODERN } }),
    line(3, "tools/list", { _meta: { [CAPABILITIES]: {} } }),
    line(4, "tools/list", { _meta: { [VERSION]: 2026, [CAPABILITIES]: {} } }),
    modern(5, "server/discover"),
    line(6, "tools/list"),
    modern(7, "tools/list", { cursor: "2" }),
    modern(8, "subscriptions/listen"),
    modern(9, "ping"),
    modern(10, "logging/setLevel", { level: "debug" }),
    "{",
  ]);
  assert.deepEqual(codes(replies), [
    ...[1, 2, 3, 4].map((id) => [id, -32602]),
    [5, undefined],
    ...[6, 7, 8].map((id) => [id, -32602]),
    ...[9, 10].map((id) => [id, -32601]),
    [undefined, -32700],
  ]);
});

test("a daemon that cannot start is an internal error, and discovery needs none", () => {
  const file = path.join(cwd, "file");
  fs.writeFileSync(file, "");
  const input = [
    modern(1, "server/discover"),
    line(2, "initialize"),
    modern(3, "tools/list"),
    line(4, "tools/list"),
  ].join("\n");
  const output = execFileSync(command, ["mcp"], {
    input,
    encoding: "utf8",
    env: { ...env, MAPWRIGHT_SOCKET: path.join(file, "socket") },
  });
  assert.deepEqual(codes(output.trim().split("\n").map(JSON.parse)), [
    [1, undefined],
    [2, undefined],
    [3, -32603],
    [4, -32000],
  ]);
});

test("a subscription is acknowledged, and ends in silence or with the server", () => {
  const listen = (id, notifications) => modern(id, "subscriptions/listen", { notifications });
  const messages = exchange([
    listen(1, { toolsListChanged: true, promptsListChanged: true }),
    listen("1", { resourceSubscriptions: ["file:///a"] }),
    listen(1, {}),
    line(undefined, "notifications/cancelled", { requestId: 1 }),
    line(undefined, "notifications/cancelled"),
  ]);
  const acknowledged = "notifications/subscriptions/acknowledged";
  assert.deepEqual(
    messages.map(({ method, params, result, error }) => [
      method ?? error?.code ?? result.resultType,
      (params ?? result)?._meta[SUBSCRIPTION],
      params?.notifications ?? params?.requestId,
    ]),
    [
      [acknowledged, 1, { toolsListChanged: true }],
      [acknowledged, "1", {}],
      [-32600, undefined, undefined],
      ["complete", "1", undefined],
      ["notifications/cancelled", "1", "1"],
    ],
  );
});

test("only open subscriptions that asked hear that the tools have changed", async (t) => {
  const client = await connect(t);
  const heard = [];
  const unload = async (plugin) => {
    cli(["plugins", "unload", plugin]);
    await client.callTool({ name: "campaign_list" });
    assert.ok(!(await client.listTools()).tools.some((tool) => tool.name === plugin));
    return heard.splice(0);
  };
  client.setNotificationHandler("notifications/tools/list_changed", ({ params }) =>
    heard.push(params?._meta[SUBSCRIPTION]),
  );
  await client.listTools();
  await client.listen({ promptsListChanged: true });
  assert.deepEqual(await unload("repair"), []);

  const first = await client.listen({ toolsListChanged: true });
  await client.listen({ toolsListChanged: true });
  const both = await unload("describe");
  assert.equal(both.length, 2);
  assert.notEqual(both[0], both[1]);
  await first.close();
  assert.deepEqual(await unload("explain"), [both[1]]);
});

test("a long job reports progress, and cancelling stops it", async (t) => {
  const client = await connect(t);
  const stop = new AbortController();
  const world = { archetype: "world", size: "2048x2048", outputs: ["big.tmx"] };
  const options = { signal: stop.signal, onprogress: () => stop.abort() };
  await assert.rejects(client.callTool({ name: "generate", arguments: world }, options), /abort/i);
  await client.listTools();
  await until(() => daemonCall("daemon.status").jobs.running === 0);
  assert.ok(!fs.existsSync(path.join(cwd, "big.tmx")));
});
