// The workspace's files in IndexedDB. Every tab has its own Python, and they meet only here.
//
// Each file has a stamp, which is new whenever it is written. All that one request changed is kept
// by one transaction, so a tab that is killed leaves all of it or none.

/** @typedef {{data: Uint8Array, changed: number}} Kept */
/** @typedef {Record<string, Kept | undefined>} Files by path; undefined for one that is gone */
/** @typedef {Record<string, string>} Answers ready-made ones, by address */

/** Sites at two paths of one host keep their work apart. */
export const PLACE = `site${new URL("..", import.meta.url).pathname}`;

const TABLES = ["files", "notes", "answers"];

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
   * @param {Files} changes @param {Answers} [made]
   * @returns {Promise<boolean>} false if another tab has changed one of these files meanwhile
   */
  async keep(changes, made = {}) {
    const names = Object.keys(changes);
    if (!names.length && !Object.keys(made).length) return true;
    const before = new Map(this.#held);
    for (const name of names) this.#held.set(name, Number.NaN);
    const { files, notes, answers, transaction } = await this.#begin("readwrite");
    const stamps = await stampsIn(notes);
    if (names.some((name) => stamps.get(name) !== before.get(name))) return false;
    // What another tab has just changed is missing from this one's answers.
    const isCurrent = [...stamps.keys(), ...before.keys()].every(
      (name) => stamps.get(name) === before.get(name),
    );
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new DOMException("Storage closed"));
    });
    try {
      for (const [name, kept] of Object.entries(changes)) {
        const file = name.match(/^sheets\/(.*)\.json$/)?.[1];
        if (file)
          for (const at of ["sheets", `sheets/${encodeURIComponent(file)}`]) answers.delete(at);
        if (kept) {
          files.put(kept, name);
          stamps.set(name, Math.random());
        } else {
          files.delete(name);
          stamps.delete(name);
        }
      }
      notes.put(stamps, "stamps");
      if (isCurrent) for (const [at, answer] of Object.entries(made)) answers.put(answer, at);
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

  /**
   * An answer that still holds, if there is one.
   * @param {string} address @param {Answers} first those for a browser that has kept nothing yet
   * @returns {Promise<string | undefined>}
   */
  async readyMade(address, first) {
    const { notes, answers } = await this.#begin("readonly");
    return (await stampsIn(notes)).size ? result(answers.get(address)) : first[address];
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    this.#database ??= this.#open();
    try {
      const database = await this.#database;
      const transaction = database.transaction(TABLES, mode, { durability: "strict" });
      const [files, notes, answers] = TABLES.map((name) => transaction.objectStore(name));
      return { transaction, files, notes, answers };
    } catch (error) {
      this.#database = null;
      throw error;
    }
  }

  async #open() {
    const request = indexedDB.open(`roomwright:${PLACE}`, 1);
    request.onupgradeneeded = () => {
      for (const name of TABLES) request.result.createObjectStore(name);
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
