// Reading, setting and removing features through `mapwright mcp`.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { cleanUp, cli, command, cwd, env } from "./support.js";

const client = new Client({ name: "test", version: "1" });

async function json(name, args) {
  const result = await client.callTool({ name, arguments: args });
  assert.ok(!result.isError, result.content[0].text);
  return JSON.parse(result.content[0].text);
}

before(async () => {
  await client.connect(new StdioClientTransport({ command, args: ["mcp"], cwd, env }));
  cli(["generate", "cave", "--seed", "1", "--size", "20x20", "-o", "a.tmx"]);
});

after(async () => {
  await client.close();
  cleanUp();
});

async function checkEdits(tool, place, output) {
  const lights = async () => (await json(tool, { ...place, kind: "light" })).features;
  const edit = (changes) => json(`${tool}_edit`, { ...place, ...output, ...changes });
  const light = { kind: "light", x: 1, y: 2 };
  const earlier = await lights();

  const [id] = (await edit({ set: [{ ...light, radius: 3 }] })).ids;
  await edit({ set: [{ id, radius: null, note: "Flickers" }], story: "Dark" });
  assert.deepEqual(
    (await lights()).find((each) => each.id === id),
    { id, ...light, note: "Flickers" },
  );
  assert.ok((await json(tool, { ...place, text: true })).summary.includes("Dark"));
  await assert.rejects(edit({ set: [{ id, color: "reddish" }] }), new RegExp(`${id}.*color`));
  await edit({ remove: [id] });
  assert.deepEqual(await lights(), earlier);
  await assert.rejects(edit({ remove: [id] }), /no feature/);
}

test("a file's features are read, set and removed", () =>
  checkEdits("features", { input: "a.tmx" }, { outputs: ["a.tmx"] }));

test("so are those of a campaign's node", async () => {
  const { campaign } = await json("campaign_create", { name: "Caves" });
  const { node } = await json("node_import", { campaign, input: "a.tmx" });
  await checkEdits("node_features", { campaign, node });
});

test("a map's key comes as Markdown", async () => {
  const { content } = await client.callTool({ name: "key", arguments: { input: "a.tmx" } });
  assert.match(content.map(({ text }) => text).join("\n"), /^## 1\. .*\n\n.*\n\n> /m);
});
