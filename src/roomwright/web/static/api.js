// The designer's routes, a function each. Addresses are relative, so any sub-path will do.

import { reword } from "./ui/wording.js";

/** @import { Chart, Findings, Glimpse, Harvested, Listed, Opened, Saved, Settings } from "./types.js" */
/** @import { Point, RoomRules, Sheet, StoredRoom, StorePage, TrashPage, Uploaded, Wish } from "./types.js" */

export const PATIENCE = 20_000;
// The server ends long work itself and says so, well before this.
const LONG_PATIENCE = 180_000;

export class ApiError extends Error {
  /** @param {string} detail @param {number} status 0 if no answer came */
  constructor(detail, status) {
    super(reword(detail));
    this.detail = detail;
    this.status = status;
  }
}

/**
 * How requests travel: to the server, unless the static site has put its worker here.
 * @type {{send: (path: string, init: RequestInit, patience: number) => Promise<Response>,
 *   print?: (page: File) => Promise<void>, whereKept?: () => Promise<string>}}
 */
export const carrier = {
  send: (path, init, patience) =>
    fetch(`api/${path}`, { signal: AbortSignal.timeout(patience), ...init }),
};

/** @param {string} path @param {RequestInit} [init] */
async function send(path, init = {}, patience = PATIENCE) {
  let response;
  try {
    response = await carrier.send(path, init, patience);
  } catch {
    throw new ApiError(
      "The server does not answer. Check that it is running, and on this network.",
      0,
    );
  }
  if (response.ok || response.status === 304) return response;
  const body = await response.json().catch(() => ({}));
  throw new ApiError(body.detail ?? `The server answered ${response.status}.`, response.status);
}

/** @param {string} method @param {string} path @param {unknown} [body] */
async function call(method, path, body, patience = PATIENCE) {
  const init = body
    ? { method, body: JSON.stringify(body), headers: { "Content-Type": "application/json" } }
    : { method };
  const response = await send(path, init, patience);
  return response.status === 204 ? null : response.json();
}

/** @param {Record<string, string | number | boolean | null | undefined>} fields */
function query(fields) {
  const given = Object.entries(fields).filter(([, value]) => value != null);
  return `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** @param {string} file */
const sheetPath = (file) => `sheets/${encodeURIComponent(file)}`;

/** @returns {Promise<Settings>} */
export const settings = () => call("GET", "settings");

/** @returns {Promise<Listed[]>} */
export const listSheets = () => call("GET", "sheets");

/**
 * @param {string} file @param {string | null} [known] the revision already held
 * @returns {Promise<Opened | null>} null if that revision is still the newest
 */
export async function openSheet(file, known) {
  const response = await send(
    sheetPath(file),
    known ? { headers: { "If-None-Match": `"${known}"` } } : {},
  );
  return response.status === 304 ? null : response.json();
}

/** @param {string} file @param {string | null} base @param {Sheet} sheet @returns {Promise<Saved>} */
export const saveSheet = (file, base, sheet) => call("PUT", sheetPath(file), { base, sheet });

/** @param {string} file @param {string} name @returns {Promise<Saved[]>} */
export const renameWhole = (file, name) => call("PATCH", sheetPath(file), { name });

/** @param {string} file @param {string} name @returns {Promise<Saved[]>} */
export const copyWhole = (file, name) => call("POST", `${sheetPath(file)}/copy`, { name });

/** @param {string} file @returns {Promise<{trashed: string, rooms: number}>} */
export const deleteWhole = (file) => call("DELETE", `${sheetPath(file)}?whole=true`);

/** @param {number} offset @returns {Promise<TrashPage>} */
export const listTrash = (offset) => call("GET", `trash${query({ offset })}`);

/** @param {string} trashed @returns {Promise<Listed>} */
export const restoreSheet = (trashed) =>
  call("POST", `trash/${encodeURIComponent(trashed)}/restore`);

/** @param {string} trashed */
export const destroySheet = (trashed) => call("DELETE", `trash/${encodeURIComponent(trashed)}`);

/**
 * @param {File[]} chosen @param {{legend: string | null, rooms: boolean, kind: string | null}} options
 * @returns {Promise<Uploaded>}
 */
export async function upload(chosen, options) {
  const files = await Promise.all(
    chosen.map(async (file) => ({ name: file.name, base64: await base64Of(file) })),
  );
  return call("POST", "uploads", { files, ...options }, LONG_PATIENCE);
}

/** @param {File} file @returns {Promise<string>} */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

/** @param {string} file @returns {Promise<unknown>} */
export const mesh = (file) => call("GET", `${sheetPath(file)}/mesh`, null, LONG_PATIENCE);

/** @param {string} file @param {Record<string, string | number | boolean | null>} options */
export const exportSheet = async (file, options) =>
  fileIn(await send(`${sheetPath(file)}/export${query(options)}`, {}, LONG_PATIENCE), file);

export async function packWorkspace() {
  const response = await send("workspace", {}, LONG_PATIENCE);
  const isTooLarge = response.headers.has("Roomwright-Too-Large");
  return { file: await fileIn(response, "workspace.zip"), isTooLarge };
}

/** @param {File} body @returns {Promise<{sheets: number, rooms: number, themes: number, notices: string[]}>} */
export const unpackWorkspace = async (body) =>
  (await send("workspace", { method: "POST", body }, LONG_PATIENCE)).json();

/** @param {string} file @returns {Promise<{link: string, difference: string | null}>} */
export const linkTo = (file) => call("POST", `${sheetPath(file)}/link`, null, LONG_PATIENCE);

/** @param {string} link @returns {Promise<{pages: Saved[], difference: string | null}>} */
export const followLink = (link) => call("POST", "links", { link }, LONG_PATIENCE);

/** @param {Response} response @param {string} file its name, unless the answer gives one */
async function fileIn(response, file) {
  const name = response.headers.get("Content-Disposition")?.split("''")[1] ?? file;
  return new File([await response.blob()], decodeURIComponent(name));
}

/** @param {Sheet} sheet @returns {Promise<Findings>} */
export const inspect = (sheet, patience = PATIENCE) => call("POST", "inspect", { sheet }, patience);

/** @param {string} file @param {Sheet} sheet @returns {Promise<Pick<Findings, "problems" | "unreached">>} */
export const check = (file, sheet) => call("POST", `${sheetPath(file)}/check`, { sheet });

/** @param {string} words @param {string} size @param {string} [theme] @returns {Promise<{words: string}>} */
export const withSize = (words, size, theme) => call("POST", "size", { words, size, theme });

/** A plan in both forms, from either. @param {{text: string} | {chart: Chart}} given @returns {Promise<{text: string, chart: Chart}>} */
export const plan = (given) => call("POST", "plan", given);

/** @returns {Promise<Harvested>} */
export async function harvest() {
  // `keepalive` lets the request outlive a tab that is closing.
  return (await send("harvest", { method: "POST", keepalive: true }, LONG_PATIENCE)).json();
}

/** @param {Wish} wish @returns {Promise<{pages: Saved[], harvest: Harvested}>} */
export const grow = (wish) => call("POST", "grow", wish, LONG_PATIENCE);

/** @param {Wish} wish @returns {Promise<Glimpse>} */
export const glimpse = (wish) => call("POST", "glimpse", wish, LONG_PATIENCE);

/** @param {string} theme @returns {Promise<Sheet>} */
export const themePreview = (theme) => call("GET", `themes/${encodeURIComponent(theme)}/preview`);

/** @param {string | null} kind "" for rooms with none @param {number} offset @returns {Promise<StorePage>} */
export const listRooms = (kind, offset) => call("GET", `rooms${query({ kind, offset })}`);

/** The stored room that is drawn on a square. @param {string} file @param {Point} at @returns {Promise<StoredRoom>} */
export const roomDrawnAt = (file, { x, y }) =>
  call("POST", `${sheetPath(file)}/room${query({ x, y })}`, null, LONG_PATIENCE);

/** @param {string} id @param {Partial<RoomRules>} change */
export const setRoom = (id, change) => call("PATCH", `rooms/${encodeURIComponent(id)}`, change);

/** @param {string} id */
export const removeRoom = (id) => call("DELETE", `rooms/${encodeURIComponent(id)}`);
