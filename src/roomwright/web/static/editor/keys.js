// The keyboard. help.js lists it for the user.

import { drawnBox } from "../sheet/squares.js";
import { showHelp } from "./help.js";
import { TOOLS } from "./tools.js";

/** @import { Editor, ToolName } from "./editor.js" */

const PAN = 60;

/** @param {Editor} editor */
export function listenForKeys(editor) {
  const { selection, stage, gestures } = editor;
  /** @param {number} dx @param {number} dy */
  const arrow = (dx, dy) => () =>
    selection.floating ? selection.nudge(dx, dy) : stage.pan(-dx * PAN, -dy * PAN);
  /** @type {Record<string, () => unknown>} */
  const actions = {
    "ctrl+z": () => editor.step("undo"),
    "ctrl+shift+z": () => editor.step("redo"),
    "ctrl+y": () => editor.step("redo"),
    "ctrl+c": () => selection.copy(),
    "ctrl+v": () => selection.paste(),
    "ctrl+x": () => {
      selection.copy();
      selection.remove();
    },
    "ctrl+a": () => {
      editor.choose({ tool: "select" });
      selection.select(drawnBox(editor.version));
    },
    "ctrl+enter": () => editor.grower.grow(),
    g: () => editor.grower.grow(),
    d: () => editor.isFloor || editor.panels.describe(),
    o: () => selection.reorient("turn"),
    m: () => selection.reorient("mirror"),
    delete: () => selection.remove(),
    backspace: () => selection.remove(),
    escape: () => {
      if (gestures.busy) gestures.cancel();
      else if (selection.waiting) selection.putBack();
      else selection.select(null);
    },
    arrowleft: arrow(-1, 0),
    arrowright: arrow(1, 0),
    arrowup: arrow(0, -1),
    arrowdown: arrow(0, 1),
    "+": () => stage.zoom(1.4),
    "=": () => stage.zoom(1.4),
    "-": () => stage.zoom(1 / 1.4),
    0: () => editor.fit(),
    "[": () => editor.bar.turnPage(-1),
    "]": () => editor.bar.turnPage(1),
    ",": () => editor.grower.step(-1),
    ".": () => editor.grower.step(1),
    "?": showHelp,
  };
  for (const tool of /** @type {ToolName[]} */ (Object.keys(TOOLS))) {
    actions[TOOLS[tool].key] = () => (tool !== "keep" || editor.isFloor) && editor.choose({ tool });
  }
  for (let number = 1; number <= 9; number++) {
    actions[number] = () => {
      const char = editor.dock.tiles[number - 1]?.[0];
      const tool = editor.dock.painting ? editor.tool : "brush";
      if (char) editor.choose({ tool, ink: { layer: "squares", char } });
    };
  }
  addEventListener("keydown", (event) => {
    if (!editor.visible || editor.element.inert || event.altKey || document.querySelector("dialog"))
      return;
    const held = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
    const name = held + event.key?.toLowerCase();
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.matches("input, textarea, select") && name !== "ctrl+enter") {
      if (name === "escape") target.blur();
      return;
    }
    if (name === "enter" && selection.waiting) selection.putDown();
    else if (name === " " && stage.element.matches(":hover")) gestures.grabbing = true;
    else if (Object.hasOwn(actions, name)) actions[name]();
    else return;
    event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    if (event.key !== " " || !gestures.grabbing) return;
    gestures.grabbing = false;
    event.preventDefault();
  });
  addEventListener("blur", () => {
    gestures.grabbing = false;
  });
  // Typing must not go on in a field that the mouse has left for the canvas.
  stage.element.addEventListener("pointerdown", () => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}
