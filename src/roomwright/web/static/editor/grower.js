// Grow, another seed, and regrowing round kept rooms. The sheet grown from is never changed.

import * as api from "../api.js";
import { randomName } from "../device.js";
import { attempt, tell, toast } from "../ui/dialogs.js";
import { Trail } from "./trail.js";

/** @import { Wish } from "../types.js" */
/** @import { Editor } from "./editor.js" */

export class Grower {
  busy = false;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.trail = new Trail(editor.app);
  }

  /** @param {string} [seed] without one, the sheet's own, or any */
  grow(seed) {
    return this.#work(() => this.#grow(seed), "No floor could be grown");
  }

  /** Go to the seed before this one, or after it. @param {number} by */
  step(by) {
    const { app, draft } = this.#editor;
    const go = async () => app.open(await this.trail.step(draft, by), { replace: true });
    return this.#work(go, "That seed cannot be brought back");
  }

  async growWithMyRooms() {
    const { app } = this.#editor;
    const sheet = { ...app.settings.blank, description: "Use my rooms." };
    await app.open(app.outbox.create(sheet, "My rooms").file);
    await this.grow();
  }

  /** What to ask for, once everything that it depends on is saved. @returns {Promise<Wish>} */
  async wish() {
    const { app, draft, isFloor, keeping, selection } = this.#editor;
    selection.putDown();
    const marks = isFloor ? { seed: randomName(5), ...keeping.wish } : {};
    await app.outbox.deliver(draft);
    return { file: draft.file, ...marks };
  }

  /** @param {() => Promise<unknown>} action @param {string} failure */
  async #work(action, failure) {
    if (this.busy) return;
    this.busy = true;
    this.#editor.render();
    await attempt(action, failure);
    this.busy = false;
    this.#editor.render();
  }

  /** @param {string} [seed] */
  async #grow(seed) {
    const { app, draft } = this.#editor;
    const page = draft.files.indexOf(draft.file);
    const wish = { ...(await this.wish()), ...(seed ? { seed } : {}) };
    const { pages, harvest } = await api.grow(wish);
    // After regrowing one floor of a dungeon, that floor is the one to see.
    const { file } = (wish.keep?.length && draft.floors.length > 1 && pages[page]) || pages[0];
    app.preferences.set({ welcomed: true });
    if (this.#editor.draft !== draft || !this.#editor.visible) {
      toast("The floor is ready.", { label: "Open", action: () => app.open(file) });
      return;
    }
    const replace = await this.trail.add(draft, pages);
    await app.open(file, { replace });
    if (harvest.problems.length) tell("Some rooms could not be kept", ...harvest.problems);
  }
}
