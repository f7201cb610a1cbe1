// What passes between the page and its worker.

/**
 * @typedef {{method: string, address: string, body: Uint8Array, headers: Record<string, string>,
 *   painted: Map<string, Uint8Array>}} Question
 * @typedef {{status: number, body: Uint8Array<ArrayBuffer> | string,
 *   headers?: Record<string, string>, unpainted?: string[]}} Answer
 * @typedef {{loaded?: number, ready?: true, failure?: string, answer?: Answer}} Report
 */

/** @param {number} status @param {string} detail @returns {Answer} */
export const refusal = (status, detail) => ({ status, body: JSON.stringify({ detail }) });
