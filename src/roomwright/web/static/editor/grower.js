// Grow, another seed, and regrowing round kept rooms. The sheet grown from is never changed.

import * as api from "../api.js";
import { randomName } from "../device.js";
import { attempt, tell, toast } from "../ui/dialogs.js";

/** @import { Saved } from "../types.js" */
/** @import { Editor } from "./editor.js" */

export class Grower {
  busy = false;
  /** The parts of the floor last grown here, as they were grown. @type {Saved[]} */
  #last = [];
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  async grow() {
    if (this.busy) return;
    this.busy = true;
    this.#editor.render();
    await attempt(() => this.#grow(), "No floor could be grown");
    this.busy = false;
    this.#editor.render();
  }

  async growWithMyRooms() {
    const { app } = this.#editor;
    const sheet = { ...app.settings.blank, description: "Use my rooms." };
    await app.open(app.outbox.create(sheet, "My rooms").file);
    await this.grow();
  }

  async #grow() {
    const { app, draft, isFloor, kept } = this.#editor;
    const { theme, algorithm } = app.preferences;
    const keep = [...kept];
    await app.outbox.deliver(draft);
    const tried = this.#last.some((page) => page.file === draft.file) ? this.#last : [];
    const { pages, harvest } = await api.grow({
      file: draft.file,
      ...(isFloor ? { seed: randomName(5), keep } : {}),
      // A floor from another day keeps its own theme and layout.
      ...(isFloor && !tried.length ? {} : { theme, algorithm }),
    });
    this.#last = pages;
    app.preferences.set({ welcomed: true });
    if (this.#editor.draft !== draft || !this.#editor.visible) {
      toast("The floor is ready.", { label: "Open", action: () => app.open(pages[0].file) });
      return;
    }
    const trashed = await this.#discard(tried);
    await app.open(pages[0].file, { replace: trashed.length > 0 });
    if (trashed.length) {
      const action = async () => {
        const restored = await Promise.all(trashed.map(api.restoreSheet));
        await app.open(restored[0].file);
      };
      toast("This floor replaces the last.", { label: "Bring it back", action });
    }
    if (harvest.problems.length) tell("Some rooms could not be kept", ...harvest.problems);
  }

  /**
   * Trying seeds should not bury the shelf, so a floor that was only looked at goes to the trash.
   * @param {Saved[]} pages @returns {Promise<string[]>} their names there
   */
  async #discard(pages) {
    const changes = await Promise.all(
      pages.map((page) => api.openSheet(page.file, page.revision).catch(() => true)),
    );
    if (changes.some(Boolean) || this.#editor.app.outbox.pending.length) return [];
    return Promise.all(pages.map(async (page) => (await api.deleteSheet(page.file)).trashed));
  }
}
