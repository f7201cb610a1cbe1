// Selecting a room or a box, and moving, turning, copying and pasting it.
//
// What is moved floats: the sheet without it is kept, so that moving it on uncovers what it lay
// over. Where it covers nothing it is saved at once. Where it does, it waits to be put down.

import { recall, remember } from "../device.js";
import { adopt, covered, lift, reorient, stamp } from "../sheet/clips.js";
import { areaRound, pieceOf, wholeRoom } from "../sheet/rooms.js";
import { boxRound, holds, moved, shapeOf, squaresOf } from "../sheet/squares.js";
import { toast } from "../ui/dialogs.js";
import { counted } from "../ui/dom.js";

/** @import { Press } from "../map/gestures.js" */
/** @import { Marker } from "../map/marks.js" */
/** @import { Clip } from "../sheet/clips.js" */
/** @import { Piece } from "../sheet/rooms.js" */
/** @import { Box, Point, Shape, Version } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/**
 * `covers` are the squares that it would replace.
 * @typedef {{clip: Clip, corner: Point, under: Version, covers: Point[], shape: Shape}} Floating
 */

export class Selection {
  /** @type {Floating | null} */ floating = null;
  /** A square of the selected room, if a whole room was tapped and is still there. @type {Point | null} */
  room = null;
  /** Where it was when it last covered nothing. @type {Floating | null} */
  #saved = null;
  /** Where it is while a finger is down. @type {Floating | null} */
  #carried = null;
  /** The box being dragged out. @type {Box | null} */
  #box = null;
  /** @type {Clip | null} */ #copied = null;
  #key;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#key = `roomwright:${editor.app.settings.workspace}:clipboard`;
    this.#copied = recall(this.#key);
    addEventListener("storage", ({ key }) => {
      if (key === this.#key) this.#copied = recall(key) ?? this.#copied;
    });
  }

  /** It outlasts the sheet and the visit, so that a room can be pasted on another. */
  get clipboard() {
    return this.#copied;
  }

  /** Whether it lies over something, and so is not yet part of the sheet. */
  get waiting() {
    return Boolean(this.floating?.covers.length);
  }

  /** Let go. Whatever was waiting to be put down stays where it was. */
  clear() {
    this.floating = this.#saved = this.#carried = this.#box = this.room = null;
    this.show();
  }

  cancelDrag() {
    this.#carried = this.#box = null;
    this.show();
  }

  /** Show the sheet, with anything that floats over it. */
  show() {
    const [editor, over] = [this.#editor, this.#carried ?? (this.waiting && this.floating)];
    editor.stage.remark();
    editor.preview((version) => (over ? this.#stamped(over) : version));
  }

  putDown() {
    const [editor, { floating }] = [this.#editor, this];
    if (!floating) return;
    if (floating.covers.length && editor.commit(() => this.#stamped(floating))) {
      editor.offerUndo(`Put down over ${counted(floating.covers.length, "square")}.`);
    }
    this.clear();
    editor.render();
  }

  /** On leaving the sheet, after which there would be no undoing what it covered. */
  abandon() {
    if (this.waiting) toast("What you were moving was not put down, so the sheet is as it was.");
    this.clear();
  }

  putBack() {
    this.floating = this.#saved;
    this.show();
    this.#editor.render();
  }

  /** @param {Box | null} box */
  select(box) {
    this.putDown();
    this.#take(box && pieceOf(this.#editor.version, squaresOf(box)));
  }

  /** @param {Point} start @returns {Press} */
  press(start) {
    const { floating } = this;
    if (floating && holds(floating.shape, start)) {
      return {
        move: (at) => {
          this.#carried = placed(floating, moved(floating.corner, at.x - start.x, at.y - start.y));
          this.show();
        },
        end: () => this.#carried && this.#moveTo(this.#carried),
      };
    }
    return {
      move: (at) => {
        this.#box = boxRound([start, at]);
        this.#editor.stage.remark();
      },
      end: () => this.select(this.#box ?? boxRound([start])),
      tap: () => (this.waiting ? this.putDown() : this.#selectRoom(start)),
    };
  }

  /** @param {number} dx @param {number} dy */
  nudge(dx, dy) {
    if (this.floating) this.#moveTo(placed(this.floating, moved(this.floating.corner, dx, dy)));
  }

  /** @param {"turn" | "mirror"} how */
  reorient(how) {
    if (!this.floating) return;
    const { clip, corner } = this.floating;
    const turned = reorient(clip, how, this.#editor.app.settings.facings);
    // Toward zero, so that a second turn takes back the half square that the first gave.
    const by = Math.trunc((clip.width - turned.width) / 2);
    this.#moveTo(placed({ ...this.floating, clip: turned }, moved(corner, by, -by)));
  }

  copy() {
    if (!this.floating) return;
    this.#copied = { ...this.floating.clip, rooms: [] };
    // Too large to keep, it still serves this visit, and must not leave an older copy for the next.
    if (!remember(this.#key, this.#copied)) remember(this.#key, null);
    toast("Copied. Paste it on this sheet or on another.");
    this.#editor.render();
  }

  paste() {
    const [editor, copied, last] = [this.#editor, this.clipboard, this.floating];
    if (!copied) return;
    this.putDown();
    editor.choose({ tool: "select" });
    const [under, { x, y }] = [editor.version, editor.stage.centre];
    const clip = adopt(copied, under.sheet.things ?? []);
    const middle = { x: Math.round(x - clip.width / 2), y: Math.round(y - clip.height / 2) };
    this.#moveTo(placed({ clip, under }, last ? moved(last.corner, 2, 2) : middle));
  }

  remove() {
    if (!this.floating) return;
    const { under } = this.floating;
    this.clear();
    this.#editor.commit(() => under);
    this.#editor.render();
  }

  /** @param {Marker} marker */
  mark(marker) {
    const over = this.#carried ?? this.floating;
    const { pinnedInk, warning } = marker.colours;
    const shape = this.#box ?? over?.shape;
    if (!shape) return;
    marker.outline(shape, pinnedInk, { dashed: true, wash: 0.16 });
    if (!this.#box && over?.covers.length) {
      marker.outline(shapeOf(over.covers), warning, { wash: 0.4 });
    }
    marker.gauge(shape, pinnedInk);
  }

  /** @param {Point} at */
  async #selectRoom(at) {
    const editor = this.#editor;
    this.select(null);
    const { version } = editor;
    const rooms = await editor.currentRooms();
    if (version !== editor.version || editor.tool !== "select" || this.floating) return;
    const room = rooms?.findLast((shape) => holds(shape, at));
    // With no finder to ask, a room is whatever lies on this side of its doors and corridors.
    const squares = room ? squaresOf(room) : rooms ? [] : areaRound(version, at, 2);
    const others = rooms?.filter((other) => other !== room) ?? [];
    /** @param {Point} square */
    const isInAnother = (square) => others.some((other) => holds(other, square));
    this.#take(wholeRoom(version, squares, isInAnother, editor.app.settings.facings));
    this.room = room && "kept" in room ? room.inside : null;
    editor.render();
  }

  /** @param {Piece | null} piece */
  #take(piece) {
    this.clear();
    const lifted = piece && lift(this.#editor.version, piece);
    if (lifted) {
      this.floating = this.#saved = { ...placed(lifted, lifted.corner), covers: [] };
    }
    this.#editor.render();
  }

  /** @param {Floating} floating */
  #stamped({ under, clip, corner }) {
    return stamp(under, clip, corner, this.#editor.longest);
  }

  /** @param {Floating} floating */
  #moveTo(floating) {
    const editor = this.#editor;
    this.#carried = this.room = null;
    if (floating.covers.length) this.floating = floating;
    else if (editor.commit(() => this.#stamped(floating))) this.floating = this.#saved = floating;
    this.show();
    editor.render();
  }
}

/** @param {Pick<Floating, "clip" | "under">} floating @param {Point} corner @returns {Floating} */
function placed({ clip, under }, corner) {
  const squares = [...clip.squares, ...clip.things].map((at) => moved(at, corner.x, corner.y));
  return { clip, under, corner, shape: shapeOf(squares), covers: covered(under, clip, corner) };
}
