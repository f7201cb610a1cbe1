// Starts Python with Roomwright in it: in a page, in a worker or in Node.

/** @import { PyodideAPI } from "pyodide" */

const PYODIDE = new URL("../pyodide/", import.meta.url);
const PACKAGE = new URL("../roomwright.bin", import.meta.url);
const HOME = "/roomwright";

/** @returns {Promise<PyodideAPI>} */
export async function startPython() {
  const [python, files] = await Promise.all([startPyodide(), unpack()]);
  const folders = new Set(files.map(([name]) => name.slice(0, name.lastIndexOf("/") + 1)));
  for (const folder of folders) python.FS.mkdirTree(`${HOME}/${folder}`);
  for (const [name, data] of files) python.FS.writeFile(`${HOME}/${name}`, data, { canOwn: true });
  python.runPython(`import sys; sys.path.insert(0, "${HOME}")`);
  return python;
}

async function startPyodide() {
  /** @type {[typeof import("pyodide"), any]} */
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(new URL("pyodide.js", PYODIDE).href),
    import(new URL("pyodide.asm.js", PYODIDE).href),
  ]);
  const isOnDisk = PYODIDE.protocol === "file:";
  return loadPyodide({
    createPyodideModule,
    indexURL: isOnDisk ? (await ofNode("url")).fileURLToPath(PYODIDE) : PYODIDE.href,
  });
}

/**
 * The package is gzipped here, since not every host would. Its first line lists the files that
 * follow, each with its length.
 * @returns {Promise<[string, Uint8Array][]>}
 */
async function unpack() {
  const packed =
    PACKAGE.protocol === "file:"
      ? new Response(await (await ofNode("fs/promises")).readFile(PACKAGE))
      : await fetch(PACKAGE);
  if (!packed.ok) throw new Error(`${PACKAGE} cannot be fetched (${packed.status}).`);
  const stream = packed.body?.pipeThrough(new DecompressionStream("gzip"));
  const whole = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = whole.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {[string, number][]} */
  const listed = JSON.parse(new TextDecoder().decode(whole.subarray(0, end)));
  return listed.map(([name, length]) => {
    end += length;
    return [name, whole.subarray(end - length, end)];
  });
}

/** One of Node's modules, named so that no bundler goes looking for it. @param {string} name */
const ofNode = (name) => import(`node:${name}`);
