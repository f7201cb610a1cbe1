// The note tool. A note that starts with a kind gives its room that kind.

import { noteAt, swap, toSheet } from "../sheet/edits.js";
import { charAt, ROCK } from "../sheet/squares.js";
import { dialog, toast } from "../ui/dialogs.js";
import { button, field, h } from "../ui/dom.js";

/** @import { Press } from "../map/gestures.js" */
/** @import { Point } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** The theme's kinds, then those on this sheet and the user's own in the store. @param {Editor} editor */
export function kindsFor(editor) {
  const drawn = editor.rooms.flatMap((room) => room.kind ?? []);
  const { kinds, themes } = editor.app.settings;
  const own = kinds.filter((kind) => !themes.some((theme) => theme.kinds.includes(kind)));
  return [...new Set([...editor.theme.kinds, ...drawn, ...own])];
}

/** @param {Editor} editor @param {Point} tapped @returns {Press} */
export function pressWithNote(editor, tapped) {
  return {
    tap() {
      const { version, noteKind } = editor;
      const own = noteAt(version, tapped);
      if (!own && charAt(version, "squares", tapped) === ROCK) {
        toast("Notes go on the drawing. Tap inside a room.");
      } else if (noteKind) {
        // Two kind notes would split the room, so the one it has is rewritten.
        const room = editor.roomAt(tapped);
        const at = (room && "note" in room && room.note) || tapped;
        setNote(editor, at, withKind(editor, noteAt(version, at)?.text ?? "", noteKind));
      } else {
        openNote(editor, tapped);
      }
    },
  };
}

/** @param {Editor} editor @param {Point} at */
export function openNote(editor, at) {
  const text = h("textarea", { rows: 3, placeholder: "GUARD ROOM. Dice on the table." });
  text.value = noteAt(editor.version, at)?.text ?? "";
  const write = (/** @type {string} */ words) => setNote(editor, at, words, text);
  text.addEventListener("input", () => write(text.value));
  /** @param {string} words */
  const finish = (words) => {
    write(words);
    form.close();
  };
  const chips = kindsFor(editor).map((kind) =>
    button(kind, () => finish(withKind(editor, text.value, kind)), { look: "chip kind" }),
  );
  const form = dialog(
    "Note",
    field("Any words. Start with a kind in capitals to make one of your own.", text),
    h(
      "div",
      { class: "field" },
      h("span", {}, "This room is a"),
      h("div", { class: "chips" }, ...chips),
    ),
    h(
      "footer",
      {},
      button("Remove", () => finish(""), { icon: "delete", look: "danger" }),
      button("Done", () => form.close(), { look: "primary" }),
    ),
  );
  // On a phone the keyboard would hide the kinds.
  if (matchMedia("(pointer: fine)").matches) text.focus();
}

/** A note's text with another kind at its head. @param {Editor} editor @param {string} text @param {string} kind */
function withKind(editor, text, kind) {
  const [head] = text.split(/[.:]/, 1);
  const named = kindsFor(editor).includes(head.trim().toUpperCase());
  return `${kind}. ${(named ? text.slice(head.length + 1) : text).trim()}`.trim();
}

/** @param {Editor} editor @param {Point} at @param {string} text @param {unknown} [run] */
function setNote(editor, at, text, run) {
  editor.edit((version) => {
    const old = noteAt(version, at);
    if (text === (old?.text ?? "")) return version;
    const fresh = text.trim() ? { ...old, ...toSheet(version, at), text } : undefined;
    return swap(version, "notes", old, fresh);
  }, run);
}
