// The upload form: maps from other programs, as sheets to draw on or as rooms for the store.

import * as api from "../api.js";
import { dialog } from "../ui/dialogs.js";
import { button, choice, counted, field, fill, h } from "../ui/dom.js";
import { reword } from "../ui/wording.js";

/** @import { App } from "../app.js" */

/** @param {App} app */
export function uploadSheets(app) {
  /** @type {string | null} */
  let legend = null;
  let asRooms = false;
  const picker = h("input", { type: "file", multiple: true, hidden: true });
  const kind = h("input", {
    placeholder: "as its note says",
    maxlength: 60,
    autocapitalize: "characters",
  });
  const kindField = field("Their kind", kind);
  kindField.hidden = true;
  const outcome = h("div", { class: "rows", role: "status" });
  /** @param {File[]} files */
  const send = async (files) => {
    // Sent as text, they take a third more room.
    const most = Math.floor((app.settings.limits.bytes * 0.74) / 2 ** 20);
    if (files.reduce((sum, file) => sum + file.size, 0) > most * 2 ** 20) {
      throw new Error(`That is over ${most} MB. Choose fewer files at once, or zip them.`);
    }
    const options = { legend, rooms: asRooms, kind: (asRooms && kind.value.trim()) || null };
    const { maps, problems } = await api.upload(files, options);
    const rows = maps.flatMap(({ name, sheets, rooms, notices }) => {
      const made = asRooms ? counted(rooms.length, "room") : counted(sheets.length, "sheet");
      const open = () => (asRooms ? app.go("#/store") : app.open(sheets[0].file));
      return [
        button(`${name}: ${made}. ${asRooms ? "See the store" : "Open"}`, open, {
          icon: "check",
          look: "row",
        }),
        ...notices.map((notice) => h("p", { class: "hint" }, reword(notice))),
      ];
    });
    return [...problems.map((problem) => h("p", { class: "warning" }, reword(problem))), ...rows];
  };
  picker.addEventListener("change", async () => {
    fill(outcome, h("p", { class: "hint" }, "Reading…"));
    const files = [...(picker.files ?? [])];
    fill(
      outcome,
      ...(await send(files).catch((error) => [h("p", { class: "warning" }, error.message)])),
    );
    // So that the same file can be tried again with another legend.
    picker.value = "";
    await app.shelves.refresh();
  });
  /** @type {[boolean, string][]} */
  const ways = [
    [false, "A sheet to draw on"],
    [true, "One room, whole"],
  ];
  /** @type {[string | null, string][]} */
  const legends = app.settings.legends.map((name) => [name, name]);
  const formats =
    "Sheets, grids in text, CSV or JSON, maps from Tiled, LDtk, REXPaint, Watabou or donjon, " +
    "or a PNG with a pixel a square. Choose a map together with its tilesets or its legend, " +
    "or a zip of them.";
  dialog(
    "Upload",
    h("p", {}, formats),
    choice("Each map becomes", ways, asRooms, (chosen) => {
      asRooms = chosen;
      kindField.hidden = !asRooms;
    }),
    kindField,
    choice(
      "Legend: whose letters a text map is written in",
      [[null, "usual"], ...legends],
      null,
      (chosen) => {
        legend = chosen;
      },
    ),
    outcome,
    picker,
    h(
      "footer",
      {},
      button("Choose files", () => picker.click(), { icon: "upload", look: "primary" }),
    ),
  );
}
