// The web worker: it hands the page's requests to Python, one at a time, and keeps what they change.

import { refusal } from "./messages.js";
import { startPython } from "./python.js";
import { Storage } from "./storage.js";

/** @import { Answer, Question, Report } from "./messages.js" */
/** @import { Answers, Files } from "./storage.js" */

const WASM = "application/wasm";
const FULL =
  "This browser has no room left, so that was not saved. Download your workspace to be safe, " +
  "then empty the trash or free some space on this device.";
const FORBIDDEN =
  "This browser does not let the page keep anything. Allow this site to store data, " +
  "or leave private browsing.";
const BUG = "This is a bug in Roomwright. The browser's console has the details.";

/** @param {Report} report */
const tell = (report) => postMessage(report);

/** Pyodide reports no progress, and waits for ever if its WebAssembly is missing or mislabelled. */
function watchDownloads() {
  const plainFetch = fetch;
  /** @param {Response} response */
  const count = async (response) => {
    if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
    const reader = response.clone().body?.getReader();
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      tell({ loaded: part.value.length });
    }
  };
  globalThis.fetch = (...request) => {
    const fetching = plainFetch(...request);
    fetching.then(count).catch((error) => tell({ failure: `${error}` }));
    return fetching.then((response) =>
      response.url.endsWith(".wasm") && response.headers.get("Content-Type") !== WASM
        ? new Response(response.body, { headers: { "Content-Type": WASM } })
        : response,
    );
  };
}

async function serve() {
  watchDownloads();
  const python = await startPython();
  const tab = python.pyimport("roomwright.browser.tab").Tab("/workspace");
  const storage = new Storage();

  /** @param {any} method @param {unknown[]} values */
  const call = (method, ...values) => {
    const converted = python.toPy(values);
    const given = converted.toJs({ depth: 1 });
    const result = method(...given);
    const plain = result?.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
    for (const proxy of [converted, result, ...given]) proxy?.destroy?.();
    return plain;
  };
  const [put, answer] = [tab.mirror.put, tab.answer];

  /** @param {Question} question @returns {Promise<Answer>} */
  const respond = async ({ method, address, body, headers, painted }) => {
    for (;;) {
      call(put, await storage.news());
      /** @type {Answer & {changes: Files, ready_made: Answers}} */
      const { changes, ready_made, ...answered } = call(
        answer,
        ...[method, address, body, headers, painted],
      );
      try {
        if (await storage.keep(changes, ready_made)) return answered;
      } catch (error) {
        // Reading, and so rescuing the workspace, must work however full the browser is.
        if (method === "GET") return answered;
        throw error;
      }
    }
  };

  globalThis.onmessage = async ({ data }) => {
    try {
      tell({ answer: await respond(data) });
    } catch (error) {
      console.error(error);
      if (error instanceof DOMException) {
        tell({ answer: refusal(507, error.name === "QuotaExceededError" ? FULL : FORBIDDEN) });
      } else if (error instanceof python.ffi.PythonError) {
        tell({ answer: refusal(500, BUG) });
      } else {
        tell({ failure: `${error}` });
      }
    }
  };
  tell({ ready: true });
}

serve().catch((error) => tell({ failure: `${error}` }));
