// The canvas: what part of the sheet is in view, and repainting no more than has changed.

import { moved } from "../sheet/squares.js";
import { h } from "../ui/dom.js";
import { changedBoxes } from "./changes.js";
import { paintSheet } from "./painter.js";
import { palette } from "./palette.js";

/** @import { Box, Layer, Point, Sheet, Version } from "../types.js" */
/** @import { Look } from "./painter.js" */

// The side of a square in CSS pixels.
const SMALLEST = 0.3;
const LARGEST = 96;
const COMFORTABLE = 30;
// A picture that takes more milliseconds than this is slid about under the fingers, and painted
// afresh only now and then.
const SLOW = 6;

export class Stage {
  /** Paints outlines and labels over the map. @type {(context: CanvasRenderingContext2D, view: Box, look: Look) => void} */
  marks = () => {};
  /** The point of the canvas, in squares, that is at the middle of the screen. */
  centre = { x: 0, y: 0 };
  scale = COMFORTABLE;
  #map = h("canvas", { "aria-hidden": true });
  #overlay = h("canvas", { role: "img", "aria-label": "The sheet" });
  element = h("div", { class: "canvas" }, this.#map, this.#overlay);
  /** @type {Version | null} */ #version = null;
  /** What the map canvas shows; null if all of it is out of date. @type {Version | null} */
  #painted = null;
  /** @type {Layer | null} */ #digits = null;
  /** A box to fit again when the screen changes, until the view is moved by hand. @type {(() => void) | null} */
  #refit = null;
  /** The view when it was last painted whole, and how long that took. */
  #whole = { centre: this.centre, scale: this.scale, cost: 0 };
  #settling = 0;
  #marksStale = true;
  #frame = 0;
  #width = 0;
  #height = 0;

  constructor() {
    new ResizeObserver(() => this.#resize()).observe(this.element);
    addEventListener("schemechange", () => this.#invalidate());
  }

  /** @param {Version} version */
  show(version) {
    if (version === this.#version) return;
    this.#version = version;
    this.#schedule();
  }

  /** @param {Layer | null} layer */
  showDigits(layer) {
    if (layer === this.#digits) return;
    this.#digits = layer;
    this.#invalidate();
  }

  remark() {
    this.#marksStale = true;
    this.#schedule();
  }

  /** The square under a point of the window. @param {Point} client */
  squareAt(client) {
    const { x, y } = this.#pointAt(client);
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  /** @param {number} dx @param {number} dy in CSS pixels */
  pan(dx, dy) {
    this.centre = moved(this.centre, -dx / this.scale, -dy / this.scale);
    this.hold();
    this.#painted = null;
    const { centre, scale, cost } = this.#whole;
    if (cost <= SLOW) return this.#invalidate();
    const [x, y] = [centre.x - this.centre.x, centre.y - this.centre.y].map(
      (by) => by * this.scale,
    );
    this.#slide(`translate(${x}px, ${y}px) scale(${this.scale / scale})`);
    this.#settling ||= setTimeout(() => this.#invalidate(), Math.max(150, 5 * cost));
  }

  /** @param {number} factor @param {Point} [client] the point that stays still */
  zoom(factor, client) {
    const fixed = client ? this.#pointAt(client) : this.centre;
    const scale = Math.min(LARGEST, Math.max(SMALLEST, this.scale * factor));
    const shrink = this.scale / scale;
    const { x, y } = this.centre;
    this.centre = moved(fixed, (x - fixed.x) * shrink, (y - fixed.y) * shrink);
    this.scale = scale;
    this.pan(0, 0);
  }

  /** From now on the view stays as it is when the screen changes. */
  hold() {
    this.#refit = null;
  }

  /** @param {Box | null} box @param {() => number} covered how much of the top is hidden, in CSS pixels */
  fit(box, covered) {
    this.#refit = () => {
      const top = covered();
      const [wide, high] = [this.#width - 24, this.#height - top - 64];
      const fitting = box ? Math.min(wide / box.width, high / box.height) : COMFORTABLE;
      this.scale = Math.max(SMALLEST, Math.min(fitting, COMFORTABLE * 1.3));
      const middle = box ? moved(box, box.width / 2, box.height / 2) : { x: 0, y: 0 };
      this.centre = { x: middle.x, y: middle.y - (top - 48) / 2 / this.scale };
      this.#invalidate();
    };
    this.#refit();
  }

  /** Fit the same box again, unless the view has been moved since. */
  refit() {
    this.#refit?.();
  }

  /** @param {Point} square */
  goTo(square) {
    this.centre = { x: square.x + 0.5, y: square.y + 0.5 };
    this.zoom(Math.max(1, 20 / this.scale));
  }

  /** @param {Point} client */
  #pointAt({ x, y }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const [dx, dy] = [x - left - width / 2, y - top - height / 2];
    return moved(this.centre, dx / this.scale, dy / this.scale);
  }

  #resize() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!width || !height) return;
    [this.#width, this.#height] = [width, height];
    for (const canvas of [this.#map, this.#overlay]) {
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
    }
    this.#refit?.();
    this.#invalidate();
    // A resized canvas is blank, and the next frame would be one too late.
    this.#paint();
  }

  /** @param {string} transform */
  #slide(transform) {
    this.#map.style.transform = this.#overlay.style.transform = transform;
  }

  #invalidate() {
    this.#painted = null;
    this.remark();
  }

  #schedule() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  #paint() {
    const [version, painted] = [this.#version, this.#painted];
    const map = this.#map.getContext("2d", { alpha: false });
    const overlay = this.#overlay.getContext("2d");
    if (!version || !map || !overlay || !this.#width) return;
    const began = performance.now();
    if (!painted) {
      clearTimeout(this.#settling);
      this.#settling = 0;
      this.#marksStale = true;
      this.#slide("");
    }
    const { width, height } = this.#map;
    const ratio = width / this.#width;
    const size = this.scale * ratio;
    const look = { size, ratio, digits: this.#digits, dots: true };
    const [dx, dy] = [width / 2 - this.centre.x * size, height / 2 - this.centre.y * size];
    const view = {
      x: Math.floor(-dx / size),
      y: Math.floor(-dy / size),
      width: Math.ceil(width / size) + 1,
      height: Math.ceil(height / size) + 1,
    };
    const onSheet = moved(view, -version.left, -version.top);
    const inPlace = painted?.left === version.left && painted.top === version.top;
    const changed = (inPlace && changedBoxes(painted.sheet, version.sheet)) || [onSheet];
    const [x, y] = [dx + version.left * size, dy + version.top * size];
    map.setTransform(1, 0, 0, 1, Math.round(x), Math.round(y));
    for (const box of changed) {
      const stale = overlap(box, onSheet);
      if (stale) repaint(map, version.sheet, stale, look);
    }
    this.#painted = version;
    if (!painted) {
      this.#whole = { centre: this.centre, scale: this.scale, cost: performance.now() - began };
    }
    if (!this.#marksStale) return;
    this.#marksStale = false;
    overlay.resetTransform();
    overlay.clearRect(0, 0, width, height);
    overlay.translate(Math.round(dx), Math.round(dy));
    this.marks(overlay, view, look);
  }
}

/** @param {CanvasRenderingContext2D} context @param {Sheet} sheet @param {Box} box @param {Look} look */
function repaint(context, sheet, box, look) {
  const { x, y, width, height } = widened(box, 1);
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((edge) =>
    Math.round(edge * look.size),
  );
  context.save();
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  context.fillStyle = palette().rock;
  context.fill();
  paintSheet(context, sheet, widened(box, 2), look);
  context.restore();
}

/** @param {Box} box @param {number} by */
const widened = ({ x, y, width, height }, by) => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** @param {Box} changed @param {Box} view @returns {Box | null} */
function overlap(changed, view) {
  const near = widened(view, 1);
  const [x, y] = [Math.max(changed.x, near.x), Math.max(changed.y, near.y)];
  const width = Math.min(changed.x + changed.width, near.x + near.width) - x;
  const height = Math.min(changed.y + changed.height, near.y + near.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : null;
}
