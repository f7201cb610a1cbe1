// Small tools for painting textures that tile.

/** @import {Triple} from "./types.js" */

/**
 * A steady number from 0 to 1 for a pair of whole numbers.
 * @param {number} a
 * @param {number} b
 */
export function hash(a, b) {
  let bits = Math.imul(a + 101, 0x27d4eb2d) ^ Math.imul(b + 37, 0x165667b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

/**
 * Smooth noise from 0 to 1 that repeats when `u` or `v` passes 1.
 * @param {number} u
 * @param {number} v
 * @param {number} across how many blotches fit side by side
 * @param {number} [down]
 */
export function noise(u, v, across, down = across) {
  const x = Math.floor(u * across);
  const y = Math.floor(v * down);
  const s = ramp(0, 1, u * across - x);
  const t = ramp(0, 1, v * down - y);
  const right = (x + 1) % across;
  const below = (y + 1) % down;
  const upper = hash(x % across, y % down) * (1 - s) + hash(right, y % down) * s;
  const lower = hash(x % across, below) * (1 - s) + hash(right, below) * s;
  return upper * (1 - t) + lower * t;
}

/** @type {(u: number, v: number) => number} */
export const mottle = (u, v) =>
  0.45 * noise(u, v, 5) + 0.3 * noise(u, v, 17) + 0.25 * noise(u, v, 61);

/**
 * 0 at `from`, 1 at `to`, and smooth between.
 * @type {(from: number, to: number, value: number) => number}
 */
export const ramp = (from, to, value) => {
  const t = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return t * t * (3 - 2 * t);
};

/**
 * How far a point lies inside a rectangle; negative outside.
 * @type {(u: number, v: number, left: number, low: number, right: number, high: number) => number}
 */
export const inside = (u, v, left, low, right, high) =>
  Math.min(u - left, right - u, v - low, high - v);

/**
 * Where a point lies among `count` equal cells: 0 on their borders and 0.5 in their middles.
 * @type {(value: number, count: number) => number}
 */
export const cell = (value, count) => 0.5 - Math.abs(((value * count) % 1) - 0.5);

/** @typedef {{colour: Triple, shade: number, height: number, gloss: number, glow: number}} Texel */

/**
 * @type {(colour: Triple, shade: number, height: number, gloss?: number, glow?: number) => Texel}
 */
export const texel = (colour, shade, height, gloss = 0.1, glow = 0) => ({
  colour,
  shade,
  height,
  gloss,
  glow,
});
