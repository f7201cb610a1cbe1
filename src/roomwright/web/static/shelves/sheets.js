// The shelf of sheets.

import * as api from "../api.js";
import { openDownload } from "../editor/download.js";
import { widthOf } from "../sheet/squares.js";
import { menu, tell } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { deleteSheet, duplicateSheet, renameSheet } from "./actions.js";
import { emptyShelf, sheetCard } from "./cards.js";

/** @import { App } from "../app.js" */
/** @import { Listed } from "../types.js" */

/** @param {App} app */
export async function sheetShelf(app) {
  const unsent = app.outbox.pending.map(({ file, title, sheet }) => ({
    file,
    name: title,
    title,
    floors: [[file]],
    floor: Boolean(sheet.generator),
    width: widthOf(sheet),
    height: sheet.squares.length,
    description: sheet.description ?? null,
    preview: sheet,
    problem: null,
  }));
  const listed = await api.listSheets().catch((error) => {
    if (!unsent.length) throw error;
    return [];
  });
  // A floor or a dungeon has one card, that of its first sheet.
  const saved = listed.filter(
    ({ file, floors }) => file === floors[0][0] && !unsent.some((draft) => draft.file === file),
  );
  /** @param {string} title @param {Listed[]} sheets */
  const section = (title, sheets) =>
    sheets.length > 0 &&
    h(
      "section",
      {},
      h("h2", {}, title),
      h("div", { class: "cards" }, ...sheets.map((sheet) => card(app, sheet))),
    );
  if (!unsent.length && !saved.length)
    return emptyShelf("No sheets yet", "Start one, or upload a map.");
  return [
    section("Waiting on this device", unsent),
    section(
      "Drawings and descriptions",
      saved.filter((sheet) => !sheet.floor),
    ),
    section(
      "Floors",
      saved.filter((sheet) => sheet.floor),
    ),
  ];
}

/** @param {App} app @param {Listed} sheet */
function card(app, sheet) {
  const { file, title, problem } = sheet;
  const open = () => (problem ? tell("The sheet cannot be opened", problem) : app.open(file));
  const draft = () => app.outbox.open(file);
  const duplicate = async () => {
    await duplicateSheet(app, await draft());
    await app.shelves.refresh();
  };
  const more = () =>
    menu(title, [
      !problem && ["Rename", "brush", async () => renameSheet(app, await draft())],
      !problem && ["Duplicate", "copy", duplicate],
      !problem && ["Download", "download", async () => openDownload(app, await draft())],
      ["Delete", "delete", () => deleteSheet(app, file, title)],
    ]);
  return sheetCard(sheet, open, more);
}
