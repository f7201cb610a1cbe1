// Where a room's label goes.

import { isOpenAt } from "./rooms.js";

/** @import { Shape, Version } from "../types.js" */

/**
 * The corner of a label, in squares. It stands on the room's own top edge, in the middle unless a
 * way in is there, and hangs inside the room if it would otherwise lie on other floor.
 * @param {Version} version @param {Shape} shape @param {number} length @param {number} height
 */
export function labelSpot(version, shape, length, height) {
  const runs = [...(shape.mask?.[0] ?? "#".repeat(shape.width)).matchAll(/[^ ]+/g)];
  const [longest] = runs.sort((a, b) => b[0].length - a[0].length);
  const [x, width] = [shape.x + (longest?.index ?? 0), longest?.[0].length ?? shape.width];
  const starts = [x + (width - length) / 2, x - 0.2, x + width + 0.2 - length];
  const clear = starts.find((start) => {
    for (let column = Math.round(start); column < start + length - 0.5; column++) {
      if (isOpenAt(version, { x: column, y: shape.y - 1 })) return false;
    }
    return true;
  });
  return clear === undefined
    ? { x: length < width ? x : starts[0], y: shape.y }
    : { x: clear, y: shape.y - height };
}
