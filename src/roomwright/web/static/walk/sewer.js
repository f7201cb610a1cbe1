// Wet brick, with a tide mark and outfalls.

/** @import {Look, Painter} from "./looks.js" */
import { rgb } from "./colours.js";
import { cracked, dressed, IRON, masonry, oakDoor, overgrown } from "./masonry.js";
import { cell, mottle, noise, texel } from "./noise.js";

const BRICKS = [0x96624c, 0x8a5c4a, 0xa06e54, 0x7c5a4c, 0x84705c].map(rgb);
const SETTS = [0x74786c, 0x808274, 0x6a7066].map(rgb);
const SLIME = rgb(0x5c7040);

const bricks = masonry(BRICKS, 5, 14, 0, 0.008);

/** @type {Painter} */
function wall(u, v) {
  const brick = bricks(u, v);
  const isSoaked = v < 0.17 + 0.07 * noise(u, 0, 9, 1);
  return isSoaked ? { ...brick, colour: SLIME, shade: brick.shade * 0.85, gloss: 0.9 } : brick;
}

/** @type {Painter} */
function outfall(u, v) {
  const [x, y] = [Math.abs(u - 0.5), (v - 0.42) * 1.25];
  const out = Math.hypot(x, y);
  if (out < 0.14) return texel(IRON, cell(u, 16) < 0.16 ? 0.9 : 0.1, 0, 0.5);
  if (out < 0.19) return texel(IRON, 0.9 + 0.5 * mottle(u, v), 4, 0.6);
  const isStained = y < 0 && x < 0.04 + 0.06 * noise(u, v, 30, 3);
  return isStained ? { ...wall(u, v), colour: SLIME, gloss: 1 } : wall(u, v);
}

/** @type {(seed: number) => Painter} */
function setts(seed) {
  const dry = masonry(SETTS, 4, 6, seed, 0.018);
  return (u, v) => ({ ...dry(u, v), gloss: 0.8 });
}

/** @type {Look} */
export const sewer = {
  isOld: true,
  painters: {
    wall: [wall, overgrown(wall, SLIME), cracked(wall), outfall],
    upper: bricks,
    floor: [setts(7), setts(19)],
    ceiling: bricks,
    step: dressed(SETTS[1]),
    door: oakDoor,
  },
  ambient: [0.08, 0.125, 0.095],
  lantern: [1.5, 1.45, 0.95],
  lamp: 0xf0d880,
  fog: [0.006, 0.011, 0.005],
  water: 0x4c5c2c,
  flicker: 0.04,
};
