// The part of a sheet near the camera, ready to draw. However large the sheet, a frame costs the
// same, and the numbers that reach the graphics card stay small.

/** @import {Mesh, Surface, Triple} from "./types.js" */
/** @import {Look} from "./looks.js" */
/** @import {Page} from "./page.js" */
/** @import {Coat} from "./shape.js" */
import { colourOf, rgb } from "./colours.js";
import { LAYER } from "./looks.js";
import { Shape } from "./shape.js";
import { inSight } from "./sight.js";

export const SPAN = 56;
/** How far one can see, in squares. */
export const REACH = 18;
export const LIGHTS_A_SQUARE = 2;

/** @typedef {{x: number, z: number, colour: number, radius: number}} Light */

/** @type {[RegExp, Coat][]} */
const OWN_TILES = [
  [/lava|magma|fire|ember/i, { colour: 0xff6420, layer: LAYER.water, glow: 0.8 }],
  [/acid|slime|sludge|toxic/i, { colour: 0x70c030, layer: LAYER.water, glow: 0.2 }],
  [/water|pool|sea/i, { colour: 0x20508c, layer: LAYER.water }],
  [/grat|grill|bars|mesh|drain|fence/i, { colour: 0x9aa2aa, layer: LAYER.grate }],
  [/glass|ice|crystal|window/i, { colour: 0x9cd0e4, glow: 0.1 }],
  [/grass|moss|tree|plant|bush|hedge/i, { colour: 0x4c7c3c }],
  [/wood|plank|bridge|dirt|mud|sand|earth/i, { colour: 0x94703f }],
  [/carpet|rug|blood/i, { colour: 0x8c2c2c }],
  [/metal|steel|iron/i, { colour: 0x7c8894 }],
];

/**
 * @param {Surface} surface
 * @param {Page} page
 * @param {Look} look
 * @returns {Coat}
 */
function coatOf({ kind, tile }, page, look) {
  if (kind === "water") return { colour: look.water, layer: LAYER.water, glow: 0.04 };
  if (kind === "pit") return { colour: 0 };
  const layer = LAYER[/** @type {"floor" | "step" | "wall" | "ceiling"} */ (kind)];
  if (tile === null) return { colour: 0xffffff, layer };
  const name = page.legend.get(tile)?.name ?? tile;
  const known = OWN_TILES.find(([words]) => words.test(name));
  return known?.[1] ?? { colour: colourOf(name) | 0x909090, layer };
}

export class Vicinity {
  shape = new Shape();
  /** For each square, the height that its walls are papered up from. */
  bases = new Float32Array(SPAN * SPAN);

  /**
   * @param {Page} page
   * @param {Mesh} mesh
   * @param {Look} look
   * @param {number} x the square in its middle
   * @param {number} y
   */
  constructor(page, mesh, look, x, y) {
    this.page = page;
    this.left = Math.floor(x) - SPAN / 2;
    this.top = Math.floor(y) - SPAN / 2;
    for (const surface of mesh.surfaces) {
      for (const [side, faces] of Object.entries(surface.faces)) {
        const isTread = surface.kind === "step" && side === "up";
        const coat = coatOf(isTread ? { ...surface, kind: "floor" } : surface, page, look);
        const { corners } = mesh.sides[side];
        for (const box of this.#clipped(faces, mesh.units.square)) {
          /** @type {(at: number) => Triple} */
          const corner = (at) => [box[corners[at]], box[corners[at + 1]], box[corners[at + 2]]];
          this.shape.quad([0, 3, 6, 9].map(corner), coat);
          if (side === "up" && !isTread) this.#setBase(box, surface, mesh);
        }
      }
    }
  }

  /**
   * Whether all that can be seen from a point lies within it.
   * @type {(x: number, y: number) => boolean}
   */
  serves = (x, y) =>
    Math.max(Math.abs(x - this.left - SPAN / 2), Math.abs(y - this.top - SPAN / 2)) <
    SPAN / 2 - REACH;

  /**
   * @param {number[]} faces
   * @param {number} unit
   */
  #clipped(faces, unit) {
    const [left, top, span] = [this.left * unit, this.top * unit, SPAN * unit];
    const boxes = [];
    for (let at = 0; at < faces.length; at += 6) {
      if (faces[at] > left + span || faces[at + 3] < left) continue;
      if (faces[at + 2] > top + span || faces[at + 5] < top) continue;
      boxes.push(
        faces.slice(at, at + 6).map((value, index) => {
          if (index % 3 === 1) return value / unit;
          return Math.min(Math.max(value - (index % 3 ? top : left), 0), span) / unit;
        }),
      );
    }
    return boxes;
  }

  /**
   * @param {number[]} box
   * @param {Surface} surface
   * @param {Mesh} mesh
   */
  #setBase([x0, height, z0, x1, , z1], surface, { units }) {
    const rim = height * units.square + (surface.kind === "pit" ? units.pit : 0);
    const base = (Math.ceil(rim / units.level) * units.level) / units.square;
    for (let z = z0; z < z1; z++) this.bases.fill(base, z * SPAN + x0, z * SPAN + x1);
  }

  /**
   * RGBA texels: the light of the lamps, with shadows, and whether there is air. Blending
   * toward the airless texels is what darkens the corners.
   * @param {Light[]} lights
   * @param {(x: number, y: number) => string | undefined} shutDoorAt the type of a shut door
   */
  lightMap(lights, shutDoorAt) {
    const [fine, side] = [LIGHTS_A_SQUARE, SPAN * LIGHTS_A_SQUARE];
    const texels = new Uint8ClampedArray(side * side * 4);
    const blocked = new Uint8Array(SPAN * SPAN);
    for (let at = 0; at < side * side; at++) {
      const [x, y] = [Math.floor((at % side) / fine), Math.floor(at / side / fine)];
      const door = shutDoorAt(x + this.left, y + this.top);
      const isAir = this.page.isHollow(x + this.left, y + this.top) && door !== "cover";
      blocked[y * SPAN + x] = !isAir || door ? 1 : 0;
      texels[at * 4 + 3] = isAir ? 255 : 0;
    }
    /** @type {(x: number, y: number) => boolean} */
    const isBlocked = (x, y) => blocked[y * SPAN + x] === 1;
    /** @type {(middle: number, radius: number) => number[]} */
    const range = (middle, radius) => [
      Math.max(Math.floor((middle - radius) * fine), 0),
      Math.min(Math.ceil((middle + radius) * fine), side),
    ];
    for (const { x, z, colour, radius } of lights) {
      const [fromX, fromY, tint] = [x - this.left, z - this.top, rgb(colour)];
      const [[u0, u1], [v0, v1]] = [range(fromX, radius), range(fromY, radius)];
      for (let v = v0; v < v1; v++) {
        for (let u = u0; u < u1; u++) {
          const [at, toX, toY] = [(v * side + u) * 4, (u + 0.5) / fine, (v + 0.5) / fine];
          const near = 1 - Math.hypot(toX - fromX, toY - fromY) / radius;
          if (near <= 0 || !texels[at + 3] || !inSight(isBlocked, fromX, fromY, toX, toY)) continue;
          const strength = near ** 2.5 * Math.min(radius * 34, 170);
          for (let c = 0; c < 3; c++) texels[at + c] += tint[c] ** 2 * strength;
        }
      }
    }
    return texels;
  }
}
