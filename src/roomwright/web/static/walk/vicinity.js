// The part of a sheet near the camera, ready to draw. However large the sheet, a frame costs the
// same, and the numbers that reach the graphics card stay small.

import { lookOf, tileColour } from "../looks.js";
/** @import {Mesh, Surface, Triple} from "./types.js" */
/** @import {Look} from "./looks.js" */
/** @import {Page} from "./page.js" */
/** @import {Coat} from "./shape.js" */
import { SIDES } from "../sheet/squares.js";
import { hexOf, rgb } from "./colours.js";
import { addCrag } from "./crags.js";
import { LAYER } from "./looks.js";
import { Shape } from "./shape.js";
import { inSight } from "./sight.js";

export const SPAN = 56;
/** How far one can see, in squares. */
export const REACH = 18;
export const LIGHTS_A_SQUARE = 2;

/** @typedef {{x: number, z: number, colour: number, radius: number}} Light */

/** How ground of each look is finished, where that is not as a tinted floor. */
const FINISHES = new Map(
  Object.entries({
    lava: { layer: LAYER.water, glow: 0.8 },
    sewage: { layer: LAYER.water, glow: 0.04 },
    deep: { layer: LAYER.water },
    cracks: { layer: LAYER.grain },
    bridge: { layer: LAYER.boards },
    boards: { layer: LAYER.boards },
    grating: { layer: LAYER.grate },
    ...Object.fromEntries(
      ["carpet", "glass", "ice", "grass", "trees", "fungus", "sand", "ash", "mud", "web"].map(
        (look) => [look, { layer: LAYER.grain }],
      ),
    ),
    ...Object.fromEntries(["rubble", "bones"].map((look) => [look, { layer: LAYER.earth }])),
  }),
);

/** A colour that was chosen for paper, made deep enough for a dark place. @param {number} colour */
function deepened(colour) {
  const [red, green, blue] = rgb(colour).map((part) => Math.round(part ** 2.2 * 200));
  return (red << 16) | (green << 8) | blue;
}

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
  const [colour, finish] = [hexOf(tileColour(name)), FINISHES.get(lookOf("tile", name) ?? "")];
  return finish ? { colour: deepened(colour), ...finish } : { colour, layer };
}

export class Vicinity {
  shape = new Shape();
  /** For each square, the height that its walls are papered up from, and 1 if they are bare rock. */
  bases = new Float32Array(SPAN * SPAN * 2);

  /**
   * @param {Page} page
   * @param {Mesh} mesh
   * @param {Look} look
   * @param {number} x the square in its middle
   * @param {number} y
   * @param {(x: number, y: number) => string | undefined} shutDoorAt the type of a shut door
   */
  constructor(page, mesh, look, x, y, shutDoorAt) {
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
    this.#roughen(mesh, (atX, atY) => page.isHollow(atX, atY) && shutDoorAt(atX, atY) !== "cover");
  }

  /** The sheet's squares that lie within it. */
  *squares() {
    for (let y = Math.max(this.top, 0); y < Math.min(this.top + SPAN, this.page.height); y++) {
      for (let x = Math.max(this.left, 0); x < this.left + SPAN; x++) yield [x, y];
    }
  }

  /** @param {Mesh} mesh @param {(x: number, y: number) => boolean} isAir */
  #roughen({ rough, units }, isAir) {
    const { page, left, top } = this;
    for (const [x, y] of this.squares()) {
      if (rough[y]?.[x] !== "1") continue;
      this.bases[((y - top) * SPAN + x - left) * 2 + 1] = 1;
      if (!isAir(x, y)) continue;
      const { floor: level, headroom } = page.heightsAt(x, y, units);
      const sunk = page.tile(x, y) === "_" ? units.pit : 1;
      const [floor, ceiling] = [level - sunk / units.square, level + headroom];
      for (const [side, [dx, dy]] of SIDES.entries()) {
        // A switch or a lamp that is set in the wall must not be buried.
        const isBare = page.thingsAt(x + dx, y + dy).every(({ type }) => type === "cover");
        if (isAir(x + dx, y + dy) || !isBare) continue;
        addCrag(this.shape, { x, y, side, floor, top: ceiling }, isAir, [left, top]);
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
    for (let z = z0; z < z1; z++) {
      for (let x = x0; x < x1; x++) this.bases[(z * SPAN + x) * 2] = base;
    }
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
