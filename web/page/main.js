/* Finds the token, connects, and starts the shell. */
import { Catalog } from "./map/art.js";
import { hideToken, readAddress } from "./shell/address.js";
import { App } from "./shell/app.js";
import { clientName } from "./shell/client-name.js";
import { recoverEdits, showStranded } from "./shell/recovery.js";
import { applyTheme, remembered } from "./shell/settings.js";
import { Link, Refusal } from "./sync/link.js";
import { Outbox } from "./sync/outbox.js";
import { fill, h } from "./ui/dom.js";
import { messageOf, report } from "./ui/toast.js";
/** @import { Child } from "./ui/dom.js" */

/** Takes the whole window. @param {string} title @param {Child[]} text */
function showNotice(title, ...text) {
  const logo = h("img", { src: "logo.svg", alt: "", width: 56, height: 56 });
  const words = [h("h1", null, title), h("p", null, ...text)];
  fill(document.body, h("main", { class: "notice" }, logo, h("div", { role: "alert" }, words)));
}

/** @param {string} title */
function askForLink(title) {
  const command = h("code", null, "mapwright web");
  showNotice(
    title,
    "Ask your GM for a new link. If you are the GM, open the address that ",
    command,
    " prints.",
  );
}

/** A player's token goes with its campaign, and the daemon does not say which it was. @param {App} [app] */
function showRefusal(app) {
  if (!app?.replica || app.isGm) return askForLink("This link is wrong, or has been revoked");
  showNotice(
    `This link no longer opens “${app.replica.campaign.name}”`,
    "The campaign has been deleted, or the link revoked. Ask your GM for a new one.",
  );
}

async function start() {
  // Each tab keeps its own token, so that a GM can try a player's link beside their own.
  const token =
    readAddress().token ?? sessionStorage.getItem("token") ?? localStorage.getItem("token");
  if (!token) return askForLink("This page needs an invitation");
  sessionStorage.setItem("token", token);
  hideToken();

  const client = clientName();
  const outbox = await Outbox.open(token, client);
  const waiting = await outbox.own();
  const link = new Link({ token, client }, outbox);
  /** @type {App | undefined} */
  let app = undefined;
  link.on("state", () => {
    if (link.state === "refused") {
      if (localStorage.getItem("token") === token) localStorage.removeItem("token");
      showRefusal(app);
      showStranded(outbox);
    } else if (link.state === "lost" && !app)
      showNotice(
        "Waiting for Mapwright",
        "It does not answer yet. This page keeps trying.",
        waiting.length > 0 && " What you have not saved is kept until then.",
      );
  });
  addEventListener("beforeunload", (event) => {
    if (link.unsaved && link.state !== "refused") event.preventDefault();
  });
  const catalog = await Catalog.load(link);
  if (link.identity.role === "gm" || remembered("role") !== "gm") {
    localStorage.setItem("token", token);
    localStorage.setItem("role", JSON.stringify(link.identity.role));
  }
  app = new App(link, catalog);
  // For the console, and for tests.
  Object.assign(window, { mapwright: app });
  fill(document.body, app.element);
  recoverEdits(link, outbox, waiting);
  await app.start();
}

// A refusal that no caller handles is still the user's to see.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  report(event.reason);
});
// A file that is dropped where nothing takes it, as on a dialog, would replace the page.
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = "none";
});
addEventListener("hashchange", () => readAddress().token && location.reload());
applyTheme();
start().catch((error) => showNotice("Mapwright could not start", messageOf(error)));
