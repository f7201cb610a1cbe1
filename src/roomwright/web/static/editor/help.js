// The list of gestures and keys.

import { dialog } from "../ui/dialogs.js";
import { capital, h } from "../ui/dom.js";
import { TOOLS } from "./tools.js";

export function showHelp() {
  /** @param {string[][]} pairs */
  const list = (pairs) =>
    h("dl", {}, ...pairs.flatMap(([term, text]) => [h("dt", {}, term), h("dd", {}, text)]));
  const tools = Object.entries(TOOLS).map(([name, { key }]) => `${key.toUpperCase()}\u00a0${name}`);
  dialog(
    "Gestures and keys",
    list([
      ["One finger", "Uses the tool. With Fill, Thing, Note or Walk, a drag moves the view."],
      ["Two fingers", "Move and zoom the view, and never draw."],
      ["A thing", "With the Thing tool, tap it to change it or drag it to move it."],
      ["A room", "With Note, tap it to give it a kind. With Select, tap it to move or copy it."],
    ]),
    h(
      "details",
      { open: matchMedia("(pointer: fine)").matches },
      h("summary", {}, "Mouse and keys"),
      list([
        ["Mouse", "The wheel zooms. Space or the right button drags the view."],
        ["Tools", capital(tools.join(", "))],
        ["1 to 9", "Choose a tile"],
        ["D, G", "Describe, grow"],
        ["Comma, full stop", "The seed before, the seed after"],
        ["Ctrl Z, Y", "Undo, redo"],
        ["Ctrl A, C, X, V", "Select all, copy, cut, paste"],
        ["O, M, Delete", "Turn, mirror or delete the selection"],
        ["Enter, Escape", "Put the selection down, or back"],
        ["Arrows", "Move the selection, or else the view"],
        ["+, -, 0", "Zoom in, zoom out, show it all"],
        ["[, ]", "The parts and floors of a dungeon"],
      ]),
    ),
  );
}
