// Asks what the finder sees on a drawing, or the proof on a floor, one question at a time.

import * as api from "../api.js";
import { moved } from "../sheet/squares.js";
import { reword } from "../ui/wording.js";

/** @import { Findings, Point, Version } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** How long a tap waits for the finder before it makes do without, in milliseconds. */
export const QUICK_ANSWER = 3000;

export class Inspector {
  /** The latest answer, with positions on the canvas. @type {Findings | null} */
  findings = null;
  /** Why there is none. @type {string | null} */
  failure = null;
  /** @type {Version | null} */ #answered = null;
  /** @type {Promise<void> | null} */ #asking = null;
  #timer = 0;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  /** Whether the answer is for the sheet as it now stands. */
  get current() {
    return this.#answered === this.#editor.version;
  }

  forget() {
    this.findings = this.failure = this.#answered = null;
  }

  schedule(delay = 120) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#catchUp(), delay);
  }

  /** The findings for the sheet as it now stands, if they can be had quickly. */
  async soon() {
    const asked = this.#catchUp().then(() => this.#catchUp());
    await Promise.race([asked, new Promise((late) => setTimeout(late, QUICK_ANSWER))]);
    return this.current ? this.findings : null;
  }

  async #catchUp() {
    if (this.current) return;
    this.#asking ??= this.#ask().finally(() => {
      this.#asking = null;
    });
    await this.#asking;
  }

  async #ask() {
    const editor = this.#editor;
    const { version, draft, history, isFloor } = editor;
    const asked = isFloor ? api.check(draft.file, draft.content) : api.inspect(draft.content);
    const answer = await asked.catch((error) => error);
    const failed = answer instanceof api.ApiError;
    // Away, busy or not yet saved: the editor asks again in a few seconds.
    const passing = failed && [0, 404, 429].includes(answer.status);
    if (editor.history === history) {
      this.findings = failed ? null : onCanvas({ rooms: [], words: {}, ...answer }, version);
      this.failure = failed ? reword(answer.detail, version.sheet) : null;
      this.#answered = passing ? null : version;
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
    problems: findings.problems.map(({ text, at }) => ({ text: reword(text), at: place(at) })),
    unreached: findings.unreached.map(([x, y]) => [x + left, y + top]),
  };
}
