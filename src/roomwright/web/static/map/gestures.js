// Fingers, pens and mice on the canvas. One pointer works the tool; two move the view.

import { samePlace } from "../sheet/squares.js";

/** @import { Point } from "../types.js" */
/** @import { Stage } from "./stage.js" */

/**
 * What a tool does with one press, in squares. Nothing is final before `end` or `tap`, so a second
 * finger can cancel it without trace. Without `move`, a drag moves the view instead.
 * @typedef {{move?: (at: Point) => void, end?: () => void, tap?: () => void}} Press
 * @typedef {{press: (at: Point) => Press, cancel: () => void}} Hand
 */

// How far a finger may wander, in CSS pixels, and still have tapped.
export const SLOP = 8;

export class Gestures {
  /** Held by the space bar: any drag moves the view. */
  grabbing = false;
  /** @type {Map<number, Point>} */ #pointers = new Map();
  /** @type {{press: Press, start: Point, square: Point, dragged: boolean} | null} */
  #active = null;
  #stage;
  #hand;

  /** @param {Stage} stage @param {Hand} hand */
  constructor(stage, hand) {
    this.#stage = stage;
    this.#hand = hand;
    const { element } = stage;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", (event) => {
      this.#pointers.delete(event.pointerId);
      this.cancel();
    });
    // Otherwise a tap also clicks on the dialog that it opens, and a quick stroke counts as a
    // fling, which the next tap on a button is spent on stopping.
    for (const name of ["touchstart", "touchmove"]) {
      element.addEventListener(name, (event) => event.cancelable && event.preventDefault());
    }
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    // The other finger of a pinch may land on a button or a bar.
    addEventListener("pointerdown", (event) => event.isPrimary || this.cancel(), true);
  }

  get busy() {
    return this.#active !== null;
  }

  cancel() {
    if (!this.#active) return;
    this.#active = null;
    this.#hand.cancel();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const start = placeOf(event);
    if (event.isPrimary) {
      this.cancel();
      this.#pointers.clear();
    }
    this.#stage.element.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, start);
    if (!event.isPrimary || event.button !== 0 || this.grabbing) return;
    const square = this.#stage.squareAt(start);
    this.#stage.hold();
    this.#active = { press: this.#hand.press(square), start, square, dragged: false };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [before, now] = [this.#pointers.get(event.pointerId), placeOf(event)];
    if (!before) return;
    this.#pointers.set(event.pointerId, now);
    const other = [...this.#pointers.values()].find((point) => point !== now);
    const active = this.#active;
    if (other) {
      this.#stage.zoom(Math.max(1, apart(now, other)) / Math.max(1, apart(before, other)), {
        x: (before.x + other.x) / 2,
        y: (before.y + other.y) / 2,
      });
      this.#stage.pan((now.x - before.x) / 2, (now.y - before.y) / 2);
      return;
    }
    if (active && !active.dragged) {
      active.dragged = apart(now, active.start) > (event.pointerType === "mouse" ? 3 : SLOP);
      if (!active.dragged) return;
    }
    if (!active?.press.move) {
      this.#stage.pan(now.x - before.x, now.y - before.y);
      return;
    }
    const square = this.#stage.squareAt(now);
    if (samePlace(square, active.square)) return;
    active.square = square;
    active.press.move(square);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    if (!this.#pointers.delete(event.pointerId) || !this.#active) return;
    const { press, dragged } = this.#active;
    this.#active = null;
    (dragged ? press.end : (press.tap ?? press.end))?.();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    // A trackpad sends a pinch as Ctrl with the wheel, and scrolls in small or slanting steps.
    if (event.ctrlKey)
      this.#stage.zoom(Math.exp(-Math.max(-30, Math.min(30, dy)) / 100), placeOf(event));
    else if (!dx && Math.abs(dy) >= 50) this.#stage.zoom(dy < 0 ? 1.2 : 1 / 1.2, placeOf(event));
    else this.#stage.pan(-dx, -dy);
  }
}

/** @param {MouseEvent} event */
const placeOf = (event) => ({ x: event.clientX, y: event.clientY });

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
