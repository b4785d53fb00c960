/* The links that let players and spectators in. */
import { outlastMap } from "../../shell/dialogs.js";
import { button, field, iconButton, select } from "../../ui/controls.js";
import { confirmAction, openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { defineIcons, icon } from "../../ui/icons.js";
import { toast } from "../../ui/toast.js";
import { PARTY_MARKER, portrait } from "../tokens.js";
/** @import { Table } from "../table.js" */

/**
 * @typedef {{token: string, role: string, character?: string, label?: string}} Grant
 * @typedef {{url: string, local: boolean, png?: string}} Invitation A result of `access.link`.
 */

defineIcons({
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2.5v2.5H14zM17.5 17.5H20V20h-2.5zM20 14v.1M14 20v.1",
});

/** @param {Table} table @param {string} token @returns {Promise<Invitation>} */
const linkFor = ({ replica }, token, qr = false) =>
  replica.link.call("access.link", { token, qr, address: location.origin + location.pathname });

/** `navigator.clipboard` is missing on plain HTTP. @param {HTMLInputElement} input */
function copy(input) {
  input.focus();
  input.select();
  const copied = document.execCommand("copy");
  toast(copied ? "Link copied" : "The link is selected; copy it from there", {
    kind: copied ? "success" : "info",
  });
}

function localAdvice() {
  const words = h(
    "p",
    null,
    "These links work only on this computer, so they have no QR codes. To let phones on your network in, run ",
    h("code", null, "mapwright web --listen 0.0.0.0"),
    " instead, and open this dialog again.",
  );
  return h("div", { class: "play-advice" }, icon("info"), words);
}

/** One code at a time, so that a camera cannot catch another player's. @param {Table} table @param {string} token @param {string} name */
async function showCode(table, token, name) {
  const { url, png } = await linkFor(table, token, true);
  const words = `Scan it with a phone that can reach ${new URL(url).host}. Whoever scans it gets this link.`;
  const body = png
    ? [
        h("img", { src: `data:image/png;base64,${png}`, alt: `QR code of the link for ${name}` }),
        h("p", { class: "muted" }, words),
      ]
    : localAdvice();
  outlastMap(openDialog({ title: `Invitation for ${name}`, class: "play-qr", body }));
}

/** @param {Table} table @param {Grant & Invitation} grant @param {() => unknown} refresh */
function grantRow(table, { token, role, character, label, url, local }, refresh) {
  const { replica, view } = table;
  const marker = replica.markers.get(character ?? "");
  const plays = marker ? `Plays ${marker.name}` : character ? "Their character is gone" : "Watches";
  const name = label || marker?.name || (role === "player" ? "Player" : "Spectator");
  const address = h("input", {
    value: url,
    readOnly: true,
    class: "code",
    "aria-label": `Link for ${name}`,
    onfocus: () => address.select(),
  });
  const revoke = async () => {
    const text = `The link for ${name} will stop working at once, even in a tab that is open.`;
    if (!(await confirmAction("Revoke this link?", text, "Revoke", "danger"))) return;
    await replica.link.call("access.revoke", { token }).finally(refresh);
  };
  return h(
    "li",
    null,
    portrait(view.catalog, marker ?? PARTY_MARKER),
    h("span", { class: "words" }, h("strong", null, name), h("small", null, plays)),
    address,
    button("Copy", () => copy(address), {
      icon: "copy",
      "aria-label": `Copy the link for ${name}`,
    }),
    iconButton("qr", `Show the QR code for ${name}`, () => showCode(table, token, name), {
      disabled: local,
    }),
    iconButton("trash", `Revoke the link for ${name}`, revoke),
  );
}

/** @param {Table} table */
export async function openInvitations(table) {
  const { replica } = table;
  const list = h("ul", { class: "play-links", "aria-label": "Links" });
  const characters = table.markers("character");
  const who = select(
    [
      ...characters.map(
        ({ id, name }) => /** @type {[string, string]} */ ([id, `${name}'s player`]),
      ),
      ["", "A spectator"],
    ],
    "",
  );
  const label = h("input", { maxLength: 200, placeholder: "Optional" });
  const advice = localAdvice();
  const refresh = async () => {
    /** @type {{tokens: Grant[]}} */
    const { tokens } = await replica.call("access.list");
    const links = await Promise.all(
      tokens.map(async (grant) => ({ ...grant, ...(await linkFor(table, grant.token)) })),
    );
    advice.hidden = !links.some(({ local }) => local);
    fill(
      list,
      links.map((grant) => grantRow(table, grant, refresh)),
    );
    who.value =
      characters.find(({ id }) => !tokens.some((each) => each.character === id))?.id ?? "";
  };
  const create = async () => {
    const character = who.value || undefined;
    const role = character ? "player" : "spectator";
    await replica.call("access.create", {
      role,
      character,
      label: label.value.trim() || undefined,
    });
    label.value = "";
    await refresh();
    list.lastElementChild?.querySelector("button")?.focus();
  };
  label.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && (event.preventDefault(), create()),
  );
  await refresh();
  const dialog = openDialog({
    title: "Invite players",
    class: "wide",
    body: [
      h(
        "p",
        { class: "muted" },
        "A link shows only what the party has seen. A character's player can also move that character while the party is split.",
      ),
      advice,
      h(
        "div",
        { class: "play-new-link" },
        field("For", who),
        field("Label", label),
        button("Create link", create, { icon: "plus", kind: "primary" }),
      ),
      list,
    ],
  });
  outlastMap(dialog);
}
