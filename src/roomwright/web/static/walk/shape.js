// Triangles for the renderer. A square is 1 across, `y` is up and a model's front is `+z`.

/** @import {Triple} from "./types.js" */
import { rgb } from "./colours.js";
import { LAYER } from "./looks.js";

/** @typedef {{colour: number, glow?: number, layer?: number}} Coat */
/** @typedef {Coat | number} Paint a number is a plain colour */

/** The widths of a vertex's parts: position, normal, colour, and texture layer with glow. */
export const VERTEX = [3, 3, 3, 2];

/** @type {(a: Triple, b: Triple) => Triple} */
const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {(a: Triple, b: Triple) => Triple} */
const unitCross = (a, b) => {
  const [x, y, z] = [
    a[1] * b[2] - a[2] * b[1],
    a[2] * b[0] - a[0] * b[2],
    a[0] * b[1] - a[1] * b[0],
  ];
  const length = Math.hypot(x, y, z) || 1;
  return [x / length, y / length, z / length];
};

export class Shape {
  /** @type {number[]} */
  vertices = [];

  /**
   * @param {Triple[]} corners four, anticlockwise as seen from the front
   * @param {Paint} paint
   */
  quad(corners, paint) {
    const coat = typeof paint === "number" ? { colour: paint } : paint;
    const normal = unitCross(minus(corners[2], corners[0]), minus(corners[3], corners[1]));
    const rest = [...normal, ...rgb(coat.colour), coat.layer ?? LAYER.grain, coat.glow ?? 0];
    for (const corner of [0, 1, 2, 0, 2, 3]) this.vertices.push(...corners[corner], ...rest);
    return this;
  }

  /**
   * @param {Triple} foot the middle of its underside
   * @param {Triple} size
   * @param {Paint} paint
   */
  box([x, y, z], [width, height, depth], paint) {
    /** @type {(up: number) => Triple[]} */
    const ring = (up) => [
      [x - width / 2, up, z + depth / 2],
      [x + width / 2, up, z + depth / 2],
      [x + width / 2, up, z - depth / 2],
      [x - width / 2, up, z - depth / 2],
    ];
    const [low, high] = [ring(y), ring(y + height)];
    return this.#band(low, high, paint).quad(high, paint).quad(low.toReversed(), paint);
  }

  /**
   * Something turned on a lathe.
   * @param {Triple} foot
   * @param {number[]} profile a radius and a height, over and over, from the foot up
   * @param {Paint} paint
   * @param {number} [sides]
   */
  lathe([x, y, z], profile, paint, sides = 14) {
    /** @type {(radius: number, up: number) => Triple[]} */
    const ring = (radius, up) =>
      Array.from({ length: sides }, (_, side) => {
        const angle = ((side + 0.5) * 2 * Math.PI) / sides;
        return [x + radius * Math.sin(angle), y + up, z + radius * Math.cos(angle)];
      });
    for (let at = 0; at + 3 < profile.length; at += 2) {
      this.#band(ring(profile[at], profile[at + 1]), ring(profile[at + 2], profile[at + 3]), paint);
    }
    return this;
  }

  /**
   * @param {Triple} middle
   * @param {number} radius
   * @param {Paint} paint
   * @param {number} [stretch] its height over its width
   */
  ball(middle, radius, paint, stretch = 1) {
    const profile = [0, 1, 2, 3, 4, 5, 6].flatMap((ring) => [
      radius * Math.sin((ring * Math.PI) / 6),
      -radius * stretch * Math.cos((ring * Math.PI) / 6),
    ]);
    return this.lathe(middle, profile, paint, 10);
  }

  /**
   * A rod through some points.
   * @param {Triple[]} points
   * @param {number} radius
   * @param {Paint} paint
   */
  rod(points, radius, paint) {
    for (const [index, to] of points.slice(1).entries()) {
      const along = minus(to, points[index]);
      const u = unitCross(along, [0.13, 0.21, 1]);
      const v = unitCross(along, u);
      /** @type {(point: Triple) => Triple[]} */
      const ring = ([x, y, z]) =>
        [0, 1, 2, 3, 4].map((side) => {
          const c = radius * Math.cos(side * 0.4 * Math.PI);
          const s = radius * Math.sin(side * 0.4 * Math.PI);
          return [x + u[0] * c + v[0] * s, y + u[1] * c + v[1] * s, z + u[2] * c + v[2] * s];
        });
      this.#band(ring(points[index]), ring(to), paint);
    }
    return this;
  }

  /** Make all that is built so far larger or smaller. @param {number} factor */
  scale(factor) {
    const stride = VERTEX.reduce((sum, width) => sum + width);
    this.vertices = this.vertices.map((value, at) => (at % stride < 3 ? value * factor : value));
    return this;
  }

  /**
   * Build something on the left and again on the right.
   * @param {(side: number) => unknown} build
   */
  both(build) {
    build(-1);
    build(1);
    return this;
  }

  /**
   * @param {Triple[]} low
   * @param {Triple[]} high
   * @param {Paint} paint
   */
  #band(low, high, paint) {
    for (let side = 0; side < low.length; side++) {
      const next = (side + 1) % low.length;
      this.quad([low[side], low[next], high[next], high[side]], paint);
    }
    return this;
  }
}

/** @type {(colour: number, glow?: number) => Coat} */
export const glowing = (colour, glow = 1) => ({ colour, glow });
