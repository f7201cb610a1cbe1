// Handing a sheet, or all the parts of a split floor, to the first-person view.

import * as api from "../api.js";
import { toSheet } from "../sheet/edits.js";
import { charAt, ROCK } from "../sheet/squares.js";
import { attempt, toast } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";

/** @import { Point } from "../types.js" */
/** @import { Editor } from "./editor.js" */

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
  await app.outbox.deliver(draft);
  const files = draft.pages.includes(draft.file) ? draft.pages : [draft.file];
  const [{ openWalk }, sheets, meshes] = await Promise.all([
    import("../walk/walk.js"),
    Promise.all(files.map(async (file) => (await app.outbox.open(file)).content)),
    meshesOf(files),
  ]);
  const start = square && { page: files.indexOf(draft.file), ...square };
  const container = h("div");
  document.body.append(container);
  try {
    // A step of history of its own, so that a phone's Back gesture ends the walk and no more.
    const onClose = () => history.back();
    const view = await openWalk(container, /** @type {any} */ ({ sheets, meshes, start, onClose }));
    history.pushState(null, "");
    element.inert = true;
    await new Promise((ended) => addEventListener("popstate", ended, { once: true }));
    view.close();
  } finally {
    container.remove();
    element.inert = false;
  }
}

/** One at a time: the server takes only a few jobs at once. @param {string[]} files */
async function meshesOf(files) {
  const meshes = [];
  for (const file of files) meshes.push(await api.mesh(file));
  return meshes;
}
