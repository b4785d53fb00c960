/* Which dialogs close when what they were opened on is no longer in view. */

/** @type {WeakSet<Element>} */
const campaignWide = new WeakSet();

/** Has a dialog stay open when the map in view is deleted. @param {{element: Element}} dialog */
export const outlastMap = ({ element }) => void campaignWide.add(element);

/** Closes menus and dialogs, but none whose text or running job would be lost. @param {"map" | "campaign"} gone */
export function closeDialogs(gone) {
  for (const menu of document.querySelectorAll("[role=menu]")) menu.remove();
  for (const dialog of document.querySelectorAll("dialog")) {
    const typed = [...dialog.querySelectorAll("textarea")].some(({ value }) => value);
    const busy = dialog.querySelector("form[aria-busy=true], progress");
    if (!typed && !busy && !(gone === "map" && campaignWide.has(dialog))) dialog.close();
  }
}
