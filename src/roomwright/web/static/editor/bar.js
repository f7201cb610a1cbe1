// The top bar: the way to the shelves, the sheet's name, whether it is saved, and its menu.

import { isDark, useScheme } from "../map/palette.js";
import { deleteSheet, duplicateSheet, newSheet, renameSheet } from "../shelves/actions.js";
import { dialog, menu, tell } from "../ui/dialogs.js";
import { button, h, refill } from "../ui/dom.js";
import { openDownload } from "./download.js";
import { showHelp } from "./help.js";
import { openShare } from "./sharing.js";

/** @import { Editor } from "./editor.js" */

const STATES = {
  saved: "Saved",
  saving: "Saving…",
  device: "Saved on this device only",
  unsaved: "Not saved: keep this tab open",
  deleted: "Deleted elsewhere",
  broken: "Its file cannot be read",
};

export class Bar {
  #name = h("h1");
  #state = h("span", { class: "state", role: "status" });
  #pager = h("nav", { class: "pager", "aria-label": "Floors and parts" });
  #paged = "";
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.element = h(
      "header",
      { class: "bar" },
      button("Sheets and store", () => editor.app.go("#/sheets"), {
        icon: "shelves",
        look: "bare",
      }),
      h("button", { class: "title", onclick: () => this.#tapTitle() }, this.#name, this.#state),
      this.#pager,
      button("More", () => this.#openMenu(), { icon: "more", look: "bare" }),
    );
  }

  render() {
    const { app, draft, visible } = this.#editor;
    if (!visible) return;
    const { state, reason } = app.outbox.statusOf(draft);
    const text = state === "saved" && reason ? "Saved. No connection" : STATES[state];
    if (this.#state.textContent !== text) this.#state.textContent = text;
    this.#state.dataset.state = state;
    if (this.#name.textContent !== draft.wholeTitle) this.#name.textContent = draft.wholeTitle;
    const title = `${draft.title} · Roomwright`;
    if (document.title !== title) document.title = title;
    const paged = [draft.file, ...draft.files].join("/");
    if (paged !== this.#paged) this.#renderPager();
    this.#paged = paged;
  }

  /** @param {number} by */
  turnPage(by) {
    const { app, draft } = this.#editor;
    const file = draft.files[draft.files.indexOf(draft.file) + by];
    if (file) app.open(file, { replace: true });
  }

  #renderPager() {
    const { files, floors, pages, file } = this.#editor.draft;
    const index = files.indexOf(file);
    /** @param {string} label @param {string} icon @param {number} by */
    const turn = (label, icon, by) =>
      button(label, () => this.turnPage(by), { icon, look: "bare", disabled: !files[index + by] });
    this.#pager.hidden = files.length < 2;
    const part = `${pages.indexOf(file) + 1}/${pages.length}`;
    const floor = `Floor ${floors.findIndex((parts) => parts.includes(file)) + 1}`;
    const place =
      floors.length > 1
        ? h(
            "span",
            {},
            floor,
            h("small", {}, pages.length > 1 ? `part ${part}` : `of ${floors.length}`),
          )
        : h("span", {}, part);
    const noun = files.length > floors.length ? "part" : "floor";
    refill(
      this.#pager,
      turn(`Previous ${noun}`, "left", -1),
      place,
      turn(`Next ${noun}`, "right", 1),
    );
  }

  #tapTitle() {
    const { app, draft } = this.#editor;
    const { state, reason } = app.outbox.statusOf(draft);
    if (!reason) return renameSheet(app, draft);
    if (draft.refusal)
      return tell(STATES[state], reason, "Mend that, or undo it, and it is saved.");
    if (!draft.loss)
      return tell(STATES[state], reason, "Carry on drawing. The page keeps trying to save.");
    const save = () => {
      form.close();
      app.outbox.save(draft);
    };
    const beside = state === "broken" ? " It goes beside that file, which stays as it is." : "";
    const form = dialog(
      STATES[state],
      state === "broken" && h("p", {}, reason),
      h("p", {}, `This tab still has the sheet as you see it, and can save it again.${beside}`),
      button("Save this version", save, { look: "primary" }),
    );
  }

  #openMenu() {
    const { app, draft } = this.#editor;
    const other = isDark() ? "light" : "dark";
    const switchScheme = () => {
      // Back on the device's own scheme, the page follows the device again.
      const native = matchMedia(`(prefers-color-scheme: ${other})`).matches;
      app.preferences.set({ scheme: native ? null : other });
      useScheme(app.preferences.scheme);
    };
    menu(draft.wholeTitle, [
      ["New sheet", "plus", () => newSheet(app)],
      ["Rename", "brush", () => renameSheet(app, draft)],
      ["Duplicate", "copy", async () => app.open(await duplicateSheet(app, draft))],
      ["Download", "download", () => openDownload(app, draft)],
      this.#editor.isFloor && ["Share a link", "link", () => openShare(app, draft)],
      ["Delete", "delete", () => deleteSheet(app, draft.file, draft.wholeTitle)],
      [`Switch to ${other}`, "scheme", switchScheme],
      ["Gestures and keys", "info", showHelp],
    ]);
  }
}
