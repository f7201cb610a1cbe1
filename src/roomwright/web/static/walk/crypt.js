// Old masonry, flagstones and oak.

/** @import {Look, Painter} from "./looks.js" */
import { rgb } from "./colours.js";
import { cracked, dressed, masonry, oakDoor, overgrown } from "./masonry.js";
import { cell, inside, mottle, ramp, texel } from "./noise.js";

const STONES = [0x9a9184, 0x8c877e, 0xa09582, 0x85837f, 0x948878].map(rgb);
const MOSS = rgb(0x66784a);
const BONE = rgb(0xd8ccb0);

const wall = masonry(STONES, 2, 5);

/** @type {Painter} */
function niche(u, v) {
  const [x, y] = [Math.abs(u - 0.5), (v - 0.4) * 1.25];
  const depth = Math.min(0.2 - Math.hypot(x, Math.max(y - 0.2, 0)), y);
  const grain = 0.7 + 0.4 * mottle(u, v);
  if (depth < -0.05) return wall(u, v);
  if (depth < 0) return texel(STONES[2], grain, 3 + ramp(0, 0.015, depth + 0.05));
  const skull = Math.max(0.08 - Math.hypot(x, y - 0.115), inside(x, y, -1, 0, 0.045, 0.08));
  const isHole = Math.hypot(x - 0.033, y - 0.095) < 0.021 || Math.hypot(x * 1.6, y - 0.06) < 0.014;
  const isGap = y < 0.035 && cell(x, 55) < 0.15;
  if (skull < 0 || isHole || isGap) return texel(STONES[3], grain * (0.14 + depth * 0.6), 0);
  return texel(BONE, grain * (0.55 + 0.4 * ramp(0, 0.04, skull)), Math.sqrt(skull) * 9);
}

/** @type {Look} */
export const crypt = {
  isOld: true,
  painters: {
    wall: [wall, overgrown(wall, MOSS), cracked(wall), niche],
    upper: wall,
    floor: [masonry(STONES, 2, 2, 7), masonry(STONES, 2, 2, 19)],
    ceiling: masonry(STONES, 3, 6, 11),
    step: dressed(STONES[2]),
    door: oakDoor,
  },
  ambient: [0.075, 0.1, 0.16],
  lantern: [1.75, 1.32, 0.88],
  lamp: 0xffb060,
  fog: [0.004, 0.004, 0.007],
  water: 0x2a5c6c,
  flicker: 0.07,
};
