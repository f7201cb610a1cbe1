// What can be done to a whole sheet, floor or dungeon, from the shelf or from the editor's menu.

import * as api from "../api.js";
import { askName, toast } from "../ui/dialogs.js";
import { counted } from "../ui/dom.js";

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
  askName("Rename", draft.wholeTitle, "Rename", async (name) => {
    if (draft.files.length > 1) {
      await app.outbox.deliver(draft);
      await api.renameWhole(draft.file, name);
      if (app.editor.visible) await app.open(draft.file, { replace: true });
    } else {
      draft.head = { ...draft.head, name };
      app.outbox.save(draft);
    }
    return app.shelves.refresh();
  });
}

/** @param {App} app @param {Draft} draft @returns {Promise<string>} the copy's file */
export async function duplicateSheet(app, draft) {
  const name = `${draft.wholeTitle} copy`;
  if (draft.files.length === 1) return app.outbox.create(draft.sheet, name).file;
  await app.outbox.deliver(draft);
  return (await api.copyWhole(draft.file, name))[0].file;
}

/** @param {App} app @param {string} file @param {string} title */
export async function deleteSheet(app, file, title) {
  const { outbox, editor } = app;
  const unsent = outbox.pending.find((draft) => draft.file === file);
  await outbox.flush();
  // Edits that the server refuses cannot go to the trash, and must not hold the sheet back.
  const refused = unsent?.refusal ? unsent : null;
  if (unsent && !refused) await outbox.deliver(unsent);
  const deleted = refused?.base === null ? null : await api.deleteWhole(unsent?.file ?? file);
  if (refused) outbox.abandon(refused);
  editor.forget(unsent?.file ?? file);
  // Whoever has gone to look in the trash meanwhile stays there.
  await app.go(location.hash === "#/trash" ? "#/trash" : "#/sheets", true);
  const action = async () => {
    if (deleted) await api.restoreSheet(deleted.trashed);
    if (refused) outbox.save(refused);
    await app.harvest();
    await app.shelves.refresh();
  };
  const taken = deleted?.rooms ? ` and its ${counted(deleted.rooms, "stored room")}` : "";
  toast(`Deleted “${title}”${taken}.`, { label: "Undo", action });
}
