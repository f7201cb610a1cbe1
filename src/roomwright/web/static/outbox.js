// Saving. An edit goes to the device at once, and stays there until the server has it.

import * as api from "./api.js";
import { keysUnder, randomName, recall, remember } from "./device.js";
import { reword } from "./ui/wording.js";

/** @import { Opened, Sheet } from "./types.js" */

const SETTLE = 200;
const RETRY = 1500;
const MONTH = 30 * 24 * 3600 * 1000;

/** A sheet that this tab holds. */
export class Draft {
  key = randomName();
  /** The revision on the server that it was made from. @type {string | null} */
  base = null;
  /** Counts edits, so that an answer can be matched to the state it is for. */
  edits = 0;
  /**
   * What was sent without an answer. It may have arrived, so it is sent again before anything
   * newer; otherwise our own lost save would look like another device's.
   * @type {{content: Sheet, edits: number} | null}
   */
  unanswered = null;
  onDevice = false;
  /** Why the server will not take it as it stands. @type {string | null} */
  refusal = null;
  /** What has become of its file, if that is gone or unreadable. @type {api.ApiError | null} */
  loss = null;
  /** @type {string[]} */ pages = [];
  /** The files of its dungeon, as `[floor][part]`. @type {string[][]} */
  floors = [];
  /** @type {string | null} */ source = null;

  /** @param {string} file @param {Sheet} sheet */
  constructor(file, sheet) {
    this.file = file;
    this.sheet = sheet;
    // Kept apart from the drawing, so that undo never gives a copy its original's identity.
    this.head = { id: sheet.id, name: sheet.name };
  }

  get title() {
    return this.head.name || this.file;
  }

  /** The name of its floor or dungeon, which does not say which sheet of it this is. */
  get wholeTitle() {
    const place = /(, floor \d+)?(, part \d+)?$/;
    return this.files.length > 1 ? this.title.replace(place, "") : this.title;
  }

  /** All the files that are one thing with it. */
  get files() {
    return this.floors.length > 1 || this.pages.length > 1 ? this.floors.flat() : [this.file];
  }

  /** @returns {Sheet} */
  get content() {
    return { ...this.sheet, ...this.head };
  }

  /** @param {Opened} opened */
  become({ sheet, revision, pages, floors, source }) {
    Object.assign(this, { sheet, pages, floors, source, base: revision, loss: null });
    this.head = { id: sheet.id, name: sheet.name };
    return this;
  }
}

export class Outbox {
  /** Why the server cannot be saved to just now. @type {api.ApiError | null} */
  trouble = null;
  onState = () => {};
  /** A draft was saved under another file. @type {(draft: Draft, from: string, conflict: boolean) => void} */
  onMoved = () => {};
  /** @type {Set<Draft>} */ #pending = new Set();
  /** Sheets seen on this visit, which can be opened again offline. @type {Map<string, Draft>} */
  #seen = new Map();
  /** @type {Promise<void> | null} */ #flight = null;
  #timer = 0;
  #prefix;

  /** Takes over whatever earlier tabs left unsent. @param {string} workspace */
  constructor(workspace) {
    this.#prefix = `roomwright:${workspace}:draft:`;
    for (const key of keysUnder(this.#prefix)) {
      const left = recall(key);
      if (left?.takenOver < Date.now() - MONTH) remember(key, null);
      if (!left?.sheet) continue;
      const draft = new Draft(left.file, left.sheet);
      draft.base = left.base;
      if (left.unanswered) draft.unanswered = { content: left.unanswered, edits: -1 };
      this.#pending.add(draft);
      // If that tab is still alive, it finds this mark and lets go.
      remember(key, { takenOver: Date.now() });
      this.#keep(draft);
      if (!draft.onDevice) remember(key, left);
    }
  }

  get pending() {
    return [...this.#pending];
  }

  /**
   * @param {Draft} draft
   * @returns {{state: "saved" | "saving" | "device" | "unsaved" | "deleted" | "broken",
   *   reason?: string}}
   */
  statusOf(draft) {
    const { loss, refusal, onDevice } = draft;
    if (loss) return { state: loss.status === 404 ? "deleted" : "broken", reason: loss.message };
    const reason = refusal ?? this.trouble?.message;
    if (!this.#pending.has(draft)) return { state: "saved", reason };
    if (!reason) return { state: "saving" };
    return { state: onDevice ? "device" : "unsaved", reason };
  }

  /** The newest state of a sheet that can be had. @param {string} file */
  async open(file) {
    const unsent = this.pending.find((draft) => draft.file === file);
    if (unsent) return unsent;
    try {
      const opened = /** @type {Opened} */ (await api.openSheet(file));
      const seen = this.#seen.get(file);
      if (seen?.base === opened.revision) {
        const { pages, floors, source } = opened;
        return Object.assign(seen, { pages, floors, source, loss: null });
      }
      const draft = new Draft(file, opened.sheet).become(opened);
      this.#seen.set(file, draft);
      return draft;
    } catch (error) {
      const seen = this.#seen.get(file);
      if (seen && error instanceof api.ApiError && error.status === 0) return seen;
      throw error;
    }
  }

  /** A new sheet with an identity of its own. @param {Sheet} sheet @param {string} name */
  create(sheet, name) {
    const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["sheet"];
    const stem = Array.from(words.join("-")).slice(0, 40).join("");
    const taken = this.#seen.has(stem) || this.pending.some((draft) => draft.file === stem);
    const file = taken ? `${stem}-${randomName(4)}` : stem;
    const draft = new Draft(file, { ...sheet, id: `${stem}-${randomName(6)}`, name });
    this.#seen.set(file, draft);
    this.save(draft);
    return draft;
  }

  /** Call after each change to a draft's `sheet` or `head`. @param {Draft} draft */
  save(draft) {
    draft.edits += 1;
    draft.refusal = draft.loss = null;
    this.#pending.add(draft);
    this.#keep(draft);
    this.#later(SETTLE);
    this.onState();
  }

  /** Stop trying to save a draft. `save` takes it up again. @param {Draft} draft */
  abandon(draft) {
    this.#pending.delete(draft);
    this.#seen.delete(draft.file);
    remember(this.#prefix + draft.key, null);
  }

  /** Send everything now. It never fails; `statusOf` says how it went. */
  flush() {
    this.#flight ??= this.#sendAll().finally(() => {
      this.#flight = null;
      this.onState();
    });
    return this.#flight;
  }

  /** Send everything, and fail unless the server then has this draft. @param {Draft} draft */
  async deliver(draft) {
    await this.flush();
    if (this.#pending.has(draft)) throw new Error(draft.refusal ?? this.trouble?.message);
  }

  /**
   * Follow another device's edits, unless there are edits of our own to lose.
   * @param {Draft} draft @param {() => boolean} busy @returns {Promise<boolean>} whether it changed
   */
  async refresh(draft, busy) {
    if (this.#pending.has(draft)) return false;
    const edits = draft.edits;
    try {
      const opened = await api.openSheet(draft.file, draft.base);
      if (!this.#pending.size) this.trouble = null;
      draft.loss = null;
      if (!opened || draft.edits !== edits || busy()) return false;
      draft.become(opened);
      return true;
    } catch (error) {
      if (!(error instanceof api.ApiError) || draft.edits !== edits) return false;
      // A sheet deleted or broken elsewhere stays on screen, and the next stroke saves it again.
      if ([400, 404].includes(error.status)) draft.loss = error;
      else this.trouble = error;
      return false;
    } finally {
      this.onState();
    }
  }

  /** @param {number} delay */
  #later(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), delay);
  }

  /** @param {Draft} draft */
  #keep(draft) {
    const { file, base, unanswered } = draft;
    const older = unanswered && unanswered.edits !== draft.edits ? unanswered.content : null;
    const record = { file, base, sheet: draft.content };
    const key = this.#prefix + draft.key;
    // With room for only one copy, the newest matters more.
    draft.onDevice = remember(key, { ...record, unanswered: older }) || remember(key, record);
  }

  async #sendAll() {
    for (;;) {
      const draft = this.pending.find((waiting) => !waiting.refusal);
      if (!draft) return;
      try {
        await this.#send(draft);
        this.trouble = null;
      } catch (caught) {
        const error = caught instanceof api.ApiError ? caught : new api.ApiError(`${caught}`, 0);
        if (![400, 413, 422].includes(error.status)) {
          this.trouble = error;
          this.#later(RETRY);
          return;
        }
        const sentNewest = draft.unanswered?.edits === draft.edits;
        draft.unanswered = null;
        if (sentNewest) draft.refusal = reword(error.detail, draft.sheet);
      }
    }
  }

  /** @param {Draft} draft */
  async #send(draft) {
    const key = this.#prefix + draft.key;
    if (recall(key)?.takenOver) {
      remember(key, null);
      draft.unanswered = null;
      this.#pending.delete(draft);
      return;
    }
    draft.unanswered ??= { content: draft.content, edits: draft.edits };
    const sent = draft.unanswered;
    const saved = await api.saveSheet(draft.file, draft.base, sent.content);
    const from = draft.file;
    const moved = saved.file !== from;
    const conflict = moved && (saved.id ?? undefined) !== sent.content.id;
    if (conflict) draft.head = { id: saved.id ?? undefined, name: saved.name ?? undefined };
    if (moved) this.#seen.delete(draft.file);
    Object.assign(draft, { file: saved.file, base: saved.revision, unanswered: null });
    this.#seen.set(draft.file, draft);
    if (sent.edits === draft.edits) {
      this.#pending.delete(draft);
      remember(key, null);
    } else {
      this.#keep(draft);
    }
    if (moved) this.onMoved(draft, from, conflict);
  }
}
