// Squared sandstone, hangings and beams.

/** @import {Look, Painter} from "./looks.js" */
import { rgb } from "./colours.js";
import { cracked, dressed, IRON, masonry, oakDoor, planks } from "./masonry.js";
import { cell, inside, mottle, ramp, texel } from "./noise.js";

const STONES = [0xb8a888, 0xb0a284, 0xbcae92, 0xa89c84].map(rgb);
const FLAGS = [0x8c8880, 0x98928a, 0x86827c].map(rgb);
const CLOTH = rgb(0x8c2c30);
const THREAD = rgb(0xd8b050);

const wall = masonry(STONES, 2, 4, 0, 0.008);
const [boards, beam] = [planks(6), planks(1, rgb(0x54381e))];

/** @type {Painter} */
function hanging(u, v) {
  const x = Math.abs(u - 0.5);
  if (inside(x, v, -1, 0.86, 0.25, 0.885) > 0) return texel(IRON, 1, 3, 0.6);
  const depth = inside(x, v, -1, 0.28 + x * 0.5, 0.19, 0.86);
  if (depth < 0) return wall(u, v);
  const fold = Math.sin(u * 70);
  const isGold = depth < 0.018 || Math.abs(x + Math.abs(v - 0.62) * 0.8 - 0.09) < 0.018;
  return texel(isGold ? THREAD : CLOTH, 0.85 + 0.12 * fold + 0.1 * mottle(u, v), 3 + fold, 0);
}

/** @type {Painter} */
function loophole(u, v) {
  const x = Math.abs(u - 0.5);
  const depth = Math.max(inside(x, v, -1, 0.36, 0.018, 0.76), inside(x, v, -1, 0.59, 0.08, 0.62));
  if (depth < -0.05) return wall(u, v);
  return texel(STONES[2], depth > 0 ? 0.08 : 0.6 + 0.3 * mottle(u, v), 3 * ramp(0, -0.05, depth));
}

/** @type {Look} */
export const stronghold = {
  isOld: true,
  painters: {
    wall: [wall, cracked(wall), loophole, hanging],
    upper: wall,
    floor: [masonry(FLAGS, 2, 2, 7, 0.01), masonry(FLAGS, 2, 2, 19, 0.01)],
    ceiling: (u, v) => (cell(v, 1) > 0.39 ? beam(v, u) : boards(u, v)),
    step: dressed(STONES[0]),
    door: oakDoor,
  },
  ambient: [0.13, 0.12, 0.11],
  lantern: [1.6, 1.35, 1],
  lamp: 0xffc078,
  fog: [0.008, 0.006, 0.005],
  water: 0x2a5c6c,
  flicker: 0.05,
};
