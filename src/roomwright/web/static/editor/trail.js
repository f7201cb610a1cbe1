// The last few floors grown from a sheet. Trying seeds should not bury the shelf, so a floor that
// was only looked at waits in the trash, and comes out again when it is stepped back to.

import * as api from "../api.js";
import { recall, remember } from "../device.js";

/** @import { App } from "../app.js" */
/** @import { Draft } from "../outbox.js" */

/**
 * A floor's sheets as they were grown, and its name in the trash while it is there.
 * @typedef {{pages: {file: string, revision: string}[], trashed?: string}} Tried
 * @typedef {{source: string, floors: Tried[]}} Seeds
 */

const MOST_FLOORS = 12;
const MOST_SHEETS = 8;

export class Trail {
  /** The last used first. @type {Seeds[]} */
  #all;
  #key;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#key = `roomwright:${app.settings.workspace}:seeds`;
    this.#all = recall(this.#key) ?? [];
  }

  /** Whether there is a floor so many steps from this one. @param {Draft} draft @param {number} by */
  has(draft, by) {
    const { seeds, index } = this.#find(draft);
    return Boolean(seeds?.floors[index + by]);
  }

  /**
   * @param {Draft} from the sheet or the floor that a floor was grown from
   * @param {Tried["pages"]} pages @returns {Promise<boolean>} whether it takes the place of `from`
   */
  async add(from, pages) {
    const { seeds: own, index } = this.#find(from);
    const source = from.source ?? from.file;
    const seeds = own ??
      this.#all.find((other) => other.source === source) ?? { source, floors: [] };
    const replaces = own ? await this.#putAway(own.floors[index]) : false;
    // A floor from another day is not ours to put away, but can be stepped back to.
    const older =
      !own && from.sheet.generator && from.files.map((file) => ({ file, revision: "" }));
    const grown = pages.map(({ file, revision }) => ({ file, revision }));
    seeds.floors = [...seeds.floors, ...(older ? [{ pages: older }] : []), { pages: grown }];
    seeds.floors = seeds.floors.slice(-MOST_FLOORS);
    this.#all = [seeds, ...this.#all.filter((other) => other !== seeds)].slice(0, MOST_SHEETS);
    remember(this.#key, this.#all);
    return replaces;
  }

  /** @param {Draft} draft @param {number} by @returns {Promise<string>} the file to open */
  async step(draft, by) {
    const { seeds, index } = this.#find(draft);
    const next = seeds?.floors[index + by];
    if (!seeds || !next) return draft.file;
    try {
      await this.#bringOut(next);
      await this.#putAway(seeds.floors[index]);
    } catch (error) {
      if (error instanceof api.ApiError && error.status === 404) seeds.floors.splice(index + by, 1);
      throw error;
    } finally {
      remember(this.#key, this.#all);
    }
    return next.pages[0].file;
  }

  /** @param {Draft} draft */
  #find({ file }) {
    for (const seeds of this.#all) {
      const index = seeds.floors.findIndex(({ pages }) => pages.some((page) => page.file === file));
      if (index >= 0) return { seeds, index };
    }
    return { seeds: null, index: -1 };
  }

  /** @param {Tried} floor */
  async #bringOut(floor) {
    // It may have been brought back from the trash shelf meanwhile.
    const listed = floor.trashed && (await api.restoreSheet(floor.trashed).catch(() => null));
    const files = listed ? listed.floors.flat() : [];
    floor.pages = floor.pages.map((page, n) => ({ ...page, file: files[n] ?? page.file }));
    await api.openSheet(floor.pages[0].file);
    floor.trashed = undefined;
  }

  /** A floor that has been changed or renamed stays on the shelf. @param {Tried} floor */
  async #putAway(floor) {
    const { outbox } = this.#app;
    const changes = await Promise.all(
      floor.pages.map(({ file, revision }) => api.openSheet(file, revision).catch(() => true)),
    );
    const files = floor.pages.map((page) => page.file);
    if (changes.some(Boolean) || outbox.pending.some(({ file }) => files.includes(file)))
      return false;
    floor.trashed = (await api.deleteWhole(files[0])).trashed;
    return true;
  }
}
