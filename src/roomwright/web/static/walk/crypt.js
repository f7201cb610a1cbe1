// Old masonry, flagstones and oak. In every painter `v` runs up from the floor.

/** @import {Look, Painter} from "./looks.js" */
import { rgb } from "./colours.js";
import { cell, hash, inside, mottle, noise, ramp, texel } from "./noise.js";

const STONES = [0x9a9184, 0x8c877e, 0xa09582, 0x85837f, 0x948878].map(rgb);
const MOSS = rgb(0x66784a);
const BONE = rgb(0xd8ccb0);
const OAK = rgb(0x80562f);
const IRON = rgb(0x4a4a50);

/**
 * Courses of stone, each set half a stone along from the last.
 * @type {(across: number, courses: number, seed: number) => Painter}
 */
const masonry = (across, courses, seed) => (u, v) => {
  const course = Math.floor(v * courses);
  const along = u + (course % 2 ? 0.5 : 0) / across + (hash(course, 3) * 0.3) / across;
  const stone = Math.floor(along * across) % across;
  const rough = mottle(u, v);
  const gap = Math.min(cell(along, across) / across, cell(v, courses) / courses);
  const face = ramp(0.002, 0.02, gap + (rough - 0.55) * 0.025);
  const pick = hash(stone + seed, course);
  const shade = (0.4 + 0.6 * face) * (0.58 + 0.2 * pick + 0.42 * rough);
  return texel(STONES[Math.floor(pick * 97) % STONES.length], shade, face * 1.4 + rough * 2.2);
};

const wall = masonry(2, 5, 0);

/** @type {Painter} */
function mossy(u, v) {
  const stone = wall(u, v);
  const damp = mottle(v, u) * ramp(0, 0.25, cell(u, 1)) + 0.2 - v * 0.5 - stone.height * 0.04;
  return damp > 0.42 ? { ...stone, colour: MOSS, gloss: 0.3 } : stone;
}

/** @type {Painter} */
function cracked(u, v) {
  const stone = wall(u, v);
  const path = 0.25 + 0.4 * noise(0, v, 1, 6) + 0.08 * noise(0, v, 1, 31);
  const crack = ramp(0.012, 0, Math.abs(u - path)) * ramp(0.05, 0.3, cell(v, 1));
  return { ...stone, shade: stone.shade * (1 - 0.7 * crack), height: stone.height - crack * 1.5 };
}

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

/** @type {Painter} */
function door(u, v) {
  const band = Math.min(Math.abs(v - 0.17), Math.abs(v - 0.66));
  if (band < 0.028) {
    const stud = ramp(0.02, 0.008, Math.hypot((0.5 - cell(u, 7)) / 7, band));
    return texel(IRON, 0.8 + 0.4 * mottle(u, v) + 0.4 * stud, 2 + stud * 1.5, 0.6);
  }
  if (Math.abs(Math.hypot(u - 0.74, (v - 0.4) * 1.25) - 0.045) < 0.009) return texel(IRON, 1, 3, 1);
  const plank = ramp(0, 0.08, cell(u, 7));
  const grain = noise(u, v, 90, 4);
  const shade = (0.3 + 0.7 * plank) * (0.62 + 0.35 * grain + 0.2 * hash(Math.floor(u * 7), 0));
  return texel(OAK, shade, plank + grain * 0.5, 0.2);
}

/** @type {Look} */
export const crypt = {
  name: "crypt",
  painters: {
    wall: [wall, mossy, cracked, niche],
    upper: wall,
    floor: [masonry(2, 2, 7), masonry(2, 2, 19)],
    ceiling: masonry(3, 6, 11),
    step: (u, v) => texel(STONES[2], 0.75 + 0.45 * mottle(u, v), mottle(u, v) * 2.5),
    door,
  },
  ambient: [0.075, 0.1, 0.16],
  lantern: [1.75, 1.32, 0.88],
  lamp: 0xffb060,
  fog: [0.004, 0.004, 0.007],
  water: 0x2a5c6c,
  flicker: 0.07,
};
