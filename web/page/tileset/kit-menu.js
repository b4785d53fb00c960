/* Switching, starting, renaming and deleting kits; and what to do when another tab gets in the way. */
import { isRefusal } from "../sync/link.js";
import { button } from "../ui/controls.js";
import { askText, openDialog, openMenu } from "../ui/dialog.js";
import { count, h } from "../ui/dom.js";
import { messageOf, toast } from "../ui/toast.js";
/** @import { Link } from "../sync/link.js" */
/** @import { StoredKit } from "./stored-kit.js" */
/** @import { Bench } from "./tileset.js" */
/** @import { KitEntry, Work } from "./work.js" */

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const MOST_NAME = 180;

/** @param {Link} link @param {Work} work @param {string} kit */
async function undelete(link, work, kit) {
  if (!work.kits.has(kit)) await link.edit("kit.undelete", { kit });
  await work.open(kit);
}

/** @param {Bench} bench */
export async function openDeletedKits({ app, work }) {
  /** @type {{kits: KitEntry[]}} */
  const { kits } = await app.link.call("kit.list", { deleted: true });
  const rows = kits.reverse().map(({ kit, name, sheets, time }) => {
    const facts = `${count(sheets, "sheet")}, last changed ${DATES.format(time * 1000)}`;
    const restore = () => (dialog.close(), undelete(app.link, work, kit));
    return h(
      "li",
      { class: "row" },
      h("span", { class: "grow" }, h("b", { class: "truncate" }, name), h("small", null, facts)),
      button("Bring back", restore, { "aria-label": `Bring back ${name}` }),
    );
  });
  const dialog = openDialog({
    title: "Deleted kits",
    body: rows.length
      ? h("ul", { class: "stack deleted-kits" }, rows)
      : h("p", { class: "muted" }, "No kit has been deleted."),
  });
}

/** @param {Bench} bench @param {EventTarget | null} anchor */
export function openKitMenu(bench, anchor) {
  const { app, work } = bench;
  const kit = work.kit?.id;
  const entries = [...work.kits.values()].sort((a, b) => a.name.localeCompare(b.name));
  const choices = entries.map((entry) => ({
    label: entry.name,
    checked: entry.kit === kit,
    hint: entries.some((other) => other !== entry && other.name === entry.name)
      ? DATES.format(entry.time * 1000)
      : undefined,
    run: () => entry.kit !== kit && work.open(entry.kit),
  }));
  const create = () =>
    askText({ title: "New kit", label: "Name", action: "Create" }, (name) => work.create(name));
  const rename = () =>
    askText(
      { title: "Rename the kit", label: "Name", value: work.name, action: "Rename" },
      (name) => app.link.edit("kit.rename", { kit, name }),
    );
  openMenu(anchor, "Kits", [
    ...choices,
    "-",
    { label: "New kit…", icon: "plus", run: create },
    { label: "Rename…", icon: "edit", run: rename },
    { label: "Deleted kits…", icon: "history", run: () => openDeletedKits(bench) },
    "-",
    {
      label: "Delete this kit",
      icon: "trash",
      danger: true,
      run: () => app.link.edit("kit.delete", { kit }),
    },
  ]);
}

/** Offers to keep what this tab shows, which the daemon's kit will not have. @param {Work} work @param {StoredKit} kit @param {unknown} error */
function offerCopy(work, { id, project }, error) {
  const name = [...(work.kits.get(id)?.name ?? work.name)].slice(0, MOST_NAME).join("");
  const keep = () => work.create(`${name} (my version)`, project);
  return openDialog({
    title: "Your change could not be saved",
    body: [
      h("p", null, `${messageOf(error)}.`),
      h("p", { class: "muted" }, "You can keep all that this tab shows as a kit of its own."),
    ],
    actions: [{ label: "Keep my version", kind: "primary", run: keep }],
    cancel: "Drop my change",
  }).closed;
}

/** Speaks up when the open kit is deleted, or a change is refused. @param {Link} link @param {Work} work */
export function explainLosses(link, work) {
  /** One question covers all the changes that built on the first. @type {Set<StoredKit>} */
  const asking = new Set();
  work.on("deleted", ({ kit, name }) =>
    toast(`“${name}” was deleted`, {
      action: { label: "Undo", run: () => undelete(link, work, kit) },
    }),
  );
  work.on("refused", async ({ kit, error }) => {
    if (!isRefusal(error, "conflict") && !isRefusal(error, "not-found"))
      return toast(`Your change could not be saved. ${messageOf(error)}.`, { kind: "error" });
    if (asking.has(kit)) return;
    asking.add(kit);
    await offerCopy(work, kit, error);
    asking.delete(kit);
  });
}
