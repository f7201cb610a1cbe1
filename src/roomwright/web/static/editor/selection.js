// Selecting a box, and moving, turning, copying and pasting what is in it.

import { lift, reorient, stamp } from "../sheet/clips.js";
import { erase } from "../sheet/edits.js";
import { boxRound, holds, moved, squaresOf } from "../sheet/squares.js";
import { toast } from "../ui/dialogs.js";

/** @import { Press } from "../map/gestures.js" */
/** @import { Marker } from "../map/marks.js" */
/** @import { Clip } from "../sheet/clips.js" */
/** @import { Box, Point, Version } from "../types.js" */
/** @import { Editor } from "./editor.js" */

/** @typedef {{clip: Clip, under: Version}} Lifted */

export class Selection {
  /** @type {Box | null} */ box = null;
  /** It outlasts the sheet, so that a room can be pasted on another. @type {Clip | null} */
  clipboard = null;
  /** Where the box is while a finger is down. @type {Box | null} */
  #dragged = null;
  /**
   * What was last set down and what lay under it, so that moving it on uncovers that again.
   * @type {Lifted & {result: Version} | null}
   */
  #floating = null;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  clear() {
    this.box = this.#floating = this.#dragged = null;
  }

  cancelDrag() {
    this.#dragTo(null);
  }

  /** @param {Box | null} box */
  select(box) {
    this.clear();
    this.box = box && { x: box.x, y: box.y, width: box.width, height: box.height };
    this.#editor.render();
  }

  /** @param {Point} start @returns {Press} */
  press(start) {
    const [editor, box] = [this.#editor, this.box];
    if (!box || !holds(box, start)) {
      return {
        move: (at) => this.#dragTo(boxRound([start, at])),
        end: () => this.select(this.#dragged ?? boxRound([start])),
        tap: () => this.select(editor.roomAt(start) ?? null),
      };
    }
    const lifted = this.#lift(box);
    return {
      move: (at) => {
        const corner = moved(box, at.x - start.x, at.y - start.y);
        this.#dragTo(corner);
        editor.preview(() => stamp(lifted.under, lifted.clip, corner, editor.longest));
      },
      end: () => this.#dragged && this.#setDown(lifted, this.#dragged),
    };
  }

  /** @param {number} dx @param {number} dy */
  nudge(dx, dy) {
    if (this.box) this.#setDown(this.#lift(this.box), moved(this.box, dx, dy));
  }

  /** @param {"turn" | "mirror"} how */
  reorient(how) {
    if (!this.box) return;
    const { clip, under } = this.#lift(this.box);
    const { facings } = this.#editor.app.settings;
    this.#setDown({ clip: reorient(clip, how, facings), under }, this.box);
  }

  copy() {
    if (!this.box) return;
    this.clipboard = this.#lift(this.box).clip;
    toast("Copied. Paste it on this sheet or on another.");
    this.#editor.render();
  }

  paste() {
    const [editor, clip] = [this.#editor, this.clipboard];
    if (!clip) return;
    const { x, y } = editor.stage.centre;
    const middle = { x: Math.round(x - clip.width / 2), y: Math.round(y - clip.height / 2) };
    editor.choose({ tool: "select" });
    this.#setDown({ clip, under: editor.version }, this.box ? moved(this.box, 2, 2) : middle);
  }

  remove() {
    if (!this.box) return;
    const { under } = this.#lift(this.box);
    this.clear();
    this.#editor.edit(() => under);
    this.#editor.render();
  }

  /** @param {Marker} marker */
  mark(marker) {
    const box = this.#dragged ?? this.box;
    if (!box) return;
    marker.outline(box, marker.colours.pinnedInk, { dashed: true, wash: 0.16 });
    marker.gauge(box, marker.colours.pinnedInk);
  }

  /** @param {Box | null} box */
  #dragTo(box) {
    this.#dragged = box;
    this.#editor.stage.remark();
  }

  /** @param {Box} box @returns {Lifted} */
  #lift(box) {
    const { version } = this.#editor;
    if (this.#floating?.result === version) return this.#floating;
    return { clip: lift(version, box), under: erase(version, squaresOf(box)) };
  }

  /** @param {Lifted} lifted @param {Point} corner */
  #setDown({ clip, under }, { x, y }) {
    const editor = this.#editor;
    this.#dragged = null;
    if (editor.edit(() => stamp(under, clip, { x, y }, editor.longest))) {
      this.box = { x, y, width: clip.width, height: clip.height };
      this.#floating = { clip, under, result: editor.version };
    }
    editor.render();
  }
}
