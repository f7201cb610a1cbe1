// Painted steel, deck plates and warning stripes.

/** @import {Look, Painter} from "./looks.js" */
import { rgb } from "./colours.js";
import { cell, hash, inside, mottle, noise, ramp, texel } from "./noise.js";

const PAINT = rgb(0xa9b4b6);
const LOWER = rgb(0x4f7078);
const STEEL = rgb(0x757e86);
const DARK = rgb(0x30363c);
const YELLOW = rgb(0xdcae30);
const LAMP = rgb(0xa8f0f0);
const RUST = rgb(0xa8623a);

/** @type {(u: number, v: number) => number} */
const wear = (u, v) => 0.72 + 0.26 * mottle(u, v) + 0.1 * noise(u, v, 37, 2);

/** @type {Painter} */
function upper(u, v) {
  const [across, down] = [cell(u, 2) / 2, cell(v, 1)];
  const seam = ramp(0.002, 0.012, Math.min(across, down));
  const rivet = ramp(0.013, 0.006, Math.hypot(across - 0.04, cell(v + 0.1, 5) / 4));
  return texel(PAINT, wear(u, v) * (0.45 + 0.55 * seam) * (1 - 0.2 * rivet), seam + rivet, 0.3);
}

/** @type {Painter} */
function wall(u, v) {
  if (v < 0.07) return texel(DARK, wear(u, v) * 1.2, 1 + ramp(0.07, 0.06, v), 0.3);
  if (v > 0.85 && v < 0.95) {
    const round = Math.sin(cell(v - 0.85, 20) * Math.PI);
    if (Math.abs(u - 0.25) < 0.015) return texel(DARK, 1.2, 3);
    return texel(v < 0.9 ? RUST : STEEL, wear(u, v) * (0.3 + 0.7 * round), round * 2.5, 0.7);
  }
  const panel = upper(u, v);
  if (v < 0.33) panel.colour = LOWER;
  else if (v < 0.355) panel.colour = YELLOW;
  return panel;
}

/** @type {Painter} */
function vent(u, v) {
  const depth = inside(u, v, 0.24, 0.48, 0.76, 0.74);
  if (depth < 0) return wall(u, v);
  if (depth < 0.02) return texel(STEEL, wear(u, v), 2, 0.5);
  const slat = (v * 30) % 1;
  return texel(STEEL, wear(u, v) * (0.15 + 0.75 * slat), slat, 0.4);
}

/** @type {Painter} */
function strip(u, v) {
  const depth = inside(u, v, 0.2, 0.69, 0.8, 0.76);
  if (depth > 0.018) return texel(LAMP, 1, 2, 0, 0.9);
  if (depth > 0) return texel(DARK, 1.2, 2, 0.4);
  return { ...wall(u, v), glow: 0.1 * ramp(-0.18, 0, depth) ** 2 };
}

/** @type {Painter} */
function screen(u, v) {
  const depth = inside(u, v, 0.56, 0.44, 0.92, 0.68);
  if (depth < 0) return wall(u, v);
  if (depth < 0.025) return texel(DARK, 1.2, 2.5, 0.4);
  const row = Math.floor(v * 44);
  const isInk = depth > 0.04 && cell(v, 44) > 0.25 && hash(Math.floor(u * 45), row) > 0.3;
  const isLit = isInk && u < 0.7 + 0.2 * hash(row, 1);
  return texel(rgb(0x62f0a0), isLit ? 1 : 0.2, 1, 0.8, 0.7);
}

/** @type {Painter} */
function floor(u, v) {
  const seam = ramp(0.002, 0.014, Math.min(cell(u, 1), cell(v, 1)));
  const isRim = Math.min(cell(u, 1), cell(v, 1)) < 0.06;
  const slant = (Math.floor(u * 16) + Math.floor(v * 16)) % 2 ? 1 : -1;
  const [a, b] = [((u * 16) % 1) - 0.5, (((v * 16) % 1) - 0.5) * slant];
  const stud = isRim ? 0 : ramp(0.62, 0.35, Math.hypot((a + b) * 0.75, (a - b) * 2.6));
  const shade = wear(u, v) * (0.35 + 0.6 * seam) * (1 + 0.14 * stud);
  return texel(STEEL, shade, seam + stud * 0.45, 0.45);
}

/** @type {Painter} */
function ceiling(u, v) {
  const beam = ramp(0.06, 0.045, Math.min(cell(u, 1), cell(v, 1)));
  const hole = ramp(0.25, 0.15, Math.hypot(cell(u, 20), cell(v, 20))) * (1 - beam);
  return texel(STEEL, wear(u, v) * (0.9 - 0.35 * beam - 0.3 * hole), beam * 2, 0.2);
}

/** @type {Painter} */
function hazard(u, v) {
  return texel(((u + v * 1.25) * 6) % 1 < 0.5 ? YELLOW : DARK, wear(u, v), mottle(u, v) * 0.3, 0.3);
}

/** @type {Painter} */
function step(u, v) {
  const isNosing = (v * 10) % 1 > 0.62;
  return isNosing ? hazard(u, v) : texel(STEEL, wear(u, v) * 0.6, 0, 0.4);
}

/** @type {Painter} */
function door(u, v) {
  if (v < 0.12) return hazard(u, v);
  const pane = inside(u, v, 0.3, 0.62, 0.7, 0.72);
  if (pane > 0.012) return texel(LAMP, 0.3, 0, 1, 0.3);
  if (pane > -0.008) return texel(DARK, 1, 2);
  const rib = ramp(0, 0.015, inside(u, v, 0.18, 0.17, 0.82, 0.34)) * ramp(0.1, 0.25, cell(v, 18));
  const edge = ramp(0.002, 0.012, Math.abs(inside(u, v, 0.14, 0.14, 0.86, 0.78)));
  return texel(STEEL, wear(u, v) * (0.7 + 0.5 * edge - 0.15 * rib), edge + rib, 0.6);
}

/** @type {Look} */
export const facility = {
  isOld: false,
  painters: {
    wall: [wall, vent, strip, screen],
    upper,
    floor: [floor, floor],
    ceiling,
    step,
    door,
  },
  ambient: [0.085, 0.11, 0.13],
  lantern: [1.25, 1.25, 1.2],
  lamp: 0xcfeaff,
  fog: [0.004, 0.008, 0.011],
  water: 0x1c6670,
  flicker: 0,
};
