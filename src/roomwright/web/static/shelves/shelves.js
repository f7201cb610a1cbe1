// The shelves: the sheets of the workspace, and the store of rooms.

import { toast } from "../ui/dialogs.js";
import { button, capital, fill, h } from "../ui/dom.js";
import { reword } from "../ui/wording.js";
import { newSheet } from "./actions.js";
import { sheetShelf } from "./sheets.js";
import { storeShelf } from "./store.js";
import { trashShelf } from "./trash.js";
import { uploadSheets } from "./upload.js";
import { openWorkspace } from "./workspace.js";

/** @import { App } from "../app.js" */

const SHELVES = { sheets: sheetShelf, store: storeShelf, trash: trashShelf };

export class Shelves {
  /** @type {keyof typeof SHELVES} */ #tab = "sheets";
  #content = h("div", { class: "shelf" });
  #foot = h("nav", { class: "foot" });
  #loads = 0;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const back = () => app.open(app.editor.draft.file);
    this.back = button("Back to the sheet", back, { icon: "left", look: "bare" });
    this.element = h(
      "main",
      { class: "shelves", hidden: true },
      h(
        "header",
        { class: "bar" },
        this.back,
        h("h1", {}, h("img", { src: "static/icon.svg", alt: "" }), "Roomwright"),
        button("Workspace", () => openWorkspace(app), { icon: "folder", look: "bare" }),
        button("Upload", () => uploadSheets(app), { icon: "upload", look: "plain" }),
      ),
      this.#content,
      this.#foot,
    );
    addEventListener("schemechange", () => this.refresh());
  }

  /** @param {keyof typeof SHELVES} tab */
  async show(tab) {
    const app = this.#app;
    if (tab !== this.#tab || this.element.hidden) fill(this.#content);
    this.#tab = tab;
    this.element.hidden = false;
    this.back.hidden = !app.editor.draft.file;
    document.title = `${capital(tab)} · Roomwright`;
    /** @param {string} label @param {string} name @param {string} icon */
    const link = (label, name, icon) =>
      button(label, () => app.go(`#/${name}`, true), { icon, look: "tool", pressed: name === tab });
    fill(
      this.#foot,
      link("Sheets", "sheets", "sheet"),
      link("Store", "store", "store"),
      link("Trash", "trash", "delete"),
      button("New sheet", () => newSheet(app), { icon: "plus", look: "primary" }),
    );
    // The sheet that was just left is harvested now. Offline, the shelf says what is wrong.
    const harvested = app.harvest().catch(() => null);
    // Only the store's shelf has to wait for a harvest, which may be long.
    if (tab === "store") await harvested;
    await this.refresh();
    harvested.then((harvest) => harvest?.problems.length && toast(reword(harvest.problems[0])));
  }

  hide() {
    this.element.hidden = true;
  }

  async refresh() {
    if (this.element.hidden) return;
    const load = ++this.#loads;
    await this.#app.outbox.flush();
    const content = await SHELVES[this.#tab](this.#app).catch((error) => [
      h(
        "div",
        { class: "empty" },
        h("p", {}, error.message),
        button("Try again", () => this.refresh(), { look: "plain" }),
      ),
    ]);
    if (load === this.#loads) fill(this.#content, ...content);
  }
}
