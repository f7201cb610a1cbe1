// What this browser remembers. Storage may be full or forbidden, so every use can fail.

/** @param {string} key @returns {any} null if there is nothing readable under it */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value null forgets it @returns {boolean} whether it worked */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} prefix */
export function keysUnder(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** Random hexadecimal digits. `crypto.randomUUID` is missing on a plain-http address. */
export function randomName(length = 16) {
  const digits = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(digits, (digit) => (digit % 16).toString(16)).join("");
}

/** The choices that outlast a visit. */
export class Preferences {
  /** @type {string | null} */ lastFile = null;
  /** @type {"light" | "dark" | null} */ scheme = null;
  welcomed = false;
  #key;

  /** @param {string} workspace */
  constructor(workspace) {
    this.#key = `roomwright:${workspace}:preferences`;
    Object.assign(this, recall(this.#key));
  }

  /** @param {Partial<Preferences>} changes */
  set(changes) {
    remember(this.#key, Object.assign(this, changes));
  }
}
