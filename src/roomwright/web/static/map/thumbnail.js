// Small pictures of sheets and rooms.

import { drawnBox, firstVersion } from "../sheet/squares.js";
import { h } from "../ui/dom.js";
import { paintSheet } from "./painter.js";

/** @import { Box, Sheet } from "../types.js" */

/**
 * @param {Sheet} sheet @param {number} width @param {number} height in CSS pixels
 * @param {Box | null} [shown] the squares that fill its width; otherwise all, with a margin
 */
export function thumbnail(sheet, width, height, shown) {
  const ratio = Math.max(2, devicePixelRatio);
  const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
  const canvas = h("canvas", { ...size, class: "thumbnail", "aria-hidden": true });
  const [context, box] = [canvas.getContext("2d"), shown ?? drawnBox(firstVersion(sheet))];
  if (!context || !box) return canvas;
  const fitting = Math.min(size.width / (box.width + 0.6), size.height / (box.height + 0.6));
  const side = shown ? size.width / box.width : Math.min(fitting, 28 * ratio);
  context.translate(
    Math.round(size.width / 2 - (box.x + box.width / 2) * side),
    Math.round(size.height / 2 - (box.y + box.height / 2) * side),
  );
  paintSheet(context, sheet, box, { size: side, ratio });
  return canvas;
}
