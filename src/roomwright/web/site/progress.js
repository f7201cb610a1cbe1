// The strip that says what is being waited for: Python loading, or long work that can be cancelled.

import { button, h } from "../static/ui/dom.js";

/** @import { Engine } from "./engine.js" */

/** Work that is done sooner than this, in milliseconds, goes unmentioned. */
const UNNOTICED = 1000;

/** @param {Engine} engine @param {number} bytes all that the worker downloads */
export function showProgress(engine, bytes) {
  const text = h("span");
  const bar = h("progress", { max: bytes, "aria-label": "Loading" });
  const cancel = button("Cancel", () => engine.cancel());
  const again = button("Try again", () => engine.start());
  const strip = h("div", { class: "progress", role: "status" }, text, cancel, again, bar);
  let timer = 0;

  const render = () => {
    const { state, loaded, waiting } = engine;
    // The page harvests unasked, so that is worth a word only if it is itself slow.
    const long = waiting.find(
      ({ isLong, address }, place) =>
        isLong && (address !== "harvest" || (state === "ready" && place === 0)),
    );
    const isSlow = long !== undefined && performance.now() - long.since >= UNNOTICED;
    const share = Math.floor((100 * loaded) / bytes);
    const loading = share < 100 ? `Loading the generator: ${share}%` : "Starting the generator…";
    const working = /^(grow|glimpse|links)/.test(long?.address ?? "") ? "Growing…" : "Working…";
    const failed = "The generator did not load.";
    const words = { idle: loading, loading, failed, ready: isSlow ? working : "" }[state];
    if (text.textContent !== words) text.textContent = words;
    bar.value = loaded;
    bar.hidden = state === "ready" || state === "failed";
    cancel.hidden = !isSlow;
    again.hidden = state !== "failed";
    // While a dialog is open, nothing outside it can be touched.
    const home = (isSlow && document.querySelector("dialog[open]")) || document.body;
    if (!words) strip.remove();
    else if (strip.parentNode !== home) home.append(strip);
    clearTimeout(timer);
    if (long || words) timer = setTimeout(render, UNNOTICED / 4);
  };
  engine.onChange = render;
  render();
}
