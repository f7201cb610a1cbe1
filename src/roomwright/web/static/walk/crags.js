// The walls of a cave: lumps of rock that stand just in front of the mesh's flat walls.

/** @import {Triple} from "./types.js" */
/** @import {Shape} from "./shape.js" */
import { SIDES } from "../sheet/squares.js";
import { LAYER } from "./looks.js";
import { hash } from "./noise.js";

// How far the rock leans in at each of its courses, from the floor up. At the height of the eye it
// must stay behind a walker who stands with their back to it.
const LEANS = [0.2, 0.1, 0.08, 0.17, 0.38];
const COAT = { colour: 0xffffff, layer: LAYER.rock };

/**
 * Face one side of a square with rock.
 * @param {Shape} shape
 * @param {{x: number, y: number, side: number, floor: number, top: number}} wall
 * @param {(x: number, y: number) => boolean} isAir
 * @param {[number, number]} origin the square that is at 0, 0 in the shape
 */
export function addCrag(shape, { x, y, side, floor, top }, isAir, [left, north]) {
  const [dx, dy] = SIDES[side];
  /**
   * A place on the wall, in half squares. It depends on nothing else, so neighbours meet.
   * @type {(along: number, course: number) => Triple}
   */
  const point = (along, course) => {
    const [u, v] = [2 * x + 1 + dx - dy * along, 2 * y + 1 + dy + dx * along];
    let [inX, inY, air] = [0, 0, 0];
    for (const [i, j] of [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ]) {
      if (!isAir(Math.floor(u / 2 + i / 4), Math.floor(v / 2 + j / 4))) continue;
      [inX, inY, air] = [inX + i, inY + j, air + 1];
    }
    // The corners of a chamber are filled in, and those that jut out are left as they are.
    const lean = LEANS[course] * (0.25 + 1.3 * hash(u * 5 + course, v)) + 0.008;
    const reach = air === 1 ? lean + 0.13 : air === 2 ? lean / 2 : lean / 3;
    const isEnd = course === 0 || course === LEANS.length - 1;
    const share =
      (course + (isEnd ? 0 : hash(u, v * 5 + course) * 0.5 - 0.25)) / (LEANS.length - 1);
    return [u / 2 + inX * reach - left, floor + (top - floor) * share, v / 2 + inY * reach - north];
  };
  for (const along of [-1, 0]) {
    for (let course = 0; course < LEANS.length - 1; course++) {
      const [a, b] = [point(along, course), point(along + 1, course)];
      const [c, d] = [point(along + 1, course + 1), point(along, course + 1)];
      shape.quad([a, b, c, c], COAT).quad([a, c, d, d], COAT);
    }
  }
}
