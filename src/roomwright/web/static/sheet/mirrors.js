// Drawing in a mirror: each stroke is repeated across an upright line, a level one, or both.

import { boxRound } from "./squares.js";

/** @import { Box, Point } from "../types.js" */

/**
 * Where the lines are, in squares from the canvas's origin: a whole number runs between squares,
 * and a half through their middles.
 * @typedef {{x: number | null, y: number | null}} Mirror
 */

/** @type {Record<string, string>} */
const ACROSS_X = { east: "west", west: "east" };
/** @type {Record<string, string>} */
const ACROSS_Y = { north: "south", south: "north" };

/**
 * A point or a thing, then each of its reflections that lies on another square.
 * @template {Point & {facing?: string}} T @param {Mirror | null} mirror @param {T} part
 */
export function images(mirror, part) {
  let all = [part];
  for (const [axis, turns] of /** @type {const} */ ([
    ["x", ACROSS_X],
    ["y", ACROSS_Y],
  ])) {
    const line = mirror?.[axis];
    if (line == null || 2 * line - 1 === 2 * part[axis]) continue;
    all = all.flatMap((seen) => {
      const facing = seen.facing && (turns[seen.facing] ?? seen.facing);
      return [seen, { ...seen, [axis]: 2 * line - 1 - seen[axis], ...(facing ? { facing } : {}) }];
    });
  }
  return all;
}

/** @param {Mirror | null} mirror @param {Box} box */
export function boxImages(mirror, { x, y, width, height }) {
  /** @param {number | null | undefined} line @param {number} start @param {number} length */
  const starts = (line, start, length) =>
    line == null ? [start] : [start, 2 * line - start - length];
  return starts(mirror?.x, x, width).flatMap((west) =>
    starts(mirror?.y, y, height).map((north) => ({ x: west, y: north, width, height })),
  );
}

/** The point that lines through the middle of some squares cross at. @param {Point[]} squares */
export function middleOf(squares) {
  const { x, y, width, height } = boxRound(squares);
  return { x: x + width / 2, y: y + height / 2 };
}
