/* The ways out: the state, the whole kit, the map as files, and the map as a node. */
import { openFormatDialog } from "../create/export.js";
import { addMaps, placementField } from "../create/placement.js";
import { field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { download, fileName } from "../ui/files.js";
import { reportWarnings } from "../ui/toast.js";
import { STATE_FILE, buildKit, jsonFile, pictureFiles } from "./jobs.js";
/** @import { Made } from "./maker.js" */
/** @import { Bench } from "./tileset.js" */

/** @param {Bench} bench */
export const downloadState = async ({ work }) =>
  download([await jsonFile(STATE_FILE, work.project.state)], "");

/** What `tileset build` takes, and in kit/ what it makes. @param {Bench} bench */
export async function downloadEverything({ app, work }) {
  const { project, sheet } = work;
  if (!sheet) return;
  const kit = await buildKit(app.link, project, sheet.record);
  const files = [
    await jsonFile(STATE_FILE, project.state),
    await jsonFile("options.json", project.options),
    ...pictureFiles(project),
    ...kit.files.map(({ path, data }) => ({ path: `kit/${path}`, data })),
  ];
  download(files, `${fileName(sheet.record.mapName ?? "")}-tileset`);
  reportWarnings(kit);
}

/** @param {Bench} bench @param {Made} made */
export const downloadMap = ({ app }, { maps, params }) =>
  openFormatDialog(app, {
    name: maps[0].name,
    usual: "tiled",
    nested: () => maps.length > 1,
    write: (job, signal) =>
      app.link.call(
        "map.generate",
        { ...params, outputs: job.outputs, files: [...params.files, ...job.files] },
        { signal },
      ),
  });

/** @param {Bench} bench @param {Made} made */
export function addToCampaign({ app }, { maps, params }) {
  const name = h("input", { placeholder: maps[0].name, maxLength: 200 });
  const placement = placementField(app, {});
  const run = async () => {
    const where = { name: name.value.trim() || undefined, ...placement.value() };
    await addMaps(app, "node.generate", { ...params, ...where }, { signal: dialog.signal });
    await app.setMode("build");
  };
  /** @type {ReturnType<typeof openDialog>} */
  const dialog = openDialog({
    title: "Add to the campaign",
    body: [field("Name", name), placement.element],
    actions: [{ label: "Add", kind: "primary", run }],
  });
}
