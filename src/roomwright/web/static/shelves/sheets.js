// The shelf of sheets.

import * as api from "../api.js";
import { openDownload } from "../editor/download.js";
import { thumbnail } from "../map/thumbnail.js";
import { widthOf } from "../sheet/squares.js";
import { menu, tell } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { deleteSheet, duplicateSheet, renameSheet } from "./actions.js";

/** @import { App } from "../app.js" */
/** @import { Listed } from "../types.js" */

/** @param {App} app */
export async function sheetShelf(app) {
  const unsent = app.outbox.pending.map(({ file, title, sheet }) => ({
    file,
    name: title,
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
  const saved = listed.filter(({ file }) => !unsent.some((draft) => draft.file === file));
  /** @param {string} title @param {Listed[]} sheets */
  const section = (title, sheets) =>
    sheets.length > 0 &&
    h(
      "section",
      {},
      h("h2", {}, title),
      h("div", { class: "cards" }, ...sheets.map((sheet) => card(app, sheet))),
    );
  if (!unsent.length && !saved.length) {
    return [
      h(
        "div",
        { class: "empty" },
        h("h2", {}, "No sheets yet"),
        h("p", {}, "Start one, or upload a map."),
      ),
    ];
  }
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
function card(app, { file, name, width, height, description, preview, problem }) {
  const title = name || file;
  const open = () => (problem ? tell("The sheet cannot be opened", problem) : app.open(file));
  const draft = () => app.outbox.open(file);
  const duplicate = async () => {
    duplicateSheet(app, await draft());
    await app.shelves.refresh();
  };
  const more = () =>
    menu(title, [
      !problem && ["Rename", "brush", async () => renameSheet(app, await draft())],
      !problem && ["Duplicate", "copy", duplicate],
      !problem && ["Download", "download", async () => openDownload(app, await draft())],
      ["Delete", "delete", () => deleteSheet(app, file, title)],
    ]);
  const picture =
    preview && width
      ? thumbnail(preview, 180, 130)
      : h(
          "q",
          { class: problem ? "warning" : "" },
          problem ? "Cannot be read" : description || "Blank",
        );
  return h(
    "article",
    { class: "card" },
    h(
      "button",
      { class: "face", onclick: open, title: `sheets/${file}.json` },
      h("div", { class: "picture" }, picture),
      h("b", {}, title),
      h("small", {}, width ? `${width} by ${height}` : problem ? `${file}.json` : "No drawing"),
    ),
    button(`More for ${title}`, more, { icon: "more", look: "bare corner" }),
  );
}
