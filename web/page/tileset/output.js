/* The ways out: the state, the whole kit, the map as files, and the map as a node. */
import { openFormatDialog } from "../create/export/dialog.js";
import { addMaps, placementField } from "../create/placement.js";
import { field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { download, fileName } from "../ui/files.js";
import { reportWarnings } from "../ui/toast.js";
import { STATE_FILE, jsonFile } from "./jobs.js";
import { otherWarnings } from "./maker.js";
/** @import { Made } from "./maker.js" */
/** @import { Bench } from "./tileset.js" */

/** @param {Bench} bench */
export async function downloadState({ app, work }) {
  const { content } = await app.link.call("kit.get", { kit: work.kit?.id });
  download([await jsonFile(STATE_FILE, content.state)], "");
}

/** @param {Bench} bench */
export async function downloadKit({ app, work }) {
  const path = `${fileName(work.name)}-kit.zip`;
  const result = await app.link.call("kit.export", { kit: work.kit?.id, path });
  download(result.files, "");
  reportWarnings(result);
}

/** @param {Bench} bench @param {Made} made */
export const downloadMap = ({ app }, { maps, params }) =>
  openFormatDialog(app, {
    name: maps[0].name,
    memory: "tileset-export",
    usual: "tiled-json",
    ownArt: true,
    scopes: () => [
      { id: "all", label: count(maps.length, "map"), name: maps[0].name, several: maps.length > 1 },
    ],
    write: async ({ outputs, files, transfer }, signal) => {
      const job = { ...params, outputs, transfer, files: [...params.files, ...files] };
      const result = await app.link.call("map.generate", job, { signal });
      return { ...result, warnings: otherWarnings(result) };
    },
  });

/** @param {Bench} bench @param {Made} made */
export function addToCampaign({ app }, { maps, params, skipped }) {
  const edits = params.options.edits.filter((edit) => !skipped.some((each) => each.edit === edit));
  const name = h("input", { placeholder: maps[0].name, maxLength: 200 });
  const placement = placementField(app, {});
  const run = async () => {
    const where = { name: name.value.trim() || undefined, ...placement.value() };
    await addMaps(
      app,
      "node.generate",
      { ...params, options: { edits }, ...where },
      { signal: dialog.signal },
    );
    await app.setMode("build");
  };
  /** @type {ReturnType<typeof openDialog>} */
  const dialog = openDialog({
    title: "Add to the campaign",
    body: [field("Name", name), placement.element],
    actions: [{ label: "Add", kind: "primary", run }],
  });
}
