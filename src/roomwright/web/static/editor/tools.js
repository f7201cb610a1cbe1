// The tools, and what a press with each of them does.

import { erase, floodFrom, paint, paintBox, sweep } from "../sheet/edits.js";
import { boxImages, images } from "../sheet/mirrors.js";
import { boxRound, lineBetween, WALL } from "../sheet/squares.js";
import { pressWithNote } from "./notes.js";
import { pressWithThing } from "./things.js";
import { walkFrom } from "./walking.js";

/** @import { Press } from "../map/gestures.js" */
/** @import { Box, Point, Version } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** @typedef {{label: string, key: string, press: (editor: Editor, at: Point) => Press}} Tool */

/**
 * A drag that shows its result as it goes, and keeps it when it ends.
 * @param {Editor} editor @param {(version: Version) => Version} change @param {(at: Point) => void} follow
 * @returns {Press}
 */
function drag(editor, change, follow) {
  editor.preview(change);
  return {
    move(at) {
      follow(at);
      editor.preview(change);
    },
    end: () => editor.edit(change),
  };
}

/** @param {Editor} editor @param {Point} start @param {(version: Version, trail: Point[]) => Version} apply */
function freehand(editor, start, apply) {
  const trail = [start];
  return drag(
    editor,
    (version) =>
      apply(
        version,
        trail.flatMap((at) => images(editor.mirror, at)),
      ),
    (at) => trail.push(...lineBetween(trail[trail.length - 1], at)),
  );
}

/** @param {Editor} editor @param {Point} start */
function rectangle(editor, start) {
  let box = boxRound([start]);
  // A block of wall is seldom wanted, and a walled room often.
  const hollow = editor.ink.layer === "squares" && editor.ink.char === WALL;
  /** @param {Version} version @param {Box} part */
  const lay = (version, part) => paintBox(version, part, editor.ink, editor.longest);
  return drag(
    editor,
    (version) =>
      (hollow ? rimOf(box) : [box])
        .flatMap((part) => boxImages(editor.mirror, part))
        .reduce(lay, version),
    (at) => {
      box = boxRound([start, at]);
      // Zoomed far out, nobody can draw to an exact size, and showing it repaints every outline.
      if (editor.stage.scale >= 4) editor.pointOut(box);
    },
  );
}

/** The four sides of a box. @param {Box} box */
const rimOf = (box) => [
  { ...box, height: 1 },
  { ...box, y: box.y + box.height - 1, height: 1 },
  { ...box, width: 1 },
  { ...box, x: box.x + box.width - 1, width: 1 },
];

/** @satisfies {Record<string, Tool>} */
export const TOOLS = {
  rectangle: { label: "Rect", key: "r", press: rectangle },
  brush: {
    label: "Brush",
    key: "b",
    press: (editor, at) =>
      freehand(editor, at, (version, trail) => paint(version, trail, editor.ink, editor.longest)),
  },
  fill: {
    label: "Fill",
    key: "f",
    press: (editor, at) => ({
      tap() {
        const { ink, longest, mirror } = editor;
        /** @param {Version} version */
        const area = (version) =>
          floodFrom(version, ink.layer, at).flatMap((square) => images(mirror, square));
        editor.edit((version) => paint(version, area(version), ink, longest));
      },
    }),
  },
  erase: {
    label: "Erase",
    key: "e",
    press: (editor, at) => freehand(editor, at, editor.eraseSquares ? erase : sweep),
  },
  thing: { label: "Thing", key: "t", press: pressWithThing },
  note: { label: "Note", key: "n", press: pressWithNote },
  select: { label: "Select", key: "s", press: (editor, at) => editor.selection.press(at) },
  walk: { label: "Walk", key: "w", press: (editor, at) => ({ tap: () => walkFrom(editor, at) }) },
  keep: {
    label: "Keep",
    key: "k",
    press: (editor, at) => ({
      tap() {
        const room = editor.roomAt(at);
        if (room && "id" in room) editor.keeping.toggle(room.id);
        editor.render();
      },
    }),
  },
};
