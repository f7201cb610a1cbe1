// A look is how a theme is dressed: its textures, its light and its air.

/** @import {Sheet, Thing, Triple} from "./types.js" */
/** @import {Texel} from "./noise.js" */
import { lookOf } from "../looks.js";
import { cave } from "./cave.js";
import { crypt } from "./crypt.js";
import { facility } from "./facility.js";
import { earth, planks, rock } from "./masonry.js";
import { cell, mottle, noise, ramp, texel } from "./noise.js";
import { sewer } from "./sewer.js";
import { stronghold } from "./stronghold.js";

/** @typedef {(u: number, v: number) => Texel} Painter On a wall, `v` runs up from the floor. */

/**
 * @typedef {object} Look
 * @property {boolean} isOld stone and oak rather than steel
 * @property {{wall: Painter[], upper: Painter, floor: Painter[], ceiling: Painter, step: Painter,
 *   door: Painter}} painters four walls, the first the commonest, and two floors
 * @property {Triple} ambient
 * @property {Triple} lantern
 * @property {number} lamp
 * @property {Triple} fog
 * @property {number} water
 * @property {number} flicker
 */

export const TEXTURE_SIZE = 256;

/** Where each texture lies in the array that `paint` fills. */
export const LAYER = {
  wall: 0,
  upper: 4,
  floor: 5,
  ceiling: 7,
  step: 8,
  door: 9,
  grain: 10,
  grate: 11,
  water: 12,
  rock: 13,
  earth: 14,
  boards: 15,
};

/** @type {Triple} */
const WHITE = [1, 1, 1];

/** @type {Painter} */
const grain = (u, v) => texel(WHITE, 0.72 + 0.34 * mottle(u, v), mottle(u, v) * 1.2, 0.35);

const boards = planks(5, WHITE);

/** @type {Painter} */
const grate = (u, v) => {
  const bar = ramp(0.2, 0.12, Math.min(cell(u, 8), cell(v, 8)));
  return texel(WHITE, 0.08 + bar * (0.6 + 0.3 * mottle(u, v)), bar, 0.6 * bar);
};

/** @type {Painter} */
const water = (u, v) => {
  const swell = noise(u, v, 4) * 0.65 + noise(u, v, 9) * 0.35;
  return texel(WHITE, 0.72 + 0.28 * ramp(0.06, 0, Math.abs(swell - 0.5)), swell * 9, 1);
};

const LOOKS = new Map(Object.entries({ cave, crypt, facility, sewer, stronghold }));

/**
 * A theme of the user's own is dressed by the words in its name. Where those say nothing, as on a
 * drawing, a place that is lit by fire is built of stone.
 * @param {Sheet} sheet
 */
export function lookFor({ generator, things = [] }) {
  const named = LOOKS.get(lookOf("theme", String(generator?.theme ?? "")) ?? "");
  if (named || generator?.algorithm === "cave") return named ?? cave;
  const isFire = (/** @type {Thing} */ { type, name }) =>
    type === "light" && (lookOf("light", name) || /torch|sconce|lantern/i.test(name ?? ""));
  return things.some(isFire) ? crypt : facility;
}

/** @type {Map<Look, {layers: number, colour: Uint8ClampedArray, relief: Uint8ClampedArray}>} */
const painted = new Map();

/**
 * A look's textures, as RGBA layers: colour with glow, and slope with gloss.
 * @param {Look} look
 */
export function paint(look) {
  const known = painted.get(look);
  if (known) return known;
  const { wall, upper, floor, ceiling, step, door } = look.painters;
  const painters = [...wall, upper, ...floor, ceiling, step, door, grain, grate, water];
  painters.push(rock, earth, boards);
  const size = TEXTURE_SIZE;
  const area = size * size;
  const colour = new Uint8ClampedArray(area * 4 * painters.length);
  const relief = new Uint8ClampedArray(colour.length);
  const heights = new Float32Array(area);
  for (const [layer, painter] of painters.entries()) {
    const first = painters.indexOf(painter);
    if (first < layer) {
      for (const bytes of [colour, relief]) {
        bytes.copyWithin(layer * area * 4, first * area * 4, (first + 1) * area * 4);
      }
      continue;
    }
    for (let i = 0, at = layer * area * 4; i < area; i++, at += 4) {
      const dot = painter(((i % size) + 0.5) / size, (Math.floor(i / size) + 0.5) / size);
      for (let c = 0; c < 3; c++) colour[at + c] = dot.colour[c] * dot.shade * 255;
      colour[at + 3] = dot.glow * 255;
      relief[at + 2] = dot.gloss * 255;
      heights[i] = dot.height;
    }
    for (let i = 0, at = layer * area * 4; i < area; i++, at += 4) {
      const right = i - (i % size) + ((i + 1) % size);
      relief[at] = 128 + (heights[i] - heights[right]) * 150;
      relief[at + 1] = 128 + (heights[i] - heights[(i + size) % area]) * 150;
    }
  }
  const textures = { layers: painters.length, colour, relief };
  painted.set(look, textures);
  return textures;
}
