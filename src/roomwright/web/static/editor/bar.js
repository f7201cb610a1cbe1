// The top bar: the way to the shelves, the sheet's name, whether it is saved, and its menu.

import { isDark, useScheme } from "../map/palette.js";
import { deleteSheet, duplicateSheet, newSheet, renameSheet } from "../shelves/actions.js";
import { menu, tell } from "../ui/dialogs.js";
import { button, h, refill } from "../ui/dom.js";
import { openDownload } from "./download.js";
import { showHelp } from "./keys.js";

/** @import { Editor } from "./editor.js" */

const STATES = {
  saved: "Saved",
  saving: "Saving…",
  device: "Saved on this device only",
  unsaved: "Not saved: keep this tab open",
};

export class Bar {
  #name = h("h1");
  #state = h("span", { class: "state", role: "status" });
  #pager = h("nav", { class: "pager", "aria-label": "Parts of the floor" });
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
    const { state, reason } = app.outbox.status;
    const text = state === "saved" && reason ? "Saved. No connection" : STATES[state];
    if (this.#state.textContent !== text) this.#state.textContent = text;
    this.#state.dataset.state = state;
    if (this.#name.textContent !== draft.title) this.#name.textContent = draft.title;
    const title = `${draft.title} · Roomwright`;
    if (document.title !== title) document.title = title;
    const paged = [draft.file, ...draft.pages].join("/");
    if (paged !== this.#paged) this.#renderPager();
    this.#paged = paged;
  }

  /** @param {number} by */
  turnPage(by) {
    const { app, draft } = this.#editor;
    const file = draft.pages[draft.pages.indexOf(draft.file) + by];
    if (file) app.open(file, { replace: true });
  }

  #renderPager() {
    const { pages, file } = this.#editor.draft;
    const index = pages.indexOf(file);
    /** @param {string} label @param {string} icon @param {number} by */
    const turn = (label, icon, by) =>
      button(label, () => this.turnPage(by), { icon, look: "bare", disabled: !pages[index + by] });
    this.#pager.hidden = pages.length < 2;
    const place = h("span", {}, `${index + 1}/${pages.length}`);
    refill(this.#pager, turn("Previous part", "left", -1), place, turn("Next part", "right", 1));
  }

  #tapTitle() {
    const { app, draft } = this.#editor;
    const { state, reason } = app.outbox.status;
    if (!reason) return renameSheet(app, draft);
    tell(STATES[state], reason, "Carry on drawing. The page keeps trying to save to the server.");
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
    menu(draft.title, [
      ["New sheet", "plus", () => newSheet(app)],
      ["Rename", "brush", () => renameSheet(app, draft)],
      ["Duplicate", "copy", () => app.open(duplicateSheet(app, draft).file)],
      ["Download", "download", () => openDownload(app, draft)],
      ["Delete", "delete", () => deleteSheet(app, draft.file, draft.title)],
      [`Switch to ${other}`, "scheme", switchScheme],
      ["Gestures and keys", "info", showHelp],
    ]);
  }
}
