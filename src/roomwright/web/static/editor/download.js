// The download form: every format that the server can write, for the master or the players.

import * as api from "../api.js";
import { dialog } from "../ui/dialogs.js";
import { capital, choice, field, h, numberField, saveFile, tick } from "../ui/dom.js";

/** @import { App } from "../app.js" */
/** @import { Draft } from "../outbox.js" */
/** @import { Format } from "../types.js" */
/** @typedef {"master" | "player" | "scenery"} Copy */

/** @type {Record<Copy, string>} */
const LEFT_OUT = {
  master: "",
  player: "Without secret rooms, traps, monsters, notes or amber.",
  scenery: "Every room and its furniture, for a tabletop. Secret doors look like wall.",
};

/** @param {App} app @param {Draft} draft */
export function openDownload(app, draft) {
  const { formats, papers } = app.settings;
  /** @type {Copy} */
  let copy = "master";
  let whole = draft.files.length > 1;
  /** @type {number | undefined} */
  let pixels;
  const sizes = { min: 1, max: app.settings.limits.pixels, placeholder: "automatic" };
  const paper = h("select", {}, ...papers.map((value) => h("option", { value }, capital(value))));
  let isSpread = false;
  const outcome = h("p", { class: "outcome", role: "status" });
  /** @param {Format} format */
  const fetchFile = async ({ name, options }) => {
    const chosen = Object.entries({
      player: copy === "player",
      scenery: copy === "scenery",
      pixels: pixels ?? null,
      paper: paper.value,
      tile_pages: isSpread,
    });
    await app.outbox.deliver(draft);
    // The one format that shows the store.
    if (name === "contact") await app.harvest();
    const heeded = Object.fromEntries(chosen.filter(([option]) => options.includes(option)));
    return api.exportSheet(draft.file, { format: name, whole, ...heeded });
  };
  /** @param {Format} format */
  const download = async (format) => {
    outcome.textContent = "Making the file…";
    try {
      const book = formats.find(({ name }) => name === "html");
      if (format.name === "pdf" && api.carrier.print && book && !isSpread) {
        await api.carrier.print(await fetchFile(book));
        outcome.textContent = "Choose “Save as PDF” where your browser asks for a printer.";
        return;
      }
      const file = await fetchFile(format);
      saveFile(file);
      outcome.textContent = `Downloaded ${file.name}`;
    } catch (error) {
      outcome.textContent = /** @type {Error} */ (error).message;
    }
  };
  // A dungeon is likeliest to be wanted as a book.
  const ordered = whole ? formats.toSorted((a, b) => Number(b.binds) - Number(a.binds)) : formats;
  const rows = ordered.map((format) =>
    h(
      "button",
      { class: "row", "data-format": format.name, onclick: () => download(format) },
      h("code", {}, format.name),
      h("span", {}, format.name === "pdf" && whole ? "Book to print" : format.title),
    ),
  );
  const stripped = h("p", { class: "hint", hidden: true });
  /** @param {Copy} chosen */
  const choose = (chosen) => {
    copy = chosen;
    stripped.textContent = LEFT_OUT[copy];
    stripped.hidden = copy === "master";
    for (const [index, row] of rows.entries()) {
      row.hidden = copy !== "master" && !ordered[index].options.includes(copy);
    }
  };
  /** @type {[Copy, string][]} */
  const copies = [
    ["master", "Master's"],
    ["player", "Players'"],
    ["scenery", "Scenery"],
  ];
  const all =
    draft.floors.length > 1 ? `${draft.floors.length} floors` : `${draft.pages.length} parts`;
  /** @type {[boolean, string][]} */
  const extents = [
    [true, `All ${all}`],
    [false, `Only ${draft.title.slice(draft.wholeTitle.length + 2) || "this sheet"}`],
  ];
  dialog(
    "Download",
    choice("Whose copy", copies, copy, choose),
    stripped,
    whole &&
      choice("How much", extents, whole, (chosen) => {
        whole = chosen;
      }),
    h(
      "details",
      {},
      h("summary", {}, "Picture size and paper"),
      h(
        "div",
        { class: "pairs" },
        numberField("Pixels a square", pixels, sizes, (typed) => {
          pixels = typed;
        }),
        field("Paper for a PDF", paper),
      ),
      tick("Spread a PDF over pages, an inch a square", isSpread, (is) => {
        isSpread = is;
      }),
    ),
    h("div", { class: "rows menu" }, ...rows),
    outcome,
  );
}
