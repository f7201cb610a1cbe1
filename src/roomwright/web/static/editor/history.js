// Undo and redo. Versions share their unchanged rows, so keeping many is cheap.

/** @import { Version } from "../types.js" */

const MOST_STEPS = 500;

export class History {
  /** @type {Version[]} */ past = [];
  /** @type {Version[]} */ future = [];
  /** @type {unknown} */ #run = null;

  /** @param {Version} now */
  constructor(now) {
    this.now = now;
  }

  /** @param {Version} version @param {unknown} [run] edits in a row with the same `run` are one step */
  push(version, run) {
    if (!run || run !== this.#run) this.past = [...this.past.slice(1 - MOST_STEPS), this.now];
    this.#run = run;
    this.now = version;
    this.future = [];
  }

  /** @param {"undo" | "redo"} way @returns {boolean} whether there was a step to take */
  step(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const version = from.pop();
    if (!version) return false;
    to.push(this.now);
    this.now = version;
    this.#run = null;
    return true;
  }
}
