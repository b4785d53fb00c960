/* The bar across the top: campaign, breadcrumb, modes, who is here, the link and the theme. */
import { button, iconButton, segmented } from "../ui/controls.js";
import { openMenu } from "../ui/dialog.js";
import { count, fill, h, humanize } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { openCampaignMenu } from "./campaigns.js";
import { isBrowser } from "./client-name.js";
import { applyTheme, remembered } from "./settings.js";
/** @import { Link } from "../sync/link.js" */
/** @import { Visitor } from "../sync/replica.js" */
/** @import { App } from "./app.js" */

const MOST_FACES = 4;
const PROGRAMS = new Map([
  ["cli", "Command line"],
  ["mcp", "Assistant"],
]);
const LINK_WORDS = {
  connecting: "Connecting",
  open: "Live",
  lost: "Reconnecting",
  refused: "Refused",
  closed: "Closed",
};

/** Runs `draw` after some of the app's events, and after changes to some tables. @param {App} app @param {string[]} causes @param {() => void} draw */
function redrawOn(app, causes, draw) {
  for (const cause of causes) app.on(cause, draw);
  app.on("change", ({ tables }) => causes.some((cause) => tables.has(cause)) && draw());
}

/** @param {App} app */
function campaignSwitcher(app) {
  const name = h("span", null, "Mapwright");
  const logo = h("img", { src: "logo.svg", alt: "", width: 26, height: 26 });
  redrawOn(app, ["campaign"], () => (name.textContent = app.replica?.campaign.name ?? "Mapwright"));
  if (!app.isGm) return h("div", { class: "campaign" }, logo, name);
  const props = { class: "campaign", title: "Campaigns", "aria-haspopup": "menu" };
  const element = h(
    "button",
    { ...props, onclick: () => openCampaignMenu(app, element) },
    logo,
    name,
    icon("down"),
  );
  return element;
}

/** @param {App} app */
function breadcrumb(app) {
  const list = h("ol");
  redrawOn(app, ["campaign", "node", "nodes"], () => {
    const crumbs = (app.replica?.trail(app.node?.id) ?? []).map(({ id, name }) => {
      const current = id === app.node?.id ? "location" : undefined;
      const props = { "aria-current": current, "data-key": id, title: name };
      return h(
        "li",
        null,
        icon("right"),
        h("button", { ...props, onclick: () => app.goTo(id) }, name),
      );
    });
    fill(list, crumbs);
  });
  return h("nav", { class: "breadcrumb", "aria-label": "Breadcrumb" }, list);
}

/** @param {App} app */
function modeTabs(app) {
  const choices = app.modes.map(({ id, label, icon }) => ({ value: id, label, icon }));
  const element = segmented("Mode", choices, "", (id) => app.setMode(id), {
    class: "segmented modes",
  });
  element.hidden = choices.length < 2;
  app.on("mode", (mode) => element.set(mode?.id));
  return element;
}

/** @param {App} app @param {Visitor} visitor */
function visitorName(app, { role, client, character }) {
  if (character) return app.replica?.markers.get(character)?.name ?? "Player";
  if (role !== "gm") return humanize(role);
  return client && !isBrowser(client) ? (PROGRAMS.get(client) ?? client) : "GM";
}

/** @param {App} app */
function presence(app) {
  const visitors = () => app.replica?.visitors ?? [];
  /** @param {Visitor} visitor */
  const row = (visitor) => ({
    label: visitorName(app, visitor) + (visitor.client === app.link.client ? " (you)" : ""),
    hint: app.replica?.nodes.get(visitor.node ?? "")?.name,
    icon: visitor.role === "spectator" ? "eye" : "user",
    run: () => app.replica?.nodes.has(visitor.node ?? "") && app.goTo(visitor.node),
  });
  const onclick = () => openMenu(element, "Who is here", visitors().map(row));
  const element = h("button", {
    class: "presence",
    hidden: true,
    "aria-haspopup": "menu",
    onclick,
  });
  redrawOn(app, ["campaign", "presence", "markers"], () => {
    const all = visitors();
    const faces = all.slice(0, MOST_FACES).map((visitor) => {
      const name = visitorName(app, visitor);
      const style = { "--hue": String((visitor.id * 67 + 120) % 360) };
      return h("span", { class: "face", style }, name === "GM" ? name : [...name][0]);
    });
    fill(
      element,
      faces,
      all.length > MOST_FACES && h("span", { class: "face rest" }, `+${all.length - MOST_FACES}`),
    );
    element.hidden = !all.length;
    element.title = element.ariaLabel = `Who is here: ${all.length}`;
  });
  return element;
}

/** @param {Link} link */
function linkState(link) {
  const element = h("span", { class: "link-state" });
  const draw = () => {
    element.dataset.state = link.state;
    fill(element, h("span", null, (element.title = LINK_WORDS[link.state])));
  };
  link.on("state", draw);
  draw();
  return element;
}

/** Says so over the map while the link is down. @param {Link} link */
export function linkBanner(link) {
  const element = h("p", { class: "link-banner", role: "status" });
  link.on("state", () => {
    const waiting = link.unsaved
      ? ` ${count(link.unsaved, "edit")} will be sent when it is back.`
      : "";
    element.textContent = link.state === "lost" ? `Connection lost. Reconnecting…${waiting}` : "";
  });
  return element;
}

function themeButton() {
  const items = () =>
    ["system", "light", "dark"].map((theme) => ({
      label: humanize(theme),
      checked: remembered("theme") === theme,
      run: () => applyTheme(theme),
    }));
  const props = { class: "theme", "aria-haspopup": "menu" };
  return iconButton(
    "sun",
    "Theme",
    (event) => openMenu(event.currentTarget, "Theme", items()),
    props,
  );
}

/** @param {App} app @param {"left" | "right"} side */
function drawerButton(app, side) {
  const toggle = () => app.showPanel(app.element.dataset.drawer === side ? undefined : side);
  const element = iconButton(`panel-${side}`, `${humanize(side)} panel`, toggle, {
    class: `drawer-button ${side}`,
  });
  app.on("panel", (open) => (element.ariaExpanded = String(open === side)));
  return element;
}

/** @param {App} app */
export function topBar(app) {
  return h(
    "header",
    { class: "top-bar" },
    button("Skip to the map", () => app.view.canvas.focus(), { class: "skip" }),
    h("div", { class: "where" }, drawerButton(app, "left"), campaignSwitcher(app), breadcrumb(app)),
    modeTabs(app),
    h(
      "div",
      { class: "who" },
      linkState(app.link),
      presence(app),
      themeButton(),
      drawerButton(app, "right"),
    ),
  );
}
