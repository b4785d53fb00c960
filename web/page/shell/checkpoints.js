/* Named copies of the open campaign, to go back to. */
import { isRefusal } from "../sync/link.js";
import { button, emptyState, field, iconButton } from "../ui/controls.js";
import { confirmAction, openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { entryRow, formatTime } from "./campaign-list.js";
import { outlastMap } from "./dialogs.js";
/** @import { Replica } from "../sync/replica.js" */

/** Returns whether it was made. @param {Replica} replica @param {string} name */
async function make(replica, name) {
  try {
    await replica.call("checkpoint.create", { name });
  } catch (error) {
    if (!isRefusal(error, "conflict")) throw error;
    const text = `There is a checkpoint “${name}” already. What it holds now will be lost.`;
    if (!(await confirmAction("Replace checkpoint?", text, "Replace", "danger"))) return false;
    await replica.call("checkpoint.create", { name, force: true });
  }
  return true;
}

/** @param {Replica} replica @param {string} name */
async function restore(replica, name) {
  const { revision } = await replica.edit("checkpoint.restore", { name });
  const run = () => replica.edit("campaign.undo", { revision });
  toast(`Went back to “${name}”`, { kind: "success", action: { label: "Undo", run } });
}

/** @param {Replica} replica @param {string} name */
async function remove(replica, name) {
  const text = `The checkpoint “${name}” will be deleted for good. The campaign stays as it is.`;
  if (await confirmAction("Delete checkpoint?", text, "Delete", "danger"))
    await replica.call("checkpoint.delete", { name });
}

/** @param {Replica} replica */
export async function openCheckpointsDialog(replica) {
  const list = h("div");
  /** @param {{name: string, time: number}} checkpoint */
  const row = ({ name, time }) =>
    entryRow(
      name,
      [`Made ${formatTime(time)}`],
      button("Restore", async () => (await restore(replica, name), dialog.close())),
      iconButton("trash", "Delete", () => remove(replica, name).finally(refresh)),
    );
  async function refresh() {
    /** @type {{name: string, time: number}[]} */
    const checkpoints = (await replica.call("checkpoint.list")).checkpoints;
    const text =
      "A checkpoint keeps the whole campaign as it is now, so that you can go back to it.";
    fill(
      list,
      checkpoints.length
        ? h("ul", { class: "entries" }, checkpoints.toReversed().map(row))
        : emptyState("history", h("p", null, text)),
    );
  }

  const name = h("input", {
    "data-labelled": "",
    placeholder: "Before the siege",
    required: true,
    maxLength: 200,
    pattern: ".*\\S.*",
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && !event.isComposing && (event.preventDefault(), maker.click()),
  });
  const maker = button(
    "Make checkpoint",
    async () => {
      if (name.reportValidity() && (await make(replica, name.value.trim()))) name.value = "";
      await refresh();
    },
    { kind: "primary" },
  );

  await refresh();
  const form = field(
    "Name of a new checkpoint",
    h("div", { class: "row with-button" }, name, maker),
  );
  const dialog = openDialog({ title: "Checkpoints", body: [form, list] });
  outlastMap(dialog);
}
