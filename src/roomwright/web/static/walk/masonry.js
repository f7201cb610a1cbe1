// Stone, brick, oak and bare rock, for the looks that are built of them.

/** @import {Triple} from "./types.js" */
/** @import {Painter} from "./looks.js" */
import { rgb } from "./colours.js";
import { cell, hash, mottle, noise, ramp, texel } from "./noise.js";

const OAK = rgb(0x80562f);
export const IRON = rgb(0x4a4a50);

/**
 * Courses of stone, each set half a stone along from the last. `wear` roughens their edges.
 * @type {(stones: Triple[], across: number, courses: number, seed?: number, wear?: number) => Painter}
 */
export const masonry =
  (stones, across, courses, seed = 0, wear = 0.025) =>
  (u, v) => {
    const course = Math.floor(v * courses);
    const along = u + (course % 2 ? 0.5 : 0) / across + (hash(course, 3) * 0.3) / across;
    const stone = Math.floor(along * across) % across;
    const rough = mottle(u, v);
    const gap = Math.min(cell(along, across) / across, cell(v, courses) / courses);
    const face = ramp(0.002, 0.008 + wear / 2, gap + (rough - 0.55) * wear);
    const pick = hash(stone + seed, course);
    const shade = (0.4 + 0.6 * face) * (0.58 + 0.2 * pick + 0.42 * rough);
    const colour = stones[Math.floor(pick * 97) % stones.length];
    return texel(colour, shade, face * 1.4 + rough * wear * 88);
  };

/** A wall with something growing up it. @type {(wall: Painter, colour: Triple) => Painter} */
export const overgrown = (wall, colour) => (u, v) => {
  const stone = wall(u, v);
  const damp = mottle(v, u) * ramp(0, 0.25, cell(u, 1)) + 0.2 - v * 0.5 - stone.height * 0.04;
  return damp > 0.42 ? { ...stone, colour, gloss: 0.3 } : stone;
};

/** @type {(wall: Painter) => Painter} */
export const cracked = (wall) => (u, v) => {
  const stone = wall(u, v);
  const path = 0.25 + 0.4 * noise(0, v, 1, 6) + 0.08 * noise(0, v, 1, 31);
  const crack = ramp(0.012, 0, Math.abs(u - path)) * ramp(0.05, 0.3, cell(v, 1));
  return { ...stone, shade: stone.shade * (1 - 0.7 * crack), height: stone.height - crack * 1.5 };
};

/** Upright planks. @type {(count: number, colour?: Triple) => Painter} */
export const planks =
  (count, colour = OAK) =>
  (u, v) => {
    const [plank, grain] = [ramp(0, 0.08, cell(u, count)), noise(u, v, 90, 4)];
    const own = hash(Math.floor(u * count), 0);
    return texel(
      colour,
      (0.3 + 0.7 * plank) * (0.62 + 0.35 * grain + 0.2 * own),
      plank + grain * 0.5,
      0.2,
    );
  };

const doorPlanks = planks(7);

/** @type {Painter} */
export function oakDoor(u, v) {
  const band = Math.min(Math.abs(v - 0.17), Math.abs(v - 0.66));
  if (band < 0.028) {
    const stud = ramp(0.02, 0.008, Math.hypot((0.5 - cell(u, 7)) / 7, band));
    return texel(IRON, 0.8 + 0.4 * mottle(u, v) + 0.4 * stud, 2 + stud * 1.5, 0.6);
  }
  if (Math.abs(Math.hypot(u - 0.74, (v - 0.4) * 1.25) - 0.045) < 0.009) return texel(IRON, 1, 3, 1);
  return doorPlanks(u, v);
}

/** One unbroken stone. @type {(colour: Triple) => Painter} */
export const dressed = (colour) => (u, v) =>
  texel(colour, 0.75 + 0.45 * mottle(u, v), mottle(u, v) * 2.5);

const ROCK = rgb(0x8c8478);
const EARTH = rgb(0x7c6e5a);

/** @type {Painter} */
export function rock(u, v) {
  const [rough, strata] = [mottle(u, v), noise(u, v, 3, 7) + 0.3 * noise(u, v, 11, 13)];
  const seam = ramp(0.035, 0, Math.abs(strata - 0.65)) * noise(v, u, 4);
  return texel(
    ROCK,
    (0.5 + 0.45 * rough + 0.2 * strata) * (1 - 0.5 * seam),
    rough * 6 + strata * 7 - seam * 2,
    0.2,
  );
}

/** @type {Painter} */
export function earth(u, v) {
  const pebble = ramp(0.78, 0.88, noise(u, v, 23));
  return texel(
    pebble > 0.4 ? ROCK : EARTH,
    0.6 + 0.5 * mottle(u, v),
    mottle(u, v) * 4 + pebble * 1.5,
  );
}
