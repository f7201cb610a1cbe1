// The mirror's menu: which lines strokes are repeated across, and where those lines lie.

import { middleOf } from "../sheet/mirrors.js";
import { squaresOf } from "../sheet/squares.js";
import { menu } from "../ui/dialogs.js";

/** @import { Press } from "../map/gestures.js" */
/** @import { Point } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor */
export function openMirror(editor) {
  const { x, y } = editor.stage.centre;
  const through = crossingAt(editor, { x: Math.floor(x + 0.01), y: Math.floor(y + 0.01) });
  /** @param {boolean} upright @param {boolean} level */
  const set = (upright, level) => () => {
    const [x, y] = [editor.mirror?.x ?? through.x, editor.mirror?.y ?? through.y];
    editor.choose({ mirror: { x: upright ? x : null, y: level ? y : null } });
  };
  const move = () => {
    editor.placingMirror = true;
    editor.render();
  };
  const isOn = editor.mirror !== null;
  menu("Draw in a mirror", [
    ["Left and right", "mirror", set(true, false)],
    ["Top and bottom", "mirrorDown", set(false, true)],
    ["Both ways", "mirrorBoth", set(true, true)],
    isOn && ["Move the mirror", "select", move],
    isOn && ["No mirror", "close", () => editor.choose({ mirror: null })],
  ]);
}

/** @param {Editor} editor @param {Point} at @returns {Press} */
export function pressToPlaceMirror(editor, at) {
  return {
    tap() {
      const [{ x, y }, { mirror }] = [crossingAt(editor, at), editor];
      editor.choose({
        mirror: { x: mirror?.x == null ? null : x, y: mirror?.y == null ? null : y },
      });
    },
  };
}

/** @param {Editor} editor @param {Point} at */
function crossingAt(editor, at) {
  const room = editor.roomAt(at);
  return middleOf(room ? squaresOf(room) : [at]);
}
