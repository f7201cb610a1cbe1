// The page's start, and which screen an address shows.

import * as api from "./api.js";
import { Preferences } from "./device.js";
import { Editor } from "./editor/editor.js";
import { followLink, isLink } from "./editor/sharing.js";
import { useScheme } from "./map/palette.js";
import { Outbox } from "./outbox.js";
import { Shelves } from "./shelves/shelves.js";
import { closeDialogs, followKeyboard, tell, toast } from "./ui/dialogs.js";
import { button, fill, h } from "./ui/dom.js";

/** @import { Draft } from "./outbox.js" */
/** @import { Settings } from "./types.js" */

export class App {
  /** Called when another screen is asked for. */
  onLeave = () => {};
  #visits = 0;

  /** @param {Settings} settings */
  constructor(settings) {
    this.settings = settings;
    this.preferences = new Preferences(settings.workspace);
    this.outbox = new Outbox(settings.workspace);
    this.editor = new Editor(this);
    this.shelves = new Shelves(this);
    this.outbox.onState = () => this.editor.bar.render();
    this.outbox.onMoved = (draft, from, conflict) => this.#moved(draft, from, conflict);
  }

  async start() {
    useScheme(this.preferences.scheme);
    fill(document.body, this.editor.element, this.shelves.element);
    addEventListener("hashchange", () => this.#route());
    addEventListener("online", () => this.outbox.flush());
    addEventListener("beforeunload", (event) => {
      if (this.outbox.pending.some((draft) => !draft.onDevice)) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.harvest().catch(() => {});
    });
    // An iPhone never asks before unloading, so this is its last chance.
    addEventListener("pagehide", () => this.outbox.flush());
    followKeyboard();
    // What is unsent is shown from this device, so a slow start need not be waited for.
    await Promise.race([this.outbox.flush(), new Promise((late) => setTimeout(late, 500))]);
    if (!location.hash) history.replaceState(null, "", await this.#firstAddress());
    await this.#route();
    if (this.settings.problems.length) tell("Some files cannot be used", ...this.settings.problems);
  }

  /** @param {string} file @param {{replace?: boolean}} [options] `replace` leaves no step to go back to */
  open(file, { replace = false } = {}) {
    return this.go(addressOf(file), replace);
  }

  /** @param {string} address */
  go(address, replace = false) {
    if (replace || address === location.hash) history.replaceState(null, "", address);
    else history.pushState(null, "", address);
    return this.#route();
  }

  /** Save everything, then bring the store up to date with every sheet that changed. */
  async harvest() {
    await this.outbox.flush();
    return api.harvest();
  }

  async #firstAddress() {
    const files = (await api.listSheets()).filter((sheet) => !sheet.problem).map((s) => s.file);
    const liked = [this.preferences.lastFile, this.settings.example, files[0]];
    const file = liked.find((candidate) => candidate && files.includes(candidate));
    return file ? addressOf(file) : "#/sheets";
  }

  async #route() {
    const visit = ++this.#visits;
    const [, screen, name = ""] = location.hash.split("/");
    this.onLeave();
    closeDialogs();
    this.editor.selection.abandon();
    if (isLink()) return followLink(this);
    if (screen !== "sheet") {
      this.editor.hide();
      await this.shelves.show(screen === "store" || screen === "trash" ? screen : "sheets");
      return;
    }
    try {
      const draft = await this.outbox.open(decodeURIComponent(name));
      if (visit !== this.#visits) return;
      const left = this.editor.visible && this.editor.draft !== draft;
      // Offline this fails, and nothing is missed: the next harvest takes every changed sheet.
      if (left) this.harvest().catch(() => {});
      this.shelves.hide();
      this.editor.show(draft);
      this.preferences.set({ lastFile: draft.file });
    } catch (error) {
      await this.go("#/sheets", true);
      tell("The sheet cannot be opened", /** @type {Error} */ (error).message);
    }
  }

  /**
   * Whatever meant the draft follows it, since its old name now stands for another sheet.
   * @param {Draft} draft @param {string} from @param {boolean} conflict
   */
  #moved(draft, from, conflict) {
    const isOpen = !this.editor.visible || this.editor.draft === draft;
    if (isOpen && location.hash === addressOf(from)) {
      history.replaceState(history.state, "", addressOf(draft.file));
    }
    if (this.preferences.lastFile === from) this.preferences.set({ lastFile: draft.file });
    if (!conflict) return;
    toast(`This sheet was also changed elsewhere. Both are kept: yours is now “${draft.title}”.`, {
      label: "See both",
      action: () => this.go("#/sheets"),
    });
  }
}

/** @param {string} file */
const addressOf = (file) => `#/sheet/${encodeURIComponent(file)}`;

/** Exported so that a test can ask where a square is on the screen. @type {App | undefined} */
export let app;

try {
  app = new App(await api.settings());
  await app.start();
} catch (error) {
  const again = button("Try again", () => location.reload(), { look: "primary" });
  const reason = h("p", {}, /** @type {Error} */ (error).message);
  fill(document.body, h("main", { class: "empty" }, h("h1", {}, "Roomwright"), reason, again));
}
