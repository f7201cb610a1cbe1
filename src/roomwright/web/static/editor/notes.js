// The note tool. A note that starts with a kind gives its room that kind, and a room has one.

import * as api from "../api.js";
import { noteAt, swap, toSheet } from "../sheet/edits.js";
import { areaRound } from "../sheet/rooms.js";
import { charAt, holds, moved, ROCK, samePlace, shapeOf } from "../sheet/squares.js";
import { dialog, toast } from "../ui/dialogs.js";
import { button, field, h } from "../ui/dom.js";
import { QUICK_ANSWER } from "./inspector.js";

/** @import { Press } from "../map/gestures.js" */
/** @import { Point, Version } from "../types.js" */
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
      if (!noteAt(version, tapped) && charAt(version, "squares", tapped) === ROCK) {
        toast("Notes go on the drawing. Tap inside a room.");
      } else if (noteKind) {
        giveKind(editor, tapped, noteKind);
      } else {
        openNote(editor, tapped);
      }
    },
  };
}

/** The kind note that the room has is rewritten, and keeps its words. @param {Editor} editor @param {Point} tapped @param {string} kind */
async function giveKind(editor, tapped, kind) {
  const [run, before] = [{}, editor.version];
  const own = noteAt(before, tapped)?.text ?? "";
  editor.edit((version) => withNote(version, tapped, withKind(editor, own, kind)), run);
  await settleKinds(editor, tapped, run, (version, [first, ...others]) => {
    const rewritten = withKind(editor, noteAt(version, first)?.text ?? "", kind);
    const merged = withNote(withNote(version, tapped, wordsOf(editor, own)), first, rewritten);
    return withoutKinds(editor, merged, others);
  });
}

/**
 * Deal with the other kind notes of the room that a kind note has just been put in.
 * @param {Editor} editor @param {Point} at @param {unknown} run
 * @param {(version: Version, rivals: Point[]) => Version} settle
 */
async function settleKinds(editor, at, run, settle) {
  const { version, history } = editor;
  const text = noteAt(version, at)?.text;
  if (!text || !kindIn(editor, text)) return;
  const others = (version.sheet.notes ?? [])
    .map((note) => moved(note, version.left, version.top))
    .filter((note) => !samePlace(note, at) && kindIn(editor, note.text));
  if (!others.length) return;
  // Two kind notes make two rooms of a shape that has a neck between them, as the finder knows.
  const findings = await api.inspect(version.sheet, QUICK_ANSWER).catch(() => null);
  const rooms = findings?.rooms.map((found) => moved(found, version.left, version.top));
  const room = rooms ? rooms.find((found) => holds(found, at)) : guessRoom(version, at);
  const rivals = others.filter((note) => room && holds(room, note));
  if (rivals.length && editor.history === history && noteAt(editor.version, at)?.text === text) {
    editor.edit((now) => settle(now, rivals), run);
  }
}

/** With no finder to ask, a room ends where it narrows. @param {Version} version @param {Point} at */
function guessRoom(version, at) {
  const broad = areaRound(version, at, 3);
  return shapeOf([at, ...(broad.length ? broad : areaRound(version, at, 2))]);
}

/** @param {Editor} editor @param {Point} at */
export function openNote(editor, at) {
  const text = h("textarea", { rows: 2, placeholder: "GUARD ROOM. Dice on the table." });
  const opened = noteAt(editor.version, at)?.text ?? "";
  text.value = opened;
  const write = () => editor.edit((version) => withNote(version, at, text.value), text);
  text.addEventListener("input", write);
  /** @param {string} words */
  const finish = (words) => {
    text.value = words;
    write();
    form.close();
  };
  const chips = kindsFor(editor).map((kind) =>
    button(kind, () => finish(withKind(editor, text.value, kind)), { look: "chip kind" }),
  );
  const form = dialog(
    "Note",
    field("Any words. For a kind of your own, start with it in capitals.", text),
    h(
      "div",
      { class: "field" },
      h("span", {}, "What kind of room is it?"),
      h("div", { class: "chips" }, ...chips),
    ),
    h(
      "footer",
      {},
      opened && button("Remove", () => finish(""), { icon: "delete", look: "danger" }),
      button("Done", () => form.close(), { look: "primary" }),
    ),
  );
  form.addEventListener("close", () => {
    if (text.value === opened) return;
    settleKinds(editor, at, text, (version, rivals) => withoutKinds(editor, version, rivals));
  });
  // On a phone the keyboard would hide the kinds.
  if (matchMedia("(pointer: fine)").matches) text.focus();
}

/** The kind at the head of a note, as it is written there. @param {Editor} editor @param {string} text */
function kindIn(editor, text) {
  const [head] = text.split(/[.:\n]/, 1);
  const isOwn = /^\s*\p{Lu}[\p{Lu}\d'_-]+(?: [\p{Lu}\d'_-]+){0,2}\s*$/u.test(head);
  return isOwn || kindsFor(editor).includes(head.trim().toUpperCase()) ? head : "";
}

/** What a note says after its kind. @param {Editor} editor @param {string} text */
function wordsOf(editor, text) {
  const kind = kindIn(editor, text);
  return text.slice(kind ? kind.length + 1 : 0).trim();
}

/** @param {Editor} editor @param {string} text @param {string} kind */
const withKind = (editor, text, kind) => `${kind}. ${wordsOf(editor, text)}`.trim();

/** @param {Editor} editor @param {Version} version @param {Point[]} notes */
const withoutKinds = (editor, version, notes) =>
  notes.reduce(
    (now, at) => withNote(now, at, wordsOf(editor, noteAt(now, at)?.text ?? "")),
    version,
  );

/** @param {Version} version @param {Point} at @param {string} text */
function withNote(version, at, text) {
  const old = noteAt(version, at);
  if (text === (old?.text ?? "")) return version;
  const fresh = text.trim() ? { ...old, ...toSheet(version, at), text } : undefined;
  return swap(version, "notes", old, fresh);
}
