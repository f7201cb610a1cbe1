// The designer's routes, a function each. Addresses are relative, so any sub-path will do.

/** @import { Findings, Harvested, Label, Listed, Opened, Saved, Settings, Sheet, StorePage } from "./types.js" */

const PATIENCE = 20_000;
// The server ends long work itself and says so, well before this.
const LONG_PATIENCE = 180_000;

export class ApiError extends Error {
  /** @param {string} message @param {number} status 0 if no answer came */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path @param {RequestInit} [init] */
async function send(path, init = {}, patience = PATIENCE) {
  let response;
  try {
    response = await fetch(`api/${path}`, { signal: AbortSignal.timeout(patience), ...init });
  } catch {
    throw new ApiError("The server does not answer. Check that `roomwright serve` is running.", 0);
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

/** @param {string} file @returns {Promise<{trashed: string, rooms: number}>} */
export const deleteSheet = (file) => call("DELETE", sheetPath(file));

/** @param {string} trashed @returns {Promise<Listed>} */
export const restoreSheet = (trashed) =>
  call("POST", `trash/${encodeURIComponent(trashed)}/restore`);

/** @param {File} file @param {string | null} legend @returns {Promise<Saved[]>} */
export async function upload(file, legend) {
  const path = `sheets${query({ filename: file.name, legend })}`;
  return (await send(path, { method: "POST", body: file }, LONG_PATIENCE)).json();
}

/** @param {string} file @returns {Promise<unknown>} */
export const mesh = (file) => call("GET", `${sheetPath(file)}/mesh`, null, LONG_PATIENCE);

/** @param {string} file @param {Record<string, string | number | boolean | null>} options */
export async function exportSheet(file, options) {
  const response = await send(`${sheetPath(file)}/export${query(options)}`, {}, LONG_PATIENCE);
  const name = response.headers.get("Content-Disposition")?.split("''")[1] ?? file;
  return new File([await response.blob()], decodeURIComponent(name));
}

/** @param {Sheet} sheet @param {string | null} theme @returns {Promise<Findings>} */
export const inspect = (sheet, theme) => call("POST", "inspect", { sheet, theme });

/** @param {string | null} theme @returns {Promise<Harvested>} */
export async function harvest(theme) {
  // `keepalive` lets the request outlive a tab that is closing.
  const init = { method: "POST", keepalive: true };
  return (await send(`harvest${query({ theme })}`, init, LONG_PATIENCE)).json();
}

/**
 * @param {{file: string, seed?: string, theme?: string | null, algorithm?: string | null,
 *   keep?: Label[]}} wish
 * @returns {Promise<{pages: Saved[], harvest: Harvested}>}
 */
export const grow = (wish) => call("POST", "grow", wish, LONG_PATIENCE);

/** @param {string | null} kind "" for rooms with none @param {number} offset @returns {Promise<StorePage>} */
export const listRooms = (kind, offset) => call("GET", `rooms${query({ kind, offset })}`);

/** @param {string} id @param {{weight?: number, turn?: boolean | null}} change */
export const setRoom = (id, change) => call("PATCH", `rooms/${encodeURIComponent(id)}`, change);

/** @param {string} id */
export const removeRoom = (id) => call("DELETE", `rooms/${encodeURIComponent(id)}`);
