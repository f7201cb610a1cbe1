// The download form: every format that the server can write, for the master or the players.

import * as api from "../api.js";
import { dialog } from "../ui/dialogs.js";
import { capital, choice, field, h } from "../ui/dom.js";

/** @import { App } from "../app.js" */
/** @import { Draft } from "../outbox.js" */
/** @import { Format } from "../types.js" */

/** @param {App} app @param {Draft} draft */
export function openDownload(app, draft) {
  const { formats, papers } = app.settings;
  let player = false;
  const pixels = h("input", { type: "number", min: 1, placeholder: "automatic" });
  const paper = h("select", {}, ...papers.map((value) => h("option", { value }, capital(value))));
  const tiled = h("input", { type: "checkbox" });
  const outcome = h("p", { class: "outcome", role: "status" });
  /** @param {Format} format */
  const fetchFile = async ({ name, options }) => {
    const chosen = Object.entries({
      player,
      pixels: pixels.value || null,
      paper: paper.value,
      tile_pages: tiled.checked,
      theme: app.preferences.theme,
    });
    await app.outbox.deliver(draft);
    // The one format that shows the store.
    if (name === "contact") await app.harvest();
    const heeded = Object.fromEntries(chosen.filter(([option]) => options.includes(option)));
    return api.exportSheet(draft.file, { format: name, ...heeded });
  };
  /** @param {Format} format */
  const download = async (format) => {
    outcome.textContent = "Making the file…";
    try {
      const file = await fetchFile(format);
      const href = URL.createObjectURL(file);
      h("a", { href, download: file.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      outcome.textContent = `Downloaded ${file.name}`;
    } catch (error) {
      outcome.textContent = /** @type {Error} */ (error).message;
    }
  };
  const rows = formats.map((format) =>
    h(
      "button",
      { class: "row", "data-format": format.name, onclick: () => download(format) },
      h("code", {}, format.name),
      h("span", {}, format.title),
    ),
  );
  const left = "Without secret rooms, traps, monsters, notes or amber.";
  const stripped = h("p", { class: "hint", hidden: true }, left);
  /** @param {boolean} chosen */
  const choose = (chosen) => {
    player = chosen;
    stripped.hidden = !player;
    for (const [index, row] of rows.entries()) {
      row.disabled = player && !formats[index].options.includes("player");
    }
  };
  /** @type {[boolean, string][]} */
  const copies = [
    [false, "Master's"],
    [true, "Players'"],
  ];
  dialog(
    "Download",
    choice("Whose copy", copies, false, choose),
    stripped,
    h(
      "details",
      {},
      h("summary", {}, "Picture size and paper"),
      h(
        "div",
        { class: "pairs" },
        field("Pixels a square", pixels),
        field("Paper for a PDF", paper),
      ),
      h("label", { class: "tick" }, tiled, "Spread a PDF over pages, an inch a square"),
    ),
    h("div", { class: "rows" }, ...rows),
    outcome,
  );
}
