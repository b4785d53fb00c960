/* Finds the token, connects, and starts the shell. */
import { Catalog } from "./map/art.js";
import { App } from "./shell/app.js";
import { applyTheme, readAddress, remembered } from "./shell/settings.js";
import { Link, Refusal, randomId } from "./sync/link.js";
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

async function start() {
  const address = readAddress();
  // Each tab keeps its own token, so that a GM can try a player's link beside their own.
  const token = address.token ?? sessionStorage.getItem("token") ?? localStorage.getItem("token");
  if (!token) return askForLink("This page needs an invitation");
  // The daemon keeps undo by client, so a tab keeps its name through a reload.
  const client = sessionStorage.getItem("client") ?? `browser-${randomId(3)}`;
  sessionStorage.setItem("client", client);
  sessionStorage.setItem("token", token);

  const link = new Link({ token, client });
  let started = false;
  link.on("state", () => {
    if (link.state === "refused") {
      if (localStorage.getItem("token") === token) localStorage.removeItem("token");
      askForLink("This link is wrong, or has been revoked");
    } else if (link.state === "lost" && !started)
      showNotice("Waiting for Mapwright", "It does not answer yet. This page keeps trying.");
  });
  addEventListener("beforeunload", (event) => {
    if (link.unsaved && link.state !== "refused") event.preventDefault();
  });
  const catalog = await Catalog.load(link);
  if (link.identity.role === "gm" || remembered("role") !== "gm") {
    localStorage.setItem("token", token);
    localStorage.setItem("role", JSON.stringify(link.identity.role));
  }
  started = true;
  const app = new App(link, catalog);
  // For the console, and for tests.
  Object.assign(window, { mapwright: app });
  await app.start(address);
}

// A refusal that no caller handles is still the user's to see.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  report(event.reason);
});
addEventListener("hashchange", () => readAddress().token && location.reload());
applyTheme();
start().catch((error) => showNotice("Mapwright could not start", messageOf(error)));
