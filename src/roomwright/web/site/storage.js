// The workspace's files in IndexedDB. Every tab has its own Python, and they meet only here.
//
// Each file has a stamp, which is new whenever it is written. All that one request changed is kept
// by one transaction, so a tab that is killed leaves all of it or none.

/** @typedef {{data: Uint8Array, changed: number}} Kept */
/** @typedef {Record<string, Kept | undefined>} Files by path; undefined for one that is gone */
/** @typedef {Record<string, string>} Opening answers by address */

/** Sites at two paths of one host keep their work apart. */
export const PLACE = `site${new URL("..", import.meta.url).pathname}`;

export class Storage {
  /** The stamps of the files as this tab has them. @type {Map<string, number>} */
  #held = new Map();
  /** @type {Promise<IDBDatabase> | null} */ #database = null;

  /** The files that differ from this tab's. It must take them all. @returns {Promise<Files>} */
  async news() {
    const { files, notes } = await this.#begin("readonly");
    const stamps = await stampsIn(notes);
    const names = new Set([...stamps.keys(), ...this.#held.keys()]);
    const stale = [...names].filter((name) => stamps.get(name) !== this.#held.get(name));
    const kept = await Promise.all(stale.map((name) => result(files.get(name))));
    this.#held = stamps;
    return Object.fromEntries(stale.map((name, index) => [name, kept[index]]));
  }

  /**
   * Keep a request's changes, or none of them. If none, the next `news` undoes them in this tab.
   * @param {Files} changes @param {Opening} [opening]
   * @returns {Promise<boolean>} false if another tab has changed one of these files meanwhile
   */
  async keep(changes, opening) {
    const names = Object.keys(changes);
    if (!names.length && !opening) return true;
    const before = new Map(this.#held);
    for (const name of names) this.#held.set(name, Number.NaN);
    const { files, notes, transaction } = await this.#begin("readwrite");
    const stamps = await stampsIn(notes);
    if (names.some((name) => stamps.get(name) !== before.get(name))) return false;
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new DOMException("Storage closed"));
    });
    try {
      for (const [name, kept] of Object.entries(changes)) {
        if (kept) {
          files.put(kept, name);
          stamps.set(name, Math.random());
        } else {
          files.delete(name);
          stamps.delete(name);
        }
      }
      notes.put(stamps, "stamps");
      if (opening) notes.put(opening, "opening");
    } catch (error) {
      done.catch(() => {});
      transaction.abort();
      throw error;
    }
    await done;
    for (const name of names) {
      const stamp = stamps.get(name);
      if (stamp === undefined) this.#held.delete(name);
      else this.#held.set(name, stamp);
    }
    return true;
  }

  /** What the last visit left for this one to start with. @returns {Promise<Opening | undefined>} */
  async opening() {
    return result((await this.#begin("readonly")).notes.get("opening"));
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    this.#database ??= this.#open();
    try {
      const database = await this.#database;
      const transaction = database.transaction(["files", "notes"], mode, { durability: "strict" });
      const [files, notes] = ["files", "notes"].map((name) => transaction.objectStore(name));
      return { transaction, files, notes };
    } catch (error) {
      this.#database = null;
      throw error;
    }
  }

  async #open() {
    const request = indexedDB.open(`roomwright:${PLACE}`, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("files");
      request.result.createObjectStore("notes");
    };
    const database = await result(request);
    // A phone closes the databases of a tab that has long been out of sight.
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#database = null;
    };
    return database;
  }
}

/** @param {IDBObjectStore} notes @returns {Promise<Map<string, number>>} */
async function stampsIn(notes) {
  return (await result(notes.get("stamps"))) ?? new Map();
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
