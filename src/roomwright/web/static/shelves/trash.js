// The shelf of what was deleted, and of the floors that another seed replaced.

import * as api from "../api.js";
import { attempt, dialog, menu, toast } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";
import { emptyShelf, pagedCards, sheetCard } from "./cards.js";

/** @import { App } from "../app.js" */
/** @import { Listed } from "../types.js" */

/** @param {App} app */
export async function trashShelf(app) {
  const { total, deleted } = await api.listTrash(0);
  if (!total) {
    return emptyShelf("The trash is empty", "Deleted sheets and replaced floors wait here.");
  }
  const cards = (/** @type {Listed[]} */ sheets) => sheets.map((sheet) => card(app, sheet));
  const next = async (/** @type {number} */ offset) => cards((await api.listTrash(offset)).deleted);
  const heading = h("h2", {}, "Tap one to bring it back");
  return [h("section", {}, heading, ...pagedCards(cards(deleted), total, next))];
}

/** @param {App} app @param {Listed} sheet */
function card(app, sheet) {
  const restore = async () => {
    const { file, problem } = await api.restoreSheet(sheet.file);
    await app.harvest();
    await app.shelves.refresh();
    const open = { label: "Open", action: () => app.open(file) };
    toast(`“${sheet.title}” is back on the shelf.`, problem ? undefined : open);
  };
  const destroy = async () => {
    await api.destroySheet(sheet.file);
    await app.shelves.refresh();
  };
  const confirm = () => {
    const sure = () => {
      form.close();
      attempt(destroy);
    };
    const form = dialog(
      sheet.title,
      h("p", {}, "This cannot be undone."),
      button("Remove for good", sure, { icon: "delete", look: "danger plain" }),
    );
  };
  const more = () =>
    menu(sheet.title, [
      ["Bring it back", "undo", restore],
      ["Remove for good", "delete", confirm],
    ]);
  return sheetCard(sheet, () => attempt(restore), more);
}
