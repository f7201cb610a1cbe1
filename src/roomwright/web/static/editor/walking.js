// Handing a sheet, or all the parts of a floor, to the first-person view, and going down its stairs.

import * as api from "../api.js";
import { toSheet } from "../sheet/edits.js";
import { charAt, ROCK } from "../sheet/squares.js";
import { attempt, dialog, toast } from "../ui/dialogs.js";
import { button, h } from "../ui/dom.js";

/** @import { App } from "../app.js" */
/** @import { Point } from "../types.js" */
/** @import { Editor } from "./editor.js" */

// Most walks are ready sooner than this, and a dialog would only flash.
const NOTICED = 250;

let walking = false;

/** @param {Editor} editor @param {Point | null} at null starts at the entrance */
export async function walkFrom(editor, at) {
  if (walking) return;
  if (at && charAt(editor.version, "squares", at) === ROCK) {
    toast("That is solid rock. Tap a room to walk from there.");
    return;
  }
  walking = true;
  editor.element.classList.add("waiting");
  await attempt(() => walk(editor, at && toSheet(editor.version, at)), "The walk cannot start");
  editor.element.classList.remove("waiting");
  walking = false;
}

/** Resolves when the walk is over. @param {Editor} editor @param {Point | null} square */
async function walk(editor, square) {
  const { app, draft, element } = editor;
  const floors = draft.files.length > 1 ? draft.floors : [[draft.file]];
  const first = floors.findIndex((parts) => parts.includes(draft.file));
  const container = h("div");
  let [reached, start] = [first, square && { page: floors[first].indexOf(draft.file), ...square }];
  /** Settles when the walk's own step of history is left. @type {Promise<false> | null} */
  let left = null;
  let hasLeft = false;
  try {
    for (let floor = first; ; floor++) {
      const loaded = await unlessCancelled(app, load(editor, floors[floor]));
      if (!loaded || hasLeft) break;
      const { promise: down, resolve: goDown } = awaited();
      document.body.append(container);
      const view = await loaded.openWalk(container, {
        .../** @type {any} */ ({ sheets: loaded.sheets, meshes: loaded.meshes }),
        start,
        onClose: () => history.back(),
        onDown: floors[floor + 1] && goDown,
      });
      if (!left) {
        // A step of history of its own, so that a phone's Back gesture ends the walk and no more.
        history.pushState(null, "");
        left = new Promise((ended) => {
          const leave = () => {
            hasLeft = true;
            ended(false);
          };
          addEventListener("popstate", leave, { once: true });
        });
      }
      element.inert = true;
      [reached, start] = [floor, null];
      const goesOn = await Promise.race([left, down]);
      view.close();
      if (!goesOn) break;
    }
  } finally {
    if (left && !hasLeft) history.back();
    await left;
    container.remove();
    element.inert = false;
  }
  if (!left || editor.draft !== draft) return;
  if (reached !== first) await app.open(floors[reached][0], { replace: true });
  editor.dock.focusTool();
}

/** A promise, and the function that fulfils it. */
function awaited() {
  let resolve = () => {};
  /** @type {Promise<true>} */
  const promise = new Promise((fulfil) => {
    resolve = () => fulfil(true);
  });
  return { promise, resolve };
}

/** @param {Editor} editor @param {string[]} files */
async function load({ app, draft }, files) {
  const index = files.indexOf(draft.file);
  await app.outbox.deliver(draft);
  // Saving may have given it another name.
  if (index >= 0) files[index] = draft.file;
  const [{ openWalk }, sheets, meshes] = await Promise.all([
    import("../walk/walk.js"),
    Promise.all(files.map(async (file) => (await app.outbox.open(file)).content)),
    meshesOf(files),
  ]);
  return { openWalk, sheets, meshes };
}

/**
 * Wait for something, with a way to give up. Going to another screen gives up too.
 * @template T @param {App} app @param {Promise<T>} work @returns {Promise<T | null>}
 */
async function unlessCancelled(app, work) {
  const { promise: cancelled, resolve: cancel } = awaited();
  /** @type {HTMLDialogElement | undefined} */
  let notice;
  const timer = setTimeout(() => {
    notice = dialog("Getting the walk ready…", button("Cancel", cancel, { look: "plain" }));
    notice.addEventListener("close", cancel);
  }, NOTICED);
  app.onLeave = cancel;
  try {
    return await Promise.race([work, cancelled.then(() => null)]);
  } finally {
    clearTimeout(timer);
    notice?.close();
  }
}

/** One at a time: the server takes only a few jobs at once. @param {string[]} files */
async function meshesOf(files) {
  const meshes = [];
  for (const file of files) meshes.push(await api.mesh(file));
  return meshes;
}
