// The site's start: the same page as the server's, with a worker where the server would be.

import * as api from "../static/api.js";
import { tell } from "../static/ui/dialogs.js";
import { Engine } from "./engine.js";
import { print } from "./painting.js";
import { showProgress } from "./progress.js";
import { PLACE, Storage } from "./storage.js";
import { keepOffline } from "./updating.js";

/** @import { Opening } from "./storage.js" */
/** @import { Settings } from "../static/types.js" */

const engine = new Engine();
// With nothing to download, Python need not wait for the page's own files.
if (navigator.serviceWorker?.controller) engine.start();

/** @type {[{bytes: number, settings: Settings, opening: Opening}, Opening | undefined]} */
const [built, left] = await Promise.all([
  fetch(new URL("built.json", import.meta.url)).then((response) => response.json()),
  new Storage().opening().catch(() => undefined),
]);

/** Answers made beforehand, so that drawing can start while Python loads. @type {Opening} */
let opening = {
  ...(left ?? built.opening),
  settings: JSON.stringify({ ...built.settings, workspace: PLACE }),
};
let hasAskedToPersist = false;

api.carrier.send = async (address, init, patience) => {
  const method = init.method ?? "GET";
  const headers = Object.fromEntries(new Headers(init.headers));
  const isEarly = engine.state !== "ready" && method === "GET" && !headers["if-none-match"];
  if (isEarly && Object.hasOwn(opening, address)) return new Response(opening[address]);
  // Some browsers put the question to the user, so it waits until there is something to lose.
  if (!hasAskedToPersist && (method === "PUT" || /^(grow|uploads|workspace)$/.test(address))) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.();
  }
  const body = new Uint8Array(await new Response(init.body).arrayBuffer());
  const asked = engine.ask({ method, address, body, headers }, patience > api.PATIENCE);
  const { status, ...answer } = await asked;
  // From Python's first answer on, those made beforehand may be out of date.
  if (engine.state === "ready") opening = {};
  return new Response(answer.body.length ? answer.body : null, { status, headers: answer.headers });
};
api.carrier.print = print;
api.carrier.whereKept = async () =>
  (await navigator.storage?.persisted?.())
    ? "Your work is in this browser alone, which will keep it until you clear this site's data."
    : "Your work is in this browser alone, which may clear it if space runs short or you stay " +
      "away for long. Download a copy now and then.";

showProgress(engine, built.bytes);
addEventListener("online", () => engine.state === "failed" && engine.start());
const { app } = await import("../static/app.js");
if (engine.state === "idle") engine.start();

// The settings that were made beforehand know nothing of this workspace's themes and kinds.
await engine.ready;
if (app) {
  keepOffline(app).catch((error) => console.error(error));
  const { themes, kinds, problems } = await api.settings();
  Object.assign(app.settings, { themes, kinds });
  if (problems.length) tell("Some files cannot be used", ...problems);
}
