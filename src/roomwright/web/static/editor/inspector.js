// Asks the server what its finder sees on the sheet, one question at a time.

import * as api from "../api.js";
import { moved } from "../sheet/squares.js";

/** @import { Findings, Point, Version } from "../types.js" */
/** @import { Editor } from "./editor.js" */

export class Inspector {
  /** The latest answer, with positions on the canvas. @type {Findings | null} */
  findings = null;
  /** Why there is none. @type {string | null} */
  failure = null;
  /** @type {{version: Version, theme: string | null} | null} */
  #answered = null;
  #asking = false;
  #timer = 0;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /** Whether the answer is for the sheet as it now stands. */
  get current() {
    const { version, app } = this.#editor;
    return this.#answered?.version === version && this.#answered.theme === app.preferences.theme;
  }

  forget() {
    this.findings = this.failure = this.#answered = null;
  }

  schedule(delay = 120) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), delay);
  }

  async #ask() {
    const editor = this.#editor;
    if (this.#asking || this.current || editor.isFloor) return;
    const { version, draft, history } = editor;
    const { theme } = editor.app.preferences;
    this.#asking = true;
    const answer = await api.inspect(draft.content, theme).catch((error) => error);
    this.#asking = false;
    const failed = answer instanceof Error;
    // Away or busy: the editor asks again in a few seconds.
    const passing = answer instanceof api.ApiError && [0, 429].includes(answer.status);
    if (editor.history === history) {
      this.findings = failed ? null : onCanvas(answer, version);
      this.failure = failed ? answer.message : null;
      this.#answered = passing ? null : { version, theme };
      editor.render();
    }
    if (!passing) this.schedule();
  }
}

/** @param {Findings} findings @param {Version} version @returns {Findings} */
function onCanvas(findings, { left, top }) {
  const place = (/** @type {Point | null} */ at) => at && moved(at, left, top);
  return {
    ...findings,
    rooms: findings.rooms.map((room) => ({
      ...moved(room, left, top),
      note: place(room.note),
      inside: moved(room.inside, left, top),
    })),
    problems: findings.problems.map((problem) => ({ ...problem, at: place(problem.at) })),
    unreached: findings.unreached.map(([x, y]) => [x + left, y + top]),
  };
}
