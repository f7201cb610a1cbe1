// The site's start: the same page as the server's, with a worker where the server would be.

import * as api from "../static/api.js";
import { tell } from "../static/ui/dialogs.js";
import { Engine } from "./engine.js";
import { print } from "./painting.js";
import { showProgress } from "./progress.js";
import { PLACE, Storage } from "./storage.js";
import { keepOffline } from "./updating.js";

/** @import { Answers } from "./storage.js" */
/** @import { Settings } from "../static/types.js" */

const engine = new Engine();
// With nothing to download, Python need not wait for the page's own files.
if (navigator.serviceWorker?.controller) engine.start();

/** @type {{bytes: number, settings: Settings, answers: Answers, constant: Answers}} */
const built = await (await fetch(new URL("built.json", import.meta.url))).json();
const storage = new Storage();
let hasAskedToPersist = false;

/** So that sheets can be opened and drawn on while Python is loading or busy. @param {string} address */
async function withoutPython(address) {
  if (address !== "settings") return storage.readyMade(address, built.answers).catch(() => null);
  return engine.state === "ready" ? null : JSON.stringify({ ...built.settings, workspace: PLACE });
}

api.carrier.send = async (address, init, patience) => {
  const method = init.method ?? "GET";
  const headers = Object.fromEntries(new Headers(init.headers));
  if (method === "GET" && Object.hasOwn(built.constant, address)) {
    return new Response(built.constant[address]);
  }
  const wouldWait = engine.state !== "ready" || engine.waiting[0]?.isLong;
  if (wouldWait && method === "GET" && !headers["if-none-match"]) {
    const answer = await withoutPython(address);
    if (answer) return new Response(answer);
  }
  // Some browsers put the question to the user, so it waits until there is something to lose.
  if (!hasAskedToPersist && (method === "PUT" || /^(grow|uploads|workspace)$/.test(address))) {
    hasAskedToPersist = true;
    navigator.storage?.persist?.();
  }
  const body = new Uint8Array(await new Response(init.body).arrayBuffer());
  const asked = engine.ask({ method, address, body, headers }, patience > api.PATIENCE);
  const { status, ...answer } = await asked;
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
  app.editor.render();
  if (problems.length) tell("Some files cannot be used", ...problems);
}
