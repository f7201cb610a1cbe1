// What can be done to a whole sheet, from the shelf or from the editor's menu.

import * as api from "../api.js";
import { askName, dialog, toast } from "../ui/dialogs.js";
import { button, choice, counted, fill, h } from "../ui/dom.js";

/** @import { App } from "../app.js" */
/** @import { Draft } from "../outbox.js" */

/** @param {App} app */
export function newSheet(app) {
  const day = new Date().toLocaleDateString(undefined, { day: "numeric", month: "short" });
  askName("New sheet", `Rooms of ${day}`, "Start drawing", (name) =>
    app.open(app.outbox.create(app.settings.blank, name).file),
  );
}

/** @param {App} app @param {Draft} draft */
export function renameSheet(app, draft) {
  askName("Rename", draft.title, "Rename", (name) => {
    draft.head = { ...draft.head, name };
    app.outbox.save(draft);
    return app.shelves.refresh();
  });
}

/** @param {App} app @param {Draft} draft */
export const duplicateSheet = (app, draft) => app.outbox.create(draft.sheet, `${draft.title} copy`);

/** @param {App} app @param {string} file @param {string} title */
export async function deleteSheet(app, file, title) {
  const unsent = app.outbox.pending.find((draft) => draft.file === file);
  if (unsent) await app.outbox.deliver(unsent);
  const { trashed, rooms } = await api.deleteSheet(unsent?.file ?? file);
  app.editor.forget(file);
  await app.go("#/sheets", true);
  const action = async () => {
    await api.restoreSheet(trashed);
    await app.harvest();
    await app.shelves.refresh();
  };
  const taken = rooms ? ` and its ${counted(rooms, "stored room")}` : "";
  toast(`Deleted “${title}”${taken}.`, { label: "Undo", action });
}

/** @param {App} app */
export function uploadSheets(app) {
  /** @type {string | null} */
  let legend = null;
  const picker = h("input", { type: "file", multiple: true, hidden: true });
  const outcome = h("div", { class: "rows", role: "status" });
  /** @param {File} file */
  const send = async (file) => {
    try {
      const { bytes } = app.settings.limits;
      if (file.size > bytes)
        throw new Error(`${file.name} is over ${bytes / 2 ** 20} MB. Use the command line for it.`);
      const saved = await api.upload(file, legend);
      const label = `${file.name}: ${counted(saved.length, "sheet")}. Open`;
      const notices = [...new Set(saved.flatMap((sheet) => sheet.notices ?? []))];
      outcome.append(
        button(label, () => app.open(saved[0].file), { icon: "check", look: "row" }),
        ...notices.map((notice) => h("p", { class: "hint" }, notice)),
      );
    } catch (error) {
      outcome.append(h("p", { class: "warning" }, /** @type {Error} */ (error).message));
    }
  };
  picker.addEventListener("change", async () => {
    fill(outcome);
    for (const file of [...(picker.files ?? [])]) await send(file);
    // So that the same file can be tried again with another legend.
    picker.value = "";
    await app.shelves.refresh();
  });
  /** @type {[string | null, string][]} */
  const legends = app.settings.legends.map((name) => [name, name]);
  dialog(
    "Upload",
    h(
      "p",
      {},
      "A sheet, a grid in text, CSV or JSON, a map from Tiled, LDtk or REXPaint, or a PNG with a pixel a square.",
    ),
    choice("Legend: what the glyphs mean", [[null, "usual"], ...legends], null, (chosen) => {
      legend = chosen;
    }),
    outcome,
    picker,
    button("Choose files", () => picker.click(), { icon: "upload", look: "primary" }),
  );
}
