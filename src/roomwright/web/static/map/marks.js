// What is drawn over the map: outlines, labels, the selection, squares out of reach.

import { labelSpot } from "../sheet/labels.js";
import { holds, SIDES, squaresOf } from "../sheet/squares.js";
import { FONT, palette } from "./palette.js";
import { paintIcon } from "./things.js";

/** @import { Box, Point, Shape, Version } from "../types.js" */
/** @import { Mirror } from "../sheet/mirrors.js" */
/** @import { Look } from "./painter.js" */

export class Marker {
  /** Labels already placed, in device pixels. @type {Box[]} */
  #labels = [];

  /** @param {CanvasRenderingContext2D} context @param {Box} view @param {Look} look @param {Version} version */
  constructor(context, view, { size, ratio }, version) {
    this.version = version;
    this.context = context;
    this.view = view;
    this.size = size;
    this.ratio = ratio;
    this.colours = palette();
  }

  /** @param {Shape} shape @param {string} colour @param {{dashed?: boolean, wash?: number}} [style] */
  outline(shape, colour, { dashed = false, wash = 0 } = {}) {
    if (!meet(shape, this.view)) return;
    const { context, size, ratio } = this;
    // From afar there may be hundreds in view, and bare lines on whole pixels cost far less.
    if (size < 4 * ratio && !wash) return this.#frame(shape, colour);
    const [edge, area] = [new Path2D(), new Path2D()];
    if (shape.mask) {
      for (const { x, y } of squaresOf(shape)) {
        area.rect(x * size, y * size, size, size);
        for (const [dx, dy] of SIDES) {
          if (holds(shape, { x: x + dx, y: y + dy })) continue;
          const [fromX, fromY] = [x + Number(dx > 0), y + Number(dy > 0)];
          edge.moveTo(fromX * size, fromY * size);
          edge.lineTo((fromX + Math.abs(dy)) * size, (fromY + Math.abs(dx)) * size);
        }
      }
    } else {
      for (const path of [edge, area]) {
        path.rect(shape.x * size, shape.y * size, shape.width * size, shape.height * size);
      }
    }
    context.save();
    context.fillStyle = context.strokeStyle = colour;
    context.lineWidth = Math.max(ratio, Math.min(size * 0.14, 4.5 * ratio));
    context.lineCap = dashed ? "butt" : "square";
    if (dashed) context.setLineDash([Math.max(size, 8) / 4]);
    context.stroke(edge);
    context.globalAlpha = wash;
    if (wash) context.fill(area);
    context.restore();
  }

  /**
   * A tab on a shape's top edge. It is left out if it would hide another or dwarf its shape.
   * @param {Shape} shape @param {string} text @param {string} colour @param {string} [icon]
   */
  label(shape, text, colour, icon) {
    if (!meet(shape, this.view) || shape.width * this.size < 20 * this.ratio) return;
    const { context, size } = this;
    const unit = this.ratio * (size / this.ratio < 12 ? 0.8 : 1);
    context.font = `700 ${10.5 * unit}px ${FONT}`;
    const words = text.length > 24 ? `${text.slice(0, 23)}…` : text;
    const indent = (icon ? 18 : 6) * unit;
    const [width, height] = [context.measureText(words).width + indent + 6 * unit, 17 * unit];
    const spot = labelSpot(this.version, shape, width / size, height / size);
    const x = spot.x * size;
    const box = { x, y: spot.y * size + (spot.y < shape.y ? 2 : -2) * unit, width, height };
    if (width > shape.width * size * 2.4 || this.#labels.some((other) => meet(other, box))) return;
    this.#labels.push(box);
    context.fillStyle = colour;
    context.beginPath();
    context.roundRect(x, box.y, width, height, 5 * unit);
    context.fill();
    context.fillStyle = this.colours.onColour;
    context.textBaseline = "middle";
    context.fillText(words, x + indent, box.y + height * 0.54);
    if (!icon) return;
    context.save();
    context.translate(x + 10 * unit, box.y + height / 2);
    paintIcon(context, icon, 12 * unit, this.colours.onColour);
    context.restore();
  }

  /** @param {Box} box @param {string} colour */
  #frame(box, colour) {
    const [x, y, width, height] = [box.x, box.y, box.width, box.height].map((length) =>
      Math.round(length * this.size),
    );
    const { context } = this;
    const thick = Math.ceil(this.ratio / 2);
    context.fillStyle = colour;
    context.fillRect(x, y, width, thick);
    context.fillRect(x, y + height - thick, width, thick);
    context.fillRect(x, y, thick, height);
    context.fillRect(x + width - thick, y, thick, height);
  }

  /** A box's width and height, written under it. @param {Box} box @param {string} colour */
  gauge(box, colour) {
    const below = { ...box, y: box.y + box.height + (18 * this.ratio) / this.size };
    this.label({ ...below, mask: null }, `${box.width} × ${box.height}`, colour);
  }

  /** A mirror's lines, right across the view. @param {Mirror} mirror */
  axes({ x, y }) {
    const { context, size, view, ratio } = this;
    context.save();
    context.strokeStyle = this.colours.pinnedInk;
    context.lineWidth = 1.5 * ratio;
    context.setLineDash([10 * ratio, 4 * ratio, 2 * ratio, 4 * ratio]);
    context.beginPath();
    if (x !== null) {
      context.moveTo(x * size, view.y * size);
      context.lineTo(x * size, (view.y + view.height) * size);
    }
    if (y !== null) {
      context.moveTo(view.x * size, y * size);
      context.lineTo((view.x + view.width) * size, y * size);
    }
    context.stroke();
    context.restore();
  }

  /** @param {Point[]} squares */
  hatch(squares) {
    const { context, size } = this;
    context.save();
    context.fillStyle = context.strokeStyle = this.colours.warning;
    context.globalAlpha = 0.35;
    context.lineWidth = this.ratio;
    const coarse = size < 6 * this.ratio;
    context.beginPath();
    for (const square of squares) {
      if (!holds(this.view, square)) continue;
      const [left, top] = [square.x * size, square.y * size];
      if (coarse) {
        context.fillRect(left, top, size, size);
      } else {
        context.moveTo(left, top + size);
        context.lineTo(left + size, top);
      }
    }
    context.stroke();
    context.restore();
  }
}

/** @param {Box} a @param {Box} b */
const meet = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
