// The page's end of the worker: a queue of requests, which can be cancelled.

import { refusal } from "./messages.js";
import { paint } from "./painting.js";

/** @import { Answer, Question, Report } from "./messages.js" */
/**
 * @typedef {Question & {isLong: boolean, since: number, settle: (answer: Answer) => void}} Waiting
 */

const NOT_LOADED = "Roomwright could not be loaded. It needs a connection the first time.";
const STOPPED = "That stopped Roomwright, perhaps for want of memory. Ask for something smaller.";
// To the page this means "ask again later", as it does from a busy server.
const NOT_NOW = 429;

export class Engine {
  /** @type {"idle" | "loading" | "ready" | "failed"} */ state = "idle";
  /** How many bytes of Python have arrived. */
  loaded = 0;
  /** The first is being answered, if the worker is ready. @type {Waiting[]} */
  waiting = [];
  onChange = () => {};
  /** @type {Worker | null} */ #worker = null;
  #isAnswering = false;
  #onReady = () => {};
  /** Settles when Python has first started. @type {Promise<void>} */
  ready = new Promise((resolve) => {
    this.#onReady = resolve;
  });

  start() {
    this.#worker?.terminate();
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
    worker.onerror = ({ message }) => this.#hear({ failure: message ?? "It did not load." });
    this.#worker = worker;
    this.#isAnswering = false;
    this.loaded = 0;
    this.#become("loading");
  }

  /** @param {Omit<Question, "painted">} question @param {boolean} isLong @returns {Promise<Answer>} */
  async ask(question, isLong) {
    /** @type {Question["painted"]} */
    const painted = new Map();
    if (this.state === "idle") this.start();
    for (;;) {
      if (this.state === "failed") return refusal(NOT_NOW, NOT_LOADED);
      /** @type {Answer} */
      const answer = await new Promise((settle) => {
        this.waiting.push({ ...question, painted, isLong, since: performance.now(), settle });
        this.#next();
      });
      if (!answer.unpainted?.length) return answer;
      try {
        for (const svg of answer.unpainted) painted.set(svg, await paint(svg));
      } catch (error) {
        return refusal(400, /** @type {Error} */ (error).message);
      }
    }
  }

  /** Drop all long work. Python cannot be interrupted, so one that is at it is replaced. */
  cancel() {
    const isAtIt = this.#isAnswering && this.waiting[0].isLong;
    const dropped = this.waiting.filter(({ isLong }) => isLong);
    this.waiting = this.waiting.filter(({ isLong }) => !isLong);
    for (const { settle } of dropped) settle(refusal(NOT_NOW, "You cancelled it."));
    if (isAtIt) this.start();
    else this.onChange();
  }

  /** @param {Report} report */
  #hear({ loaded, ready, failure, answer }) {
    if (loaded) {
      this.loaded += loaded;
    } else if (ready) {
      this.#become("ready");
      this.#onReady();
    } else if (answer) {
      this.#isAnswering = false;
      this.waiting.shift()?.settle(answer);
    } else if (this.state === "ready") {
      console.error(failure);
      if (this.#isAnswering) this.waiting.shift()?.settle(refusal(422, STOPPED));
      this.start();
    } else {
      console.error(failure);
      this.#worker?.terminate();
      this.#worker = null;
      for (const { settle } of this.waiting.splice(0)) settle(refusal(NOT_NOW, NOT_LOADED));
      this.#become("failed");
    }
    this.#next();
  }

  #next() {
    if (this.state === "ready" && !this.#isAnswering && this.waiting.length) {
      const { method, address, body, headers, painted } = this.waiting[0];
      this.#isAnswering = true;
      this.#worker?.postMessage({ method, address, body, headers, painted });
    }
    this.onChange();
  }

  /** @param {Engine["state"]} state */
  #become(state) {
    this.state = state;
    this.onChange();
  }
}
